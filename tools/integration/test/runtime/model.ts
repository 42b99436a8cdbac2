/**
 * What commands do, in plain JavaScript, one at a time. Each element has a value and a state: `GOOD`, `SPOILT`, or
 * `RACED` where it depends on a command whose signal aborted at a moment that the test does not control.
 */
export const [GOOD, RACED, SPOILT] = [0, 1, 2];

export class ModelBuffer {
  constructor(values, states = new Uint8Array(values.length)) {
    Object.assign(this, { values, states });
  }

  subarray(begin, end) {
    return new ModelBuffer(this.values.subarray(begin, end), this.states.subarray(begin, end));
  }

  /** The worst of its elements' states. */
  get state() {
    return Math.max(...this.states);
  }

  /** `fate` is the state that the command itself gives its result. */
  assign(values, fate, ...inputs) {
    this.states.fill(Math.max(fate, ...inputs.map(({ state }) => state)));
    this.values.set(values);
  }
}

export const sum = (values) => values.reduce((total, value) => (total + value) | 0, 0);
export const runningSums = (values) => values.map((_, i) => sum(values.subarray(0, i + 1)));
