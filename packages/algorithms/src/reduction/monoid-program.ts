/** Builds programs that combine elements with a monoid. */
import type { Monoid } from '../operator.js';
import type { Defines, Kernels, ProgramSpec } from '../runtime/device-cache.js';
import type { Job } from '../runtime/job.js';

/** Only the built-in operators are known to be. */
export const isCommutative = ({ onHost }: Monoid): boolean => onHost !== undefined;

function monoidDefines(job: Job, monoid: Monoid, group: number): Defines {
  const { element, expression } = monoid;
  const PTX = Number(job.ptx && element.bits === 32);
  return { T: element.name, COMBINE: expression, COMMUTATIVE: Number(isCommutative(monoid)), GROUP: group, PTX };
}

/** Tells apart the monoids that `monoidDefines` does. */
export const monoidKey = ({ element, expression, onHost }: Monoid): string =>
  `${element.name} ${!onHost} ${expression}`;

/** Builds a source that starts with `groupScanSource`, and defines all that that needs. */
export function buildWithMonoid(job: Job, monoid: Monoid, group: number, spec: ProgramSpec): Promise<Kernels> {
  return job.build({
    explain: monoid.explain,
    ...spec,
    defines: { ...monoidDefines(job, monoid, group), ...spec.defines },
  });
}
