/** The first build of a process, up to its first result. Arguments: a backend, a key of `SOURCES`, a device. */
import { Bench } from './bench.js';
import { longestStall, seconds } from './measure.js';
import { SOURCES } from './sources.js';

export interface FirstBuild {
  readonly milliseconds: number;
  readonly stall: number;
}

const LINES = 10_000;

const [backend, kind, device] = process.argv.slice(2);
const bench = new Bench(device, 1);
const context = await bench.open(backend, { cache: false });
// The constant makes the source new to a driver's own disk cache.
const source = `${SOURCES[kind as keyof typeof SOURCES](LINES)}\nconstant int run = ${Date.now() % 2 ** 31};`;
const x = context.createBuffer(Float32Array.of(1, 2, 3));
const y = context.createBuffer('float', 3);
await y.read();

async function buildAndRun(): Promise<void> {
  const program = await context.createProgram(source).build();
  program.createKernel('saxpy0').launch({ y, x, a: 2.5, n: 3 }, { global: 3 });
  const result = (await y.read()).join(' ');
  if (result !== '2.5 5 7.5') throw new Error(`The first result was ${result}`);
}

let milliseconds = 0;
const stall = await longestStall(async () => {
  milliseconds = 1000 * (await seconds(buildAndRun));
});
console.log(JSON.stringify({ milliseconds, stall } satisfies FirstBuild));
await bench.close();
