/**
 * What the OpenCL backend asks of the front end, about source that a native driver will compile. Browsers never load
 * this folder.
 */
import type { GroupsInput, GroupsProgram } from '../compilers/groups.js';
import type { NativeProgram, OffsetRequest } from '../compilers/native.js';
import type { ReflectInput } from '../compilers/reflect.js';
import { ProgramHandle } from '../worker/program-handle.js';
import type { Compiler } from '../worker/protocol.js';

export { openclC } from '../language.js';
export type { OffsetRequest };
export type NativeSource = ProgramHandle<ReflectInput, NativeProgram>;

const compiler: Compiler<ReflectInput, NativeProgram> = { name: 'native', load: () => import('#compilers/native') };

const SAMPLE: ReflectInput = {
  source: {
    text: 'kernel void sample(global float* p, int n) { const int i = get_global_id(0); if (i < n) p[i] += 1; }',
  },
  device: { extensions: [], byteOrder: 'little' },
};

/**
 * Uses the time until `wait` settles to load the front end, and then to read a sample with it: the engine compiles each
 * function at its first call, which is most of what a first small program costs. A failure shows at the real use.
 */
export function preloadFrontEnd(wait: Promise<unknown>): void {
  let isWaiting = true;
  Promise.allSettled([wait]).then(() => {
    isWaiting = false;
  });
  Promise.all([import('#compilers/reflect'), import('#compilers/native')])
    .then(([reflector, native]) => {
      if (!isWaiting) return;
      reflector.createProgram(SAMPLE).reflect();
      native.createProgram(SAMPLE).calls();
    })
    .catch(() => {});
}

/** Nothing is read until a method is called. A large source is then read in a worker. */
export function nativeSource(input: ReflectInput): NativeSource {
  return new ProgramHandle(compiler, input);
}

const groupsCompiler: Compiler<GroupsInput, GroupsProgram> = {
  name: 'groups',
  load: () => import('#compilers/groups'),
};

/** For a source that may call sub-group or work-group functions. Its first call loads the whole compiler. */
export function groupsSource(input: GroupsInput): ProgramHandle<GroupsInput, GroupsProgram> {
  return new ProgramHandle(groupsCompiler, input);
}
