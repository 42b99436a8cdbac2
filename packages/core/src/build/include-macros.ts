/** Expands the macros in the operand of an `#include`, which may spell a file's name with `#` and `##`. */

/** Both are far more than a file's name needs. They keep a macro from growing for ever. */
const MAX_EXPANSIONS = 256;
const MAX_LENGTH = 4096;

const DEFINITION = /^(\w+)(?:\(([^)]*)\))?\s*(.*)$/s;
const WORD = /"[^"]*"|\w+/g;
/** A name in a macro's body, after any `#`, and with the `##` on either side. */
const OPERAND = /"[^"]*"|(\s*##\s*|#\s*)?(\w+)(?=(\s*##)?)|\s*##\s*/g;

/** The arguments of a call whose `(` starts the text, and its length. */
function callAt(text: string): { args: string[]; length: number } | undefined {
  if (!/^\s*\(/.test(text)) return undefined;
  const args: string[] = [];
  let depth = 0;
  let start = text.indexOf('(') + 1;
  for (const { 0: mark, index } of text.matchAll(/"[^"]*"|[(),]/g)) {
    if (mark === '(') depth++;
    if (depth === 1 && (mark === ',' || mark === ')')) {
      args.push(text.slice(start, index).trim());
      start = index + 1;
    }
    if (mark === ')' && --depth === 0) return { args, length: start };
  }
  return undefined;
}

export class IncludeMacros {
  readonly #macros = new Map<string, { readonly parameters: string[] | undefined; readonly body: string }>();
  /** The names that the build's options define. They win, since a file mostly defines them only where they are absent. */
  readonly #given: ReadonlySet<string> = new Set();
  #expansions = 0;

  constructor(defines: ReadonlyMap<string, string>) {
    for (const [name, value] of defines) this.define(`${name} ${value}`);
    this.#given = new Set(this.#macros.keys());
  }

  /** Takes what follows `#define`. */
  define(definition: string): void {
    const [, name, list, body] = DEFINITION.exec(definition) ?? [];
    if (!this.#given.has(name))
      this.#macros.set(name, { parameters: list?.split(',').map((word) => word.trim()), body });
  }

  undefine(name: string): void {
    if (!this.#given.has(name)) this.#macros.delete(name);
  }

  expand(operand: string): string {
    this.#expansions = 0;
    return this.#expand(operand, []);
  }

  /** `active` are the macros whose expansion the text is part of. */
  #expand(text: string, active: readonly string[]): string {
    if (text.startsWith('<')) return text;
    let result = '';
    let position = 0;
    for (const { 0: name, index } of text.matchAll(WORD)) {
      const macro = index >= position && !active.includes(name) ? this.#macros.get(name) : undefined;
      const call = macro?.parameters ? callAt(text.slice(index + name.length)) : { args: [], length: 0 };
      if (!macro || !call || ++this.#expansions > MAX_EXPANSIONS) continue;
      const substitute = (whole: string, before = '', word = '', after = ''): string => {
        if (whole.startsWith('"')) return whole;
        const argument = call.args[macro.parameters?.indexOf(word) ?? -1];
        if (before.trim() === '#') return `"${argument}"`;
        return argument === undefined || before || after ? (argument ?? word) : this.#expand(argument, active);
      };
      const body = macro.body.slice(0, MAX_LENGTH).replace(OPERAND, substitute).slice(0, MAX_LENGTH);
      result += text.slice(position, index) + this.#expand(body, [...active, name]);
      position = index + name.length + call.length;
    }
    return (result + text.slice(position)).slice(0, MAX_LENGTH);
  }
}
