/** Finds the power of two that divides an index, which shows when a vector access is aligned. */
import { type Expression, type FunctionDefinition, scalars, type Variable } from '../../../../ir/index.js';
import { eachStatement } from '../../../../transform/nodes.js';
import { widestAccess } from '../../abi.js';
import { gcd } from './pointer.js';

function isInteger({ type }: Expression | Variable): boolean {
  return type.kind === 'scalar' && type.family !== 'float' && type !== scalars.bool;
}

export class Factors {
  readonly #variables = new Map<Variable, number>();

  /** Nothing is known of the `roots`, which pointers may change. */
  constructor(definition: FunctionDefinition, roots: ReadonlySet<Variable>) {
    const assignments: { variable: Variable; value: Expression }[] = [];
    eachStatement(definition.body, (node) => {
      if (node.kind === 'declare' && isInteger(node.variable) && !roots.has(node.variable)) {
        this.#variables.set(node.variable, widestAccess);
        if (node.value) assignments.push({ variable: node.variable, value: node.value });
      } else if (node.kind === 'assign' && node.place.kind === 'variable' && this.#variables.has(node.place.variable)) {
        assignments.push({ variable: node.place.variable, value: node.value });
      }
    });
    for (let changed = true; changed; ) {
      changed = false;
      for (const { variable, value } of assignments) {
        const factor = this.of(value);
        if (factor >= (this.#variables.get(variable) as number)) continue;
        this.#variables.set(variable, factor);
        changed = true;
      }
    }
  }

  of(node: Expression): number {
    if (!isInteger(node)) return 1;
    switch (node.kind) {
      case 'constant':
        return gcd(
          widestAccess,
          typeof node.value === 'number' ? node.value : Number(node.value % BigInt(widestAccess)),
        );
      case 'load':
        return (node.place.kind === 'variable' && this.#variables.get(node.place.variable)) || 1;
      case 'convert':
        return this.of(node.operand);
      case 'select':
        return Math.min(this.of(node.whenTrue), this.of(node.whenFalse));
      case 'binary':
        return Math.min(widestAccess, this.#ofBinary(node));
      default:
        return 1;
    }
  }

  #ofBinary({ operator, left, right, type }: Expression & { kind: 'binary' }): number {
    switch (operator) {
      case '*':
        return this.of(left) * this.of(right);
      case '<<':
        return (
          this.of(left) * (right.kind === 'constant' ? 2 ** Number(BigInt(right.value) & BigInt(type.size * 8 - 1)) : 1)
        );
      case '&':
        return Math.max(this.of(left), this.of(right));
      case '/':
      case '>>':
        return 1;
      default:
        return Math.min(this.of(left), this.of(right));
    }
  }
}
