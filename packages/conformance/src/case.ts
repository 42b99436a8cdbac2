import type { Rig } from './rig.js';

/** One behaviour. It throws if the backend does not have it. */
export interface Case {
  (rig: Rig): Promise<void>;
  readonly applies?: (rig: Rig) => boolean;
}

/** Cases by name. */
export type Cases = Readonly<Record<string, Case>>;

/** Leaves cases out of the suite where the backend, language or device does not declare what they test. */
export function when(applies: (rig: Rig) => boolean, cases: Cases): Cases {
  return Object.fromEntries(
    Object.entries(cases).map(([name, run]) => [
      name,
      Object.assign((rig: Rig) => run(rig), { applies: (rig: Rig) => applies(rig) && (run.applies?.(rig) ?? true) }),
    ]),
  );
}
