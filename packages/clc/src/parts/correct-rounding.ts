/** `-cl-fp32-correctly-rounded-divide-sqrt`, on a device whose own division and square root are not. */
import {
  type Expression,
  elementOf,
  type FunctionDefinition,
  isNumeric,
  libraryFile,
  type Module,
  scalars,
} from '../ir/index.js';
import type { RoutineFinder } from '../transform/floats/emulator.js';
import { call } from '../transform/nodes.js';
import { Rewriter } from '../transform/rewriter.js';

class Rounder extends Rewriter {
  constructor(private readonly findRoutine: RoutineFinder) {
    super();
  }

  /** The library keeps its error bounds with the device's own operations. */
  protected override concerns({ location }: FunctionDefinition): boolean {
    return location.file !== libraryFile;
  }

  override expression(original: Expression): Expression {
    const node = super.expression(original);
    const { type } = node;
    if (!isNumeric(type) || elementOf(type) !== scalars.float) return node;
    if (node.kind === 'binary' && node.operator === '/') {
      return call(this.findRoutine('__rounded_divide', [type, type]), [node.left, node.right]);
    }
    const isRoot = node.kind === 'call' && node.callee.role === 'builtin' && node.callee.name === 'sqrt';
    return isRoot ? call(this.findRoutine('__rounded_sqrt', [type]), node.args) : node;
  }
}

export function roundCorrectly(module: Module, findRoutine: RoutineFinder): Module {
  const rounder = new Rounder(findRoutine);
  return { ...module, kernels: module.kernels.map((kernel) => rounder.definition(kernel)) };
}
