import { ArgumentError, BuildError, ComputeError } from '@kernelport/core';
import { equal, ok, rejects, throws } from '../assert.js';
import type { Cases } from '../case.js';
import type { Fixture } from '../fixture.js';

/** The program must fail to build, with its first error on the line of `text` that holds the set's mistake. */
export async function checkMistake(fixture: Fixture, build: Promise<unknown>, text: string): Promise<BuildError> {
  const error = await rejects(build, BuildError);
  const first = error.diagnostics.find(({ severity }) => severity === 'error');
  const line = text.split('\n').findIndex((candidate) => candidate.includes(fixture.kernels.mistake)) + 1;
  equal(first?.line, line, `The line of the error in ${error.log}`);
  ok(first?.message && error.log.includes(fixture.kernels.mistake), `a message, and the source line in: ${error.log}`);
  return error;
}

/** As an editor on Windows might save it. */
export function roughen(text: string): string {
  return `\uFEFF${text.trimEnd().replaceAll('\n', '\r\n')}`;
}

export const programCases: Cases = {
  async 'a program tells its source, options, devices and status'(fixture) {
    const source = fixture.kernels.constant('');
    const program = fixture.program(source);
    equal(program.getBuildStatus(fixture.device), 'none', 'The first status');
    throws(() => program.createAllKernels(), ComputeError, /buil/);
    const building = program.build({ options: '-D VALUE=3', devices: [fixture.device] });
    equal(program.getBuildStatus(fixture.device), 'in-progress', 'The status while building');
    equal(await building, program, 'What build resolves to');
    equal(program.getBuildStatus(fixture.device), 'success', 'The last status');
    equal([program.source, program.options, program.devices], [source, '-D VALUE=3', [fixture.device]]);
    equal([program.context, typeof program.getBuildLog(fixture.device)], [fixture.context, 'string']);
    throws(() => program.createKernel('absent'), ArgumentError, /absent/, new RegExp(program.kernelNames[0]));
  },

  async 'source can be a list of strings, or one for each language'(fixture) {
    const source = fixture.kernels.constant(fixture.kernels.declare(4));
    equal(await fixture.buildConstant(fixture.program(source.split(/(?<=\n)/))), 4);
    equal(await fixture.buildConstant(fixture.context.createProgram({ [fixture.language.name]: source })), 4);
  },

  async 'defines come from options or an object, and a new build leaves old kernels alone'(fixture) {
    const program = fixture.program(fixture.kernels.constant(''));
    const [old] = (await program.build({ options: '-DVALUE=3' })).createAllKernels();
    equal(await fixture.buildConstant(program, { defines: { VALUE: 5 } }), 5);
    equal(await fixture.constantOf(old), 3, "The old kernel's result");
  },

  async "a mistake is a BuildError at the user's line, whatever the defines"(fixture) {
    const source = fixture.kernels.constant(fixture.kernels.mistake);
    const program = fixture.context.createProgram(source, { language: fixture.language.name, name: 'mine' });
    const error = await checkMistake(fixture, program.build({ defines: { VALUE: 1, OTHER: 2 } }), source);
    ok(error.diagnostics[0].file.endsWith('mine'), `the program's name as the file, not ${error.diagnostics[0].file}`);
    equal(program.getBuildStatus(fixture.device), 'error', 'The status');
    ok(program.getBuildLog(fixture.device), 'a build log');
  },

  async 'a name that is never declared fails the build, and the program can be built again'(fixture) {
    const program = fixture.program(fixture.kernels.constant(''));
    await rejects(program.build(), BuildError, /VALUE/);
    equal(await fixture.buildConstant(program, { defines: { VALUE: 5 } }), 5);
  },

  async 'a byte-order mark, CRLF, accents and no last newline change neither result nor lines'(fixture) {
    const { kernels } = fixture;
    const comment = kernels.comment('Größe, 大きさ, 📐');
    equal(
      await fixture.buildConstant(fixture.program(roughen(kernels.constant(`${comment}\n${kernels.declare(6)}`)))),
      6,
    );
    const faulty = kernels.constant(`${comment}\n${kernels.declare(6)}\n${kernels.mistake}`);
    await checkMistake(fixture, fixture.program(roughen(faulty)).build(), faulty);
  },

  async 'builds that run at once each get their own result'(fixture) {
    const values = [3, 5, 3, 5];
    const build = (VALUE: number) =>
      fixture.buildConstant(fixture.program(fixture.kernels.constant('')), { defines: { VALUE } });
    equal(await Promise.all(values.map(build)), values);
  },

  async 'a build can be aborted'(fixture) {
    const controller = new AbortController();
    const program = fixture.program(fixture.kernels.constant(fixture.kernels.declare(4)));
    const building = program.build({ signal: controller.signal });
    controller.abort();
    await rejects(building, Error, /abort/i);
    equal(await fixture.buildConstant(program), 4);
  },

  async 'binaries load in another context, with their signatures'(fixture) {
    const binaries = await (await fixture.kernel('saxpy')).program.getBinaries();
    const context = await fixture.openContext({ cache: false });
    const program = await context.createProgramFromBinaries(binaries, context.devices).build();
    equal(program.source, null, 'The source');
    const [saxpy] = program.createAllKernels();
    const args = { y: fixture.floats([1, 2], context), x: fixture.floats([3, 4], context), a: 2, n: 2 };
    throws(() => saxpy.launch({ ...args, x: context.createBuffer('int', 2) }, { global: 2 }), ArgumentError);
    saxpy.launch(args, { global: 2 });
    equal(await args.y.read(), [7, 10]);
  },

  async 'a damaged binary is an error'(fixture) {
    const [binary] = await (await fixture.kernel('saxpy')).program.getBinaries();
    const flipped = binary.map((byte, i) => (i === binary.length - 9 ? ~byte : byte));
    const load = async (bytes: Uint8Array) => fixture.context.createProgramFromBinaries([bytes]).build();
    for (const damaged of [new Uint8Array(0), binary.subarray(0, binary.length >> 1), flipped]) {
      await rejects(load(damaged), ComputeError, /binary/i);
    }
  },
};
