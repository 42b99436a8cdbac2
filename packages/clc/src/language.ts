import { applyEdits, type Language } from '@kernelport/core/plugin';
import type { ReflectedProgram, ReflectInput } from './compilers/reflect.js';
import { quote } from './front/lexer/token.js';
import { ProgramHandle } from './worker/program-handle.js';
import type { Compiler } from './worker/protocol.js';

const reflector: Compiler<ReflectInput, ReflectedProgram> = {
  name: 'reflect',
  load: () => import('#compilers/reflect'),
};

/** OpenCL C 1.2. The compiler itself loads when the first program is reflected. */
export const openclC: Language = {
  name: 'opencl-c',
  extensions: ['.cl'],
  layout: 'opencl-c',
  wholeGroups: false,
  overlappingArguments: true,
  preprocessor: true,

  lineMarker: ({ file, line }) => `#line ${line} ${quote(file)}`,

  define(text, defines) {
    if (defines.size === 0) return { text };
    const lines = [...defines].map(([name, value]) => `#define ${name} ${value}\n`);
    return applyEdits(text, [{ start: 0, text: lines.join('') }]);
  },

  async reflect({ text, flags }, { extensions, byteOrder }) {
    const program = new ProgramHandle(reflector, { source: { text, flags }, device: { extensions, byteOrder } });
    return (await program.call('reflect')).kernels;
  },
};
