/** The grammar of declarators and declarations. */
import { SourceError } from '../../diagnostics.js';
import { stringValue } from '../lexer/literals.js';
import type { Token } from '../lexer/token.js';
import { parseAssignment, parseInitializer, parseStrings } from './expressions.js';
import type { Parser } from './parser.js';
import { acceptQualifier, parseAttributes, parseSpecifiers } from './specifiers.js';
import type {
  Attribute,
  Declaration,
  Declarator,
  Derivation,
  ExternalNode,
  NamedDeclarator,
  Qualifiers,
  Specifiers,
  StaticAssertion,
  TypeName,
} from './syntax.js';

function parseQualifiers(parser: Parser, attributes: Attribute[]): Qualifiers {
  const qualifiers: Qualifiers = {};
  while (acceptQualifier(parser, qualifiers, attributes));
  return qualifiers;
}

function parseDeclarator(parser: Parser): Declarator {
  const attributes = parseAttributes(parser);
  const pointers: Derivation[] = [];
  while (parser.at('*') || parser.at('^')) {
    pointers.push({ kind: 'pointer', token: parser.take(), qualifiers: parseQualifiers(parser, attributes) });
  }

  let name: Token | undefined;
  let inner: Declarator | undefined;
  if (parser.at('(') && !parser.atType(1) && parser.peek(1).text !== ')') {
    parser.take();
    inner = parser.nested(parseDeclarator);
    parser.expect(')');
  } else if (parser.atName()) {
    name = parser.take();
  }

  const suffixes: Derivation[] = [];
  while (parser.at('[') || parser.at('(')) suffixes.push(parser.at('[') ? parseArray(parser) : parseParameters(parser));
  parseAttributes(parser, attributes);
  return {
    name: name ?? inner?.name,
    derivations:
      inner || suffixes.length > 0 ? pointers.concat(suffixes.reverse(), inner?.derivations ?? []) : pointers,
    attributes: inner ? attributes.concat(inner.attributes) : attributes,
  };
}

function parseArray(parser: Parser): Derivation {
  const token = parser.take();
  // C99 lets a parameter say `a[static const 4]`.
  parser.accept('static');
  parseQualifiers(parser, []);
  const length = parser.at(']') ? undefined : parseAssignment(parser);
  parser.expect(']');
  return { kind: 'array', token, length };
}

function parseParameters(parser: Parser): Derivation {
  const token = parser.take();
  if (parser.at('void') && parser.peek(1).text === ')') parser.take();
  const parameters = parser.list(')', () => {
    if (parser.at('...')) throw new SourceError(parser.token, 'OpenCL C has no variadic functions');
    return parser.nested(parseParameter);
  });
  return { kind: 'function', token, parameters };
}

function parseParameter(parser: Parser): TypeName {
  const { token } = parser;
  const specifiers = parseSpecifiers(parser);
  if (specifiers.storage) throw new SourceError(token, `'${specifiers.storage}' cannot be used here`);
  return { kind: 'type', token, specifiers, declarator: parseDeclarator(parser) };
}

export function parseTypeName(parser: Parser): TypeName {
  const type = parseParameter(parser);
  const { name } = type.declarator;
  if (name) throw new SourceError(name, `expected ')', found '${name.text}'`);
  return type;
}

function parseNamedDeclarator(parser: Parser): NamedDeclarator {
  const { name, derivations, attributes } = parseDeclarator(parser);
  if (!name) throw parser.unexpected('a name');
  return { name, derivations, attributes, initializer: undefined };
}

export function parseMember(parser: Parser): Declaration | StaticAssertion {
  if (parser.at('_Static_assert')) return parseStaticAssertion(parser);
  const { token } = parser;
  const specifiers = parseSpecifiers(parser);
  const declarators = parser.list(';', () => {
    const declarator = parseNamedDeclarator(parser);
    if (parser.at(':')) throw new SourceError(parser.token, 'OpenCL C has no bit-fields');
    return declarator;
  });
  return { kind: 'declaration', token, specifiers, declarators };
}

/** Makes the name known to the parser, and takes its initializer. */
function finishDeclarator(parser: Parser, specifiers: Specifiers, declarator: NamedDeclarator): NamedDeclarator {
  if (specifiers.storage !== 'typedef') parser.declare(declarator.name, 'value');
  else parser.declare(declarator.name, parser.isVector({ specifiers, declarator }) ? 'vector' : 'type');
  if (!parser.accept('=')) return declarator;
  const { name, derivations, attributes } = declarator;
  return { name, derivations, attributes, initializer: parseInitializer(parser) };
}

function finishDeclaration(parser: Parser, token: Token, specifiers: Specifiers, first?: NamedDeclarator): Declaration {
  const declarators = first ? [finishDeclarator(parser, specifiers, first)] : [];
  while (parser.accept(',')) declarators.push(finishDeclarator(parser, specifiers, parseNamedDeclarator(parser)));
  parser.expect(';');
  return { kind: 'declaration', token, specifiers, declarators };
}

export function parseDeclaration(parser: Parser): Declaration {
  const { token } = parser;
  const specifiers = parseSpecifiers(parser);
  return finishDeclaration(parser, token, specifiers, parser.at(';') ? undefined : parseNamedDeclarator(parser));
}

export function parseStaticAssertion(parser: Parser): StaticAssertion {
  const token = parser.take();
  parser.expect('(');
  const condition = parseAssignment(parser);
  const message = parser.accept(',') ? stringValue(parseStrings(parser)) : '';
  parser.expect(')');
  parser.expect(';');
  return { kind: 'staticAssert', token, condition, message };
}

export function parseExternal(parser: Parser): ExternalNode {
  if (parser.at('_Static_assert')) return parseStaticAssertion(parser);
  const { token } = parser;
  const specifiers = parseSpecifiers(parser);
  const declarator = parser.at(';') ? undefined : parseNamedDeclarator(parser);
  const last = declarator?.derivations.at(-1);
  if (!declarator || last?.kind !== 'function' || !parser.at('{')) {
    return finishDeclaration(parser, token, specifiers, declarator);
  }
  parser.declare(declarator.name, 'value');
  const body = parser.scoped(() => {
    for (const parameter of last.parameters) {
      if (parameter.declarator.name) parser.declare(parameter.declarator.name, 'value');
    }
    return parser.functionBody();
  });
  return { kind: 'definition', token, specifiers, declarator, body };
}
