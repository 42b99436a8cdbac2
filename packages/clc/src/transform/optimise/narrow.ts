/**
 * Gives a 64-bit variable a twin that holds its low word and is computed in 32 bits, for uses such as indices, which
 * need no more. Where there is no other use, the variable itself is then dead code.
 */
import { convert, load, read } from '../../ir/build.js';
import {
  type Block,
  type Expression,
  isIntegral,
  isLong,
  type Mapper,
  mapExpression,
  mapPlace,
  mapStatement,
  type NumericType,
  type Place,
  type Statement,
  scalars,
  type Variable,
  walkExpression,
} from '../../ir/index.js';
import { declare, expand, set, temporary } from '../nodes.js';

const { uint } = scalars;

/** Whether it is cheap to evaluate beside the value that it comes from, and is sure to agree with that. */
function canRepeat(low: Expression): boolean {
  let repeats = true;
  walkExpression(low, {
    expression: (node) => {
      repeats &&= node.kind !== 'call' && (node.kind === 'load' || !isLong(node.type));
    },
    place: (node) => {
      repeats &&= node.space === 'private' && node.kind !== 'deref';
    },
  });
  return repeats;
}

class Narrower implements Mapper {
  readonly #twins = new Map<Variable, Variable>();

  constructor(private readonly exposed: ReadonlySet<Variable>) {}

  block(block: Block): Block {
    return expand(block, (node) => this.#statement(node));
  }

  expression(original: Expression): Expression {
    if (original.kind === 'convert' && isIntegral(original.type) && original.type.size <= 4) {
      const { operand } = original;
      const twin = operand.kind === 'load' && this.#twinAt(operand.place);
      if (twin) return convert(original.type as NumericType, read(twin));
    }
    return mapExpression(original, this);
  }

  place(original: Place): Place {
    return mapPlace(original, this);
  }

  #twinAt(place: Place): Variable | undefined {
    return place.kind === 'variable' ? this.#twins.get(place.variable) : undefined;
  }

  /** The low word of the value in 32-bit arithmetic, if it can be had so. */
  #lowWord(value: Expression): Expression | undefined {
    const low = convert(uint, value);
    return canRepeat(low) ? this.expression(low) : undefined;
  }

  #statement(original: Statement): Block {
    const node = mapStatement(original, this);
    if (original.kind === 'declare' && isLong(original.variable.type) && !this.exposed.has(original.variable)) {
      const { variable, value } = original;
      const twin = temporary(`${variable.name}_low`, uint);
      this.#twins.set(variable, twin);
      return [node, declare(twin, value && (this.#lowWord(value) ?? convert(uint, read(variable))))];
    }
    const twin = original.kind === 'assign' && this.#twinAt(original.place);
    if (!twin) return [node];
    const low = this.#lowWord(original.value);
    if (!low) return [node, set(twin, convert(uint, load(original.place)))];
    // Each of the two new values may depend on both old ones.
    const next = temporary(twin.name, uint);
    return [declare(next, low), node, set(twin, read(next))];
  }
}

/** `exposed` has the variables that may be written through a pointer or a union. */
export function narrowVariables(body: Block, exposed: ReadonlySet<Variable>): Block {
  return new Narrower(exposed).block(body);
}
