/** Runs benchmark suites. Each file in suites/ is one, and exports `suite`. */
import { readdirSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { Bench, type Suite } from './bench.js';
import { formatTable, type Row } from './table.js';

const SUITES = new URL('./suites/', import.meta.url);
const NAMES = readdirSync(SUITES)
  .filter((file) => file.endsWith('.js'))
  .map((file) => file.slice(0, -'.js'.length))
  .sort();

const USAGE = `Usage: node tools/bench/dist/main.js [SUITE...] [options]
  SUITE          a suite, or the start of several suites' names (default: all)
  --device SPEC  the device, as for kernelport --device (default: the best that the suite can use)
  --scale F      multiplies sizes and counts; use 0.01 on a software driver (default: 1)
  --json FILE    also writes the rows to FILE
Suites: ${NAMES.join(', ')}`;

function chooseSuites(asked: readonly string[]): string[] {
  if (asked.length === 0) return NAMES;
  const chosen = asked.flatMap((word) => {
    const matches = NAMES.includes(word) ? [word] : NAMES.filter((name) => name.startsWith(word));
    if (matches.length === 0) throw new Error(`There is no suite "${word}". Suites: ${NAMES.join(', ')}`);
    return matches;
  });
  return [...new Set(chosen)];
}

interface Result {
  readonly suite: string;
  readonly devices: readonly string[];
  readonly rows: readonly Row[];
  readonly error: string | undefined;
}

/** A suite that fails keeps the rows that it had, and does not stop the others. */
async function runSuite(name: string, device: string | undefined, scale: number): Promise<Result> {
  const bench = new Bench(device, scale);
  let error: string | undefined;
  try {
    const { suite } = (await import(new URL(`${name}.js`, SUITES).href)) as { suite: Suite };
    console.log(`\n${name}: ${suite.description}`);
    await suite.run(bench);
  } catch (failure) {
    error = failure instanceof Error ? failure.stack : String(failure);
  }
  await bench.close();
  console.log([...bench.devices, formatTable(bench.rows), ...(error ? [`FAILED: ${error}`] : [])].join('\n'));
  return { suite: name, devices: [...bench.devices], rows: bench.rows, error };
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      device: { type: 'string' },
      scale: { type: 'string', default: '1' },
      json: { type: 'string' },
      help: { type: 'boolean' },
    },
  });
  if (values.help) return console.log(USAGE);
  const scale = Number(values.scale);
  if (!(scale > 0 && Number.isFinite(scale))) throw new Error(`--scale must be above 0; got "${values.scale}"`);

  const results: Result[] = [];
  const host = `${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}`;
  const names = chooseSuites(positionals);
  console.log(`${host}, scale ${scale}`);
  for (const name of names) {
    results.push(await runSuite(name, values.device, scale));
    if (values.json) writeFileSync(values.json, `${JSON.stringify({ host, scale, results }, null, 2)}\n`);
  }
  if (results.some(({ error }) => error)) process.exitCode = 1;
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
