/**
 * The parser's state. The grammar is in the modules beside this one, a function for each rule; where rules of two
 * modules need each other, one of them goes through a method here.
 */
import type { Diagnostics } from '../../diagnostics.js';
import type { Token } from '../lexer/token.js';
import { parseExternal, parseMember, parseTypeName } from './declarations.js';
import { makesVector, predeclaredTypeNames, specifierWords, vectorTypeNames } from './keywords.js';
import { Packing } from './packing.js';
import { parseBlock } from './statements.js';
import { TokenStream } from './stream.js';
import type { BlockNode, Declaration, ExternalNode, StaticAssertion, TypeName } from './syntax.js';

/** C cannot be parsed without knowing which names are types, nor OpenCL C without knowing which are vectors. */
type Meaning = 'value' | 'type' | 'vector';

function isPragma(token: Token): boolean {
  return token.kind === 'pragma';
}

export class Parser extends TokenStream {
  /** The count from `#pragma unroll`, by the first token of its loop. */
  readonly unrollHints = new Map<Token, number>();
  /** The value of `#pragma pack`, by each `struct` or `union` that comes under one. */
  readonly packings = new Map<Token, number>();
  private readonly scopes = [new Map<string, Meaning>()];

  /** With `skipBodies`, every function's body is left empty and may hold any tokens. */
  constructor(
    tokens: readonly Token[],
    diagnostics: Diagnostics,
    private readonly skipBodies = false,
  ) {
    const hasPragmas = tokens.some(isPragma);
    super(hasPragmas ? tokens.filter((token) => !isPragma(token)) : tokens, diagnostics);
    if (hasPragmas) this.notePragmas(tokens);
  }

  private notePragmas(tokens: readonly Token[]): void {
    const packing = new Packing();
    tokens.forEach((token, index) => {
      if (packing.value && (token.text === 'struct' || token.text === 'union')) this.packings.set(token, packing.value);
      if (!isPragma(token)) return;
      const unroll = /^unroll\b\D*(\d*)/.exec(token.text);
      if (unroll) this.unrollHints.set(tokens[index + 1], unroll[1] ? Number(unroll[1]) : Number.POSITIVE_INFINITY);
      if (/^pack\b/.test(token.text)) this.diagnostics.attempt(() => packing.apply(token));
    });
  }

  declare(name: Token, meaning: Meaning): void {
    this.scopes[this.scopes.length - 1].set(name.text, meaning);
  }

  scoped<T>(parse: () => T): T {
    this.scopes.push(new Map());
    try {
      return parse();
    } finally {
      this.scopes.pop();
    }
  }

  private meaningOf(name: string): Meaning {
    for (let depth = this.scopes.length - 1; depth >= 0; depth--) {
      const meaning = this.scopes[depth].get(name);
      if (meaning) return meaning;
    }
    if (!predeclaredTypeNames.has(name)) return 'value';
    return vectorTypeNames.has(name) ? 'vector' : 'type';
  }

  /** Whether a type or a declaration starts here. */
  atType(ahead = 0): boolean {
    const { kind, text } = ahead === 0 ? this.token : this.peek(ahead);
    // It may stand before an expression too.
    if (text === '__extension__' && this.peek(ahead + 1).text !== text) return this.atType(ahead + 1);
    return kind === 'identifier' && (specifierWords.has(text) || this.meaningOf(text) !== 'value');
  }

  isVector({ specifiers: { type, attributes }, declarator }: Pick<TypeName, 'specifiers' | 'declarator'>): boolean {
    if (declarator.derivations.length > 0) return false;
    if (type.kind === 'typedef' && this.meaningOf(type.token.text) === 'vector') return true;
    return attributes.some(makesVector) || declarator.attributes.some(makesVector);
  }

  typeName(): TypeName {
    return this.nested(parseTypeName);
  }

  member(): Declaration | StaticAssertion {
    return this.nested(parseMember);
  }

  block(): BlockNode {
    return parseBlock(this);
  }

  functionBody(): BlockNode {
    if (!this.skipBodies) return parseBlock(this);
    const { token } = this;
    this.skipBrackets('{', '}');
    return { kind: 'block', token, body: [] };
  }

  /** Parses the whole input. `onSkipped` gets the tokens of each declaration that had an error. */
  translationUnit(onSkipped?: (tokens: readonly Token[]) => void): ExternalNode[] {
    const nodes: ExternalNode[] = [];
    while (this.token.kind !== 'end') {
      if (this.accept(';')) continue;
      const start = this.position;
      const node = this.diagnostics.attempt(() => parseExternal(this));
      if (node) {
        nodes.push(node);
      } else {
        this.recover(start);
        onSkipped?.(this.tokens.slice(start, this.position));
      }
    }
    return nodes;
  }
}
