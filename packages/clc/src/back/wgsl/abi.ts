/** What shaders and the code that launches them agree on. Launching imports nothing else of this back end but types. */

/** The size of WGSL's widest access: no alignment beyond it is of use. */
export const widestAccess = 16;

/** The range of every root starts at a multiple of this, and so keeps any alignment that a kernel may ask for. */
export const rangeAlignment = 256;

/** WebGPU counts each variable of a group's memory, and a uniform block, in these units. */
export const blockBytes = 16;

/** Words to follow a kernel's name, if it needs more local memory than there is. */
export function localMemoryProblem(needed: number, limit: number): string | undefined {
  if (needed <= limit) return undefined;
  return `needs ${needed} bytes of local memory (each array rounded up to ${blockBytes}), and the device has ${limit}`;
}

/** The leader of a buffer parameter whose argument is `null`. */
export const noLeader = -1;

/** OpenCL's least buffer for the full profile. */
export const printfBytes = 2 ** 20;
export const printfHeaderWords = 2;

/** The name of the parameter for `printf`'s buffer. No parameter of a user's can have it. */
export const printfParameterName = '<printf>';
