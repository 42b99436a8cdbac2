/**
 * Macro expansion. Each expansion is pushed on a stack and read from there, and its macro is switched off until it has
 * been read to the end, so the work is linear in the number of tokens produced.
 */
import type { Diagnostics } from '../../diagnostics.js';
import { limits } from '../../limits.js';
import { tokenize } from '../lexer/lexer.js';
import { quote, spell, type Token, tokenAt } from '../lexer/token.js';
import type { Macro } from './macro.js';

/** What the expander needs from the preprocessor. */
export interface ExpanderInput {
  /** The next token of the file, after directives. */
  read(): Token;
  macroNamed(name: Token): Macro | undefined;
  isDefined(name: Token): boolean;
}

interface Frame {
  readonly tokens: readonly Token[];
  readonly macro: Macro | undefined;
  index: number;
}

type Arguments = readonly (readonly Token[])[];

export class Expander {
  /** Inside `#if`, where the name after `defined` is not expanded. */
  inCondition = false;
  private readonly frames: Frame[] = [];
  private readonly active = new Set<Macro>();
  /** Names met inside their own macro's expansion: C never expands them again. */
  private readonly frozen = new Set<Token>();
  private tokensRead = 0;
  private tokensExpanded = 0;
  private depth = 0;

  constructor(
    private readonly input: ExpanderInput,
    private readonly diagnostics: Diagnostics,
  ) {}

  /** The next token that no macro replaces. */
  next(): Token {
    for (;;) {
      const token = this.nextUnexpanded();
      if (token.kind !== 'identifier' || this.frozen.has(token)) return token;
      if (this.inCondition && token.text === 'defined') return this.evaluateDefined(token);
      const macro = this.input.macroNamed(token);
      if (!macro) return token;
      if (this.active.has(macro)) {
        this.frozen.add(token);
        return token;
      }
      const args = macro.parameters ? this.readArguments(token, macro, macro.parameters.size) : [];
      if (!args) return token;
      this.frames.push({ tokens: this.substitute(token, macro, args), macro, index: 0 });
      this.active.add(macro);
    }
  }

  /** Expands a list of tokens by itself, as an argument or the rest of a directive. */
  expandAll(tokens: readonly Token[]): Token[] {
    if (tokens.length === 0) return [];
    if (++this.depth > limits.nesting) {
      this.diagnostics.fatal(tokens[0], `macro arguments are nested more than ${limits.nesting} deep`);
    }
    this.frames.push({ tokens: [...tokens, tokenAt(tokens[0], 'end', '', false)], macro: undefined, index: 0 });
    const expanded: Token[] = [];
    for (let token = this.next(); token.kind !== 'end'; token = this.next()) expanded.push(token);
    this.depth--;
    return expanded;
  }

  private unread(token: Token): void {
    this.frames.push({ tokens: [token], macro: undefined, index: 0 });
  }

  private nextUnexpanded(): Token {
    while (this.frames.length > 0) {
      const frame = this.frames[this.frames.length - 1];
      if (frame.index < frame.tokens.length) return frame.tokens[frame.index++];
      this.frames.pop();
      if (frame.macro) this.active.delete(frame.macro);
    }
    const token = this.input.read();
    if (++this.tokensRead > limits.tokens) {
      this.diagnostics.fatal(token, `the source has more than ${limits.tokens} tokens`);
    }
    return token;
  }

  private count(token: Token): Token {
    this.tokensExpanded += 1 + (token.text.length >> 4);
    if (this.tokensExpanded > limits.expansion) {
      this.diagnostics.fatal(token.origin ?? token, `macros expand past the limit of ${limits.expansion} tokens`);
    }
    return token;
  }

  private evaluateDefined(keyword: Token): Token {
    const first = this.nextUnexpanded();
    const name = first.text === '(' ? this.nextUnexpanded() : first;
    const last = name !== first && name.kind === 'identifier' ? this.nextUnexpanded() : name;
    if (name.kind !== 'identifier' || (last !== name && last.text !== ')')) {
      this.diagnostics.error(keyword, "expected 'defined NAME' or 'defined(NAME)'");
      if (last.kind === 'end') this.unread(last);
    }
    return tokenAt(keyword, 'number', this.input.isDefined(name) ? '1' : '0', true);
  }

  /** Gives nothing if the name is not followed by a valid call. */
  private readArguments(name: Token, macro: Macro, expected: number): Arguments | undefined {
    const open = this.nextUnexpanded();
    if (open.text !== '(') {
      this.unread(open);
      return undefined;
    }
    const args: Token[][] = [[]];
    for (let depth = 0, token = this.nextUnexpanded(); depth > 0 || token.text !== ')'; token = this.nextUnexpanded()) {
      if (token.kind === 'end') this.diagnostics.fatal(name, `the call of macro '${name.text}' has no closing ')'`);
      if (token.text === '(') depth++;
      else if (token.text === ')') depth--;
      if (token.text === ',' && depth === 0 && !(macro.variadic && args.length === expected)) args.push([]);
      else args[args.length - 1].push(this.count(token));
    }
    if (expected === 0 && args.length === 1 && args[0].length === 0) return [];
    if (macro.variadic && args.length === expected - 1) args.push([]);
    if (args.length === expected) return args;
    const needed = macro.variadic ? `at least ${expected - 1}` : expected;
    this.diagnostics.error(name, `macro '${name.text}' takes ${needed} argument(s), but got ${args.length}`);
    return undefined;
  }

  private substitute(name: Token, macro: Macro, args: Arguments): Token[] {
    const origin = name.origin ?? name;
    const body = macro.variadic ? resolveOptional(macro.body, args[args.length - 1].length > 0) : macro.body;
    const expandedArgs: Token[][] = [];
    const result: Token[] = [];
    /** Where the left operand of a coming `##` starts in the result; it may be empty. */
    let operandStart = 0;

    for (let index = 0; index < body.length; index++) {
      const pasted = body[index].text === '##' && index + 1 < body.length;
      if (pasted) index++;
      else operandStart = result.length;
      const token = body[index];
      const spaced = result.length === 0 ? name.spaced : token.spaced;
      const parameter = macro.parameters?.get(token.text);
      const start = result.length;

      if (token.text === '#' && macro.parameters) {
        const argument = args[macro.parameters.get(body[++index]?.text) ?? -1] ?? [];
        result.push(this.count(tokenAt(name, 'string', stringize(argument), spaced, origin)));
      } else if (parameter === undefined) {
        result.push(this.count(tokenAt(name, token.kind, token.text, spaced, origin)));
      } else if (pasted || body[index + 1]?.text === '##') {
        this.copyArgument(args[parameter], spaced, origin, result);
      } else {
        expandedArgs[parameter] ??= this.expandAll(args[parameter]);
        this.copyArgument(expandedArgs[parameter], spaced, origin, result);
      }

      if (!pasted || start === operandStart) continue;
      if (macro.variadic && parameter === args.length - 1 && result[start - 1].text === ',') {
        // GNU's `, ## __VA_ARGS__` pastes nothing, and drops the comma if there are no arguments.
        if (result.length === start) result.pop();
      } else if (result.length > start) {
        result.splice(start - 1, 2, this.paste(result[start - 1], result[start]));
      }
    }
    return result;
  }

  private copyArgument(tokens: readonly Token[], spaced: boolean, origin: Token, result: Token[]): void {
    tokens.forEach((token, index) => {
      const copy = this.count(tokenAt(token, token.kind, token.text, index === 0 ? spaced : token.spaced, origin));
      if (this.frozen.has(token)) this.frozen.add(copy);
      result.push(copy);
    });
  }

  private paste(left: Token, right: Token): Token {
    const [token, extra] = tokenize(left.text + right.text);
    if (token && !extra) return this.count(tokenAt(left, token.kind, token.text, left.spaced, left.origin));
    this.diagnostics.error(left, `pasting '${left.text}' and '${right.text}' does not give one token`);
    return left;
  }
}

function stringize(tokens: readonly Token[]): string {
  const escaped = tokens.map((token) =>
    token.kind === 'string' || token.kind === 'character' ? { ...token, text: quote(token.text).slice(1, -1) } : token,
  );
  return `"${spell(escaped)}"`;
}

/** Replaces each `__VA_OPT__(…)` by its content, or by nothing. */
function resolveOptional(body: readonly Token[], keep: boolean): Token[] {
  const result: Token[] = [];
  let depth = 0;
  for (let index = 0; index < body.length; index++) {
    const token = body[index];
    if (depth === 0 && token.text === '__VA_OPT__' && body[index + 1]?.text === '(') {
      depth = 1;
      index++;
    } else if (depth === 0) {
      result.push(token);
    } else {
      if (token.text === '(') depth++;
      else if (token.text === ')') depth--;
      if (depth > 0 && keep) result.push(token);
    }
  }
  return result;
}
