/** Does the work once and gives its figure. */
export type Measure = () => number | Promise<number>;

export function median(samples: readonly number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function geometricMean(figures: readonly number[]): number {
  return Math.exp(figures.reduce((sum, figure) => sum + Math.log(figure), 0) / figures.length);
}

/** How long the work takes, in seconds. */
export async function seconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/**
 * Each measure's samples. They take turns, and a different one leads each round, so that drift in clocks or load falls
 * on all alike. A first round warms them up and is not counted.
 */
export async function interleave(measures: readonly Measure[], rounds: number): Promise<number[][]> {
  const samples = measures.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (let turn = 0; turn < measures.length; turn++) {
      const index = (round + turn) % measures.length;
      const sample = await measures[index]();
      if (round > 0) samples[index].push(sample);
    }
  }
  return samples;
}

/** The longest that the event loop went without a turn during the work, in milliseconds. It reads about 1 when idle. */
export async function longestStall(work: () => Promise<unknown>): Promise<number> {
  let last = performance.now();
  let longest = 0;
  const tick = (): void => {
    const now = performance.now();
    longest = Math.max(longest, now - last);
    last = now;
  };
  const timer = setInterval(tick, 1);
  try {
    await work();
    tick();
    return longest;
  } finally {
    clearInterval(timer);
  }
}
