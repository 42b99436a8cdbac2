/** Turns C's `switch`, whose cases are labels, into the IR's, whose cases are separate lists. */

import { SourceError } from '../../diagnostics.js';
import { fitValue } from '../../ir/fold.js';
import {
  type Block,
  build,
  type Expression,
  type Location,
  type ScalarType,
  type Statement,
  type SwitchCase,
  scalars,
} from '../../ir/index.js';
import { hoistShared } from '../../transform/hoist.js';
import type { CaseNode, SwitchNode } from '../parser/syntax.js';
import { guarded } from './blocks.js';
import { describeType, isInteger } from './c-types.js';
import type { CaseLabel, Context, SwitchTarget } from './context.js';
import { integerRange, promote } from './conversions.js';
import type { Label, Labels } from './goto.js';

/** A run of case labels and the statements up to the next. */
interface Section {
  readonly values: number[];
  isDefault: boolean;
  body: Statement[];
}

/** A case label whose value fits the IR's 32-bit selector. */
interface Entry {
  readonly value?: number;
  readonly label: Label;
}

export function checkCase(context: Context, labels: Labels, { token, range }: CaseNode): void {
  const target = context.jumps.switch;
  if (!target) throw new SourceError(token, `'${token.text}' is not inside a switch`);
  const bounds = range ? integerRange(context, range, 'a case value') : [];
  const [value, last] = bounds.map((bound) => fitValue(bound, target.type as ScalarType));
  if (last < value) {
    context.diagnostics.warning(token, 'this range is empty');
    return;
  }
  const taken = takenValue(target, value, last);
  if (taken) throw new SourceError(token, `this switch already has ${range ? `a case ${taken.value}` : 'a default'}`);
  const label: Label = { id: 0 };
  target.cases.set(value, { value, label });
  if (last > value) target.ranges.push({ value, last, label });
  context.emitAll([labels.place(label, token)]);
}

/** A value from `first` to `last` that an earlier case has. For `default`, they are absent. */
function takenValue(
  { cases, ranges }: SwitchTarget,
  first: number | bigint,
  last: number | bigint,
): Pick<CaseLabel, 'value'> | undefined {
  if (cases.has(first) || ranges.some((range) => range.value <= first && first <= range.last)) return { value: first };
  return last > first
    ? [...cases.values()].find(({ value }) => value !== undefined && first <= value && value <= last)
    : undefined;
}

/** A selector that lies in a range is replaced by the range's first value, which is that case's own. */
function collapseRanges(
  context: Context,
  selector: Expression,
  { ranges }: SwitchTarget,
  location: Location,
): Expression {
  if (ranges.length === 0) return selector;
  const place = context.temporary('selector', selector.type, location, selector);
  for (const range of ranges) {
    const [first, last] = [range.value, range.last].map((bound) => build.constant(selector.type as ScalarType, bound));
    const isInside = build.logical(
      '&&',
      build.compare('>', build.load(place), first),
      build.compare('<=', build.load(place), last),
    );
    context.emit(guarded(isInside, [{ kind: 'assign', place, value: first, location }], location));
  }
  return build.load(place);
}

export function checkSwitch(context: Context, labels: Labels, node: SwitchNode): void {
  const { token: location } = node;
  const value = context.value(node.selector);
  if (!isInteger(value.ir.type)) {
    throw new SourceError(node.selector.token, `a switch needs an integer, not '${describeType(value.type)}'`);
  }
  const promoted = promote(value.ir);
  const target: SwitchTarget = { type: promoted.type, cases: new Map(), ranges: [] };
  const jumps = { ...context.jumps, canBreak: true, switch: target };
  const placedBefore = labels.count;
  const { block } = context.capture(() => context.withJumps(jumps, () => context.statement(node.body)));

  const collapsed = collapseRanges(context, promoted, target, location);
  const { selector, entries } = narrowSelector(context, collapsed, [...target.cases.values()], location);
  const caseLabels = new Map(entries.map((entry) => [entry.label, entry]));
  const outermost = block.filter((statement) => caseLabels.has(labels.labelAt(statement) as Label));
  const holdsOtherLabels = labels.count - placedBefore > outermost.length;
  if (holdsOtherLabels) {
    lowerToJumps(context, labels, selector, entries, block, location);
  } else {
    lowerToCases(context, labels, selector, splitSections(context, labels, caseLabels, block), location);
    labels.forget(outermost);
  }
}

/** A 64-bit selector is replaced by the position of the case that it matches. */
function narrowSelector(
  context: Context,
  selector: Expression,
  cases: readonly CaseLabel[],
  location: Location,
): { selector: Expression; entries: readonly Entry[] } {
  if (selector.type.size === 4) return { selector, entries: cases as readonly Entry[] };
  const wide = context.keep(selector, location, 'selector');
  const place = context.temporary('match', scalars.int, location, build.constant(scalars.int, -1));
  const entries = cases.map(({ value, label }, index) => {
    if (value === undefined) return { label };
    const matches = build.compare('==', wide, build.constant(wide.type as ScalarType, value));
    context.emit(
      guarded(matches, [{ kind: 'assign', place, value: build.constant(scalars.int, index), location }], location),
    );
    return { value: index, label };
  });
  return { selector: build.load(place), entries };
}

function withDefault(cases: readonly SwitchCase[]): readonly SwitchCase[] {
  return cases.some((entry) => entry.isDefault) ? cases : [...cases, { values: [], isDefault: true, body: [] }];
}

/** The general way, for labels at any depth: the switch only picks a label to go to. */
function lowerToJumps(
  context: Context,
  labels: Labels,
  selector: Expression,
  entries: readonly Entry[],
  body: Block,
  location: Location,
): void {
  const end: Label = { id: 0 };
  const targets = entries.some(({ value }) => value === undefined) ? entries : [...entries, { label: end }];
  const cases = targets.map(({ value, label }: Entry) => ({
    values: value === undefined ? [] : [value],
    isDefault: value === undefined,
    body: [labels.goTo(label, location)],
  }));
  context.emit({ kind: 'switch', selector, cases, location });
  context.emitAll(labels.redirect(body, { break: end }));
  context.emitAll([labels.place(end, location)]);
}

/** Cuts the body at its labels. A variable that is declared in one section and used in another moves before the switch. */
function splitSections(context: Context, labels: Labels, entries: ReadonlyMap<Label, Entry>, body: Block): Section[] {
  const sections: Section[] = [{ values: [], isDefault: false, body: [] }];
  for (const statement of body) {
    const entry = entries.get(labels.labelAt(statement) as Label);
    if (entry && (sections.length === 1 || sections[sections.length - 1].body.length > 0)) {
      sections.push({ values: [], isDefault: false, body: [] });
    }
    const section = sections[sections.length - 1];
    if (!entry) section.body.push(statement);
    else if (entry.value === undefined) section.isDefault = true;
    else section.values.push(entry.value);
  }
  for (const [index, hoisted] of hoistShared(sections.map((section) => section.body)).entries()) {
    context.emitAll(hoisted.declarations);
    sections[index].body = [...hoisted.body];
  }
  // What comes before the first label never runs.
  return sections.slice(1);
}

/** Each chain of sections that fall into one another becomes one case. */
function lowerToCases(
  context: Context,
  labels: Labels,
  value: Expression,
  sections: Section[],
  location: Location,
): void {
  const chains: Section[][] = [];
  sections.forEach((section, index) => {
    if (index === 0 || labels.endsInJump(sections[index - 1].body)) chains.push([]);
    chains[chains.length - 1].push(section);
  });
  const selector = chains.length < sections.length ? context.keep(value, location, 'selector') : value;
  const cases = chains.map((chain): SwitchCase => {
    const body =
      chain.length === 1 ? chain[0].body : context.capture(() => fallThrough(context, selector, chain, location)).block;
    return {
      values: chain.flatMap((section) => section.values),
      isDefault: chain.some((section) => section.isDefault),
      body: body.at(-1)?.kind === 'break' ? body.slice(0, -1) : body,
    };
  });
  context.emit({ kind: 'switch', selector, cases: withDefault(cases), location });
}

/** Finds the section at which the chain is entered, and runs each from there on. */
function fallThrough(context: Context, selector: Expression, chain: readonly Section[], location: Location): void {
  const number = (index: number) => build.constant(scalars.int, index);
  const place = context.temporary('entry', scalars.int, location, number(0));
  const cases = chain.map(({ values, isDefault }, index): SwitchCase => {
    return { values, isDefault, body: [{ kind: 'assign', place, value: number(index), location }] };
  });
  context.emit({ kind: 'switch', selector, cases: withDefault(cases), location });
  chain.forEach(({ body }, index) => {
    if (index === chain.length - 1) context.emitAll(body);
    else context.emit(guarded(build.compare('<=', build.load(place), number(index)), body, location));
  });
}
