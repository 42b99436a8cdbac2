import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { BuildError } from '@kernelport/core';
import {
  corePackageFor,
  type Format,
  firstOf,
  moduleData,
  Reader,
  type Reading,
  readWithStandIns,
  type SourceOptions,
  saveGenerated,
  writeModule,
} from '@kernelport/unplugin/internal';
import { BUILD_OPTIONS, type Command, type Options, UsageError } from '../command-line.js';
import { KernelFile } from '../kernel-file.js';
import { emitText } from '../output.js';
import { keepCurrent } from '../watch.js';

/** Where one text goes; with no path, to standard output. */
type Output = readonly [format: Format, path: string | undefined];

const FORMATS = ['js', 'ts', 'd.ts'];

/** The outputs that a file's name asks for. JavaScript gets its declarations beside it. */
function outputsNamed(path: string): Output[] {
  if (/\.d\.(?:[cm]?|\w+\.)ts$/.test(path)) return [['d.ts', path]];
  if (/\.m?ts$/.test(path)) return [['ts', path]];
  if (!/\.m?js$/.test(path)) return [['types', path]];
  return [
    ['js', path],
    ['d.ts', path.replace(/\.(m?)js$/, '.d.$1ts')],
  ];
}

function planOutputs(paths: readonly string[], { out, format, watch }: Options): Output[][] {
  if (paths.length === 0) throw new UsageError('Give one or more kernel files');
  if (format !== undefined && !FORMATS.includes(format)) {
    throw new UsageError(`--format takes ${FORMATS.join(', ')}; got "${format}"`);
  }
  if (out !== undefined && !statSync(out, { throwIfNoEntry: false })?.isDirectory()) {
    if (paths.length > 1 || format)
      throw new UsageError(`With several files or --format, --out is a folder; ${out} is none`);
    return [outputsNamed(out)];
  }
  if (out === undefined && paths.length === 1 && !format && !watch) return [[['types', undefined]]];
  const stems = paths.map((path) => (out === undefined ? path : join(out, basename(path))));
  const twice = stems.find((stem, i) => stems.indexOf(stem) < i);
  if (twice) throw new UsageError(`Two files would be written as ${twice}`);
  return stems.map((stem) => outputsNamed(`${stem}.${format ?? 'js'}`));
}

async function read(file: KernelFile, reader: Reader, options: SourceOptions): Promise<Reading> {
  const withDriver = () => readWithStandIns(reader, options, (own) => reader.onDevice(file.chosenDevice(), own));
  if (file.options.device !== undefined) return withDriver();
  try {
    // The built-in device needs no driver either, and unlike reflection it checks the kernels' bodies too.
    return await readWithStandIns(reader, options, (own) =>
      reader.language === 'opencl-c' ? reader.onDevice(firstOf('wasm'), own) : reader.fromSource(own),
    );
  } catch (error) {
    // A driver either knows the signatures, or can say what is wrong with the file.
    if (!(error instanceof BuildError)) throw error;
    // Its words would differ from machine to machine, so where it fails too, the first error stands if it says why.
    return withDriver().catch((second) => {
      throw error.diagnostics.length > 0 ? error : second;
    });
  }
}

async function generate(file: KernelFile, reader: Reader, outputs: readonly Output[]): Promise<void> {
  const options = file.sourceOptions();
  const { kernels, warnings, log } = await read(file, reader, options);
  if (warnings.length > 0) console.error(log);
  if (kernels.length === 0) throw new BuildError(`${file.path} has no kernel`);
  const data = moduleData(reader, options, kernels);
  for (const [format, path] of outputs) {
    const text = writeModule(data, kernels, format, corePackageFor(path ?? 'types.ts'));
    await (path === undefined || path === file.options.out
      ? emitText(file.path, path, text)
      : saveGenerated(path, text));
  }
}

export const types: Command = {
  name: 'types',
  summary: 'Write kernel files as typed modules, or only their types.',
  usage: 'FILE… [options]',
  options: ['out', 'format', 'watch', ...BUILD_OPTIONS],
  notes:
    'With one file, the types go to standard output, or --out names a .ts, .js or .d.ts file for the module.\n' +
    'With several, --format or --watch, each k.cl gives k.cl.js and k.cl.d.ts, beside it or in the folder --out.',

  async run({ operands: paths, options }) {
    const outputs = planOutputs(paths, options);
    const files = await Promise.all(paths.map((path) => KernelFile.open(path, options)));
    const jobs = files.map((file, i) => {
      const reader = new Reader(file.path, file.language.name, file.plugins);
      return { name: file.path, inputs: reader.dependencies, run: () => generate(file, reader, outputs[i]) };
    });
    if (options.watch) return keepCurrent(jobs);
    const failures: Error[] = [];
    for (const job of jobs) await job.run().catch((error) => failures.push(error));
    for (const { message } of failures.slice(0, -1)) console.error(message);
    if (failures.length > 0) throw failures.at(-1);
  },
};
