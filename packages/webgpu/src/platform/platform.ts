import type { Unavailable } from '@kernelport/core/plugin';

/** A WebGPU implementation that has at least one adapter. */
export interface Implementation {
  readonly gpu: GPU;
  readonly name: string;
}

/** An implementation, or why there is none. */
export type Search = Implementation | Omit<Unavailable, 'backend'>;

/** Is told when the process or worker is about to end. */
export interface ExitListener {
  onExit(): void;
}
