/**
 * Turns `goto` into structured control flow.
 *
 * A function that has labels gets one variable, `jump`: 0 while it runs normally, otherwise the number of the label that
 * it is on its way to. A `goto` sets it and a label clears it. Statements that may be passed on the way are guarded by
 * it, and a list that holds a jump backwards becomes a loop. Labels are numbered in source order, so the labels inside
 * any statement form a range.
 */

import {
  type Block,
  blocksOf,
  build,
  type Expression,
  type Location,
  type Statement,
  scalars,
  type Variable,
} from '../../ir/index.js';
import { hoist } from '../../transform/hoist.js';
import { endsInJump, guarded, isJump, mapBlocks } from './blocks.js';

export interface Label {
  /** 0 until the label is placed. Negative for an exit from a loop that this pass made. */
  id: number;
  /** Where it was first jumped to from. */
  firstUse?: Location;
}

/** The range of the labels inside a statement or a list, and the labels outside it that it jumps to (`open`). */
interface LabelUse {
  /** 0 if it has no label. */
  readonly first: number;
  readonly last: number;
  readonly open: ReadonlySet<Label>;
}

const NOTHING: LabelUse = { first: 0, last: 0, open: new Set() };

/** The labels of one function. Until `lower` runs, a label or a `goto` is a placeholder statement. */
export class Labels {
  readonly named = new Map<string, Label>();
  private readonly placeholders = new Map<Statement, { readonly label: Label; readonly isGoto: boolean }>();
  private readonly summaries = new Map<Statement, LabelUse>();
  private readonly jump: Variable;
  private placed = 0;
  private forgotten = 0;
  private exits = 0;

  constructor(location: Location) {
    this.jump = { name: 'jump', type: scalars.int, space: 'private', location };
  }

  get(name: string): Label {
    const label = this.named.get(name) ?? { id: 0 };
    this.named.set(name, label);
    return label;
  }

  /** The statement that stands where the label is. */
  place(label: Label, location: Location): Statement {
    label.id = ++this.placed;
    return this.placeholder(label, false, location);
  }

  goTo(label: Label, location: Location): Statement {
    label.firstUse ??= location;
    return this.placeholder(label, true, location);
  }

  /** The label that this statement stands for, if it does. */
  labelAt(statement: Statement): Label | undefined {
    const placeholder = this.placeholders.get(statement);
    return placeholder?.isGoto ? undefined : placeholder?.label;
  }

  /** How many labels have been placed and not forgotten. */
  get count(): number {
    return this.placed - this.forgotten;
  }

  /** Drops the case labels of a switch that did not need them. */
  forget(statements: Block): void {
    for (const statement of statements) this.placeholders.delete(statement);
    this.forgotten += statements.length;
  }

  /** Counts a `goto` as a jump too. */
  endsInJump(block: Block): boolean {
    return endsInJump(block, (last) => isJump(last) || this.placeholders.get(last)?.isGoto === true);
  }

  /** Turns each `break` or `continue` that would leave a list into a `goto`. */
  redirect(block: Block, targets: { readonly break?: Label; readonly continue?: Label }): Block {
    return block.map((statement) => {
      const { kind, location } = statement;
      const label = kind === 'break' || kind === 'continue' ? targets[kind] : undefined;
      if (label) return this.goTo(label, location);
      if (kind === 'loop') return statement;
      return mapBlocks(statement, (inner) =>
        this.redirect(inner, kind === 'switch' ? { continue: targets.continue } : targets),
      );
    });
  }

  /** The function's body without placeholders. */
  lower(body: Block): Block {
    if (this.placeholders.size === 0) return body;
    const lowered = this.lowerList(body, 0);
    if (![...this.placeholders.values()].some(({ isGoto }) => isGoto)) return lowered;
    const { jump } = this;
    return [{ kind: 'declare', variable: jump, value: build.zero(jump.type), location: jump.location }, ...lowered];
  }

  private placeholder(label: Label, isGoto: boolean, location: Location): Statement {
    const statement: Statement = { kind: 'fence', local: false, global: false, location };
    this.placeholders.set(statement, { label, isGoto });
    return statement;
  }

  private summarize(statement: Statement): LabelUse {
    const placeholder = this.placeholders.get(statement);
    if (placeholder) {
      const { label, isGoto } = placeholder;
      if (isGoto) return { ...NOTHING, open: new Set([label]) };
      return label.firstUse ? { ...NOTHING, first: label.id, last: label.id } : NOTHING;
    }
    const summary =
      this.summaries.get(statement) ?? merge(blocksOf(statement).map((block) => this.summarizeList(block)));
    this.summaries.set(statement, summary);
    return summary;
  }

  private summarizeList(block: Block): LabelUse {
    const { first, last, open } = merge(block.map((statement) => this.summarize(statement)));
    return { first, last, open: new Set([...open].filter(({ id }) => id < first || id > last)) };
  }

  private setJump(id: number, location: Location): Statement {
    return { kind: 'assign', place: build.variablePlace(this.jump), value: build.constant(scalars.int, id), location };
  }

  private jumpIs(operator: '==' | '!=' | '<=' | '>=', id: number): Expression {
    return build.compare(operator, build.read(this.jump), build.constant(scalars.int, id));
  }

  private jumpsInto({ first, last }: LabelUse): Expression {
    if (first === 0) return build.constant(scalars.bool, 0);
    return first === last
      ? this.jumpIs('==', first)
      : build.logical('&&', this.jumpIs('>=', first), this.jumpIs('<=', last));
  }

  /** `horizon` is the highest label that the list may be entered on the way to, or 0. */
  private lowerList(block: Block, horizon: number): Block {
    const whole = this.summarizeList(block);
    const hoisted: Statement[] = [];
    let passed = 0;
    const jumpsBack = block.some((statement) => {
      const { last, open } = this.summarize(statement);
      passed = last || passed;
      return [...open].some(({ id }) => id >= whole.first && id <= passed && id > 0);
    });
    if (!jumpsBack) {
      const rest = this.guardList(block, Math.min(horizon, whole.last), hoisted);
      return hoisted.concat(rest);
    }

    const { location } = block[0];
    const exits: Record<'break' | 'continue', Label> = { break: { id: --this.exits }, continue: { id: --this.exits } };
    const body = this.guardList(this.redirect(block, exits), whole.last, hoisted);
    hoisted.push({ kind: 'loop', body, step: [], after: this.jumpsInto(whole), location });
    for (const kind of ['break', 'continue'] as const) {
      if (!exits[kind].firstUse) continue;
      hoisted.push(
        guarded(this.jumpIs('==', exits[kind].id), [this.setJump(0, location), { kind, location }], location),
      );
    }
    return hoisted;
  }

  private guardList(block: Block, entered: number, hoisted: Statement[]): Statement[] {
    const result: Statement[] = [];
    /** The highest label that may be sought here, and the highest that lies behind. */
    let horizon = entered;
    let passed = Math.max(this.summarizeList(block).first - 1, 0);
    /** The statements under the latest `if (jump == 0)`, while more may join them. */
    let run: Statement[] | undefined;

    for (const statement of block) {
      const summary = this.summarize(statement);
      const { location } = statement;
      const seeking = horizon > passed;
      if (this.labelAt(statement)) {
        if (summary.first === 0) continue;
        result.push(guarded(this.jumpsInto(summary), [this.setJump(0, location)], location));
      } else if (seeking && summary.first > 0) {
        const reached = build.logical('||', this.jumpIs('==', 0), this.jumpsInto(summary));
        result.push(guarded(reached, [this.lowerStatement(statement, horizon)], location));
      } else {
        if (seeking && !run) {
          run = [];
          result.push(guarded(this.jumpIs('==', 0), run, location));
        }
        const lowered = [this.lowerStatement(statement, 0)];
        // A later label may bring the variable into use without passing its declaration.
        const { declarations, body } = run ? hoist(lowered) : { declarations: [], body: lowered };
        hoisted.push(...declarations);
        (run ?? result).push(...body);
      }
      passed = summary.last || passed;
      for (const { id } of summary.open) horizon = Math.max(horizon, id > passed ? id : Number.POSITIVE_INFINITY);
      if (summary.first > 0 || summary.open.size > 0) run = undefined;
    }
    return result;
  }

  /** A switch is never entered on the way to a label: one that holds labels has been turned into jumps. */
  private lowerStatement(statement: Statement, horizon: number): Statement {
    const { location } = statement;
    const placeholder = this.placeholders.get(statement);
    if (placeholder) return this.setJump(placeholder.label.id, location);
    const lowered = mapBlocks(statement, (block) => this.lowerList(block, horizon));
    if (lowered.kind === 'if' && statement.kind === 'if' && horizon > 0) {
      const intoFirstBranch = this.jumpsInto(this.summarizeList(statement.whenTrue));
      return { ...lowered, condition: build.select(this.jumpIs('==', 0), lowered.condition, intoFirstBranch) };
    }
    if (lowered.kind !== 'loop') return lowered;
    const isJumping = this.jumpIs('!=', 0);
    const leave =
      this.summarize(statement).open.size > 0 ? [guarded(isJumping, [{ kind: 'break', location }], location)] : [];
    const before = lowered.before && horizon > 0 ? build.logical('||', isJumping, lowered.before) : lowered.before;
    return { ...lowered, before, body: [...lowered.body, ...leave] };
  }
}

function merge(summaries: readonly LabelUse[]): LabelUse {
  const labelled = summaries.filter(({ first }) => first > 0);
  const open = new Set(summaries.flatMap((summary) => [...summary.open]));
  return { first: labelled[0]?.first ?? 0, last: labelled.at(-1)?.last ?? 0, open };
}
