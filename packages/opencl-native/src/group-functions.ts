/** Builds a source with the sub-group and work-group functions that its driver lacks. Most sources call none. */
import { groupsSource } from '@kernelport/clc/internal/native';
import { withoutWarnings } from './build-log.js';
import { traitsOf } from './describe-device.js';
import { buildWithRemedies, type RemediedBuild } from './faults/build.js';
import { SourceReader } from './source-reader.js';

const MAY_CALL = /sub_group|work_group_(?:all|any|broadcast|reduce|scan|##)/;

/** Flags that have had their effect once clc has compiled a source. */
const SPENT_FLAGS = ['-cl-single-precision-constant'];

export interface SourceBuild extends RemediedBuild {
  /** What clc made of the source, if that was built in its place. */
  readonly compiled?: SourceReader | undefined;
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
  });
  const lacks = await groups.call('lacksFunctions');
  const asWritten = lacks === 'yes' ? undefined : await buildWithRemedies(source);
  if (asWritten && (lacks === 'no' || asWritten.build.program !== undefined)) return asWritten;

  const supplied = await groups.call('supply');
  if (supplied.text === undefined) {
    return {
      build: { status: 'CL_BUILD_PROGRAM_FAILURE', log: '', program: undefined, kernels: [] },
      messages: supplied.messages,
    };
  }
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
