/** Random statements and helper functions. Every loop is bounded, and all side effects are in sequence. */
import { declare, declarePointer, randomTarget, randomType, randomValue } from './declarations.js';
import { condition, expression, index } from './expressions.js';
import { findLike, findTarget, lanesIn, numericIn } from './places.js';
import { type Helper, inner, type Place, pointerDeclarator, readOnly, type Scope, variable } from './scope.js';
import { int, type Numeric, randomInteger, randomNumeric, uint } from './types.js';

/** One counter for each, since an operation commutes only with itself. */
export const ATOMICS = ['add', 'sub', 'min', 'max', 'or', 'xor'];

const MAX_HELPERS = 3;

export function braces(lines: readonly string[]): string {
  const body = lines.flatMap((text) => text.split('\n')).filter((line) => line !== '');
  return ['{', ...body.map((line) => `  ${line}`), '}'].join('\n');
}

function writableRoot(scope: Scope): Place {
  return scope.state.random.pick(scope.places.filter((place) => place.writable));
}

/** An assignment, as an expression. */
function assignment(scope: Scope): string {
  const { random } = scope.state;
  const whole = numericIn(scope, writableRoot(scope), () => index(scope));
  const { text, type } = whole.type.lanes > 1 && random.chance(50) ? lanesIn(scope, whole) : whole;
  const value = (of: Numeric) => expression(scope, of, random.between(1, 3));
  if (type.family === 'float') return `${text} = ${value(type)}`;
  const wraps = type.family === 'unsigned' || (type.lanes === 1 && type.bits < 32);
  return random.choose(
    [4, () => `${text} ${random.pick(['=', '^='])} ${value(type.lanes === 1 ? randomInteger(random) : type)}`],
    [1, () => `${text} ${random.pick(['|=', '&=', '<<=', '>>='])} ${value(type)}`],
    [wraps ? 3 : 0, () => `${text} ${random.pick(['+=', '-='])} ${value(type)}`],
    [wraps ? 1 : 0, () => random.pick([`${text}++`, `--${text}`])],
  );
}

function copy(scope: Scope): string {
  const source = randomTarget(scope);
  const target = findLike(scope, source, (found) => found.writable);
  return target ? `${target.text} = ${source.text};` : `${assignment(scope)};`;
}

function atomic(scope: Scope): string {
  const { random } = scope.state;
  const counter = random.between(0, ATOMICS.length - 1);
  const [array, type] = random.chance(50) ? ['totals', uint] : ['counters', int];
  return `atomic_${ATOMICS[counter]}(&${array}[${counter}], ${expression(scope, type, 1)});`;
}

function block(scope: Scope, changes: Partial<Scope> = {}): string {
  const body = inner(scope, changes);
  return braces(scope.state.random.list(1, 3, () => statement(body)));
}

function loop(scope: Scope): string {
  const { random } = scope.state;
  const counter = scope.state.localName('i');
  const bound = random.chance(50) ? random.between(1, 4) : `${index(scope)} % 5`;
  const body = block(scope, {
    places: [...scope.places, readOnly(variable(counter, uint))],
    jumps: [...scope.jumps, 'break;', 'continue;'],
  });
  return random.pick([
    `for (uint ${counter} = 0; ${counter} < ${bound}; ${counter}++) ${body}`,
    braces([`uint ${counter} = 0;`, `while (${counter}++ < ${bound}) ${body}`]),
    braces([`uint ${counter} = 0;`, `do ${body} while (++${counter} < ${bound});`]),
  ]);
}

function switchStatement(scope: Scope): string {
  const { random } = scope.state;
  const labels = ['case 0:', 'case 1:', 'case 2: case -1:', 'case 3:', 'default:'];
  const selector = `${expression(scope, randomInteger(random), 1)} % 4`;
  const cases = random.list(2, 4, () => {
    const [label] = labels.splice(random.between(0, labels.length - 1), 1);
    const body = block(scope, { jumps: [...scope.jumps, 'break;'], depth: Math.min(scope.depth - 1, 1) });
    return `${label} ${body}${random.chance(50) ? ' break;' : ''}`;
  });
  return `switch (${selector}) ${braces(cases)}`;
}

/** A label after a block that may jump to it. Sometimes the label is inside a later `if`. */
function forwardGoto(scope: Scope): string {
  const label = scope.state.localName('skip');
  const jump = `goto ${label};`;
  const before = [`if (${condition(scope, 1)}) ${jump}`, block(scope, { jumps: [...scope.jumps, jump, jump] })];
  if (scope.state.random.chance(60)) return [...before, `${label}:;`].join('\n');
  const landing = braces([`${assignment(scope)};`, `${label}: ${assignment(scope)};`]);
  return [...before, `if (${condition(scope, 1)}) ${landing}`].join('\n');
}

function declareHelper(scope: Scope, parameters: Helper['parameters']): Helper {
  const { state } = scope;
  const helper = { name: state.globalName('helper'), result: randomNumeric(state), parameters };
  const places = parameters.map((each, k) =>
    'space' in each ? { ...each, text: `(*a${k})` } : variable(`a${k}`, each),
  );
  const declared = parameters.map((each, k) =>
    'space' in each ? pointerDeclarator(each, `a${k}`) : `${each.name} a${k}`,
  );
  const body: Scope = { state, places, jumps: [], depth: Math.min(scope.depth, 2), inKernel: false };
  const leave = () => `return ${expression(body, helper.result, 2)};`;
  const withReturn = { ...body, jumps: [leave()] };
  const statements = [...state.random.list(1, 3, () => statement(withReturn)), leave()];
  state.declarations.push(`${helper.result.name} ${helper.name}(${declared.join(', ')}) ${braces(statements)}`);
  state.helpers.push(helper);
  return helper;
}

/** Calls an earlier helper if its pointers can be given new targets, and otherwise makes one. */
function call(scope: Scope): string {
  const { random, helpers } = scope.state;
  const write = (helper: Helper, args: readonly (Numeric | Place)[]) => {
    const texts = args.map((arg) => ('space' in arg ? `&${arg.text}` : expression(scope, arg, 1)));
    return declare(scope, helper.result, `${helper.name}(${texts.join(', ')})`);
  };
  for (const helper of helpers) {
    const args = helper.parameters.map((each) => ('space' in each ? findTarget(scope, each) : each));
    if (random.chance(50) && args.every((arg) => arg !== undefined)) return write(helper, args);
  }
  if (helpers.length >= MAX_HELPERS) return declarePointer(scope);
  const parameters = [randomNumeric(scope.state), ...random.list(0, 2, () => randomTarget(scope))];
  return write(declareHelper(scope, parameters), parameters);
}

function effect(scope: Scope): string {
  const { random } = scope.state;
  const nested = scope.depth > 0 ? 1 : 0;
  const test = () => condition(scope, 2);
  return random.choose(
    [10, () => `${assignment(scope)};`],
    [1, () => `${test()} ${random.pick(['&&', '||'])} (${assignment(scope)}, 1);`],
    [2, () => copy(scope)],
    [scope.inKernel ? 1 : 0, () => atomic(scope)],
    [scope.jumps.length > 0 ? 4 : 0, () => `if (${test()}) ${random.pick(scope.jumps)}`],
    [2 * nested, () => `if (${test()}) ${block(scope)}${random.chance(50) ? ` else ${block(scope)}` : ''}`],
    [3 * nested, () => loop(scope)],
    [nested, () => switchStatement(scope)],
    [nested, () => forwardGoto(scope)],
  );
}

export function declareVariable(scope: Scope): string {
  const type = randomType(scope.state);
  return declare(scope, type, randomValue(scope, type));
}

/** May declare something, which the scope then holds. */
export function statement(scope: Scope): string {
  return scope.state.random.choose(
    [12, () => scope.state.optional(() => effect(scope))],
    [1, () => declareVariable(scope)],
    [2, () => declarePointer(scope)],
    [scope.depth > 0 ? 2 : 0, () => call(scope)],
  );
}
