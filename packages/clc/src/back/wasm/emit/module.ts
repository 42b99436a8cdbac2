/** Writes procedures, and all that they call, as a WebAssembly module. */

import type { ByteOrder } from '@kernelport/core/plugin';
import { elementOf, lanesOf } from '../../../ir/index.js';
import { FunctionWriter, type ValueType } from '../encoder/function.js';
import { encodeModule, type Import } from '../encoder/module.js';
import type { Procedure, Register, Value } from '../flat/nodes.js';
import { forEachStep } from '../flat/walk.js';
import type { OffsetAllocator } from '../offset-allocator.js';
import type { Uniformity } from '../passes/uniformity.js';
import { ActionWriter } from './actions.js';
import { ControlWriter } from './control.js';
import type { Linkage, Spills } from './emitter.js';
import { Evaluator } from './evaluator.js';
import { Lanes } from './lanes.js';
import { Memory } from './memory.js';
import { partTypes } from './packs.js';
import { allocateLocals } from './registers.js';

/** A procedure as the passes left it, and how many items it runs side by side. */
export interface Prepared {
  readonly procedure: Procedure;
  readonly width: number;
  readonly uniformity: Uniformity;
}

export interface ModuleOptions {
  readonly byteOrder: ByteOrder;
  readonly sharedMemory: boolean;
  readonly spills: Spills;
  /** Scratch memory is added to its end, once every procedure is prepared. */
  readonly statics: OffsetAllocator;
  /** Called once for each procedure. */
  prepare(procedure: Procedure): Prepared;
}

/** The locals that hold a register. */
export function storageOf(register: Register, uniformity: Uniformity, width: number): ValueType[] {
  return partTypes(elementOf(register.type), lanesOf(register.type) * (uniformity.varies(register) ? width : 1));
}

function typesOf(values: readonly (Value | undefined)[]): ValueType[] {
  return values.flatMap((value) => (value ? partTypes(elementOf(value.type), lanesOf(value.type)) : []));
}

function writeFunction(
  { procedure, width, uniformity }: Prepared,
  byteOrder: ByteOrder,
  linkage: Linkage,
): FunctionWriter {
  const w = new FunctionWriter(typesOf(procedure.parameters), typesOf([procedure.result]));
  const locals = allocateLocals(w, procedure, (register) => storageOf(register, uniformity, width));
  const emitter = { w, lanes: new Lanes(w, width), memory: new Memory(w, byteOrder), uniformity, locals, linkage };
  const values = new Evaluator(emitter);
  new ControlWriter(emitter, values, new ActionWriter(emitter, values)).write(procedure.body);
  if (procedure.result) w.push(values.single(procedure.result).parts);
  return w;
}

export function writeModule(entry: Procedure, options: ModuleOptions): Uint8Array<ArrayBuffer> {
  const imports = new Map<string, Import>();
  /** Each comes after those that it calls, so the entry is last. */
  const functions = new Map<Procedure, Prepared>();

  function collect(procedure: Procedure): void {
    const prepared = options.prepare(procedure);
    const callees = new Set<Procedure>();
    forEachStep(prepared.procedure.body, (step) => {
      if (step.kind !== 'call') return;
      const { callee, args, target } = step;
      if (callee.kind === 'host')
        imports.set(callee.name, { name: callee.name, parameters: typesOf(args), results: typesOf([target]) });
      else callees.add(callee);
    });
    for (const callee of callees) if (!functions.has(callee)) collect(callee);
    functions.set(procedure, prepared);
  }

  collect(entry);
  const indices = new Map([...imports.keys(), ...functions.keys()].map((key, index) => [key, index]));
  const scratchAt = options.statics.reserve(0, 16);
  const linkage: Linkage = {
    indexOf: (callee) => indices.get(callee.kind === 'host' ? callee.name : callee) as number,
    spills: options.spills,
    scratch(byteLength) {
      options.statics.size = Math.max(options.statics.size, scratchAt + byteLength);
      return scratchAt;
    },
  };
  const writers = [...functions.values()].map((prepared) => writeFunction(prepared, options.byteOrder, linkage));
  return encodeModule([...imports.values()], writers, options.sharedMemory);
}
