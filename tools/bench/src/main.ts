/** Runs benchmark suites. Each file in suites/ is one, and exports `suite`. */
import { readdirSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { Bench, pickNames, type Suite } from './bench.js';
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
  --rows A,B     in the algorithms suites, only the rows with these names or starts of names, such as sort,fft
  --verbose      prints each row as soon as it is measured
  --json FILE    also writes the rows to FILE
Suites: ${NAMES.join(', ')}`;

interface Result {
  readonly suite: string;
  readonly devices: readonly string[];
  readonly rows: readonly Row[];
  readonly error: string | undefined;
}

/** A suite that fails keeps the rows that it had, and does not stop the others. */
async function runSuite(name: string, bench: Bench): Promise<Result> {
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
      rows: { type: 'string' },
      verbose: { type: 'boolean', default: false },
      json: { type: 'string' },
      help: { type: 'boolean' },
    },
  });
  if (values.help) return console.log(USAGE);
  const scale = Number(values.scale);
  if (!(scale > 0 && Number.isFinite(scale))) throw new Error(`--scale must be above 0; got "${values.scale}"`);

  const results: Result[] = [];
  const host = `${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}`;
  const names = pickNames(NAMES, positionals.length > 0 ? positionals : NAMES, 'suite');
  const options = { rows: values.rows?.split(','), verbose: values.verbose };
  console.log(`${host}, scale ${scale}`);
  for (const name of names) {
    results.push(await runSuite(name, new Bench(values.device, scale, options)));
    if (values.json) writeFileSync(values.json, `${JSON.stringify({ host, scale, results }, null, 2)}\n`);
  }
  if (results.some(({ error }) => error)) process.exitCode = 1;
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
