/** Builds a source with the sub-group and work-group functions that its driver lacks. Most sources call none. */
import { groupsSource } from '@kernelport/clc/internal/native';
import type { CompilerMessage } from '@kernelport/core/plugin';
import type { Build } from './addon.js';
import { withoutWarnings } from './build-log.js';
import { traitsOf } from './describe-device.js';
import { buildWithRemedies, type RemediedBuild } from './faults/build.js';
import { driverFaults } from './faults/driver-faults.js';
import { SourceReader } from './source-reader.js';

const MAY_CALL = /sub_group|work_group_(?:all|any|broadcast|reduce|scan|##)/;

/** Flags that have had their effect once clc has compiled a source. */
const SPENT_FLAGS = ['-cl-single-precision-constant'];

export interface SourceBuild extends RemediedBuild {
  /** What clc made of the source, if that was built in its place. */
  readonly compiled?: SourceReader | undefined;
}

const FAILED: Build = { status: 'CL_BUILD_PROGRAM_FAILURE', log: '', program: undefined, kernels: [] };

/** For a source that clc has refused with `errors`. A driver may have more than its extensions tell, so it is tried. */
async function buildUnaided(source: SourceReader, errors: readonly CompilerMessage[]): Promise<SourceBuild> {
  // Oclgrind builds calls of functions that it lacks, and finds out only when it runs them.
  const built = source.connection.device.simulated ? undefined : await buildWithRemedies(source);
  if (built?.build.program === undefined) return { build: FAILED, messages: errors };
  const reason = errors.find(({ severity }) => severity === 'error')?.message;
  const message = `the driver's own sub-groups are used, at a size of its choosing, since clc cannot compile this: ${reason}`;
  return { ...built, messages: [...built.messages, { severity: 'warning', line: 0, column: 0, message }] };
}

export async function buildSource(source: SourceReader): Promise<SourceBuild> {
  if (!MAY_CALL.test(source.text)) return buildWithRemedies(source);
  const { connection, text, flags } = source;
  const device = traitsOf(connection.device);
  const groups = groupsSource({
    source: { text, flags },
    device,
    maxItems: connection.device.maxGroupItems,
    takesPtx: device.extensions.includes('cl_nv_compiler_options'),
    isPocl: driverFaults['sub-groups-in-step'].affects(connection.device),
  });
  const lacks = await groups.call('lacksFunctions');
  const asWritten = lacks === 'yes' ? undefined : await buildWithRemedies(source);
  if (asWritten && (lacks === 'no' || asWritten.build.program !== undefined)) return asWritten;

  const supplied = await groups.call('supply');
  if (supplied.text === undefined) return asWritten ?? buildUnaided(source, supplied.messages);
  const textFlags = supplied.isCompiled ? withoutWarnings(flags).filter((flag) => !SPENT_FLAGS.includes(flag)) : flags;
  const reader = new SourceReader(connection, supplied.text, textFlags);
  const built = await buildWithRemedies(reader);
  return {
    ...built,
    compiled: supplied.isCompiled ? reader : undefined,
    rewritten: built.rewritten ?? supplied.text,
    messages: [...supplied.messages, ...built.messages],
  };
}
