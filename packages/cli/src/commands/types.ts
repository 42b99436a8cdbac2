import { basename } from 'node:path';
import { BuildError, type Program } from '@kernelport/core';
import { byBackend } from '@kernelport/device-filter';
import { BUILD_OPTIONS, type Command, onlyFile } from '../command-line.js';
import { type DeclaredKernel, declareKernels } from '../declarations.js';
import { KernelFile } from '../kernel-file.js';
import { emitText } from '../output.js';
import { isInstalled } from '../project.js';

/** A project that was installed from Git has core only inside the `kernelport` package. */
function corePackage(): string {
  return ['@kernelport/core', 'kernelport'].find(isInstalled) ?? '@kernelport/core';
}

async function kernelsOf(file: KernelFile): Promise<readonly DeclaredKernel[]> {
  const read = (program: Program): DeclaredKernel[] =>
    program.createAllKernels().map(({ name, parameters }) => ({ name, parameters }));
  if (file.options.device === undefined) {
    try {
      // The built-in device needs no driver either, and unlike reflection it checks the kernels' bodies too.
      if (file.language.name === 'opencl-c') return await file.withProgram(read, byBackend('wasm'));
      return (await file.analyze()).kernels;
    } catch (error) {
      // A driver either knows the signatures, or can say what is wrong with the file.
      if (!(error instanceof BuildError)) throw error;
    }
  }
  return file.withProgram(read);
}

export const types: Command = {
  name: 'types',
  summary: "Write TypeScript types for a file's kernels.",
  usage: 'FILE [options]',
  options: ['out', ...BUILD_OPTIONS],

  async run(line) {
    const file = await KernelFile.open(onlyFile(line), line.options);
    const kernels = await kernelsOf(file);
    if (kernels.length === 0) throw new BuildError(`${file.path} has no kernel`);
    await emitText(file, declareKernels(basename(file.path), kernels, corePackage()));
  },
};
