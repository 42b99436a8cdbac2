import { basename } from 'node:path';
import { BuildError, type Program } from '@kernelport/core';
import { byBackend } from '@kernelport/device-filter';
import { BUILD_OPTIONS, type Command, onlyFile } from '../command-line.js';
import { declareKernels } from '../declarations.js';
import { KernelFile } from '../kernel-file.js';
import { offline } from '../offline.js';
import { emitText } from '../output.js';
import { isInstalled } from '../project.js';

/** A project that was installed from Git has core only inside the `kernelport` package. */
function corePackage(): string {
  return ['@kernelport/core', 'kernelport'].find(isInstalled) ?? '@kernelport/core';
}

async function declarationsOf(file: KernelFile): Promise<string> {
  const declare = (program: Program) => {
    if (program.kernelNames.length === 0) throw new BuildError(`${file.path} has no kernel`);
    return declareKernels(basename(file.path), program.createAllKernels(), corePackage());
  };
  if (file.options.device === undefined) {
    const driverless = file.language.name === 'opencl-c' ? { filter: byBackend('wasm') } : offline(file, file.language);
    try {
      return await file.withProgram(declare, driverless);
    } catch (error) {
      // A driver either knows the signatures, or can say what is wrong with the file.
      if (!(error instanceof BuildError)) throw error;
    }
  }
  return file.withProgram(declare);
}

export const types: Command = {
  name: 'types',
  summary: "Write TypeScript types for a file's kernels.",
  usage: 'FILE [options]',
  options: ['out', ...BUILD_OPTIONS],

  async run(line) {
    const file = await KernelFile.open(onlyFile(line), line.options);
    await emitText(file, await declarationsOf(file));
  },
};
