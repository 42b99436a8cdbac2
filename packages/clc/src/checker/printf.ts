/** `printf`: the format is checked against the arguments when the program is built. */
import { SourceError } from '../diagnostics.js';
import { build, type Expression, integerOf, lanesOf, scalars, vectorOf } from '../ir/index.js';
import { stringValue } from '../lexer/literals.js';
import type { CallNode, ExpressionNode } from '../parser/syntax.js';
import { describeType, isFloating, isIntegral, plainValue, type Value } from './c-types.js';
import type { Context } from './context.js';

const CONVERSION = /%([-+ #0]*)(\d{0,4})(?:\.(\d{0,4}))?(?:v(2|3|4|8|16))?(hh|hl|h|ll|l)?(.)?/gs;
const LENGTH_BYTES: Record<string, number | undefined> = { hh: 1, h: 2, hl: 4, l: 8, ll: 8 };

function literalText(node: ExpressionNode, what: string): string {
  if (node.kind !== 'string') throw new SourceError(node.token, `${what} must be a string literal`);
  return stringValue(node.pieces).split('\0')[0];
}

export function checkPrintf(context: Context, { token, args: nodes }: CallNode): Value {
  if (nodes.length === 0) throw new SourceError(token, 'printf needs a format');
  const args: Expression[] = [];
  let next = 1;

  const format = literalText(nodes[0], "printf's format").replace(
    CONVERSION,
    (
      text: string,
      flags: string,
      width: string,
      precision?: string,
      lanes?: string,
      length?: string,
      letter?: string,
    ) => {
      if (text === '%%') return text;
      if (!letter || !'diouxXfFeEgGaAcsp'.includes(letter) || ((lanes || length) && 'csp'.includes(letter))) {
        throw new SourceError(nodes[0].token, `'${text}' is not a conversion of OpenCL's printf`);
      }
      const node = nodes[next++];
      if (!node) throw new SourceError(token, `printf has no argument for '${text}'`);
      if (letter === 's') {
        const shown = literalText(node, "the argument for '%s'").slice(
          0,
          precision === undefined ? undefined : Number(precision),
        );
        return shown[flags.includes('-') ? 'padEnd' : 'padStart'](Number(width)).replaceAll('%', '%%');
      }
      const value = context.value(node);
      const argument = printedValue(value.ir, letter, Number(lanes ?? 1), length);
      if (!argument) throw new SourceError(node.token, `'${text}' cannot print '${describeType(value.type)}'`);
      args.push(argument);
      return text.replace('ll', 'l');
    },
  );

  for (const extra of nodes.slice(next)) {
    context.diagnostics.warning(extra.token, "printf's format does not use this argument");
    context.value(extra);
  }
  context.emit({ kind: 'print', format, args, location: token });
  return plainValue(build.constant(scalars.int, 0));
}

/** The argument in the type that its conversion names, if it is of that kind. */
function printedValue(ir: Expression, letter: string, lanes: number, length = ''): Expression | undefined {
  if (letter === 'p') return ir.type.kind === 'pointer' ? build.convert(scalars.uint, ir) : undefined;
  if (lanesOf(ir.type) !== lanes) return undefined;
  if (/[fega]/i.test(letter)) return isFloating(ir.type) ? ir : undefined;
  const element = integerOf(LENGTH_BYTES[length] ?? 4, 'dic'.includes(letter) ? 'signed' : 'unsigned');
  return isIntegral(ir.type) ? build.convert(vectorOf(element, lanes), ir) : undefined;
}
