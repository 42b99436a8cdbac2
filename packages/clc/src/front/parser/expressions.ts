/** The grammar of expressions. */
import { SourceError } from '../../diagnostics.js';
import type { Token } from '../lexer/token.js';
import { assemblyWords, measureWords } from './keywords.js';
import type { Parser } from './parser.js';
import type {
  Designator,
  ExpressionNode,
  Initializer,
  InitializerItem,
  InitializerList,
  RangeNode,
  TypeName,
} from './syntax.js';

/** From the loosest to the tightest. */
const BINARY_LEVELS = ['||', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %'];
const PRECEDENCE = new Map(BINARY_LEVELS.flatMap((level, index) => level.split(' ').map((text) => [text, index])));
const ASSIGNMENTS = new Set('= += -= *= /= %= &= |= ^= <<= >>='.split(' '));
const POSTFIX_OPERATORS = new Set('[ ( . -> ++ --'.split(' '));
const UNARY_OPERATORS = new Set('+ - ~ ! * &'.split(' '));

export function parseExpression(parser: Parser): ExpressionNode {
  const first = parseAssignment(parser);
  if (!parser.at(',')) return first;
  const { token } = parser;
  const operands = [first];
  while (parser.accept(',')) operands.push(parseAssignment(parser));
  return { kind: 'comma', token, operands };
}

export function parseAssignment(parser: Parser): ExpressionNode {
  return parser.nested(parseAssignmentHere);
}

function parseAssignmentHere(parser: Parser): ExpressionNode {
  const left = parseConditional(parser);
  if (!ASSIGNMENTS.has(parser.token.text)) return left;
  return { kind: 'assignment', token: parser.take(), left, right: parseAssignment(parser) };
}

export function parseConditional(parser: Parser): ExpressionNode {
  const condition = parseBinary(parser, 0);
  if (parser.token.text !== '?') return condition;
  const token = parser.take();
  const whenTrue = parser.at(':') ? undefined : parseExpression(parser);
  parser.expect(':');
  return { kind: 'conditional', token, condition, whenTrue, whenFalse: parser.nested(parseConditional) };
}

export function parseRange(parser: Parser): RangeNode {
  return { first: parseConditional(parser), last: parser.accept('...') && parseConditional(parser) };
}

function parseBinary(parser: Parser, loosest: number): ExpressionNode {
  let left = parseUnary(parser);
  for (;;) {
    const precedence = PRECEDENCE.get(parser.token.text) ?? -1;
    if (precedence < loosest) return left;
    const token = parser.take();
    left = { kind: 'binary', token, left, right: parser.nested(() => parseBinary(parser, precedence + 1)) };
  }
}

function parseOperand(parser: Parser): ExpressionNode {
  return parser.nested(parseUnary);
}

function parseUnary(parser: Parser): ExpressionNode {
  const { token } = parser;
  const { text } = token;
  if (UNARY_OPERATORS.has(text)) return { kind: 'unary', token: parser.take(), operand: parseOperand(parser) };
  if (parser.accept('__extension__')) return parseOperand(parser);
  if (text === '++' || text === '--')
    return { kind: 'preIncrement', token: parser.take(), operand: parseOperand(parser) };
  const outerPeak = parser.startOperand();
  let operand: ExpressionNode;
  if (measureWords.has(text)) operand = parseMeasure(parser);
  else if (text === '(' && parser.atType(1)) operand = parseCast(parser);
  else operand = parsePostfix(parser, parsePrimary(parser));
  parser.endOperand(outerPeak);
  return operand;
}

function parseParenthesizedType(parser: Parser): TypeName {
  parser.expect('(');
  const type = parser.typeName();
  parser.expect(')');
  return type;
}

export function parseMeasure(parser: Parser): ExpressionNode {
  const token = parser.take();
  if (!parser.at('(') || !parser.atType(1)) return { kind: 'measure', token, subject: parseOperand(parser) };
  const type = parseParenthesizedType(parser);
  return { kind: 'measure', token, subject: parser.at('{') ? parseCompoundLiteral(parser, type) : type };
}

function parseCast(parser: Parser): ExpressionNode {
  const { token } = parser;
  const type = parseParenthesizedType(parser);
  if (parser.at('{')) return parseCompoundLiteral(parser, type);
  if (parser.isVector(type) && parser.at('(') && !parser.atType(1) && parser.peek(1).text !== '{') {
    // As in Clang, `(float4)(a).x` is a lane of the literal.
    parser.take();
    const parts = parser.list(')', () => parseAssignment(parser));
    return parsePostfix(parser, { kind: 'vectorLiteral', token, type, parts });
  }
  return { kind: 'cast', token, type, operand: parseOperand(parser) };
}

function parseCompoundLiteral(parser: Parser, type: TypeName): ExpressionNode {
  const initializer = parseInitializerList(parser);
  return parsePostfix(parser, { kind: 'compoundLiteral', token: type.token, type, initializer });
}

function parsePostfix(parser: Parser, primary: ExpressionNode): ExpressionNode {
  let base = primary;
  while (POSTFIX_OPERATORS.has(parser.token.text)) {
    parser.wrapOperand();
    const token = parser.take();
    if (token.text === '[') {
      base = { kind: 'index', token, base, index: parseExpression(parser) };
      parser.expect(']');
    } else if (token.text === '(') {
      if (base.kind !== 'name') throw new SourceError(token, 'only a function can be called, and only by its name');
      base = { kind: 'call', token: base.token, args: parser.list(')', () => parseAssignment(parser)) };
    } else if (token.text === '.' || token.text === '->') {
      base = { kind: 'member', token: parser.expectName(), base, arrow: token.text === '->' };
    } else {
      base = { kind: 'postIncrement', token, operand: base };
    }
  }
  return base;
}

function parsePrimary(parser: Parser): ExpressionNode {
  const { token } = parser;
  if (token.kind === 'number' || token.kind === 'character') return { kind: token.kind, token: parser.take() };
  if (token.kind === 'string') return { kind: 'string', token, pieces: parseStrings(parser) };
  if (assemblyWords.has(token.text)) return parseAssembly(parser);
  if (token.text === '^') return parseBlockLiteral(parser);
  if (token.text === '_Generic') return parseGeneric(parser);
  if (parser.atName() && !parser.atType()) return { kind: 'name', token: parser.take() };
  if (!parser.accept('(')) throw parser.unexpected('an expression');
  const inner: ExpressionNode = parser.at('{')
    ? { kind: 'statements', token, body: parser.block().body }
    : parseExpression(parser);
  parser.expect(')');
  return inner;
}

function parseGeneric(parser: Parser): ExpressionNode {
  const token = parser.take();
  parser.expect('(');
  const subject = parseAssignment(parser);
  parser.expect(',');
  const choices = parser.list(')', () => {
    const type = parser.accept('default') ? undefined : parser.typeName();
    parser.expect(':');
    return { type, value: parseAssignment(parser) };
  });
  return { kind: 'generic', token, subject, choices };
}

function parseBlockLiteral(parser: Parser): ExpressionNode {
  const token = parser.take();
  while (parser.atType()) parser.take();
  if (parser.at('(')) parser.skipBrackets('(', ')');
  parser.skipBrackets('{', '}');
  return { kind: 'blockLiteral', token };
}

function parseAssembly(parser: Parser): ExpressionNode {
  const token = parser.take();
  while (/^(?:__)?(?:volatile|inline)/.test(parser.token.text)) parser.take();
  parser.skipBrackets('(', ')');
  return { kind: 'assembly', token };
}

export function parseStrings(parser: Parser): Token[] {
  const pieces: Token[] = [];
  while (parser.token.kind === 'string') pieces.push(parser.take());
  return pieces;
}

export function parseInitializer(parser: Parser): Initializer {
  return parser.at('{') ? parseInitializerList(parser) : parseAssignment(parser);
}

function parseInitializerList(parser: Parser): InitializerList {
  const token = parser.expect('{');
  return { kind: 'list', token, items: parser.nested(() => parser.list('}', () => parseInitializerItem(parser))) };
}

function parseInitializerItem(parser: Parser): InitializerItem {
  const designators: Designator[] = [];
  while (parser.at('.') || parser.at('[')) {
    const token = parser.take();
    if (token.text === '.') {
      designators.push({ kind: 'field', token: parser.expectName() });
    } else {
      designators.push({ kind: 'element', token, range: parseRange(parser) });
      parser.expect(']');
    }
  }
  if (designators.length > 0) parser.expect('=');
  return { designators, value: parseInitializer(parser) };
}
