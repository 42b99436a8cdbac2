import { SourceError } from '../../diagnostics.js';
import type { Token } from '../lexer/token.js';

export interface Macro {
  /** The position of each parameter, by name. Absent for a macro without parentheses. */
  readonly parameters?: ReadonlyMap<string, number>;
  /** The last parameter takes all the remaining arguments. */
  readonly variadic: boolean;
  readonly body: readonly Token[];
}

/** Reads what follows the name in a `#define`. */
export function parseMacro(name: Token, rest: readonly Token[]): Macro {
  const hasParameters = rest[0]?.text === '(' && !rest[0].spaced;
  const macro = hasParameters ? parseParameters(name, rest) : { variadic: false, body: rest };
  checkOperators(macro);
  return macro;
}

function parseParameters(name: Token, rest: readonly Token[]): Macro {
  const parameters = new Map<string, number>();
  let variadic = false;
  let index = 1;
  while (rest[index]?.text !== ')') {
    if (parameters.size > 0 && (variadic || rest[index++]?.text !== ',')) {
      throw new SourceError(name, `expected ')' to close the parameters of macro '${name.text}'`);
    }
    const token = rest[index];
    const named = token?.kind === 'identifier';
    if (named) index++;
    variadic = rest[index]?.text === '...';
    if (variadic) index++;
    if (!named && !variadic) throw new SourceError(token ?? name, 'expected the name of a macro parameter');
    const parameter = named ? token.text : '__VA_ARGS__';
    if (parameters.has(parameter)) throw new SourceError(token, `the macro parameter '${parameter}' appears twice`);
    parameters.set(parameter, parameters.size);
  }
  return { parameters, variadic, body: rest.slice(index + 1) };
}

function checkOperators({ parameters, body }: Macro): void {
  body.forEach((token, index) => {
    if (token.text === '##' && (index === 0 || index === body.length - 1)) {
      throw new SourceError(token, "'##' needs a token on each side");
    }
    if (token.text === '#' && parameters && !parameters.has(body[index + 1]?.text)) {
      throw new SourceError(token, "'#' must be followed by a macro parameter");
    }
  });
}
