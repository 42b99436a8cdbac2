/** `printf`: the format is checked against the arguments when the program is built. */

import { SourceError } from '../../diagnostics.js';
import { build, scalars } from '../../ir/index.js';
import { bindFormat, printedType } from '../../printf/bind.js';
import { stringValue } from '../lexer/literals.js';
import type { CallNode } from '../parser/syntax.js';
import { describeType, plainValue, type Value } from './c-types.js';
import type { Context } from './context.js';

export function checkPrintf(context: Context, { token, args: nodes }: CallNode): Value {
  const literals = nodes.map((node) => (node.kind === 'string' ? stringValue(node.pieces) : undefined));
  const { format, conversions, used } = bindFormat(literals, nodes[0]?.token ?? token);
  const args = conversions.map((conversion) => {
    const node = nodes[conversion.argument];
    const value = context.value(node);
    const type = printedType(conversion, value.ir.type);
    if (!type) throw new SourceError(node.token, `'${conversion.text}' cannot print '${describeType(value.type)}'`);
    return build.convert(type, value.ir);
  });
  for (const extra of nodes.slice(used)) {
    context.diagnostics.warning(extra.token, 'the format does not use this argument');
    context.value(extra);
  }
  context.emit({ kind: 'print', format, args, location: token });
  return plainValue(build.constant(scalars.int, 0));
}
