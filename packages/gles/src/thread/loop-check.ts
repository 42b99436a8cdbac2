/**
 * In Mesa 22, llvmpipe allows the loops of an invocation 65,535 iterations in all. After those, every loop ends after
 * one pass, with no error. On a driver that does so, a shader gets one more loop after its `main`, of two
 * passes, and reports through an atomic counter if that loop was cut short.
 */
import { DriverError } from '@kernelport/core';
import { WORD } from '../protocol.js';
import { check, createBuffer, GL, getLimit, gl } from './gl.js';
import { readMapped } from './memory.js';
import { link } from './shader.js';

const LOOP = /\b(?:for|while)\b/;
const EMPTY_SHADER = '#version 310 es\nlayout(local_size_x = 1) in;\nvoid main() {}';
const TRIAL_ITERATIONS = 100_000;

export const LOOP_LIMIT =
  "This driver ends an invocation's loops early once they have run about 65,535 iterations in all";

export class LoopCheck {
  /** The last one, which a shader's own unused counters are least likely to have. */
  readonly #binding = getLimit(GL.MAX_ATOMIC_COUNTER_BUFFER_BINDINGS) - 1;
  readonly #counter = createBuffer();
  #driverCutsLoops: boolean | undefined;

  /** Whether the shader needs the check. The first shader with a loop has the driver try a long one. */
  isNeededBy(text: string): boolean {
    if (!LOOP.test(text)) return false;
    this.#driverCutsLoops ??= this.#tryLongLoop();
    return this.#driverCutsLoops;
  }

  /** Links the shader with a last loop of so many iterations. It fails if only a macro names `main`. */
  link(text: string, iterations = 2): number | undefined {
    // The uniform is never set, so it is 0, but the compiler cannot know that and unroll the loop.
    return link(`${text.replace(/\bmain(?=\s*\()/g, 'kernelport_main')}

      uniform highp uint kernelport_zero;
      layout(binding = ${this.#binding}) uniform atomic_uint kernelport_cut;
      void main() {
        kernelport_main();
        highp uint kernelport_passes = 0u;
        for (highp uint kernelport_i = kernelport_zero; kernelport_i < ${iterations}u; kernelport_i++) kernelport_passes++;
        if (kernelport_passes != ${iterations}u) atomicCounterIncrement(kernelport_cut);
      }`).program;
  }

  /** Call after a dispatch of a shader from `link`. */
  throwIfCut(): void {
    if (!this.#wasCut()) return;
    this.#resetCounter();
    throw new DriverError(
      `${LOOP_LIMIT}, and did so in this launch. Share the work among more invocations or launches`,
    );
  }

  #tryLongLoop(): boolean {
    const program = this.link(EMPTY_SHADER, TRIAL_ITERATIONS);
    if (program === undefined) return false;
    this.#resetCounter();
    gl.UseProgram(program);
    gl.DispatchCompute(1, 1, 1);
    gl.MemoryBarrier(GL.ALL_BARRIER_BITS);
    gl.DeleteProgram(program);
    check('glDispatchCompute', 'try a long loop');
    const wasCut = this.#wasCut();
    this.#resetCounter();
    return wasCut;
  }

  #resetCounter(): void {
    gl.BindBufferBase(GL.ATOMIC_COUNTER_BUFFER, this.#binding, this.#counter);
    gl.BufferData(GL.ATOMIC_COUNTER_BUFFER, WORD, new Uint8Array(WORD), GL.STREAM_READ);
  }

  #wasCut(): boolean {
    const count = new Uint8Array(WORD);
    readMapped(GL.ATOMIC_COUNTER_BUFFER, count);
    return count.some((byte) => byte !== 0);
  }
}
