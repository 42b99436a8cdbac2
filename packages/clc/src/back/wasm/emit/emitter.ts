/** What the parts of `emit/` share while they write one function. */
import type { FunctionWriter, Local } from '../encoder/function.js';
import type { CallStep, Register } from '../flat/nodes.js';
import type { Uniformity } from '../passes/uniformity.js';
import type { Lanes } from './lanes.js';
import type { Memory } from './memory.js';

/** Where registers are saved across a barrier. */
export interface Spills {
  readonly frame: Register;
  readonly offsets: ReadonlyMap<Register, number>;
}

/** What a function knows of the module around it. */
export interface Linkage {
  indexOf(callee: CallStep['callee']): number;
  readonly spills: Spills;
  /** The offset in the context of so many bytes, for use within one step. */
  scratch(byteLength: number): number;
}

/** What the code of one function is written with. */
export interface Emitter {
  readonly w: FunctionWriter;
  readonly lanes: Lanes;
  readonly memory: Memory;
  readonly uniformity: Uniformity;
  readonly locals: ReadonlyMap<Register, readonly Local[]>;
  readonly linkage: Linkage;
}
