/** Directives. Core has put each included file in place already, between `#line` marks. */
import { type Diagnostics, SourceError } from '../../diagnostics.js';
import { limits } from '../../limits.js';
import { Lexer, tokenize } from '../lexer/lexer.js';
import { stringValue } from '../lexer/literals.js';
import { quote, spell, type Token, type TokenKind, tokenAt } from '../lexer/token.js';
import { parseExpression } from '../parser/expressions.js';
import { Parser } from '../parser/parser.js';
import { isTrue } from './condition.js';
import { Expander, type ExpanderInput } from './expander.js';
import type { Guesses } from './guesses.js';
import { type Macro, parseMacro } from './macro.js';
import { standardMacro } from './standard-macros.js';

/** Every driver defines these, with a value of its own. Headers shared with host code test for them. */
const VERSION_MACRO = /^__OPENCL_(?:C_)?VERSION__$/;

export interface PreprocessorSettings {
  /** The name of the text until a `#line` gives another. */
  readonly file: string;
  /** Each entry is what would follow `#define`. */
  readonly defines: readonly string[];
  /** Leaves `INT_MAX`, `M_PI` and the like for a driver to expand. They still count in `#if`. */
  readonly keepStandardMacros?: boolean;
  /** For source that a native driver will compile. It is told what may depend on the driver's own macros. */
  readonly guesses?: Guesses;
}

export interface Preprocessed {
  /** The last is an `end` token. */
  readonly tokens: readonly Token[];
}

interface Conditional {
  readonly directive: Token;
  /** `waiting` until a branch is taken, and `done` after it. */
  state: 'waiting' | 'taking' | 'done';
  seenElse: boolean;
  /** Whether a native driver may decide it, or one around it, the other way. */
  isGuess: boolean;
}

class Preprocessor implements ExpanderInput {
  private readonly output: Token[] = [];
  /** `undefined` marks a standard macro that was removed. */
  private readonly macros = new Map<string, Macro | undefined>();
  private readonly conditionals: Conditional[] = [];
  private readonly expander: Expander;
  private counter = 0;

  constructor(
    private readonly lexer: Lexer,
    private readonly settings: PreprocessorSettings,
    private readonly diagnostics: Diagnostics,
  ) {
    this.expander = new Expander(this, diagnostics);
  }

  run(): Preprocessed {
    for (const definition of this.settings.defines) {
      const tokens = tokenize(definition, '<options>');
      if (tokens.length > 0) this.diagnostics.attempt(() => this.define(tokens[0], tokens));
    }
    for (let token = this.expander.next(); ; token = this.expander.next()) {
      this.output.push(token.text === '_Pragma' ? this.pragmaOperator(token) : token);
      if (token.kind === 'end') break;
    }
    for (const { directive } of this.conditionals)
      this.diagnostics.error(directive, `#${directive.text} has no #endif`);
    return { tokens: this.output };
  }

  read(): Token {
    for (;;) {
      const token = this.lexer.next();
      if (token.startsLine && token.text === '#') {
        const [directive, ...rest] = this.lexer.restOfLine();
        if (directive && this.isGuessing) this.settings.guesses?.noteDirective(directive, rest);
        if (directive?.text === 'pragma' && !this.skipping) return this.pragma(token, rest);
        if (directive) this.diagnostics.attempt(() => this.directive(directive, rest));
      } else {
        if (this.conditionals.length === 0) return token;
        this.noteCode(token);
        if (token.kind === 'end' || !this.skipping) return token;
      }
    }
  }

  macroNamed(name: Token): Macro | undefined {
    const { text } = name;
    if (!this.expander.inCondition) this.settings.guesses?.noteUse(name, this.output.length);
    else if (this.settings.guesses?.noteTest(name, this.macros.has(text)))
      (this.conditionals.at(-1) as Conditional).isGuess = true;
    if (this.macros.has(text)) return this.macros.get(text);
    const changing = text[0] === '_' && this.changingMacro(name);
    if (changing) return changing;
    if (this.settings.keepStandardMacros && !this.expander.inCondition) return undefined;
    return standardMacro(text);
  }

  isDefined(name: Token): boolean {
    const { text } = name;
    if (!this.macros.has(text) && (VERSION_MACRO.test(text) || (text.startsWith('__has_') && standardMacro(text))))
      return true;
    return this.macroNamed(name) !== undefined;
  }

  private changingMacro(name: Token): Macro | undefined {
    const { text } = name;
    if (text === '__LINE__') return literalMacro(name, 'number', `${name.line}`);
    if (text === '__FILE__') return literalMacro(name, 'string', quote(name.file));
    if (text === '__COUNTER__') return literalMacro(name, 'number', `${this.counter++}`);
    if (text === '__DATE__' || text === '__TIME__') return literalMacro(name, 'string', quote(currentTime(text)));
    return undefined;
  }

  private get skipping(): boolean {
    const { length } = this.conditionals;
    return length > 0 && this.conditionals[length - 1].state !== 'taking';
  }

  private get isGuessing(): boolean {
    return this.conditionals.at(-1)?.isGuess ?? false;
  }

  private noteCode(token: Token): void {
    if (this.isGuessing) this.settings.guesses?.noteCode(token, this.output.length, this.skipping);
  }

  private directive(directive: Token, rest: Token[]): void {
    if (/^if(n?def)?$/.test(directive.text)) {
      const conditional: Conditional = {
        directive,
        state: this.skipping ? 'done' : 'waiting',
        seenElse: false,
        isGuess: this.isGuessing,
      };
      this.conditionals.push(conditional);
      this.enterBranch(conditional, directive, rest);
    } else if (/^(else|elif(n?def)?|endif)$/.test(directive.text)) {
      const conditional = this.conditionals.at(-1);
      if (!conditional) throw new SourceError(directive, `#${directive.text} has no #if`);
      if (directive.text === 'endif') this.conditionals.pop();
      else this.enterBranch(conditional, directive, rest);
    } else if (!this.skipping) {
      this.plainDirective(directive, rest);
    }
  }

  private enterBranch(conditional: Conditional, directive: Token, rest: Token[]): void {
    if (conditional.seenElse) throw new SourceError(directive, `#${directive.text} comes after #else`);
    conditional.seenElse = directive.text === 'else';
    if (conditional.state !== 'waiting') conditional.state = 'done';
    else if (conditional.seenElse || this.test(directive, rest)) conditional.state = 'taking';
  }

  private test(directive: Token, rest: Token[]): boolean {
    this.expander.inCondition = true;
    try {
      if (directive.text.endsWith('def')) {
        return this.isDefined(macroName(directive, rest)) !== directive.text.endsWith('ndef');
      }
      const tokens = this.expander
        .expandAll(rest)
        .map((token) =>
          token.kind === 'identifier' ? tokenAt(token, 'number', token.text === 'true' ? '1' : '0', true) : token,
        );
      const parser = new Parser([...tokens, tokenAt(rest.at(-1) ?? directive, 'end', '', true)], this.diagnostics);
      const condition = parseExpression(parser);
      if (parser.token.kind !== 'end') throw parser.unexpected('the end of the condition');
      return isTrue(condition);
    } finally {
      this.expander.inCondition = false;
    }
  }

  private plainDirective(directive: Token, rest: Token[]): void {
    if (directive.text === 'define') this.define(directive, rest);
    else if (directive.text === 'undef') this.macros.set(macroName(directive, rest).text, undefined);
    else if (directive.text === 'line') this.renumber(directive, this.expander.expandAll(rest));
    else if (directive.kind === 'number') this.renumber(directive, [directive, ...rest]);
    else if (directive.text === 'warning') this.diagnostics.warning(directive, spell(rest));
    else if (directive.text === 'error') this.diagnostics.error(directive, spell(rest) || '#error');
    else if (directive.text !== 'include') throw new SourceError(directive, `unknown directive '#${directive.text}'`);
    else this.diagnostics.fatal(rest[0] ?? directive, `cannot find the included file ${spell(rest)}`);
  }

  private define(directive: Token, rest: Token[]): void {
    const name = macroName(directive, rest);
    if (name.text === 'defined') throw new SourceError(name, "'defined' cannot be the name of a macro");
    const macro = parseMacro(name, rest.slice(1));
    const earlier = this.macros.get(name.text);
    if (earlier && spell(earlier.body) !== spell(macro.body)) {
      this.diagnostics.warning(name, `macro '${name.text}' is redefined`);
    }
    this.macros.set(name.text, macro);
  }

  private renumber(directive: Token, [line, file]: Token[]): void {
    if (!/^\d{1,10}$/.test(line?.text) || (file && file.kind !== 'string')) {
      throw new SourceError(directive, 'expected a line number, and perhaps a file name in quotes');
    }
    this.lexer.renumber(Number(line.text), file && stringValue([file]));
  }

  private pragma(position: Token, words: Token[]): Token {
    const expanded = /^(?:unroll|pack)$/.test(words[0]?.text)
      ? [words[0], ...this.expander.expandAll(words.slice(1))]
      : words;
    return tokenAt(position, 'pragma', spell(expanded), true, position.origin);
  }

  private pragmaOperator(keyword: Token): Token {
    const [open, text, close] = [this.expander.next(), this.expander.next(), this.expander.next()];
    if (open.text !== '(' || text.kind !== 'string' || close.text !== ')') {
      this.diagnostics.fatal(keyword, "expected a string in parentheses after '_Pragma'");
    }
    const words = tokenize(text.text.slice(1, -1).replace(/\\(["\\])/g, '$1'));
    return this.pragma(
      keyword,
      words.map((word) => tokenAt(keyword, word.kind, word.text, word.spaced)),
    );
  }
}

function macroName(directive: Token, [name]: readonly Token[]): Token {
  if (name?.kind !== 'identifier') throw new SourceError(name ?? directive, 'expected the name of a macro');
  return name;
}

/** `Mar  7 2031` or `09:05:00`. */
function currentTime(macro: '__DATE__' | '__TIME__'): string {
  const now = new Date();
  return macro === '__DATE__' ? now.toDateString().slice(4).replace(' 0', '  ') : now.toTimeString().slice(0, 8);
}

function literalMacro(name: Token, kind: TokenKind, text: string): Macro {
  return { variadic: false, body: [tokenAt(name, kind, text, false)] };
}

export function runPreprocessor(
  source: string,
  settings: PreprocessorSettings,
  diagnostics: Diagnostics,
): Preprocessed {
  if (source.length > limits.sourceLength) {
    const message = `the source has ${source.length} characters, and the limit is ${limits.sourceLength}`;
    diagnostics.fatal({ file: settings.file, line: 1, column: 1 }, message);
  }
  return new Preprocessor(new Lexer(source, settings.file), settings, diagnostics).run();
}
