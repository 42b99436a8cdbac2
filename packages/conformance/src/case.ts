import type { Fixture } from './fixture.js';

/** One behaviour. It throws if the backend does not have it. */
export interface Case {
  (fixture: Fixture): Promise<void>;
  readonly applies?: (fixture: Fixture) => boolean;
}

/** Cases by name. */
export type Cases = Readonly<Record<string, Case>>;

/** Leaves cases out of the suite where the backend, language or device does not declare what they test. */
export function when(applies: (fixture: Fixture) => boolean, cases: Cases): Cases {
  return Object.fromEntries(
    Object.entries(cases).map(([name, run]) => [
      name,
      Object.assign((fixture: Fixture) => run(fixture), {
        applies: (fixture: Fixture) => applies(fixture) && (run.applies?.(fixture) ?? true),
      }),
    ]),
  );
}

/** Whether the target must have null pointers, sub-groups and OpenCL C 2.0. Contract 1 asked only for OpenCL C 1.2. */
export function owesNewerOpenCLC({ language, target }: Fixture): boolean {
  return language.name === 'opencl-c' && target.plugins.every(({ contract }) => contract >= 2);
}
