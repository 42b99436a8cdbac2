import { type NativeSource, nativeSource } from '@kernelport/clc/internal/native';
import { withoutWarnings } from './build-log.js';
import type { Connection } from './connection.js';
import { traitsOf } from './describe-device.js';

/** A text for the driver, with clc's front end to answer questions about it. A large text is read in a worker. */
export class SourceReader {
  readonly call: NativeSource['call'];

  constructor(
    readonly connection: Connection,
    readonly text: string,
    readonly flags: readonly string[],
  ) {
    const source = nativeSource({ source: { text, flags }, device: traitsOf(connection.device) });
    this.call = (method, ...args) => source.call(method, ...args);
  }

  /** The same source with every `#if` decided by the driver, which alone knows its own macros. It costs a small build. */
  async withDriversBranches(): Promise<SourceReader> {
    const { connection, flags } = this;
    const question = await this.call('branchQuestion');
    if (question === undefined) return this;
    const answer = await connection.buildSource(question, withoutWarnings(flags));
    connection.discard(answer);
    // Directives that the driver refuses fail the build of the whole source too.
    if (answer.program === undefined) return this;
    const kernels = answer.kernels.map(({ name }) => name);
    return new SourceReader(connection, await this.call('takeBranches', kernels), flags);
  }
}
