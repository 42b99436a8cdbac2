/** The grammar of the words that start a declaration: types, qualifiers, storage classes and attributes. */
import { SourceError } from '../../diagnostics.js';
import { scalars } from '../../ir/index.js';
import type { Token } from '../lexer/token.js';
import { parseAssignment, parseConditional, parseExpression, parseMeasure } from './expressions.js';
import {
  accessWords,
  addressSpaces,
  attributeWords,
  basicTypeWords,
  constWords,
  foreignTypeWords,
  hintWords,
  kernelWords,
  typeofWords,
  volatileWords,
} from './keywords.js';
import type { Parser } from './parser.js';
import type {
  AccessQualifier,
  Attribute,
  Declaration,
  MeasureNode,
  Qualifiers,
  Specifiers,
  StaticAssertion,
  TypeSpecifier,
} from './syntax.js';

const ATTRIBUTES_WITH_VALUES = new Set([
  'aligned',
  'reqd_work_group_size',
  'opencl_unroll_hint',
  'ext_vector_type',
  'vector_size',
  'intel_reqd_sub_group_size',
  'qcom_reqd_sub_group_size',
]);

/** Adds any `__attribute__((…))` lists to `attributes`. */
export function parseAttributes(parser: Parser, attributes: Attribute[] = []): Attribute[] {
  while (attributeWords.has(parser.token.text)) {
    parser.take();
    parser.expect('(');
    parser.expect('(');
    parser.list(')', () => attributes.push(parseAttribute(parser)));
    parser.expect(')');
  }
  return attributes;
}

function parseAttribute(parser: Parser): Attribute {
  if (parser.token.kind !== 'identifier') throw parser.unexpected('the name of an attribute');
  const token = parser.take();
  const name = token.text.replace(/^__(.+)__$/, '$1');
  if (ATTRIBUTES_WITH_VALUES.has(name) && parser.accept('(')) {
    return { token, name, args: parser.list(')', () => parseAssignment(parser)) };
  }
  if (parser.at('(')) parser.skipBrackets('(', ')');
  return { token, name, args: [] };
}

/** Takes one qualifier, hint or attribute list, if one is next. */
export function acceptQualifier(parser: Parser, qualifiers: Qualifiers, attributes: Attribute[]): boolean {
  const { token } = parser;
  const { text } = token;
  const space = addressSpaces.get(text);
  if (attributeWords.has(text)) {
    parseAttributes(parser, attributes);
    return true;
  }
  if (space) {
    if (qualifiers.space && qualifiers.space !== space) {
      throw new SourceError(token, `a type cannot be both ${qualifiers.space} and ${space}`);
    }
    qualifiers.space = space;
  } else if (constWords.has(text)) {
    qualifiers.isConst = true;
  } else if (volatileWords.has(text)) {
    qualifiers.isVolatile = true;
  } else if (accessWords.has(text)) {
    qualifiers.access = text.replace('__', '') as AccessQualifier;
  } else if (!hintWords.has(text)) {
    return false;
  }
  parser.take();
  return true;
}

export function parseSpecifiers(parser: Parser): Specifiers {
  const qualifiers: Qualifiers = {};
  const attributes: Attribute[] = [];
  const words: Token[] = [];
  let type: TypeSpecifier | undefined;
  let storage: Specifiers['storage'];
  let isKernel = false;
  const start = parser.position;

  for (;;) {
    if (acceptQualifier(parser, qualifiers, attributes)) continue;
    const { token } = parser;
    const { text } = token;
    if (text === 'typedef' || text === 'static' || text === 'extern') {
      if (storage) throw new SourceError(token, `'${text}' cannot be combined with '${storage}'`);
      storage = text;
      parser.take();
    } else if (kernelWords.has(text)) {
      isKernel = true;
      parser.take();
    } else if (text === '_Alignas') {
      attributes.push(parseAlignas(parser));
    } else if (!type && basicTypeWords.has(text)) {
      words.push(parser.take());
    } else if (!type && words.length === 0) {
      type = omitsType(parser, parser.position > start) ? implicitInt(parser) : parseNamedType(parser);
    } else {
      return { type: type ?? combineWords(words), qualifiers, storage, isKernel, attributes };
    }
  }
}

function parseAlignas(parser: Parser): Attribute {
  const { token } = parser;
  const measure = parseMeasure(parser) as MeasureNode;
  return { token, name: 'aligned', args: [measure.subject.kind === 'type' ? measure : measure.subject] };
}

/** Whether a declarator comes where a type is due, as in `const n = 4` or `f(int x)`, rather than an unknown type. */
function omitsType(parser: Parser, hasSpecifiers: boolean): boolean {
  if (parser.atType()) return false;
  if (!parser.atName()) return hasSpecifiers && (parser.at('*') || parser.at(')'));
  const next = parser.peek(1).text;
  if (next === '(') return parser.atType(2) || parser.peek(2).text === ')';
  return hasSpecifiers && /^[=;,)[]$/.test(next);
}

function implicitInt({ token, diagnostics }: Parser): TypeSpecifier {
  diagnostics.warning(token, "no type is given, so it is 'int'");
  return { kind: 'builtin', token, name: 'int' };
}

function parseNamedType(parser: Parser): TypeSpecifier {
  const { token } = parser;
  if (token.text === '__auto_type') return { kind: 'auto', token: parser.take() };
  if (token.text === 'struct' || token.text === 'union') return parseStruct(parser);
  if (token.text === 'enum') return parseEnum(parser);
  if (typeofWords.has(token.text)) return parseTypeof(parser);
  if (!parser.atName()) throw parser.unexpected('a type');
  if (token.text === 'pipe' && !parser.atType()) {
    parser.take();
    parseSpecifiers(parser);
    return { kind: 'builtin', token, name: 'pipe' };
  }
  if (!parser.atType()) throw new SourceError(token, `unknown type '${token.text}'`);
  return { kind: 'typedef', token: parser.take() };
}

function combineWords(words: readonly Token[]): TypeSpecifier {
  const { text } = words[0];
  if (words.length === 1 && (text === 'void' || Object.hasOwn(scalars, text)))
    return { kind: 'builtin', token: words[0], name: text };
  const written = words.map((word) => word.text.replace(/^__signed.*/, 'signed'));
  const sorted = written.toSorted().join(' ');
  const integer = /^(?:(char)|(?:int)? ?(long|short)?(?: long)?) ?(signed|unsigned)?$/.exec(sorted);
  if (integer) {
    const name = (integer[3] === 'unsigned' ? 'u' : '') + (integer[1] ?? integer[2] ?? 'int');
    return { kind: 'builtin', token: words[0], name };
  }
  if (sorted === 'double long' || written.some((word) => foreignTypeWords.includes(word)))
    return { kind: 'builtin', token: words[0], name: written.join(' ') };
  if (words.length > 1) throw new SourceError(words[0], `'${written.join(' ')}' is not a type of OpenCL C`);
  return { kind: 'builtin', token: words[0], name: sorted === '_Bool' ? 'bool' : sorted };
}

function parseTag(parser: Parser): Token | undefined {
  return parser.at('{') ? undefined : parser.expectName();
}

function parseStruct(parser: Parser): TypeSpecifier {
  const token = parser.take();
  const attributes = parseAttributes(parser);
  const tag = parseTag(parser);
  if (!parser.accept('{')) return { kind: 'struct', token, tag, attributes };
  const members: (Declaration | StaticAssertion)[] = [];
  while (!parser.accept('}')) {
    if (!parser.accept(';')) members.push(parser.member());
  }
  const packing = parser.packings.get(token);
  return { kind: 'struct', token, tag, members, packing, attributes: parseAttributes(parser, attributes) };
}

function parseEnum(parser: Parser): TypeSpecifier {
  const token = parser.take();
  const attributes = parseAttributes(parser);
  const tag = parseTag(parser);
  if (!parser.accept('{')) return { kind: 'enum', token, tag, attributes };
  const members = parser.list('}', () => {
    const name = parser.expectName();
    parser.declare(name, 'value');
    parseAttributes(parser);
    return { name, value: parser.accept('=') && parser.nested(parseConditional) };
  });
  return { kind: 'enum', token, tag, members, attributes: parseAttributes(parser, attributes) };
}

function parseTypeof(parser: Parser): TypeSpecifier {
  const token = parser.take();
  parser.expect('(');
  const subject = parser.atType() ? parser.typeName() : parseExpression(parser);
  parser.expect(')');
  return { kind: 'typeof', token, subject };
}
