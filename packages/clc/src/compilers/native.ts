/**
 * Reads and rewrites a program that a native driver will compile, for the OpenCL backend. It may run in a worker. The
 * work is done in `native/`.
 */
import type { CompilerMessage } from '@kernelport/core/plugin';
import { printTokens, type Token } from '../front/lexer/index.js';
import type { SourceText } from '../front/options.js';
import { type DeviceTraits, preprocess } from '../front/reflect.js';
import { OffsetRewriter, type Pointer } from '../native/add-offsets.js';
import { analyzeCalls, type CallGraph } from '../native/call-graph.js';
import { branchQuestion, takeBranches } from '../native/conditionals.js';
import { spellOutOpaqueTypes } from '../native/opaque-typedefs.js';
import { type Survey, survey } from '../native/survey.js';
import { findTripleInitializers, rewriteTriples, type TripleRewrite, warnOfAllLists } from '../native/triples.js';
import type { ReflectInput } from './reflect.js';

/** A kernel that is to get an offset for each of these parameters. */
export interface OffsetRequest {
  readonly kernel: string;
  readonly pointers: readonly Pointer[];
}

interface Reading {
  readonly tokens: readonly Token[];
  readonly survey: Survey;
  readonly messages: readonly CompilerMessage[];
  /** Whether a condition tests a macro that the driver may define otherwise. */
  readonly isGuess: boolean;
}

export class NativeProgram {
  readonly #source: SourceText;
  readonly #device: DeviceTraits;
  #reading: Reading | undefined;
  #asWritten: OffsetRewriter | undefined;
  #expanded: OffsetRewriter | undefined;

  constructor({ source, device }: ReflectInput) {
    this.#source = source;
    this.#device = device;
  }

  /** Gives nothing where the source cannot be preprocessed. */
  calls(): (CallGraph & Pick<Reading, 'isGuess'>) | undefined {
    const reading = this.#read();
    return reading && { ...analyzeCalls(reading.survey), isGuess: reading.isGuess };
  }

  /** False only if the source surely initializes no array or struct that holds a 3-component vector. */
  mayInitializeTriples(): boolean {
    const reading = this.#read();
    if (!reading || reading.isGuess) return true;
    const { known, unread } = findTripleInitializers(reading.tokens, reading.survey);
    return known.length + unread.length > 0;
  }

  rewriteTriples(): TripleRewrite {
    const reading = this.#read();
    if (!reading) return warnOfAllLists(this.#source.text);
    const found = findTripleInitializers(reading.tokens, reading.survey);
    const rewrite = rewriteTriples(reading.tokens, found, this.#device.byteOrder === 'little');
    // A driver that is given preprocessed text does not see `#warning`.
    const directives = this.#source.flags?.includes('-w') ? [] : reading.messages;
    return { ...rewrite, messages: [...directives, ...rewrite.messages] };
  }

  spellOutOpaqueTypes(): string | undefined {
    const reading = this.#read();
    return reading && spellOutOpaqueTypes(reading.tokens);
  }

  branchQuestion(): string | undefined {
    return branchQuestion(this.#source.text);
  }

  takeBranches(kernels: readonly string[]): string {
    return takeBranches(this.#source.text, kernels);
  }

  canAddOffsets(requests: readonly OffsetRequest[]): boolean[] {
    return requests.map(
      ({ kernel, pointers }) =>
        this.#offsetRewriter(false).canRewrite(kernel, pointers) ||
        this.#offsetRewriter(true).canRewrite(kernel, pointers),
    );
  }

  /** Try the text as written first, since there the driver still decides every macro. */
  addOffsets({ kernel, pointers }: OffsetRequest, expandsMacros: boolean): string | undefined {
    return this.#offsetRewriter(expandsMacros).rewrite(kernel, pointers);
  }

  #read(): Reading | undefined {
    if (this.#reading) return this.#reading;
    const { result, messages } = preprocess(this.#source, this.#device);
    if (!result) return undefined;
    // A macro that repeats an argument may repeat the same objects.
    const tokens = result.tokens.map((token) => (token.origin ? { ...token } : token));
    const isGuess = result.guesses.names.length > 0;
    this.#reading = { tokens, survey: survey(tokens, this.#source.flags ?? []), messages, isGuess };
    return this.#reading;
  }

  #offsetRewriter(expandsMacros: boolean): OffsetRewriter {
    if (expandsMacros) this.#expanded ??= new OffsetRewriter(this.#expandMacros());
    else this.#asWritten ??= new OffsetRewriter(this.#source.text);
    return (expandsMacros ? this.#expanded : this.#asWritten) as OffsetRewriter;
  }

  /** Gives an empty text where the driver might expand them differently. */
  #expandMacros(): string {
    const { result } = preprocess(this.#source, this.#device);
    return result?.guesses.names.length === 0 ? printTokens(result.tokens) : '';
  }
}

export function createProgram(input: ReflectInput): NativeProgram {
  return new NativeProgram(input);
}
