/** Reads the signatures of a program that a native driver will compile. It may run in a worker. */
import type { KernelSignature } from '@kernelport/core/plugin';
import type { SourceText } from '../front/options.js';
import { type DeviceTraits, outline } from '../front/reflect.js';

export interface ReflectInput {
  readonly source: SourceText;
  readonly device: DeviceTraits;
}

export interface ReflectedProgram {
  /** There are no kernels where a signature could come out wrong. */
  reflect(): { readonly kernels: readonly KernelSignature[] | undefined };
}

export function createProgram({ source, device }: ReflectInput): ReflectedProgram {
  return { reflect: () => ({ kernels: outline(source, device)?.signatures }) };
}
