/**
 * The remedy for the driver fault `triple-initializers`. A triple is a vector of three components, which takes the room
 * of four. When a faulty driver lays out the data of an initialized array or struct, it gives each triple the room of
 * three, and all that follows is misplaced. So the driver is left no such data to lay out:
 *
 * - In a private initializer, each value `v` becomes `((void)get_work_dim(), v)`. That is no constant, so the compiler
 *   stores the values one by one instead of copying a table.
 * - A static variable is laid out here, as an array of words, and each use of it reads that array through a cast. Its
 *   declaration stays, under another name and without its values, so that the cast can name the type.
 */

import { alignUp, type CompilerMessage } from '@kernelport/core/plugin';
import { messageAt } from '../diagnostics.js';
import { matchBrackets, printTokens, type Token, tokenAt, tokenize } from '../front/lexer/index.js';
import type { Type } from '../ir/index.js';
import type { BracedInitializer, StaticVariable, Survey } from './survey.js';

const TRIPLE_NAME = /^(?:u?(?:char|short|int|long)|half|float|double)3$|ext_vector_type/;
const WORD_BYTES = 4;
/** Values that must stay constant: a null pointer would lose its meaning. They are laid out correctly anyway. */
const ZERO = /^\(*(?:\([\w ]+\*\))?(?:0[uUlL]*|NULL)\)*$/;

const WARNING =
  'this driver misplaces 3-component vectors in an initialized array or struct, and this initializer could not be ' +
  'rewritten to avoid that; if it holds any, use 4-component vectors or assign the elements one by one';

function holdsTriple(type: Type): boolean {
  if (type.kind === 'array') return holdsTriple(type.element);
  if (type.kind === 'struct') return type.fields.some((field) => holdsTriple(field.type));
  return type.kind === 'vector' && type.lanes === 3;
}

/** What the fault touches in a program. */
export interface TripleInitializers {
  readonly known: readonly BracedInitializer[];
  /** The braces of initializers whose type is unknown, in a program that has triples. */
  readonly unread: readonly Token[];
}

export function findTripleInitializers(tokens: readonly Token[], { initializers }: Survey): TripleInitializers {
  const known = initializers.filter(({ type }) => type.kind !== 'vector' && holdsTriple(type));
  if (!tokens.some(({ kind, text }) => kind === 'identifier' && TRIPLE_NAME.test(text))) return { known, unread: [] };
  const read = new Set(initializers.map(({ brace }) => brace));
  const partners = matchBrackets(tokens);
  const unread: Token[] = [];
  for (let index = 1; index < tokens.length; index++) {
    const token = tokens[index];
    if (token.text !== '{' || (tokens[index - 1].text !== '=' && !read.has(token))) continue;
    if (!read.has(token)) unread.push(token);
    index = partners.get(index) ?? index;
  }
  return { known, unread };
}

export interface TripleRewrite {
  /** Preprocessed, with every token on its own file and line. Absent if there is nothing that can be rewritten. */
  readonly text: string | undefined;
  /** A warning at each initializer that the text leaves as it was. */
  readonly messages: readonly CompilerMessage[];
  /** A warning at every initializer, for a build of the original source. */
  readonly messagesIfUnused: readonly CompilerMessage[];
}

function warningsAt(braces: readonly Token[]): CompilerMessage[] {
  return braces.map((brace) => messageAt(brace, WARNING, 'warning'));
}

export function rewriteTriples(
  tokens: readonly Token[],
  { known, unread }: TripleInitializers,
  littleEndian: boolean,
): TripleRewrite {
  const rewriter = new TripleRewriter(tokens, littleEndian);
  // Static variables go first: they replace whole tokens, to which hiding a value then adds.
  const left = known
    .toSorted((a, b) => Number(!a.variable) - Number(!b.variable))
    .filter((initializer) => !rewriter.rewrite(initializer));
  return {
    text: left.length < known.length ? rewriter.print() : undefined,
    messages: warningsAt([...left.map(({ brace }) => brace), ...unread]),
    messagesIfUnused: warningsAt([...known.map(({ brace }) => brace), ...unread]),
  };
}

/** For a text that cannot be preprocessed. */
export function warnOfAllLists(text: string): TripleRewrite {
  const braces = tokenize(text).filter((token, index, tokens) => token.text === '{' && tokens[index - 1]?.text === '=');
  return { text: undefined, messages: [], messagesIfUnused: warningsAt(braces) };
}

class TripleRewriter {
  private readonly positions: ReadonlyMap<Token, number>;
  private readonly partners: ReadonlyMap<number, number>;
  /** The new text of each token, by position. An empty one is dropped. */
  private readonly texts: string[];
  private readonly arrays: string[] = [];

  constructor(
    private readonly tokens: readonly Token[],
    private readonly littleEndian: boolean,
  ) {
    this.positions = new Map(tokens.map((token, index) => [token, index]));
    this.partners = matchBrackets(tokens);
    this.texts = tokens.map(({ text }) => text);
  }

  /** Whether it could. */
  rewrite({ brace, isPrivate, variable }: BracedInitializer): boolean {
    if (variable) return this.replaceByWords(variable, this.positionOf(brace));
    if (isPrivate) this.hideValues(this.positionOf(brace));
    // A compound literal inside a variable that was replaced is gone with it.
    return isPrivate || this.texts[this.positionOf(brace)] === '';
  }

  print(): string {
    const edited = this.tokens.flatMap((token, index) => {
      const text = this.texts[index];
      if (text === token.text) return token;
      return text === '' ? [] : tokenAt(token, 'other', text, true, token);
    });
    return this.arrays.join('') + printTokens(edited);
  }

  /** Makes each value in a list, and in the lists inside it, one that is known only at run time. */
  private hideValues(open: number): void {
    const close = this.endOf(open);
    for (let start = open + 1; start < close; ) {
      const end = this.find(',', start, close);
      const isDesignated = /^[.[]$/.test(this.tokens[start].text);
      const first = isDesignated ? this.find('=', start, end) + 1 : start;
      const value = this.tokens.slice(first, end);
      if (value[0].text === '{') {
        this.hideValues(first);
      } else if (value[0].kind !== 'string' && !ZERO.test(value.map(({ text }) => text).join(''))) {
        this.texts[first] = `((void)get_work_dim(), ${this.texts[first]}`;
        this.texts[end - 1] += ')';
      }
      start = end + 1;
    }
  }

  private replaceByWords(variable: StaticVariable, open: number): boolean {
    const { type, space, uses, earlyUses } = variable;
    const bytes = variable.bytes(this.littleEndian);
    if (!bytes) return false;
    const [array, model] = [`kp_words_${this.arrays.length}`, `kp_model_${this.arrays.length}`];
    const qualifiers = `${space ? `__${space} ` : ''}${variable.isConst ? 'const ' : ''}`;
    const aligned = `__attribute__((aligned(${Math.max(variable.alignment, WORD_BYTES)})))`;
    this.arrays.push(`${qualifiers}unsigned int ${array}[] ${aligned} = {${wordsOf(bytes, this.littleEndian)}};\n`);

    // Constant memory is scarce, so there the declaration becomes that of a pointer.
    const isPointer = space === 'constant';
    const name = this.positionOf(variable.name);
    this.texts[name] = isPointer ? `(*__constant ${model})` : model;
    const lacksLength = this.tokens[name + 1].text === '[' && this.tokens[name + 2].text === ']';
    if (lacksLength && type.kind === 'array') this.texts[name + 1] = `[${type.length}`;
    this.texts.fill('', this.find('=', name, open) + 1, this.endOf(open));
    this.texts[this.endOf(open)] = isPointer ? '0' : '{0}';

    const asTypeOf = (pointer: string): string => `(*(__typeof__(${pointer}))${array})`;
    for (const use of uses) this.texts[this.positionOf(use)] = asTypeOf(isPointer ? model : `&${model}`);
    for (const use of earlyUses) this.texts[this.positionOf(use)] = asTypeOf(`&${use.text}`);
    return true;
  }

  /** The first position of this text outside brackets, or else `end`. */
  private find(text: string, start: number, end: number): number {
    let index = start;
    while (index < end && this.tokens[index].text !== text) index = this.endOf(index) + 1;
    return Math.min(index, end);
  }

  /** The partner of an opening bracket, or else the position itself. */
  private endOf(index: number): number {
    return this.partners.get(index) ?? index;
  }

  private positionOf(token: Token): number {
    return this.positions.get(token) as number;
  }
}

function wordsOf(bytes: Uint8Array, littleEndian: boolean): string[] {
  const padded = new Uint8Array(alignUp(bytes.length, WORD_BYTES));
  padded.set(bytes);
  const view = new DataView(padded.buffer);
  return Array.from(
    { length: padded.length / WORD_BYTES },
    (_, index) => `0x${view.getUint32(WORD_BYTES * index, littleEndian).toString(16)}`,
  );
}
