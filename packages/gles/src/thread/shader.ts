/** Compiles and links shaders, and reads what they take. */
import type { Compilation, CompilerMessage } from '@kernelport/core/plugin';
import { findDeclarations } from '../glsl/declarations.js';
import { parseLog } from '../glsl/log.js';
import { reflect, type ShaderInterface } from '../glsl/reflect.js';
import { UnsupportedDeclaration } from '../glsl/types.js';
import { check, GL, getExtensions, gl, integersFrom, textFrom } from './gl.js';

/** A linked program in the driver's own format. */
export interface NativeBinary {
  readonly format: number;
  readonly bytes: Uint8Array;
}

function programParameter(program: number, name: number): ReturnType<typeof integersFrom> {
  return integersFrom((values) => gl.GetProgramiv(program, name, values));
}

/** Gives the program back if it is linked, and deletes it if not. */
function ifLinked(program: number): number | undefined {
  if (programParameter(program, GL.LINK_STATUS)[0]) return program;
  gl.DeleteProgram(program);
  return undefined;
}

export function link(text: string): Compilation<number> {
  const shader: number = gl.CreateShader(GL.COMPUTE_SHADER);
  const unlinked: number = gl.CreateProgram();
  gl.ShaderSource(shader, 1, [text], Int32Array.of(Buffer.byteLength(text)));
  gl.CompileShader(shader);
  let log = textFrom((...output) => gl.GetShaderInfoLog(shader, ...output));
  if (integersFrom((values) => gl.GetShaderiv(shader, GL.COMPILE_STATUS, values))[0]) {
    gl.AttachShader(unlinked, shader);
    gl.ProgramParameteri(unlinked, GL.PROGRAM_BINARY_RETRIEVABLE_HINT, 1);
    gl.LinkProgram(unlinked);
    log += textFrom((...output) => gl.GetProgramInfoLog(unlinked, ...output));
  }
  gl.DeleteShader(shader);
  const program = ifLinked(unlinked);
  check('glLinkProgram', 'build a program');
  // Some linkers repeat the compiler's log.
  return { program, log, messages: parseLog([...new Set(log.split('\n'))].join('\n')) };
}

/** Gives nothing if the driver refuses the binary, as it may after any change to the system. */
export function loadNativeBinary({ format, bytes }: NativeBinary): Compilation<number> | undefined {
  const unlinked: number = gl.CreateProgram();
  gl.ProgramBinary(unlinked, format, bytes, bytes.length);
  // An unknown format also sets OpenGL's error flag, which must not be blamed on a later call.
  gl.GetError();
  const program = ifLinked(unlinked);
  return program === undefined ? undefined : { program, messages: [] };
}

/** Gives nothing if the driver has no binary format. */
export function getNativeBinary(program: number): NativeBinary | undefined {
  const bytes = new Uint8Array(programParameter(program, GL.PROGRAM_BINARY_LENGTH)[0]);
  if (bytes.length === 0) return undefined;
  const [format] = integersFrom((formats) => gl.GetProgramBinary(program, bytes.length, null, formats, bytes));
  check('glGetProgramBinary', "get a program's binary");
  return { format, bytes };
}

/** Reads a linked program's interface from its text, or says why it cannot. */
export function readInterface(program: number, text: string): ShaderInterface | CompilerMessage {
  const macros = {
    ...Object.fromEntries(getExtensions().map((extension) => [extension, '1'])),
    GL_ES: '1',
    GL_FRAGMENT_PRECISION_HIGH: '1',
    __VERSION__: /\d+/.exec(text)?.[0] ?? '',
  };
  try {
    const shader = reflect(findDeclarations(text, macros), programParameter(program, GL.COMPUTE_WORK_GROUP_SIZE));
    const known = [...shader.storageBlocks, ...shader.uniformBlocks].map(({ name }) => name);
    // An array of blocks, whose members the driver lists as `name[0]` and so on, is an unsupported parameter.
    const missed = activeBlocks(program).find((name) => !known.includes(name) && !name.endsWith(']'));
    if (missed) throw new UnsupportedDeclaration(missed, 'is declared through macros that could not be followed');
    return shader;
  } catch (error) {
    const { message } = error as Error;
    if (!(error instanceof UnsupportedDeclaration)) {
      return {
        severity: 'error',
        line: 0,
        column: 0,
        message: `The shader's parameters could not be read: ${message}`,
      };
    }
    const line = text.split('\n').findIndex((each) => each.split(/\W+/).includes(error.subject)) + 1;
    return { severity: 'error', line, column: 0, message };
  }
}

function activeBlocks(program: number): string[] {
  return [GL.SHADER_STORAGE_BLOCK, GL.UNIFORM_BLOCK].flatMap((kind) => {
    const [length] = integersFrom((values) => gl.GetProgramInterfaceiv(program, kind, GL.ACTIVE_RESOURCES, values));
    return Array.from({ length }, (_, i) =>
      textFrom((...output) => gl.GetProgramResourceName(program, kind, i, ...output)),
    );
  });
}
