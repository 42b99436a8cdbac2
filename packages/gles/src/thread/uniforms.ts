/** Feeds a linked program's uniforms from a launch's values. */
import type { DataType } from '@kernelport/core';
import type { ShaderInterface, Uniform } from '../glsl/reflect.js';
import { isMatrix } from '../glsl/types.js';
import { loadFunction } from './egl.js';
import { createBuffer, GL, gl } from './gl.js';

const SUFFIXES: Readonly<Record<string, string>> = { float: 'fv', int: 'iv', uint: 'uiv' };

type Setter = (values: Uint8Array) => void;

export class Uniforms {
  readonly #program: number;
  readonly #blocks: readonly (ShaderInterface['uniformBlocks'][number] & { index: number; buffer: number })[];
  readonly #setters: readonly Setter[];

  constructor(program: number, { uniformBlocks, plainUniforms }: ShaderInterface) {
    this.#program = program;
    this.#blocks = uniformBlocks.map((block) => ({
      ...block,
      index: gl.GetUniformBlockIndex(program, block.name),
      buffer: createBuffer(),
    }));
    this.#setters = plainUniforms.flatMap((uniform) => settersOf(program, uniform));
  }

  /** The program must be in use. The first block goes to `bindingPoint`. */
  set(values: Uint8Array, bindingPoint: number | undefined): void {
    for (const [i, { index, buffer, binding, offset, type }] of this.#blocks.entries()) {
      if (index === GL.INVALID_INDEX) continue;
      const point = i === 0 ? bindingPoint : binding;
      gl.UniformBlockBinding(this.#program, index, point);
      gl.BindBufferBase(GL.UNIFORM_BUFFER, point, buffer);
      // New storage each time, so that the driver need not wait for the launch before.
      gl.BufferData(GL.UNIFORM_BUFFER, type.size, values.subarray(offset), GL.STREAM_DRAW);
    }
    for (const setter of this.#setters) setter(values);
  }

  release(): void {
    for (const { buffer } of this.#blocks) gl.DeleteBuffers(1, Uint32Array.of(buffer));
  }
}

/** A plain uniform is set one scalar, vector or matrix at a time. */
function settersOf(program: number, { name, type, offset }: Uniform): Setter[] {
  if ('fields' in type) {
    return type.fields.flatMap((field) =>
      settersOf(program, { name: `${name}.${field.name}`, type: field.type, offset: offset + field.offset }),
    );
  }
  if (type.kind === 'array' && !isMatrix(type)) {
    return Array.from({ length: type.length }, (_, i) =>
      settersOf(program, { name: `${name}[${i}]`, type: type.element, offset: offset + i * type.stride }),
    ).flat();
  }
  const location: number = gl.GetUniformLocation(program, name);
  if (location < 0) return [];
  if (type.kind === 'array') return [matrixSetter(location, type, offset)];
  const shape = type.kind === 'vector' ? type.length + SUFFIXES[type.component] : `1${SUFFIXES[type.name]}`;
  const set = loadFunction(`glUniform${shape}`, 'void', ['int', 'int', 'void *']);
  return [(values) => set(location, 1, values.subarray(offset))];
}

function matrixSetter(location: number, type: DataType & { kind: 'array' }, offset: number): Setter {
  const { length: columns, stride, element } = type;
  const rows = element.size / Float32Array.BYTES_PER_ELEMENT;
  const shape = columns === rows ? columns : `${columns}x${rows}`;
  const set = loadFunction(`glUniformMatrix${shape}fv`, 'void', ['int', 'int', 'uint8', 'void *']);
  const packed = new Uint8Array(columns * element.size);
  return (values) => {
    for (let column = 0; column < columns; column++) {
      const start = offset + column * stride;
      packed.set(values.subarray(start, start + element.size), column * element.size);
    }
    set(location, 1, 0, packed);
  };
}
