/** Fourier transforms in float64, of interleaved complex numbers. */

/** `exp(-2πi k / n)`, from an angle of at most an eighth of a turn, whose rounding then costs under a bit. */
function root(k: number, n: number): [number, number] {
  const quarters = Math.round((4 * k) / n);
  const angle = (Math.PI * (4 * k - quarters * n)) / (2 * n);
  let [x, y] = [Math.cos(angle), -Math.sin(angle)];
  for (let i = 0; i < quarters; i++) [x, y] = [y, -x];
  return [x, y];
}

const tables = new Map<number, Float64Array>();

function rootsOf(n: number): Float64Array {
  if (!tables.has(n)) {
    const roots = new Float64Array(2 * n);
    for (let k = 0; k < n; k++) roots.set(root(k, n), 2 * k);
    tables.set(n, roots);
  }
  return tables.get(n) as Float64Array;
}

/** By the definition. */
function transformBySums(line: Float64Array): Float64Array {
  const n = line.length / 2;
  const result = new Float64Array(2 * n);
  const roots = rootsOf(n);
  for (let k = 0; k < n; k++) {
    for (let j = 0, at = 0; j < n; j++, at = (at + k) % n) {
      result[2 * k] += line[2 * j] * roots[2 * at] - line[2 * j + 1] * roots[2 * at + 1];
      result[2 * k + 1] += line[2 * j] * roots[2 * at + 1] + line[2 * j + 1] * roots[2 * at];
    }
  }
  return result;
}

/** Transforms each line of `length` elements that are `stride` apart, in place. */
function transformAxis(data: Float64Array, length: number, stride: number): void {
  const line = new Float64Array(2 * length);
  for (let index = 0; index < data.length / 2 / length; index++) {
    const start = Math.floor(index / stride) * stride * length + (index % stride);
    for (let i = 0; i < 2 * length; i++) line[i] = data[2 * (start + (i >> 1) * stride) + (i & 1)];
    const result = transformLine(line);
    for (let i = 0; i < 2 * length; i++) data[2 * (start + (i >> 1) * stride) + (i & 1)] = result[i];
  }
}

/** A long line is taken as a matrix: its columns, a root for each element, and then its rows. */
function transformLine(line: Float64Array): Float64Array {
  const n = line.length / 2;
  let rows = Math.floor(Math.sqrt(n));
  while (n % rows !== 0) rows--;
  if (rows === 1 || n <= 16) return transformBySums(line);
  const columns = n / rows;
  transformAxis(line, rows, columns);
  const roots = rootsOf(n);
  for (let i = 0; i < n; i++) {
    const at = 2 * Math.floor(i / columns) * (i % columns);
    const [x, y] = [line[2 * i], line[2 * i + 1]];
    line[2 * i] = x * roots[at] - y * roots[at + 1];
    line[2 * i + 1] = x * roots[at + 1] + y * roots[at];
  }
  transformAxis(line, columns, 1);
  return line.map((_, i) => line[2 * (((i >> 1) % rows) * columns + Math.floor((i >> 1) / rows)) + (i & 1)]);
}

export function referenceFft(input: ArrayLike<number>, shape: readonly number[], inverse = false): Float64Array {
  const sign = (i: number): number => (inverse && i % 2 === 1 ? -1 : 1);
  const data = Float64Array.from(input, (value, i) => value * sign(i));
  let size = 1;
  for (const length of shape.toReversed()) {
    transformAxis(data, length, size);
    size *= length;
  }
  return inverse ? data.map((value, i) => (value * sign(i)) / size) : data;
}

/** The length of the difference over that of `expected`. */
export function relativeError(actual: ArrayLike<number>, expected: ArrayLike<number>): number {
  let [error, total] = [0, 0];
  for (let i = 0; i < expected.length; i++) {
    error += (actual[i] - expected[i]) ** 2;
    total += expected[i] ** 2;
  }
  return Math.sqrt(error / total);
}
