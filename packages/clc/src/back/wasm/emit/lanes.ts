/**
 * The items of a batch as SIMD lanes: the mask of those that are running, and conversions between a value of one item
 * and the values of all of them.
 */
import { scalars } from '../../../ir/index.js';
import { range } from '../../../transform/nodes.js';
import { type FunctionWriter, immediate, type Local, type Operand } from '../encoder/function.js';
import { apply, assemble, concatenate, constantPack, type LaneOf, type Pack, pickLanes, transpose } from './packs.js';

export class Lanes {
  readonly width: number;
  /** Whether all are known to be running at the code being written. The mask means nothing meanwhile. */
  full = true;
  readonly #w: FunctionWriter;
  readonly #mask: readonly Local[];

  constructor(w: FunctionWriter, width: number) {
    this.#w = w;
    this.width = width;
    this.#mask = range(width >> 2).map(() => w.local('v128'));
  }

  /** The running items. No code runs without any, unless it touches only registers. */
  get mask(): Pack {
    return this.full ? this.everyone(true) : { element: scalars.bool, lanes: this.width, parts: this.#mask };
  }

  set mask(mask: Pack) {
    this.#w.assign(this.#mask, mask.parts);
    this.full = false;
  }

  /** Stops relying on all items running, so that this code can join code where some may not be. */
  forgetFull(): void {
    if (this.full) this.mask = this.everyone(true);
  }

  everyone(value: boolean): Pack {
    return constantPack(scalars.bool, this.width, Number(value));
  }

  /** The running items for which a condition holds, or for which it does not. */
  where(condition: Pack, holds: boolean): Pack {
    return apply(this.#w, holds ? 'and' : 'andnot', this.mask, condition);
  }

  any(mask: Pack): Operand {
    return this.#w.compute('i32', 'v128.any_true', [this.#fold('v128.or', mask)]);
  }

  all(mask: Pack): Operand {
    return this.#w.compute('i32', 'i32x4.all_true', [this.#fold('v128.and', mask)]);
  }

  /** Writes a loop whose body has the number of each running item in turn. */
  loopOverRunning(write: (item: Operand) => void): void {
    const w = this.#w;
    const left = w.temporary('i32');
    w.assign([left], [this.full ? immediate('i32', 2 ** this.width - 1) : this.#maskBits()]);
    w.loop((next) => {
      write(w.compute('i32', 'i32.ctz', [left]));
      w.assign([left], [w.compute('i32', 'i32.and', [left, w.compute('i32', 'i32.sub', [left, immediate('i32', 1)])])]);
      w.branchIf(left, next);
    });
  }

  /** One item's value, for every item. */
  broadcast(single: Pack): Pack {
    const lanes = range(single.lanes * this.width).map((lane) => Math.floor(lane / this.width));
    return pickLanes(this.#w, single.known === undefined ? this.asLane(single) : single, lanes);
  }

  /** The first item's value, growing by a stride from each item to the next. */
  progression(first: Pack, stride: number): Pack {
    const repeated = this.broadcast(first);
    if (stride === 0) return repeated;
    const steps = range(this.width).map((item) => constantPack(first.element, 1, Math.imul(stride, item)));
    return apply(this.#w, 'add', repeated, concatenate(this.#w, steps));
  }

  /** Each item's value. */
  split(wide: Pack): Pack[] {
    const { element } = wide;
    const lanes = wide.lanes / this.width;
    if (lanes === 1 || element.size === 8) {
      const firsts = range(lanes).map((component) => component * this.width);
      return range(this.width).map((item) =>
        pickLanes(
          this.#w,
          wide,
          firsts.map((first) => first + item),
        ),
      );
    }
    const quads = this.width / 4;
    return range(quads).flatMap((quad) => {
      const blocks = range(Math.ceil(lanes / 4)).map((block) =>
        transpose(
          this.#w,
          range(4).map((row) => wide.parts[Math.min(4 * block + row, lanes - 1) * quads + quad]),
        ),
      );
      return range(4).map((item) => ({ element, lanes, parts: blocks.map((rows) => rows[item]) }));
    });
  }

  /** The inverse of `split`, for vectors. */
  join(singles: readonly Pack[]): Pack {
    const [{ element, lanes, parts }] = singles;
    if (element.size === 8) {
      return assemble(
        this.#w,
        range(lanes).flatMap((component) => singles.map((single): LaneOf => [single, component])),
      );
    }
    const quads = range(this.width / 4).map((quad) =>
      parts.flatMap((_, block) =>
        transpose(
          this.#w,
          singles.slice(4 * quad, 4 * quad + 4).map((single) => single.parts[block]),
        ),
      ),
    );
    return {
      element,
      lanes: lanes * this.width,
      parts: range(lanes).flatMap((component) => quads.map((rows) => rows[component])),
    };
  }

  /** A lone value as a lane holds it. */
  asLane(single: Pack): Pack {
    return single.element === scalars.bool ? apply(this.#w, 'sub', constantPack(scalars.bool, 1, 0), single) : single;
  }

  #maskBits(): Operand {
    const w = this.#w;
    return this.#mask
      .map((part, index) =>
        w.compute('i32', 'i32.shl', [w.compute('i32', 'i32x4.bitmask', [part]), immediate('i32', 4 * index)]),
      )
      .reduce((low, high) => w.compute('i32', 'i32.or', [low, high]));
  }

  #fold(instruction: string, { parts }: Pack): Operand {
    return parts.reduce((a, b) => this.#w.compute('v128', instruction, [a, b]));
  }
}
