import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BuildError, ComputeError } from '@kernelport/core';
import { equal, rejects } from '../assert.js';
import type { Cases } from '../case.js';
import { checkMistake, roughen } from '../cases/programs.js';
import { include, saveSource, scratchFolder } from './scratch.js';

export const fileCases: Cases = {
  async 'a file builds, with its includes, in a directory with a space, an accent and -g'(rig) {
    const { kernels, context } = rig;
    const folder = await scratchFolder(rig);
    const path = await saveSource(rig, join(folder, 'main'), roughen(kernels.constant(include(rig, 'à part/outer'))));
    await saveSource(rig, join(folder, 'à part', 'outer'), roughen(include(rig, 'inner')));
    await saveSource(rig, join(folder, 'à part', 'inner'), roughen(kernels.declare(7)));
    equal(await rig.buildConstant(await context.loadProgram(path)), 7);
    equal(await rig.buildConstant(await context.loadProgram(pathToFileURL(path))), 7);
  },

  async 'headers are found through includePaths and -I'(rig) {
    const folder = await scratchFolder(rig);
    await saveSource(rig, join(folder, 'value'), rig.kernels.declare(7));
    const program = rig.program(rig.kernels.constant(include(rig, 'value')));
    await rejects(program.build(), BuildError, /value\./);
    equal(await rig.buildConstant(program, { includePaths: [folder] }), 7);
    equal(await rig.buildConstant(program, { options: `-I "${folder}"` }), 7);
  },

  async 'a mistake in a header, or after one, is reported in its own file'(rig) {
    const { kernels, context } = rig;
    const folder = await scratchFolder(rig);
    const padding = `${kernels.comment('padding')}\n`.repeat(5);
    const faultyHeader = `${padding}${kernels.mistake}\n${kernels.declare(1)}\n`;
    const faultyMain = kernels.constant(`${include(rig, 'header')}\n${kernels.mistake}`);
    for (const [header, main] of [
      [faultyHeader, kernels.constant(include(rig, 'header'))],
      [padding + kernels.declare(1), faultyMain],
    ]) {
      const headerPath = await saveSource(rig, join(folder, 'header'), header);
      const mainPath = await saveSource(rig, join(folder, 'main'), main);
      const [path, text] = header === faultyHeader ? [headerPath, header] : [mainPath, main];
      const error = await checkMistake(rig, (await context.loadProgram(mainPath)).build(), text);
      equal(basename(error.diagnostics[0].file), basename(path), 'The file');
    }
  },

  async 'a missing file is an error that names it'(rig) {
    const path = join(await scratchFolder(rig), `absent${rig.language.extensions[0]}`);
    await rejects(rig.context.loadProgram(path), ComputeError, /absent/);
  },
};
