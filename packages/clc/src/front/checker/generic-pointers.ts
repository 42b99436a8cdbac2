/** The functions that ask a generic pointer where it leads. */
import { SourceError } from '../../diagnostics.js';
import { type AddressSpace, build, type Expression, type PointerType, SPACE_CODES, scalars } from '../../ir/index.js';
import type { CallNode } from '../parser/syntax.js';
import { describeType, innerOf, plainValue, pointerType, type Value } from './c-types.js';
import type { Context } from './context.js';
import { checkArgumentCount } from './primitives.js';

/** `get_fence`, `to_global`, `to_local` or `to_private`. */
export function checkSpaceCall(context: Context, node: CallNode): Value {
  const { token } = node;
  checkArgumentCount(node, 1);
  const { type, ir } = context.value(node.args[0]);
  if (ir.type.kind !== 'pointer' || ir.type.space === 'constant') {
    const needed = 'it needs a pointer to global, local or private memory';
    throw new SourceError(token, `'${token.text}' cannot take '${describeType(type)}': ${needed}`);
  }
  const pointer = context.keep(ir, token, 'pointer');
  const codeOf = (space: AddressSpace) => build.constant(scalars.uint, SPACE_CODES[space as keyof typeof SPACE_CODES]);
  const code: Expression =
    ir.type.space === 'generic' ? { kind: 'space', type: scalars.uint, operand: pointer } : codeOf(ir.type.space);
  if (token.text === 'get_fence') return plainValue(code);
  const wanted = token.text.slice('to_'.length) as AddressSpace;
  const result = pointerType(innerOf(type), wanted);
  const converted = build.convert(result.ir as PointerType, pointer);
  return {
    type: result,
    ir: build.select(build.compare('==', code, codeOf(wanted)), converted, build.zero(result.ir)),
  };
}
