// WebGPU as an application has it. Dawn's object must not be collected while a device of it lives, and an export is not.
export const gpu = globalThis.navigator?.gpu ?? (await import('webgpu')).create([]);
