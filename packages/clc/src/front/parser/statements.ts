/** The grammar of statements. */
import { SourceError } from '../../diagnostics.js';
import { parseDeclaration, parseStaticAssertion } from './declarations.js';
import { parseExpression, parseRange } from './expressions.js';
import { assemblyWords, attributeWords } from './keywords.js';
import type { Parser } from './parser.js';
import { parseAttributes } from './specifiers.js';
import type { BlockNode, ExpressionNode, StatementNode } from './syntax.js';

export function parseBlock(parser: Parser): BlockNode {
  const token = parser.expect('{');
  const body: StatementNode[] = [];
  parser.scoped(() => {
    while (!parser.accept('}')) {
      if (parser.token.kind === 'end') parser.diagnostics.fatal(token, "this '{' has no closing '}'");
      const start = parser.position;
      const statement = parser.diagnostics.attempt(() => parseLabel(parser) ?? parseStatement(parser));
      if (statement) body.push(statement);
      else parser.recover(start);
    }
  });
  return { kind: 'block', token, body };
}

function parseLabel(parser: Parser): StatementNode | undefined {
  const { token } = parser;
  let label: StatementNode;
  if (parser.accept('case')) label = { kind: 'case', token, range: parseRange(parser) };
  else if (parser.accept('default')) label = { kind: 'case', token };
  else if (parser.peek(1).text === ':' && parser.atName()) label = { kind: 'label', token: parser.take() };
  else return undefined;
  parser.expect(':');
  return label;
}

/** The body of a branch or a loop, with its labels. */
function parseBody(parser: Parser): StatementNode {
  const { token } = parser;
  const labels: StatementNode[] = [];
  for (let label = parseLabel(parser); label; label = parseLabel(parser)) labels.push(label);
  const statement = parseStatement(parser);
  if (statement.kind === 'declaration') throw new SourceError(statement.token, 'a declaration needs braces here');
  return labels.length > 0 ? { kind: 'block', token, body: [...labels, statement] } : statement;
}

function parseStatement(parser: Parser): StatementNode {
  return parser.nested(() => {
    const { token } = parser;
    switch (token.text) {
      case '{':
        return parseBlock(parser);
      case 'if':
        return parseIf(parser);
      case 'for':
      case 'while':
      case 'do':
        return parseLoop(parser, parser.unrollHints.get(token));
      case 'switch':
        return { kind: 'switch', token: parser.take(), selector: parseCondition(parser), body: parseBody(parser) };
      case 'return':
        return { kind: 'return', token: parser.take(), value: parseUpTo(parser, ';') };
      case 'break':
      case 'continue':
      case 'goto':
        return parseJump(parser, token.text);
      case '_Static_assert':
        return parseStaticAssertion(parser);
      default:
        return attributeWords.has(token.text) ? parseAttributed(parser) : parseSimple(parser);
    }
  });
}

/** A declaration, an expression or nothing, with its semicolon. */
function parseSimple(parser: Parser): StatementNode {
  const { token } = parser;
  const isUnknownType = parser.peek(1).kind === 'identifier' && parser.atName() && !assemblyWords.has(token.text);
  if (parser.atType() || isUnknownType) return parseDeclaration(parser);
  const expression = parseUpTo(parser, ';');
  return expression ? { kind: 'expression', token, expression } : { kind: 'block', token, body: [] };
}

function parseAttributed(parser: Parser): StatementNode {
  const start = parser.position;
  const hint = parseAttributes(parser).find((attribute) => attribute.name === 'opencl_unroll_hint');
  if (parser.at('for') || parser.at('while') || parser.at('do')) {
    return parseLoop(parser, hint && (Number.parseInt(hint.args[0]?.token.text, 10) || Number.POSITIVE_INFINITY));
  }
  if (!parser.atType()) return parseStatement(parser);
  parser.position = start;
  return parseDeclaration(parser);
}

function parseUpTo(parser: Parser, end: string): ExpressionNode | undefined {
  const expression = parser.at(end) ? undefined : parseExpression(parser);
  parser.expect(end);
  return expression;
}

function parseCondition(parser: Parser): ExpressionNode {
  parser.expect('(');
  const condition = parseExpression(parser);
  parser.expect(')');
  return condition;
}

function parseIf(parser: Parser): StatementNode {
  const token = parser.take();
  const condition = parseCondition(parser);
  const whenTrue = parseBody(parser);
  return { kind: 'if', token, condition, whenTrue, whenFalse: parser.accept('else') && parseBody(parser) };
}

function parseLoop(parser: Parser, unroll: number | undefined): StatementNode {
  const token = parser.take();
  if (token.text === 'while') {
    return { kind: 'loop', token, condition: parseCondition(parser), body: parseBody(parser), unroll };
  }
  if (token.text === 'do') {
    const body = parseBody(parser);
    parser.expect('while');
    const condition = parseCondition(parser);
    parser.expect(';');
    return { kind: 'loop', token, condition, body, unroll };
  }
  parser.expect('(');
  return parser.scoped(() => {
    const start = parseSimple(parser);
    const condition = parseUpTo(parser, ';');
    const step = parseUpTo(parser, ')');
    return { kind: 'loop', token, start, condition, step, body: parseBody(parser), unroll };
  });
}

function parseJump(parser: Parser, kind: 'break' | 'continue' | 'goto'): StatementNode {
  const keyword = parser.take();
  const token = kind === 'goto' ? parser.expectName() : keyword;
  parser.expect(';');
  return { kind, token };
}
