/** Builds and runs a large program and a small one, in any runtime, and tells what a worker was asked to do. */
import { clc } from '@kernelport/clc';
import { BuildError, LimitError, local, PluginRegistry } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';

const SMALL = 'kernel void small(global int* out) { out[get_global_id(0)] = 7; }';

/** More kernels than the worker sends in one piece. */
const FILLERS = Array.from({ length: 300 }, (_, i) => `kernel void fill${i}(global int* out) { *out = ${i}; }`);

/** A comment makes a source large without making the test slow. */
export const padded = (source) => `${source}\n/*${' '.repeat(40_000)}*/`;

export const LARGE = padded(`
  constant int squares[] = {0, 1, 4, 9};
  kernel void look_up(global int* out) {
    int i = get_global_id(0);
    out[i] = squares[i];
    if (i == 3) printf("%v2d", (int2)(i, squares[i]));
  }
  kernel void two_locals(global int* out, local int* a, local int* b) { *a = 1; *b = 2; *out = *a + *b; }
  ${FILLERS.join('\n')}`);

export function openContext(backend, onPrintf) {
  const plugins = backend === 'wasm' ? [wasm({ onPrintf })] : [webgpu(), clc({ onPrintf })];
  return new PluginRegistry(plugins).createContext();
}

/** Gives a list that grows by `method` for each call that a worker answers, or by `method: error name`. */
export function watchWorkers(Worker) {
  const answers = [];
  const unanswered = new Map();
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message.method && !unanswered.has(this)) {
      unanswered.set(this, []);
      const note = ({ error }) => answers.push(unanswered.get(this).shift() + (error ? `: ${error.name}` : ''));
      if (this.on) this.prependListener('message', note);
      else this.addEventListener('message', ({ data }) => note(data));
    }
    unanswered.get(this)?.push(message.method);
    postMessage.call(this, message, ...rest);
  };
  return answers;
}

/** The sizes fit the device as they are given, but not once the translator has rounded each of them up. */
async function isRefused(context, program) {
  const bytes = context.primaryDevice.limits.localMemoryBytes;
  const args = [context.createBuffer('int', 1), local(bytes - 4), local(4)];
  const launch = async () => program.createKernel('two_locals').launch(args, { global: 1 }).wait();
  return (await launch().catch((error) => error)) instanceof LimitError;
}

export async function run(backend, Worker) {
  const answers = watchWorkers(Worker);
  let printed = '';
  const context = await openContext(backend, (text) => {
    printed += text;
  });
  const out = context.createBuffer('int', 4);
  const values = [];
  const launch = async (program, name, options) => {
    program.createKernel(name).launch([out], options);
    values.push([...(await out.read())]);
  };

  await launch(await context.createProgram(SMALL).build(), 'small', { global: 4 });
  const program = await context.createProgram(LARGE).build();
  await launch(program, 'look_up', { global: 2, offset: 2 });
  await launch(program, 'fill299', { global: 1 });
  const wrong = context.createProgram(padded('kernel void k() {\n  missing = 1;\n}'), { name: 'wrong.cl' });
  const error = await wrong.build().catch((error) => error);
  const [{ file, line, column }] = error.diagnostics;
  const results = {
    values,
    printed,
    kernels: program.createAllKernels().length,
    mistake: error instanceof BuildError && `${file}:${line}:${column}`,
    refused: await isRefused(context, program),
  };
  await context.dispose();
  // In a browser, the listener that notes the last answer runs after all that the answer set off.
  await new Promise((resolve) => setTimeout(resolve));
  return { results, answers };
}

/** What `run` gives where a worker can start. */
export function expectedOn(backend) {
  const isTranslated = backend === 'webgpu';
  const variant = isTranslated ? 'shader' : 'module';
  const values = [
    [7, 7, 7, 7],
    [7, 7, 4, 9],
    [299, 7, 4, 9],
  ];
  return {
    results: { values, printed: '3,9', kernels: 302, mistake: 'wrong.cl:2:3', refused: isTranslated },
    // The launch that is refused does not get as far as the worker.
    answers: ['build', variant, variant, 'build', ...(isTranslated ? [] : [variant])],
  };
}
