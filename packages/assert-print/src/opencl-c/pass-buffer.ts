/**
 * OpenCL C 1.2 has no global variables, so the buffer is passed down as a last parameter to every function that leads
 * to a call. This works on tokens, since the source may hold anything that its driver accepts.
 */
import { matchBrackets, type Token, tokenAt } from '@kernelport/clc/internal';
import { BUFFER } from '../layout.js';
import { MARK } from './macros.js';

const NOT_FUNCTIONS = /^(?:__attribute(?:__)?|(?:__)?typeof(?:__)?|(?:__)?kernel_exec)$/;

/** A name in front of parentheses. */
interface Mention {
  readonly name: string;
  readonly open: number;
  readonly close: number;
  /** The function whose body it is in. */
  readonly caller: string | undefined;
  readonly isDeclaration: boolean;
}

/** Any text, to be printed at the position of a token. */
export function generated(position: Token, text: string): Token {
  return tokenAt(position, 'other', text, true, position);
}

function findMentions(tokens: readonly Token[]): Mention[] {
  const partners = matchBrackets(tokens);
  const mentions: Mention[] = [];
  /** The function that the current file-scope declaration declares. */
  let declared: string | undefined;
  let bodyEnd = -1;

  for (let index = 0; index < tokens.length; index++) {
    const { kind, text } = tokens[index];
    const inBody = index < bodyEnd;
    const close = tokens[index + 1]?.text === '(' ? partners.get(index + 1) : undefined;
    if (kind === 'identifier' && close !== undefined) {
      const before = tokens[index - 1];
      const followsType = before?.kind === 'identifier' && !['return', 'else', 'do', 'sizeof'].includes(before.text);
      const caller = inBody ? declared : undefined;
      mentions.push({ name: text, open: index + 1, close, caller, isDeclaration: !inBody || followsType });
      if (inBody) continue;
      if (!NOT_FUNCTIONS.test(text)) declared = text;
      index = close;
    } else if (!inBody && text === '{') {
      bodyEnd = partners.get(index) ?? tokens.length;
    } else if (!inBody && (text === ';' || text === '}' || text === '=')) {
      declared = undefined;
    }
  }
  return mentions;
}

/** The functions that hold a marked call, or call one that does. */
function functionsNeedingBuffer(mentions: readonly Mention[]): Set<string> {
  const callers = new Map<string, Set<string>>();
  for (const { name, caller, isDeclaration } of mentions) {
    const callee = name.startsWith(MARK) ? MARK : name;
    if (caller && !isDeclaration) callers.set(callee, (callers.get(callee) ?? new Set()).add(caller));
  }
  const needing = new Set(callers.get(MARK));
  for (const name of needing) {
    for (const caller of callers.get(name) ?? []) needing.add(caller);
  }
  return needing;
}

/** The tokens with the buffer added to the declarations and calls of the functions that need it. */
export function passBufferDown(tokens: readonly Token[]): Token[] {
  const mentions = findMentions(tokens);
  const needing = functionsNeedingBuffer(mentions);
  const result: Token[][] = tokens.map((token) => [token]);
  for (const { name, open, close, isDeclaration } of mentions) {
    if (!needing.has(name)) continue;
    const isVoid = close === open + 2 && tokens[open + 1].text === 'void';
    if (isVoid) result[open + 1] = [];
    const comma = isVoid || close === open + 1 ? '' : ', ';
    result[close].unshift(generated(tokens[close], `${comma}${isDeclaration ? '__global uint* ' : ''}${BUFFER}`));
  }
  return result.flat();
}
