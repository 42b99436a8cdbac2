/** From a source or a binary to a program, with the compiler's messages. */
import type { Compilation, CompilerMessage, KernelSignature, Source } from '@kernelport/core/plugin';
import type { Build } from './addon.js';
import { splitBinary } from './binary.js';
import { parseBuildLog, parseRewrittenLog } from './build-log.js';
import type { Connection } from './connection.js';
import { messageOf } from './errors.js';
import { checkCalls, needsRewriting } from './faults/build.js';
import { buildSource } from './group-functions.js';
import { OpenCLProgram, type Recipe } from './program.js';
import { SourceReader } from './source-reader.js';

const LOG_LINES_QUOTED = 3;

export type Signatures = readonly KernelSignature[] | undefined;
type Result = Compilation<OpenCLProgram>;

export function compile(connection: Connection, source: Source, signatures: Signatures): Promise<Result> {
  const reader = new SourceReader(connection, source.text, source.flags);
  return reportingRefusals(connection, async () => {
    const [{ build, rewritten, messages, compiled }, calls] = await Promise.all([
      buildSource(reader),
      checkCalls(reader),
    ]);
    const { notes, error } = compiled ? await checkCalls(compiled) : calls;
    if (error && build.program !== undefined) {
      connection.discard(build);
      return { program: undefined, messages: [error] };
    }
    const logged = rewritten ? parseRewrittenLog(build.log, rewritten, source) : parseBuildLog(build.log, source);
    return resultOf(connection, build, source.flags, [...logged, ...messages], { source: reader, notes, signatures });
  });
}

/** `source` is there when the binary comes from the program cache. */
export function loadBinary(
  connection: Connection,
  binary: Uint8Array,
  signatures: Signatures,
  flags: readonly string[],
  source: Source | undefined,
): Promise<Result> {
  const reader = source && new SourceReader(connection, source.text, flags);
  return reportingRefusals(connection, async () => {
    const { notes, driverBinary } = splitBinary(binary);
    // A binary without notes is from before the remedies. Refusing it makes the cache build the source again.
    if (!notes && reader && (await needsRewriting(reader))) throw new Error('The binary is outdated');
    const build = await connection.askCompiler((addon) =>
      addon.buildBinary(connection.context, driverBinary, ...flags),
    );
    const messages = source ? parseBuildLog(build.log, source) : [];
    return resultOf(connection, build, flags, messages, { source: reader, notes: notes ?? {}, signatures });
  });
}

/** A flag or a binary that is refused fails the build. Only a lost or closed device is an exception. */
async function reportingRefusals(connection: Connection, attempt: () => Promise<Result>): Promise<Result> {
  try {
    return await attempt();
  } catch (error) {
    if (connection.ended) throw error;
    return { program: undefined, messages: [errorMessage(messageOf(error))] };
  }
}

async function resultOf(
  connection: Connection,
  build: Build,
  flags: readonly string[],
  messages: readonly CompilerMessage[],
  recipe: Recipe,
): Promise<Result> {
  const log = build.log.trim();
  if (build.program !== undefined) {
    return { program: await OpenCLProgram.create(connection, build.program, build, recipe), messages, log };
  }
  const hasError = messages.some(({ severity }) => severity === 'error');
  return {
    program: undefined,
    messages: hasError ? messages : [...messages, quoteDriver(build.status, log, flags)],
    log,
  };
}

function errorMessage(message: string): CompilerMessage {
  return { severity: 'error', line: 0, column: 0, message };
}

/** For a failed build whose log has no line that reads as an error. */
function quoteDriver(status: string, log: string, flags: readonly string[]): CompilerMessage {
  const options = status === 'CL_INVALID_BUILD_OPTIONS' ? ` for ${flags.join(' ')}` : '';
  const quotation = log && `: ${log.split(/\s*\n/, LOG_LINES_QUOTED).join(' ')}`;
  return errorMessage(`The driver reports ${status}${options}${quotation}`);
}
