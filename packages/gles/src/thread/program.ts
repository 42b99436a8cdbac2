import type { Size3 } from '@kernelport/core/plugin';
import type { ShaderInterface } from '../glsl/reflect.js';
import { FIRST_GROUP, GROUP_COUNT } from '../glsl/text.js';
import type { Range } from '../protocol.js';
import { check, GL, gl } from './gl.js';
import type { LoopCheck } from './loop-check.js';
import type { Memory } from './memory.js';
import { getNativeBinary, type NativeBinary } from './shader.js';
import { Uniforms } from './uniforms.js';

export interface LaunchRequest {
  /** By the position of their parameters. */
  readonly ranges: readonly (Range | undefined)[];
  readonly values: Uint8Array;
  readonly global: Size3;
  readonly bindingPoint: number | undefined;
}

/** What was added to a shader's text before it was linked. */
export interface Adaptations {
  /** Set for a shader that takes a group offset, and is dispatched in parts of at most this many groups. */
  readonly maxGroups?: Size3;
  readonly loopCheck?: LoopCheck;
}

/** A linked shader, ready to launch. */
export class Program {
  /** OpenGL's name for it. */
  readonly #name: number;
  readonly #shader: ShaderInterface;
  readonly #uniforms: Uniforms;
  readonly #adaptations: Adaptations;

  constructor(name: number, shader: ShaderInterface, adaptations: Adaptations) {
    this.#name = name;
    this.#shader = shader;
    this.#uniforms = new Uniforms(name, shader);
    this.#adaptations = adaptations;
  }

  launch({ ranges, values, global, bindingPoint }: LaunchRequest, memory: Memory): void {
    const { signature, storageBlocks } = this.#shader;
    const { maxGroups, loopCheck } = this.#adaptations;
    const groups = global.map((items, i) => Math.ceil(items / signature.groupSize[i]));
    gl.UseProgram(this.#name);
    for (const { binding, parameter } of storageBlocks) memory.bind(binding, ranges[parameter]);
    this.#uniforms.set(values, bindingPoint);
    // Checked now, because after a failed bind the dispatch would use the previous launch's buffers.
    check('glBindBufferRange', "bind a kernel's arguments");
    if (maxGroups) this.#dispatchInParts(groups, maxGroups);
    else gl.DispatchCompute(...groups);
    gl.MemoryBarrier(GL.ALL_BARRIER_BITS);
    check('glDispatchCompute', 'launch a kernel');
    loopCheck?.throwIfCut();
  }

  /** A shader with the loop check has none, since whoever loads it would not know of the check. */
  getBinary(): NativeBinary | undefined {
    return this.#adaptations.loopCheck ? undefined : getNativeBinary(this.#name);
  }

  release(): void {
    this.#uniforms.release();
    gl.DeleteProgram(this.#name);
  }

  #dispatchInParts(groups: readonly number[], [maxX, maxY, maxZ]: Size3): void {
    const [countX, countY, countZ] = groups;
    const firstGroup = gl.GetUniformLocation(this.#name, FIRST_GROUP);
    gl.Uniform3ui(gl.GetUniformLocation(this.#name, GROUP_COUNT), ...groups);
    for (let z = 0; z < countZ; z += maxZ) {
      for (let y = 0; y < countY; y += maxY) {
        for (let x = 0; x < countX; x += maxX) {
          gl.Uniform3ui(firstGroup, x, y, z);
          gl.DispatchCompute(Math.min(maxX, countX - x), Math.min(maxY, countY - y), Math.min(maxZ, countZ - z));
        }
      }
    }
  }
}
