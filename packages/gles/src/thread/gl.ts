/** The part of OpenGL ES 3.1 that compute needs. Calls go to the context that is current on this thread. */
import { DriverError } from '@kernelport/core';
import type { Size3 } from '@kernelport/core/plugin';
import { CONTEXT_LOST } from '../protocol.js';
import { loadFunction, type NativeFunction } from './egl.js';

export const GL = {
  ACTIVE_RESOURCES: 0x92f5,
  ALL_BARRIER_BITS: 0xffffffff,
  ATOMIC_COUNTER_BUFFER: 0x92c0,
  COMPILE_STATUS: 0x8b81,
  COMPUTE_SHADER: 0x91b9,
  COMPUTE_WORK_GROUP_SIZE: 0x8267,
  COPY_READ_BUFFER: 0x8f36,
  COPY_WRITE_BUFFER: 0x8f37,
  DYNAMIC_COPY: 0x88ea,
  EXTENSIONS: 0x1f03,
  INVALID_INDEX: 0xffffffff,
  LINK_STATUS: 0x8b82,
  MAP_READ_BIT: 0x1,
  MAX_ATOMIC_COUNTER_BUFFER_BINDINGS: 0x92dc,
  MAX_COMPUTE_SHADER_STORAGE_BLOCKS: 0x90db,
  MAX_COMPUTE_SHARED_MEMORY_SIZE: 0x8262,
  MAX_COMPUTE_WORK_GROUP_COUNT: 0x91be,
  MAX_COMPUTE_WORK_GROUP_INVOCATIONS: 0x90eb,
  MAX_COMPUTE_WORK_GROUP_SIZE: 0x91bf,
  MAX_SHADER_STORAGE_BLOCK_SIZE: 0x90de,
  MAX_UNIFORM_BUFFER_BINDINGS: 0x8a2f,
  PROGRAM_BINARY_LENGTH: 0x8741,
  PROGRAM_BINARY_RETRIEVABLE_HINT: 0x8257,
  RENDERER: 0x1f01,
  SHADER_STORAGE_BLOCK: 0x92e6,
  SHADER_STORAGE_BUFFER: 0x90d2,
  SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT: 0x90df,
  STREAM_DRAW: 0x88e0,
  STREAM_READ: 0x88e1,
  UNIFORM_BLOCK: 0x92e2,
  UNIFORM_BUFFER: 0x8a11,
  VENDOR: 0x1f00,
  VERSION: 0x1f02,
} as const;

const ERROR_NAMES = new Map([
  [0x500, 'GL_INVALID_ENUM'],
  [0x501, 'GL_INVALID_VALUE'],
  [0x502, 'GL_INVALID_OPERATION'],
  [0x505, 'GL_OUT_OF_MEMORY'],
  [0x507, CONTEXT_LOST],
]);

/** Each function's result type, then its parameters' types. */
const SIGNATURES = {
  AttachShader: ['void', 'uint', 'uint'],
  BindBuffer: ['void', 'uint', 'uint'],
  BindBufferBase: ['void', 'uint', 'uint', 'uint'],
  BindBufferRange: ['void', 'uint', 'uint', 'uint', 'intptr', 'intptr'],
  BufferData: ['void', 'uint', 'intptr', 'void *', 'uint'],
  BufferSubData: ['void', 'uint', 'intptr', 'intptr', 'void *'],
  CompileShader: ['void', 'uint'],
  CopyBufferSubData: ['void', 'uint', 'uint', 'intptr', 'intptr', 'intptr'],
  CreateProgram: ['uint'],
  CreateShader: ['uint', 'uint'],
  DeleteBuffers: ['void', 'int', 'void *'],
  DeleteProgram: ['void', 'uint'],
  DeleteShader: ['void', 'uint'],
  DispatchCompute: ['void', 'uint', 'uint', 'uint'],
  Finish: ['void'],
  Flush: ['void'],
  GenBuffers: ['void', 'int', 'void *'],
  GetError: ['uint'],
  GetInteger64v: ['void', 'uint', 'void *'],
  GetIntegeri_v: ['void', 'uint', 'uint', 'void *'],
  GetProgramBinary: ['void', 'uint', 'int', 'void *', 'void *', 'void *'],
  GetProgramInfoLog: ['void', 'uint', 'int', 'void *', 'void *'],
  GetProgramInterfaceiv: ['void', 'uint', 'uint', 'uint', 'void *'],
  GetProgramResourceName: ['void', 'uint', 'uint', 'uint', 'int', 'void *', 'void *'],
  GetProgramiv: ['void', 'uint', 'uint', 'void *'],
  GetShaderInfoLog: ['void', 'uint', 'int', 'void *', 'void *'],
  GetShaderiv: ['void', 'uint', 'uint', 'void *'],
  GetString: ['str', 'uint'],
  GetUniformBlockIndex: ['uint', 'uint', 'str'],
  GetUniformLocation: ['int', 'uint', 'str'],
  LinkProgram: ['void', 'uint'],
  MapBufferRange: ['void *', 'uint', 'intptr', 'intptr', 'uint'],
  MemoryBarrier: ['void', 'uint'],
  ProgramBinary: ['void', 'uint', 'uint', 'void *', 'int'],
  ProgramParameteri: ['void', 'uint', 'uint', 'int'],
  ShaderSource: ['void', 'uint', 'int', 'str *', 'void *'],
  Uniform3ui: ['void', 'int', 'uint', 'uint', 'uint'],
  UniformBlockBinding: ['void', 'uint', 'uint', 'uint'],
  UnmapBuffer: ['uint8', 'uint'],
  UseProgram: ['void', 'uint'],
} as const;

export const gl = Object.fromEntries(
  Object.entries(SIGNATURES).map(([name, [result, ...parameters]]) => [
    name,
    loadFunction(`gl${name}`, result, parameters),
  ]),
) as Record<keyof typeof SIGNATURES, NativeFunction>;

/** Throws if a call has failed since the last check. `action` says what the calls were for. */
export function check(routine: string, action: string): void {
  const code: number = gl.GetError();
  if (code === 0) return;
  const status = ERROR_NAMES.get(code) ?? `0x${code.toString(16)}`;
  throw new DriverError(`OpenGL ES could not ${action}: ${routine} gave ${status}`, { routine, status });
}

/** The integers that `query` writes. */
export function integersFrom(query: (values: Int32Array) => void): Size3 {
  const values = new Int32Array(3);
  query(values);
  return [values[0], values[1], values[2]];
}

/** The text that `query` writes, up to 256 KiB. */
export function textFrom(query: (capacity: number, length: Int32Array, bytes: Uint8Array) => void): string {
  const bytes = Buffer.allocUnsafe(256 << 10);
  const length = new Int32Array(1);
  query(bytes.length, length, bytes);
  return bytes.toString('utf8', 0, length[0]);
}

export function getLimit(name: number): number {
  const value = new BigInt64Array(1);
  gl.GetInteger64v(name, value);
  return Number(value[0]);
}

/** A limit that has a value for each dimension. */
export function getLimit3(name: number): Size3 {
  const [x, y, z] = [0, 1, 2].map((index) => integersFrom((values) => gl.GetIntegeri_v(name, index, values))[0]);
  return [x, y, z];
}

export function getExtensions(): string[] {
  return gl.GetString(GL.EXTENSIONS).trim().split(' ');
}

export function createBuffer(): number {
  return integersFrom((names) => gl.GenBuffers(1, names))[0];
}
