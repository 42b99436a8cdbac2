import type { ComputeContext, ComputeImage, ImageFormat } from '@kernelport/core';
import fluid, { Brush } from '../kernels/fluid.cl';

/** The tank's width over its height. */
export const ASPECT = 16 / 9;
const MAX_BRUSHES = 16;
const PRESSURE_ITERATIONS = 24;
/** The ink has this many cells along each side of one of the velocity's. */
const INK_DETAIL = 4;

export interface Simulation {
  /** Its colour and thickness. It is the same image after every step. */
  readonly ink: ComputeImage;
  /** Gives the commands of one step, and waits for none of them. */
  step(brushes: readonly Brush[], seconds: number): void;
}

/** A tank of still, clear fluid, whose velocity has `rows` cells from front to back. */
export async function createSimulation(context: ComputeContext, rows: number): Promise<Simulation> {
  const kernels = await context.load(fluid);
  const field = (format: ImageFormat, detail = 1): ComputeImage =>
    context.createImage({ format, width: Math.round(rows * ASPECT) * detail, height: rows * detail });
  const [velocity, carried, pushed, spin] = Array.from({ length: 4 }, () => field('rgba16float'));
  const [outflow, pressure, nextPressure] = Array.from({ length: 3 }, () => field('r32float'));
  const [ink, carriedInk, sharpInk] = Array.from({ length: 3 }, () => field('rgba16float', INK_DETAIL));
  const brushes = context.createBuffer(Brush, MAX_BRUSHES);
  const coarse = { global: [velocity.width, velocity.height] } as const;
  const fine = { global: [ink.width, ink.height] } as const;

  function step(given: readonly Brush[], seconds: number): void {
    const active = given.slice(0, MAX_BRUSHES);
    const strokes = { brushes, brush_count: active.length, seconds };
    brushes.write(active);

    kernels.carry.launch({ velocity, result: carried, seconds }, coarse);
    kernels.measure_spin.launch({ velocity: carried, spin }, coarse);
    kernels.push.launch({ velocity: carried, spin, result: pushed, ...strokes }, coarse);
    kernels.measure_outflow.launch({ velocity: pushed, outflow }, coarse);
    for (let i = 0; i < PRESSURE_ITERATIONS; i += 2) {
      kernels.relax.launch({ pressure, outflow, result: nextPressure }, coarse);
      kernels.relax.launch({ pressure: nextPressure, outflow, result: pressure }, coarse);
    }
    kernels.apply_pressure.launch({ velocity: pushed, pressure, result: velocity }, coarse);

    kernels.carry_ink.launch({ ink, velocity, result: carriedInk, seconds }, fine);
    kernels.sharpen_ink.launch({ ink, carried: carriedInk, velocity, result: sharpInk, seconds }, fine);
    kernels.paint.launch({ ink: sharpInk, result: ink, ...strokes }, fine);
  }

  return { ink, step };
}
