import { ArgumentError, type Kernel, type LaunchOptions, type Program } from '@kernelport/core';
import { bindArguments, type MemoryArgument, parameterNamed, readBack } from '../arguments.js';
import { BUILD_OPTIONS, type Command, type Options, splitAssignment, UsageError } from '../command-line.js';
import { checkDestination, sameFile } from '../files.js';
import { formatArray } from '../format.js';
import { splitFormat } from '../images/arguments.js';
import { checkPicture, pictureOf } from '../images/pictures.js';
import { writePng } from '../images/png.js';
import { KernelFile } from '../kernel-file.js';
import { writeNpy } from '../npy/file.js';
import { product } from '../scalars.js';
import { asThousands, parseCounts, parseSizes } from '../sizes.js';

type Assignments = ReadonlyMap<string, string>;

function rangeOption(option: 'global' | 'local' | 'offset', options: Options): number[] | undefined {
  const text = options[option];
  if (text === undefined) return undefined;
  let sizes: number[] | undefined;
  try {
    sizes = option === 'offset' ? parseSizes(text) : parseCounts(text);
  } catch (cause) {
    throw new UsageError(`--${option}: ${(cause as Error).message}`, { cause });
  }
  if (sizes && sizes.length <= 3) return sizes;
  throw new UsageError(`--${option} takes one to three whole numbers, such as 1024 or 64,64; got "${text}"`);
}

/** Warns of a `--global` that is valid, but leaves the buffers as they came or was likely meant as one number. */
function warnOfRange(global: readonly number[], memory: readonly MemoryArgument[]): void {
  const items = product(global);
  const meant = asThousands(global.join());
  const lengths = memory.flatMap((argument) => ('buffer' in argument ? argument.buffer.length : []));
  if (items === 0) {
    console.error(`kernelport: warning: --global ${global} has no work-items, so the kernel does not run`);
  } else if (meant !== undefined && lengths.includes(meant) && !lengths.includes(items)) {
    console.error(`kernelport: warning: --global ${global} is ${global.join(' by ')} work-items, not ${meant}`);
  }
}

function parseAssignments(words: readonly string[], form: string): Assignments {
  const assignments = new Map<string, string>();
  for (const word of words) {
    const [name, value] = splitAssignment(word);
    if (!name || !value) throw new UsageError(`Expected ${form}; got "${word}"`);
    if (assignments.has(name)) throw new UsageError(`${name} is given twice`);
    assignments.set(name, value);
  }
  return assignments;
}

function checkSaves(saves: Assignments, values: Assignments, file: KernelFile): void {
  const paths = [...saves.values()];
  const inputs = [...values.values()]
    .filter((value) => value.startsWith('@'))
    .map((value) => splitFormat(value.slice(1))[0]);
  for (const [i, path] of paths.entries()) {
    checkDestination(path);
    const isAmong = (others: readonly string[]) => others.some((other) => sameFile(path, other));
    if (isAmong(paths.slice(0, i))) throw new ArgumentError(`Two buffers would be saved to ${path}`);
    if (isAmong([file.path])) throw new ArgumentError(`${path} is the kernel file itself; save to another file`);
    if (isAmong(inputs) && !file.options.overwrite) {
      throw new ArgumentError(`${path} is also an input. Save to another file, or add --overwrite`);
    }
  }
}

function chooseKernel(program: Program, { path, options }: KernelFile): Kernel {
  const names = program.kernelNames;
  if (options.kernel !== undefined || names.length === 1) return program.createKernel(options.kernel ?? names[0]);
  if (names.length === 0) throw new ArgumentError(`${path} has no kernel`);
  throw new UsageError(`${path} has several kernels. Choose one with --kernel: ${names.join(', ')}`);
}

/** Checks that an argument can be saved to the file, and gives the function that does it. */
function saverOf(argument: MemoryArgument, path: string): () => Promise<void> {
  if (!('image' in argument && /\.png$/i.test(path))) return async () => writeNpy(path, await readBack(argument));
  checkPicture(argument.image);
  return async () => writePng(path, await pictureOf(argument.image));
}

async function launch(
  kernel: Kernel,
  kernelPath: string,
  values: Assignments,
  saves: Assignments,
  range: LaunchOptions & { global: number[] },
): Promise<void> {
  const { args, memory } = await bindArguments(kernel, kernelPath, values);
  const savers = new Map<MemoryArgument, () => Promise<void>>();
  for (const [name, path] of saves) {
    const argument = memory.find(({ parameter }) => parameter === parameterNamed(kernel, name));
    if (!argument) throw new ArgumentError(`Cannot save ${name}: no buffer or image is given for it`);
    savers.set(argument, saverOf(argument, path));
  }
  warnOfRange(range.global, memory);
  await kernel.launch(args, range).wait();
  for (const argument of memory) {
    const { parameter } = argument;
    const isWritten = parameter.kind === 'image' ? parameter.access !== 'read' : parameter.writable;
    const save = savers.get(argument);
    if (save) await save();
    else if (isWritten) console.log(formatArray(parameter.name, await readBack(argument)));
  }
}

export const run: Command = {
  name: 'run',
  summary: 'Run a kernel, and print or save the buffers and images that it writes.',
  usage: 'FILE --global N[,N,N] [options] name=VALUE…',
  options: ['kernel', 'global', 'local', 'offset', 'save', 'overwrite', 'debug', 'check', ...BUILD_OPTIONS],
  notes: `Values:
  a=2.5                       a number
  x=1,2,3  or  x=[1,2,3]      a buffer or a vector
  p={id:1,at:[0,0,1]}         a struct (quote it for the shell)
  y=zeros:1024                a buffer of zeros; zeros:32,32 gives it a shape
  x=@input.npy                a NumPy array
  photo=@photo.png            an image; a format may follow, as in @photo.png:r8unorm
  bias=null                   a null pointer, in OpenCL C
  out=zeros:640,480           an image of zeros, which --save out=out.png keeps
  s=linear,repeat,normalized  a sampler
  tile=local:256              bytes of local memory

Example:
  kernelport run saxpy.cl --global 3 y=zeros:3 x=1,2,3 a=2.5`,

  async run({ options, operands: [path, ...words] }) {
    if (path === undefined) throw new UsageError('Give a kernel file');
    const [global, local, offset] = (['global', 'local', 'offset'] as const).map((name) => rangeOption(name, options));
    if (!global) throw new UsageError('Give the number of work-items with --global');
    const values = parseAssignments(words, 'an argument as name=VALUE');
    const saves = parseAssignments(options.save ?? [], '--save NAME=FILE');
    const file = await KernelFile.open(path, options);
    checkSaves(saves, values, file);
    await file.withProgram((program) =>
      launch(chooseKernel(program, file), path, values, saves, { global, local, offset }),
    );
  },
};
