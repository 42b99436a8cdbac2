import fc from 'fast-check';

/** What the statement being written may jump to. */
interface Surroundings {
  readonly inLoop: boolean;
  /** The case labels that the innermost switch has not used yet. */
  readonly freeCases?: string[];
}

const LABELS = ['first', 'second', 'third', 'fourth'];

/**
 * A kernel of tangled control flow: jumps into, out of and back over loops, branches and switches. It writes a hash of
 * the path that each work-item took, and `fuel` makes every path end.
 */
export function tangledKernel(name: string, seed: number): string {
  const numbers = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 4000 });
  const below = (limit: number) => (numbers.pop() ?? 0) % limit;
  const labels = LABELS.slice(0, below(LABELS.length + 1));
  const unplaced = [...labels];
  let variables = 0;

  const bits = () => `(hash >> ${8 + below(16)})`;
  const condition = () => (below(3) > 0 ? `${bits()} % 3` : `(hash = hash * 69069 + 1, ${bits()} & 1)`);
  const fuelled = () => `fuel-- > 0 && ${condition()}`;

  function mark(): string {
    const variable = `v${variables++}`;
    return `uint ${variable} = hash * 2654435761u; hash = ${variable} + ${below(1000)};`;
  }

  function block(depth: number, around: Surroundings, least = 1): string {
    const statements = Array.from({ length: least + below(3) }, () => label(around) + statement(depth, around));
    return `{\n${statements.join('\n')}\n}`;
  }

  function label({ freeCases }: Surroundings): string {
    if (freeCases?.length && below(3) > 0) return `${freeCases.splice(below(freeCases.length), 1)}:; `;
    return unplaced.length > 0 && below(5) === 0 ? `${unplaced.pop()}:; ` : '';
  }

  function jump({ inLoop, freeCases }: Surroundings): string {
    const choices = [
      ...labels.map((target) => `if (${fuelled()}) goto ${target};`),
      ...(inLoop || freeCases ? ['break;', `if (${condition()}) break;`] : []),
      ...(inLoop ? [`if (${condition()}) continue;`] : []),
      `if (${bits()} % 16 == 0) return hash;`,
    ];
    return choices[below(choices.length)];
  }

  function statement(depth: number, around: Surroundings): string {
    // Most switches keep their labels at the top level, as real ones do.
    const inner = below(4) > 0 && around.freeCases ? { ...around, freeCases: [] } : around;
    const loopBody = () => block(depth - 1, { ...inner, inLoop: true });
    const freeCases = ['case 0', 'case 1', 'case 2', 'case 3', 'default'];
    const kinds = [
      mark,
      () => `${mark()} ${jump(around)}`,
      () => `${mark()} ${jump(around)}`,
      () => `if (${condition()}) ${block(depth - 1, inner)} else ${block(depth - 1, inner)}`,
      () => `for (; ${fuelled()}; hash += 12345) ${loopBody()}`,
      () => `for (; fuel > 0 && ${bits()} % 3; fuel--) ${loopBody()}`,
      () => `do ${loopBody()} while (${fuelled()});`,
      () => `switch (${bits()} % 6) ${block(depth - 1, { ...around, freeCases }, 3)}`,
    ];
    return kinds[below(depth > 0 ? kinds.length : 3)]();
  }

  const body = block(3, { inLoop: false }, 2);
  return `
uint ${name}_path(uint hash) {
int fuel = 40;
${body}
${unplaced.map((target) => `${target}: hash++;`).join('\n')}
return hash;
}
kernel void ${name}(global uint* out) { out[get_global_id(0)] = ${name}_path((uint)get_global_id(0) * 2246822519u); }`;
}
