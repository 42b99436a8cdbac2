import { DriverError } from '@kernelport/core';
import type { Size3 } from '@kernelport/core/plugin';
import type { ShaderInterface } from '../glsl/reflect.js';
import { FIRST_GROUP, GROUP_COUNT, withGroupOffset } from '../glsl/text.js';
import type { Range } from '../protocol.js';
import { check, GL, getLimit3, gl } from './gl.js';
import type { Memory } from './memory.js';
import { link } from './shader.js';
import { Uniforms } from './uniforms.js';

export interface LaunchRequest {
  /** By the position of their parameters. */
  readonly ranges: readonly (Range | undefined)[];
  readonly values: Uint8Array;
  readonly global: Size3;
  readonly bindingPoint: number | undefined;
}

interface Linked {
  readonly name: number;
  readonly uniforms: Uniforms;
}

/** A linked shader, ready to launch. */
export class Program {
  readonly #text: string;
  readonly #shader: ShaderInterface;
  readonly #maxGroups = getLimit3(GL.MAX_COMPUTE_WORK_GROUP_COUNT);
  readonly #whole: Linked;
  /** Linked when a launch first has too many groups for one dispatch. */
  #partial: Linked | undefined;

  constructor(name: number, text: string, shader: ShaderInterface) {
    this.#text = text;
    this.#shader = shader;
    this.#whole = { name, uniforms: new Uniforms(name, shader) };
  }

  /** OpenGL's name for it. */
  get name(): number {
    return this.#whole.name;
  }

  launch({ ranges, values, global, bindingPoint }: LaunchRequest, memory: Memory): void {
    const { signature, storageBlocks } = this.#shader;
    const groups = global.map((items, i) => Math.ceil(items / signature.groupSize[i]));
    const fits = groups.every((count, i) => count <= this.#maxGroups[i]);
    const { name, uniforms } = fits ? this.#whole : this.#linkPartial();
    gl.UseProgram(name);
    for (const { binding, parameter } of storageBlocks) memory.bind(binding, ranges[parameter]);
    uniforms.set(values, bindingPoint);
    // A dispatch would go ahead with the bindings of the launch before.
    check('glBindBufferRange', "bind a kernel's arguments");
    if (fits) gl.DispatchCompute(...groups);
    else this.#dispatchInParts(name, groups);
    gl.MemoryBarrier(GL.ALL_BARRIER_BITS);
    check('glDispatchCompute', 'launch a kernel');
  }

  release(): void {
    for (const linked of [this.#whole, this.#partial]) {
      linked?.uniforms.release();
      if (linked) gl.DeleteProgram(linked.name);
    }
  }

  #linkPartial(): Linked {
    if (this.#partial) return this.#partial;
    const { program: name, log } = link(withGroupOffset(this.#text));
    if (name === undefined) throw new DriverError(`The shader could not be adapted to so many groups:\n${log}`);
    this.#partial = { name, uniforms: new Uniforms(name, this.#shader) };
    return this.#partial;
  }

  #dispatchInParts(program: number, groups: readonly number[]): void {
    const [maxX, maxY, maxZ] = this.#maxGroups;
    const [countX, countY, countZ] = groups;
    const firstGroup = gl.GetUniformLocation(program, FIRST_GROUP);
    gl.Uniform3ui(gl.GetUniformLocation(program, GROUP_COUNT), ...groups);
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
