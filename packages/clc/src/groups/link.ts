/** Gives the group functions their bodies, for each kernel's size of sub-group and for what the device offers. */
import { Diagnostics, SourceError } from '../diagnostics.js';
import { check } from '../front/checker/checker.js';
import type { Builtin, CheckerSettings } from '../front/checker/context.js';
import { builtinsFor } from '../front/checker/library.js';
import { Parser } from '../front/parser/parser.js';
import { runPreprocessor } from '../front/preprocessor/preprocessor.js';
import type { TargetFeatures } from '../front/target.js';
import { type FunctionDefinition, libraryFile, scalars, type Type, vectorOf } from '../ir/index.js';
import { groupVote } from '../transform/barriers/vote.js';
import { cached, generated, native, temporary } from '../transform/nodes.js';
import { Rewriter } from '../transform/rewriter.js';
import { placeholders } from './calls.js';
import type { Exchange } from './exchange.js';
import { findGroupFunction } from './functions.js';
import { memoryExchange } from './memory-exchange.js';
import { type GroupCall, groupSource } from './source.js';
import { wgslExchange } from './wgsl-exchange.js';

/** The size of a sub-group where neither the kernel nor the device decides it. Most GPUs have it, so kernels expect it. */
const DEFAULT_WIDTH = 32;

/** For a compilation with no device. */
const DEFAULT_MAX_ITEMS = 1024;

/** Puts other functions in the place of those without a body. */
class Linker extends Rewriter {
  constructor(private readonly replace: (definition: FunctionDefinition) => FunctionDefinition | undefined) {
    super();
  }

  override definition(original: FunctionDefinition): FunctionDefinition {
    return original.role === 'builtin' ? (this.replace(original) ?? original) : super.definition(original);
  }
}

function callsIn(kernel: FunctionDefinition): GroupCall[] {
  const calls = new Set<GroupCall>();
  new Linker((definition) => {
    const call = placeholders.get(definition);
    if (call) calls.add(call);
    return undefined;
  }).definition(kernel);
  return [...calls];
}

/** The overloads of one of WGSL's sub-group functions. */
function wgslFunction(name: string): Builtin[] {
  const overload = (result: Type, ...parameters: Type[]): Builtin => ({
    parameters,
    define: () => ({ ...native(name, result), parameters: parameters.map((type) => temporary('operand', type)) }),
  });
  const { bool, int, uint, float } = scalars;
  if (name === 'subgroupSize') return [overload(uint)];
  if (name === 'subgroupBallot') return [overload(vectorOf(uint, 4), bool)];
  if (name === 'subgroupShuffle') return [overload(uint, uint, uint)];
  return [int, uint, float].map((type) => overload(type, type));
}

/** Compiles the functions as one unit, so that they share its local memory. Gives a way to find each. */
function compileCalls(calls: readonly GroupCall[], exchange: Exchange, target: TargetFeatures) {
  const diagnostics = new Diagnostics('ignore');
  const settings: CheckerSettings = {
    fp64: 'native',
    int64Atomics: false,
    singlePrecisionConstants: false,
    builtinName: 'group functions',
    findBuiltins: (name, withHalf) =>
      name.startsWith('__subgroup') ? wgslFunction(name.slice(2)) : builtinsFor(target)(name, withHalf),
  };
  const functions = diagnostics.run(() => {
    const text = groupSource(calls, exchange, '__attribute__((overloadable))');
    const { tokens } = runPreprocessor(text, { file: libraryFile, defines: [] }, diagnostics);
    const nodes = new Parser(tokens, diagnostics).translationUnit();
    return check(nodes, settings, diagnostics);
  });
  return ({ name, type }: GroupCall): FunctionDefinition => {
    const found = functions?.find(
      ({ definition }) => definition.name === `kp_${name}` && (!type || definition.parameters[0].type === type),
    );
    if (found) return found.definition;
    throw new SourceError(generated, `the built-in '${name}' is faulty: ${diagnostics.messages[0]?.message}`);
  };
}

/** Whether the items of one sub-group may make the call while those of another do not. */
function isSubGroupCollective({ name }: GroupCall): boolean {
  const called = findGroupFunction(name);
  return called?.extension !== undefined && !called.isPure;
}

export function linkGroupFunctions(
  kernels: readonly FunctionDefinition[],
  target: TargetFeatures,
): FunctionDefinition[] {
  const { maxItems = DEFAULT_MAX_ITEMS, deviceSizes, converge } = target.groups ?? {};
  const units = new Map<string, ReturnType<typeof compileCalls>>();
  const vote: GroupCall = { name: groupVote.name };
  return kernels.map((kernel) => {
    const calls = callsIn(kernel);
    if (calls.length === 0) return kernel;
    const width = kernel.requiredSubGroupSize ?? deviceSizes?.min ?? DEFAULT_WIDTH;
    const items = Math.min(maxItems, kernel.requiredGroupSize?.reduce((product, size) => product * size) ?? maxItems);
    const exchange =
      deviceSizes && width <= deviceSizes.min ? wgslExchange(width, items, deviceSizes) : memoryExchange(width, items);
    const converges = converge !== undefined && calls.some(isSubGroupCollective);
    const key = [width, items, ...calls.map(({ name, type }) => name + type?.name)].join();
    const find = cached(units, key, () => compileCalls(converges ? [...calls, vote] : calls, exchange, target));
    const linked = new Linker((definition) => {
      const call = placeholders.get(definition);
      return call && find(call);
    }).definition(kernel);
    if (!converges) return linked;
    return new Linker((definition) => (definition === groupVote ? find(vote) : undefined)).definition(converge(linked));
  });
}
