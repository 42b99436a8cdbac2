import { wasm } from '@kernelport/wasm';

/** Someone else's backend: the built-in device under another name. */
export function acme() {
  return { name: 'acme', contract: 1, backend: { ...wasm().backend, name: 'acme' } };
}
