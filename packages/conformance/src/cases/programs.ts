import { ArgumentError, BuildError, ComputeError } from '@kernelport/core';
import { equal, ok, rejects, throws } from '../assert.js';
import type { Cases } from '../case.js';
import type { Rig } from '../rig.js';

/** The program must fail to build, with its first error on the line of `text` that holds the set's mistake. */
export async function checkMistake(rig: Rig, build: Promise<unknown>, text: string): Promise<BuildError> {
  const error = await rejects(build, BuildError);
  const first = error.diagnostics.find(({ severity }) => severity === 'error');
  const line = text.split('\n').findIndex((candidate) => candidate.includes(rig.kernels.mistake)) + 1;
  equal(first?.line, line, `The line of the error in ${error.log}`);
  ok(first?.message && error.log.includes(rig.kernels.mistake), `a message, and the source line in: ${error.log}`);
  return error;
}

/** As an editor on Windows might save it. */
export function roughen(text: string): string {
  return `\uFEFF${text.trimEnd().replaceAll('\n', '\r\n')}`;
}

export const programCases: Cases = {
  async 'a program tells its source, options, devices and status'(rig) {
    const source = rig.kernels.constant('');
    const program = rig.program(source);
    equal(program.getBuildStatus(rig.device), 'none', 'The first status');
    throws(() => program.createAllKernels(), ComputeError, /buil/);
    const building = program.build({ options: '-D VALUE=3', devices: [rig.device] });
    equal(program.getBuildStatus(rig.device), 'in-progress', 'The status while building');
    equal(await building, program, 'What build resolves to');
    equal(program.getBuildStatus(rig.device), 'success', 'The last status');
    equal([program.source, program.options, program.devices], [source, '-D VALUE=3', [rig.device]]);
    equal([program.context, typeof program.getBuildLog(rig.device)], [rig.context, 'string']);
    throws(() => program.createKernel('absent'), ArgumentError, /absent/, new RegExp(program.kernelNames[0]));
  },

  async 'source can be a list of strings, or one for each language'(rig) {
    const source = rig.kernels.constant(rig.kernels.declare(4));
    equal(await rig.buildConstant(rig.program(source.split(/(?<=\n)/))), 4);
    equal(await rig.buildConstant(rig.context.createProgram({ [rig.language.name]: source })), 4);
  },

  async 'defines come from options or an object, and a new build leaves old kernels alone'(rig) {
    const program = rig.program(rig.kernels.constant(''));
    const [old] = (await program.build({ options: '-DVALUE=3' })).createAllKernels();
    equal(await rig.buildConstant(program, { defines: { VALUE: 5 } }), 5);
    equal(await rig.constantOf(old), 3, "The old kernel's result");
  },

  async "a mistake is a BuildError at the user's line, whatever the defines"(rig) {
    const source = rig.kernels.constant(rig.kernels.mistake);
    const program = rig.context.createProgram(source, { language: rig.language.name, name: 'mine' });
    const error = await checkMistake(rig, program.build({ defines: { VALUE: 1, OTHER: 2 } }), source);
    ok(error.diagnostics[0].file.endsWith('mine'), `the program's name as the file, not ${error.diagnostics[0].file}`);
    equal(program.getBuildStatus(rig.device), 'error', 'The status');
    ok(program.getBuildLog(rig.device), 'a build log');
  },

  async 'a name that is never declared fails the build, and the program can be built again'(rig) {
    const program = rig.program(rig.kernels.constant(''));
    await rejects(program.build(), BuildError, /VALUE/);
    equal(await rig.buildConstant(program, { defines: { VALUE: 5 } }), 5);
  },

  async 'a byte-order mark, CRLF, accents and no last newline change neither result nor lines'(rig) {
    const { kernels } = rig;
    const comment = kernels.comment('Größe, 大きさ, 📐');
    equal(await rig.buildConstant(rig.program(roughen(kernels.constant(`${comment}\n${kernels.declare(6)}`)))), 6);
    const faulty = kernels.constant(`${comment}\n${kernels.declare(6)}\n${kernels.mistake}`);
    await checkMistake(rig, rig.program(roughen(faulty)).build(), faulty);
  },

  async 'builds that run at once each get their own result'(rig) {
    const values = [3, 5, 3, 5];
    const build = (VALUE: number) => rig.buildConstant(rig.program(rig.kernels.constant('')), { defines: { VALUE } });
    equal(await Promise.all(values.map(build)), values);
  },

  async 'a build can be aborted'(rig) {
    const controller = new AbortController();
    const program = rig.program(rig.kernels.constant(rig.kernels.declare(4)));
    const building = program.build({ signal: controller.signal });
    controller.abort();
    await rejects(building, Error, /abort/i);
    equal(await rig.buildConstant(program), 4);
  },

  async 'binaries load in another context, with their signatures'(rig) {
    const binaries = await (await rig.kernel('saxpy')).program.getBinaries();
    const context = await rig.openContext({ cache: false });
    const program = await context.createProgramFromBinaries(binaries, context.devices).build();
    equal(program.source, null, 'The source');
    const [saxpy] = program.createAllKernels();
    const args = { y: rig.floats([1, 2], context), x: rig.floats([3, 4], context), a: 2, n: 2 };
    throws(() => saxpy.launch({ ...args, x: context.createBuffer('int', 2) }, { global: 2 }), ArgumentError);
    saxpy.launch(args, { global: 2 });
    equal(await args.y.read(), [7, 10]);
  },

  async 'a damaged binary is an error'(rig) {
    const [binary] = await (await rig.kernel('saxpy')).program.getBinaries();
    const flipped = binary.map((byte, i) => (i === binary.length - 9 ? ~byte : byte));
    const load = async (bytes: Uint8Array) => rig.context.createProgramFromBinaries([bytes]).build();
    for (const damaged of [new Uint8Array(0), binary.subarray(0, binary.length >> 1), flipped]) {
      await rejects(load(damaged), ComputeError, /binary/i);
    }
  },
};
