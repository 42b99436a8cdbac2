/** `printf`: the format is checked against the arguments when the program is built. */

import { SourceError } from '../../diagnostics.js';
import { constantBytes } from '../../ir/data.js';
import { build, type Expression, type Place, scalars } from '../../ir/index.js';
import { bindFormat, printedType } from '../../printf/bind.js';
import { inventoryOf } from '../../transform/inventory.js';
import { stepOffset } from '../../transform/places.js';
import type { Token } from '../lexer/token.js';
import type { CallNode } from '../parser/syntax.js';
import { describeType, plainValue, type Value } from './c-types.js';
import type { Context, FunctionState } from './context.js';

/** A place in constant memory that is known when the program is built. */
interface Target {
  readonly contents: Expression;
  readonly offset: number;
}

/** A pointer's first value stands for it only if nothing in its function can change it. */
export function checkPrintedPointers({ entity, printedPointers }: FunctionState): void {
  for (const [variable, token] of printedPointers) {
    const { assigned, addressed } = inventoryOf({ ...entity.definition });
    if (assigned.has(variable) || addressed.has(variable)) {
      throw new SourceError(
        token,
        `printf needs a text that is known when the program is built, and '${variable.name}' may change`,
      );
    }
  }
}

/** The text that a pointer leads to, if it is known. */
function textAt(context: Context, pointer: Expression, token: Token): string | undefined {
  const moved = (target: Target | undefined, bytes: number) => target && { ...target, offset: target.offset + bytes };
  const stepped = (target: Target | undefined, index: Expression, stride: number) =>
    index.kind === 'constant' ? moved(target, Number(index.value) * stride) : undefined;

  function placeOf(place: Place): Target | undefined {
    if (place.kind === 'deref') return targetOf(place.pointer);
    if (place.kind === 'index') return stepped(placeOf(place.base), place.index, place.type.size);
    if (place.kind !== 'variable') return moved(placeOf(place.base), stepOffset(place));
    return place.variable.initializer && { contents: place.variable.initializer, offset: 0 };
  }

  function pointerIn(place: Place): Expression | undefined {
    if (place.kind === 'variable') {
      context.current?.printedPointers.set(place.variable, token);
      return context.firstPointers.get(place.variable);
    }
    const table = placeOf(place);
    if (!table || table.offset < 0 || table.offset + place.type.size > table.contents.type.size) return undefined;
    // In the table's bytes, each pointer is written as its place in this list, counted from 1.
    const pointers: Expression[] = [];
    const bytes = constantBytes(table.contents, true, (node) => pointers.push(node));
    return pointers[new DataView(bytes.buffer).getUint32(table.offset, true) - 1];
  }

  function targetOf(node: Expression | undefined): Target | undefined {
    if (node?.type.kind !== 'pointer') return undefined;
    if (node.kind === 'address') return placeOf(node.place);
    if (node.kind === 'offset') return stepped(targetOf(node.pointer), node.index, node.type.target.size);
    if (node.kind === 'convert') return targetOf(node.operand);
    return node.kind === 'load' ? targetOf(pointerIn(node.place)) : undefined;
  }

  const target = targetOf(pointer);
  if (!target || target.offset < 0) return undefined;
  const bytes = constantBytes(target.contents, true, () => 0).subarray(target.offset);
  return new TextDecoder().decode(bytes).split('\0')[0];
}

export function checkPrintf(context: Context, { token, args: nodes }: CallNode): Value {
  const values = nodes.map((node) => context.value(node));
  const textOf = (index: number) => textAt(context, values[index].ir, nodes[index].token);
  const { format, conversions, used } = bindFormat(nodes.length, textOf, nodes[0]?.token ?? token);
  const args = conversions.map((conversion) => {
    const node = nodes[conversion.argument];
    const value = values[conversion.argument];
    const type = printedType(conversion, value.ir.type);
    if (!type) throw new SourceError(node.token, `'${conversion.text}' cannot print '${describeType(value.type)}'`);
    return build.convert(type, value.ir);
  });
  for (const extra of nodes.slice(used))
    context.diagnostics.warning(extra.token, 'the format does not use this argument');
  context.emit({ kind: 'print', format, args, location: token });
  return plainValue(build.constant(scalars.int, 0));
}
