import { PluginRegistry, unpack } from '@kernelport/core';
import particles, { Particle } from './kernels/particles.cl';

/** A source that is long enough goes to the compiler's worker. */
const LONG = { UNUSED: '0'.repeat(40_000) };

/** Gives a function that takes one step, and tells the device, the position and the number of steps. */
export async function simulate(plugins, { long = false } = {}) {
  const context = await new PluginRegistry(plugins).createContext();
  const { step } = await context.load(particles, { defines: long ? LONG : {} });
  const buffer = context.createBuffer(Particle, 1);
  step.setArgument('dt', 1);
  return async () => {
    step.launch({ particles: buffer }, { global: 1 });
    const [{ position, steps }] = unpack(Particle, await buffer.read());
    return `${context.primaryDevice.backend} ${position[0]} ${steps}`;
  };
}
