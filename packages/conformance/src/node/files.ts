import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BuildError, ComputeError } from '@kernelport/core';
import { equal, rejects } from '../assert.js';
import type { Cases } from '../case.js';
import { checkMistake, roughen } from '../cases/programs.js';
import { include, saveSource, scratchFolder } from './scratch.js';

export const fileCases: Cases = {
  async 'a file builds, with its includes, in a directory with a space, an accent and -g'(fixture) {
    const { kernels, context } = fixture;
    const folder = await scratchFolder(fixture);
    const path = await saveSource(
      fixture,
      join(folder, 'main'),
      roughen(kernels.constant(include(fixture, 'à part/outer'))),
    );
    await saveSource(fixture, join(folder, 'à part', 'outer'), roughen(include(fixture, 'inner')));
    await saveSource(fixture, join(folder, 'à part', 'inner'), roughen(kernels.declare(7)));
    equal(await fixture.buildConstant(await context.loadProgram(path)), 7);
    equal(await fixture.buildConstant(await context.loadProgram(pathToFileURL(path))), 7);
  },

  async 'headers are found through includePaths and -I'(fixture) {
    const folder = await scratchFolder(fixture);
    await saveSource(fixture, join(folder, 'value'), fixture.kernels.declare(7));
    const program = fixture.program(fixture.kernels.constant(include(fixture, 'value')));
    await rejects(program.build(), BuildError, /value\./);
    equal(await fixture.buildConstant(program, { includePaths: [folder] }), 7);
    equal(await fixture.buildConstant(program, { options: `-I "${folder}"` }), 7);
  },

  async 'a header in angle brackets is looked for in the -I folders first'(fixture) {
    const { kernels, context } = fixture;
    const folder = await scratchFolder(fixture);
    const includePaths = [join(folder, 'system')];
    await saveSource(fixture, join(folder, 'value'), kernels.declare(1));
    await saveSource(fixture, join(folder, 'system', 'value'), kernels.declare(2));
    const load = async (line: string) =>
      context.loadProgram(await saveSource(fixture, join(folder, 'main'), kernels.constant(line)));
    const quoted = include(fixture, 'value');
    const angled = quoted.replace(/"(.*)"/, '<$1>');
    equal(await fixture.buildConstant(await load(quoted), { includePaths }), 1);
    equal(await fixture.buildConstant(await load(angled), { includePaths }), 2);
    equal(await fixture.buildConstant(await load(angled)), 1);
  },

  async '__has_include tells whether a header can be included'(fixture) {
    if (!fixture.language.preprocessor) return;
    const folder = await scratchFolder(fixture);
    const header = `<${basename(await saveSource(fixture, join(folder, 'value'), fixture.kernels.declare(7)))}>`;
    const lines = [
      '#if __has_include("absent.h")',
      '#include "absent.h"',
      `#elif 1 && __has_include( ${header} )`,
      `#include ${header}`,
      '#else',
      fixture.kernels.declare(3),
      '#endif',
    ];
    const program = fixture.program(fixture.kernels.constant(lines.join('\n')));
    equal(await fixture.buildConstant(program), 3);
    equal(await fixture.buildConstant(program, { includePaths: [folder] }), 7);
  },

  async 'a mistake in a header, or after one, is reported in its own file'(fixture) {
    const { kernels, context } = fixture;
    const folder = await scratchFolder(fixture);
    const padding = `${kernels.comment('padding')}\n`.repeat(5);
    const faultyHeader = `${padding}${kernels.mistake}\n${kernels.declare(1)}\n`;
    const faultyMain = kernels.constant(`${include(fixture, 'header')}\n${kernels.mistake}`);
    for (const [header, main] of [
      [faultyHeader, kernels.constant(include(fixture, 'header'))],
      [padding + kernels.declare(1), faultyMain],
    ]) {
      const headerPath = await saveSource(fixture, join(folder, 'header'), header);
      const mainPath = await saveSource(fixture, join(folder, 'main'), main);
      const [path, text] = header === faultyHeader ? [headerPath, header] : [mainPath, main];
      const error = await checkMistake(fixture, (await context.loadProgram(mainPath)).build(), text);
      equal(basename(error.diagnostics[0].file), basename(path), 'The file');
    }
  },

  async 'a missing file is an error that names it'(fixture) {
    const path = join(await scratchFolder(fixture), `absent${fixture.language.extensions[0]}`);
    await rejects(fixture.context.loadProgram(path), ComputeError, /absent/);
  },
};
