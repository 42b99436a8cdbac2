/** Makes the names in a kernel file safe to write in TypeScript. */

/** Words that cannot name both a constant and a type, and the names that a generated module uses itself. */
const RESERVED =
  `any arguments as await bigint boolean break case catch class const continue debugger default delete do else
  enum eval export exports extends false finally for function if implements import in instanceof interface kernelport
  kernels let never new null number object package private protected public require return static string super switch
  symbol this throw true try typeof undefined unknown var void while with yield`.split(/\s+/);

export function property(name: string): string {
  return /^[a-z_$][\w$]*$/i.test(name) ? name : JSON.stringify(name);
}

export function comment(text: string): string {
  return text.replace(/\s+/g, ' ').replaceAll('*/', '* /');
}

/** The names of a module's exports. */
export class Names {
  readonly #taken = new Set(RESERVED);

  /** The name itself, or if that is taken, the name with underscores after it. */
  take(wanted: string): string {
    let name = wanted.replace(/[^\p{ID_Continue}$]/gu, '_').replace(/^(?![\p{ID_Start}$_])/u, '_');
    while (this.#taken.has(name)) name += '_';
    this.#taken.add(name);
    return name;
  }

  /** `blur_rows` gives `BlurRowsArguments`. */
  takeForArguments(kernel: string): string {
    const words = kernel.match(/[\p{L}\p{Nd}]+/gu) ?? [];
    return this.take(`${words.map((word) => word.replace(/^./u, (first) => first.toUpperCase())).join('')}Arguments`);
  }
}
