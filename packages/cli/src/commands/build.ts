import { ArgumentError, BuildError, type Kernel, type Program } from '@kernelport/core';
import { and, where } from '@kernelport/device-filter';
import { BUILD_OPTIONS, type Command, onlyFile, UsageError } from '../command-line.js';
import { KernelFile } from '../kernel-file.js';
import { emitText } from '../output.js';

function describeKernel(kernel: Kernel): string {
  try {
    return `${kernel.name}(${kernel.parameters.map(({ typeName, name }) => `${typeName} ${name}`).join(', ')})`;
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    return `${kernel.name} cannot run: ${error.diagnostics[0].message}`;
  }
}

function report(file: KernelFile, program: Program): void {
  for (const { id, name } of program.devices) console.log(`Built ${file.path} for ${id} (${name})`);
  for (const kernel of program.createAllKernels()) console.log(`  ${describeKernel(kernel)}`);
}

async function translate(file: KernelFile, to: string): Promise<string> {
  const from = file.language.name;
  if (!file.options.device) return (await file.analyze(to)).translation as string;
  if (!file.plugins.some(({ translator }) => translator?.from.name === from && translator.to === to)) {
    throw new ArgumentError(`No plugin translates ${from} to "${to}"`);
  }
  const translates = where(
    `runs ${from} as ${to}`,
    ({ nativeLanguages }) => nativeLanguages.includes(to) && !nativeLanguages.includes(from),
  );
  return file.withProgram((program) => program.getTranslation() as string, and(translates, file.chosenDevice()));
}

export const build: Command = {
  name: 'build',
  summary: 'Compile a kernel file, and show its mistakes or its kernels.',
  usage: 'FILE [options]',
  options: [...BUILD_OPTIONS, 'debug', 'emit', 'out'],
  notes: "--emit needs no device. With --device, it keeps to that device's limits.",

  async run(line) {
    const { emit, out } = line.options;
    if (out !== undefined && emit === undefined) throw new UsageError('--out goes with --emit');
    const file = await KernelFile.open(onlyFile(line), line.options);
    if (emit === undefined) await file.withProgram((program) => report(file, program));
    else await emitText(file.path, out, await translate(file, emit));
  },
};
