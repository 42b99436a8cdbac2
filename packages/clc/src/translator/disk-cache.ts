import type { BuildTarget, Variant } from '@kernelport/core/plugin';
import { fingerprint } from '../fingerprint.js';

/** The target, with cache keys that are this compiler's own, and with the results of trials kept in that cache too. */
export function withDiskCache(target: BuildTarget): BuildTarget {
  const { device, cached: shared, runOnce } = target;
  if (!shared) return target;
  const cached: typeof shared = (key, compute) => shared(`clc ${fingerprint} ${key}`, compute);
  // Where a driver does not tell its version, an update could leave an old result standing.
  if (!runOnce || !device.driverVersion) return { ...target, cached };
  const runUnlessCached = async (program: Variant, bytes: Uint8Array): Promise<Uint8Array> => {
    const key = JSON.stringify(['trial', program, [...bytes]]);
    return Uint8Array.from(await cached(key, async () => [...(await runOnce(program, bytes))]));
  };
  return { ...target, cached, runOnce: runUnlessCached };
}
