/** Builds a source with the remedies that it needs on this device. Most sources need none, and go as they are. */
import type { CompilerMessage } from '@kernelport/core/plugin';
import type { Build } from '../addon.js';
import type { ProgramNotes } from '../binary.js';
import { SourceReader } from '../source-reader.js';
import { driverFaults } from './driver-faults.js';
import { stopRepeatedLoads } from './pocl-environment.js';
import { StackLimit } from './private-memory.js';
import { failsCase } from './trial.js';

export interface RemediedBuild {
  readonly build: Build;
  /** The text that was built, if not the source's own. */
  readonly rewritten?: string | undefined;
  /** Those that are not in the build's log. */
  readonly messages: readonly CompilerMessage[];
}

/** What would end the process at a launch: recursion is an error, and private memory is noted for the launch. */
export interface CallCheck {
  readonly notes: ProgramNotes;
  readonly error?: CompilerMessage | undefined;
}

/** A quick test that passes over most sources. Macros can paste a type's name together. */
function mayNameTriples(text: string): boolean {
  const named = /\b(?:u?(?:char|short|int|long)|half|float|double)3\b|ext_vector_type/.test(text);
  return named || (text.includes('##') && /\b3\b/.test(text));
}

/** The device is tried only for a source that the fault could touch. */
export async function needsRewriting(source: SourceReader): Promise<boolean> {
  if (!mayNameTriples(source.text) || !(await source.call('mayInitializeTriples'))) return false;
  return failsCase(source.connection, driverFaults['triple-initializers'].case);
}

/** Of the faults that the source is exposed to here, those that are left without a remedy. */
async function remainingFaults({ connection, text }: SourceReader): Promise<string[]> {
  const { device } = connection;
  const warnings: string[] = [];
  // Nearly every source has a loop, so only the devices that could have the fault are tried.
  const mayCutLoops = device.name.includes('llvmpipe') && /\b(?:for|while|goto)\b/.test(text);
  if (mayCutLoops && (await failsCase(connection, driverFaults['cut-loops'].case))) {
    warnings.push("this driver ends a work-item's loops after 65,535 iterations in all; a newer Mesa does not");
  }
  if (driverFaults['loads-past-barriers'].affects(device) && !stopRepeatedLoads() && text.includes('barrier')) {
    warnings.push('this driver can move a load past a barrier; start the process with POCL_PREGION_VALUE_REMAT=0');
  }
  return warnings;
}

export async function buildWithRemedies(source: SourceReader): Promise<RemediedBuild> {
  const [faults, built] = await Promise.all([remainingFaults(source), buildSpeltOut(source)]);
  const warnings = faults.map((message): CompilerMessage => ({ severity: 'warning', line: 0, column: 0, message }));
  return built.build.program === undefined ? built : { ...built, messages: [...built.messages, ...warnings] };
}

/** The remedy for the fault `opaque-typedefs`. */
async function buildSpeltOut(source: SourceReader): Promise<RemediedBuild> {
  const { connection, text, flags } = source;
  const mayNeedIt = /\b(?:image[123]d|sampler_t)/.test(text) && text.includes('typedef');
  const needsIt = mayNeedIt && (await source.call('spellOutOpaqueTypes')) !== undefined;
  const speltOut = needsIt ? await (await source.withDriversBranches()).call('spellOutOpaqueTypes') : undefined;
  if (speltOut === undefined) return buildRewritten(source);
  const built = await buildRewritten(new SourceReader(connection, speltOut, flags));
  return { ...built, rewritten: built.rewritten ?? speltOut };
}

async function buildRewritten(source: SourceReader): Promise<RemediedBuild> {
  const { connection, text, flags } = source;
  if (!(await needsRewriting(source))) return { build: await connection.buildSource(text, flags), messages: [] };
  const rewrite = await (await source.withDriversBranches()).call('rewriteTriples');
  const mended = rewrite.text === undefined ? undefined : await connection.buildSource(rewrite.text, flags);
  if (mended?.program !== undefined) return { build: mended, rewritten: rewrite.text, messages: rewrite.messages };
  // The driver's messages are clearest about the user's own text. If that builds, the rewriting was at fault.
  const build = await connection.buildSource(text, flags);
  return { build, messages: build.program === undefined ? [] : rewrite.messagesIfUnused };
}

export async function checkCalls(source: SourceReader): Promise<CallCheck> {
  const { device } = source.connection;
  const isAffected = driverFaults.recursion.affects(device) || driverFaults['large-private-memory'].affects(device);
  let graph = isAffected ? await source.call('calls') : undefined;
  if (!graph) return { notes: {} };
  const limitsGroups = Object.values(graph.privateBytes).some((bytes) => StackLimit.isNeeded(bytes, device));
  // Nothing is refused on a guess at the driver's macros.
  if (graph.isGuess && (graph.recursion || limitsGroups)) {
    graph = (await (await source.withDriversBranches()).call('calls')) ?? graph;
  }
  return { notes: { privateBytes: graph.privateBytes }, error: graph.recursion };
}
