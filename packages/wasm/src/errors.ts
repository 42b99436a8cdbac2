import { ComputeError, type Size3 } from '@kernelport/core';

/** One access or barrier in a kernel's source, as one work-item made or missed it. */
export interface FindingSite {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly globalId: Size3;
  readonly localId: Size3;
  readonly groupId: Size3;
  /** Absent for a barrier or a copy. */
  readonly access?: 'read' | 'write' | 'atomic';
}

/** A mistake that a checked kernel made. The work-item is the first that made it at this place in the source. */
export interface Finding extends FindingSite {
  readonly kind:
    | 'out-of-bounds'
    | 'uninitialized-read'
    | 'divergent-barrier'
    | 'divergent-copy'
    | 'race'
    | 'image-misuse';
  readonly kernel: string;
  /** What went wrong, without the place and the work-item. */
  readonly message: string;
  /** How many times it happened. */
  readonly count: number;
  /** The parameter or variable that was accessed. A barrier has none of the properties from here on. */
  readonly buffer?: string;
  readonly space?: 'private' | 'local' | 'global' | 'constant';
  /** The element that was accessed, with the rows of an array counted through. */
  readonly index?: number;
  /** How many elements there are. */
  readonly length?: number;
  /** The earlier access of a race, or the call that a copy's arguments differ from. */
  readonly other?: FindingSite;
}

const LISTED_FINDINGS = 10;

function describe({ file, line, column, message, globalId, count, other }: Finding): string {
  const earlier = other
    ? `; the other ${other.access ? 'access' : 'call'} is at ${other.file}:${other.line}, by work-item (${other.globalId.join(', ')})`
    : '';
  const repeats = count > 1 ? ` (${count} times in all)` : '';
  return `${file}:${line}:${column}: work-item (${globalId.join(', ')}) ${message}${earlier}${repeats}`;
}

/** A launch on a checked device went wrong. The buffers that it could write are spoiled. */
export class KernelCheckError extends ComputeError {
  override readonly name: string = 'KernelCheckError';
  override readonly code: string = 'ERR_KERNEL_CHECK';
  /** In the order of the source. */
  readonly findings: readonly Finding[];

  constructor(kernel: string, findings: readonly Finding[]) {
    const lines = findings.slice(0, LISTED_FINDINGS).map(describe);
    if (findings.length > lines.length) lines.push(`and ${findings.length - lines.length} more`);
    super([`Kernel ${kernel} failed its checks:`, ...lines].join('\n  '));
    this.findings = findings;
  }
}

/** A kernel did something that WebAssembly stops, such as reaching outside the device's memory. */
export class KernelTrapError extends ComputeError {
  override readonly name: string = 'KernelTrapError';
  override readonly code: string = 'ERR_KERNEL_TRAP';
}
