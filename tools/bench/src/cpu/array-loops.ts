/** Array operations as a careful programmer writes them in plain JavaScript: typed arrays, and outputs made once. */

export function mapLoop(a: Float32Array, b: Float32Array, c: Float32Array, out: Float32Array): Float32Array {
  for (let i = 0; i < out.length; i++) out[i] = Math.sqrt(a[i] * a[i] + b[i] * b[i]) * Math.exp(-c[i]) + 1;
  return out;
}

/** It has no branch, which random data would have the processor mispredict half of the time. */
export function filterLoop(x: Float32Array, limit: number, out: Float32Array): Float32Array {
  let kept = 0;
  for (let i = 0; i < x.length; i++) {
    out[kept] = x[i];
    kept += Number(x[i] < limit);
  }
  return out.subarray(0, kept);
}

/** Keeps the best so far in order. Most elements cost one comparison with the worst of those. */
export function topKLoop(x: Float32Array, k: number): [values: Float32Array, indices: Uint32Array] {
  const values = new Float32Array(k).fill(-Infinity);
  const indices = new Uint32Array(k);
  let worst = -Infinity;
  for (let i = 0; i < x.length; i++) {
    const value = x[i];
    if (value <= worst) continue;
    let place = k - 1;
    for (; place > 0 && values[place - 1] < value; place--) {
      values[place] = values[place - 1];
      indices[place] = indices[place - 1];
    }
    values[place] = value;
    indices[place] = i;
    worst = values[k - 1];
  }
  return [values, indices];
}

/** One look-up for each element, and a sort of the distinct keys alone. */
export function reduceByKeyLoop(keys: Uint32Array, values: Float32Array): [keys: Uint32Array, sums: Float32Array] {
  const slots = new Map<number, number>();
  const sums: number[] = [];
  for (let i = 0; i < keys.length; i++) {
    const slot = slots.get(keys[i]);
    if (slot === undefined) slots.set(keys[i], sums.push(values[i]) - 1);
    else sums[slot] += values[i];
  }
  const distinct = Uint32Array.from(slots.keys()).sort();
  return [distinct, Float32Array.from(distinct, (key) => sums[slots.get(key) as number])];
}

/** One pass of Stockham's FFT of radix 2, in which `stride` transforms are interleaved. Positions count floats. */
function fftPass(from: Float32Array, to: Float32Array, twiddles: Float32Array, stride: number): void {
  const half = from.length / 2;
  for (let start = 0; start < half; start += stride) {
    const cos = twiddles[start];
    const sin = twiddles[start + 1];
    for (let i = start, j = 2 * start; i < start + stride; i += 2, j += 2) {
      const re = from[i];
      const im = from[i + 1];
      const otherRe = from[i + half];
      const otherIm = from[i + half + 1];
      to[j] = re + otherRe;
      to[j + 1] = im + otherIm;
      to[j + stride] = (re - otherRe) * cos - (im - otherIm) * sin;
      to[j + stride + 1] = (re - otherRe) * sin + (im - otherIm) * cos;
    }
  }
}

/** Plans the FFT of a power of two of complex floats. It reads memory in order, and needs no reversal of bits. */
export function planFftLoops(length: number): (z: Float32Array) => Float32Array {
  const twiddles = Float32Array.from({ length }, (_, i) =>
    (i % 2 === 0 ? Math.cos : Math.sin)((-2 * Math.PI * (i >> 1)) / length),
  );
  const buffers = [new Float32Array(2 * length), new Float32Array(2 * length)];
  return (z) => {
    let from = z;
    for (let stride = 2, pass = 0; stride <= length; stride *= 2, pass++) {
      fftPass(from, buffers[pass % 2], twiddles, stride);
      from = buffers[pass % 2];
    }
    return from;
  };
}
