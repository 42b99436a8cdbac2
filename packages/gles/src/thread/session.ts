import { DriverError } from '@kernelport/core';
import type { Compilation, CompilerMessage, Size3 } from '@kernelport/core/plugin';
import type { ShaderInterface } from '../glsl/reflect.js';
import { withGroupOffset } from '../glsl/text.js';
import type { KernelLimits, Range } from '../protocol.js';
import { type DisplayListing, listDisplays } from './displays.js';
import { Context } from './egl.js';
import { check, GL, getLimit, getLimit3, gl } from './gl.js';
import { LOOP_LIMIT, LoopCheck } from './loop-check.js';
import { Memory } from './memory.js';
import { type LaunchRequest, Program } from './program.js';
import { link, loadNativeBinary, type NativeBinary, readInterface } from './shader.js';

/** Blocks until the driver has moved a piece of a long transfer into or out of the window. */
type PieceExchange = (start: number, byteLength: number) => void;

/** The commands that a driver can give its thread. All but `listDisplays`, `flush` and `close` come after `open`. */
export class Session {
  readonly #window: Uint8Array;
  readonly #exchangePiece: PieceExchange;
  readonly #programs = new Map<number, Program>();
  #context: Context | undefined;
  #memory!: Memory;
  #loopCheck!: LoopCheck;

  constructor(window: Uint8Array, exchangePiece: PieceExchange) {
    this.#window = window;
    this.#exchangePiece = exchangePiece;
  }

  listDisplays(): DisplayListing {
    return listDisplays();
  }

  open(display: bigint): KernelLimits {
    this.#context = new Context(display);
    this.#memory = new Memory();
    this.#loopCheck = new LoopCheck();
    return {
      offsetAlignment: getLimit(GL.SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT),
      uniformBindingPoints: getLimit(GL.MAX_UNIFORM_BUFFER_BINDINGS),
      maxGroups: getLimit3(GL.MAX_COMPUTE_WORK_GROUP_COUNT),
    };
  }

  close(): void {
    this.#context?.destroy();
    this.#context = undefined;
  }

  allocate(buffer: number, byteLength: number, contents: Uint8Array | undefined): void {
    this.#memory.allocate(buffer, byteLength, contents);
  }

  free(buffer: number): void {
    this.#memory.free(buffer);
  }

  write({ buffer, offset }: Range, bytes: Uint8Array): void {
    this.#memory.write(buffer, offset, bytes);
  }

  read({ buffer, offset, byteLength }: Range): Uint8Array {
    const bytes = new Uint8Array(byteLength);
    this.#memory.read(buffer, offset, bytes);
    return bytes;
  }

  upload({ buffer, offset, byteLength }: Range): void {
    for (let start = 0; start < byteLength; start += this.#window.length) {
      const piece = this.#window.subarray(0, byteLength - start);
      this.#exchangePiece(start, piece.length);
      this.#memory.write(buffer, offset + start, piece);
    }
  }

  download({ buffer, offset, byteLength }: Range): void {
    for (let start = 0; start < byteLength; start += this.#window.length) {
      const piece = this.#window.subarray(0, byteLength - start);
      this.#memory.read(buffer, offset + start, piece);
      this.#exchangePiece(start, piece.length);
    }
  }

  copy(source: Range, target: Range): void {
    this.#memory.copy(source, target);
  }

  fill(target: Range, pattern: Uint8Array): void {
    this.#memory.fill(target, pattern);
  }

  build(number: number, text: string, native: NativeBinary | undefined): Compilation<ShaderInterface> {
    const { program: name, messages, log } = (native && loadNativeBinary(native)) ?? link(text);
    if (name === undefined) return { program: undefined, messages, log };
    const shader = readInterface(name, text);
    if ('severity' in shader) {
      gl.DeleteProgram(name);
      return { program: undefined, messages: [...messages, shader] };
    }
    return { program: shader, messages: [...messages, ...this.#addProgram(number, name, text, shader)], log };
  }

  /** Links a built shader again, for launches with more groups than one dispatch may have. */
  buildInParts(number: number, text: string, shader: ShaderInterface): void {
    const adapted = withGroupOffset(text);
    const { program: name, log } = link(adapted);
    if (name === undefined) throw new DriverError(`The shader could not be adapted to so many groups:\n${log}`);
    this.#addProgram(number, name, adapted, shader, getLimit3(GL.MAX_COMPUTE_WORK_GROUP_COUNT));
  }

  getBinary(number: number): NativeBinary | undefined {
    return this.#program(number).getBinary();
  }

  release(number: number): void {
    this.#program(number).release();
    this.#programs.delete(number);
  }

  launch(number: number, request: LaunchRequest): void {
    this.#program(number).launch(request, this.#memory);
  }

  /** Starts the device on the commands given so far. */
  flush(): void {
    if (this.#context) gl.Flush();
  }

  finish(): void {
    gl.Finish();
    check('glFinish', 'finish its commands');
  }

  /** Keeps a linked program, or its version with the loop check. Gives a warning if it needs that and cannot have it. */
  #addProgram(
    number: number,
    name: number,
    text: string,
    shader: ShaderInterface,
    maxGroups?: Size3,
  ): CompilerMessage[] {
    const needsCheck = this.#loopCheck.isNeededBy(text);
    const checked = needsCheck ? this.#loopCheck.link(text) : undefined;
    if (checked === undefined) {
      this.#programs.set(number, new Program(name, shader, { maxGroups }));
      const message = `${LOOP_LIMIT}. Launches of this shader cannot be checked for that`;
      return needsCheck ? [{ severity: 'warning', line: 0, column: 0, message }] : [];
    }
    gl.DeleteProgram(name);
    this.#programs.set(number, new Program(checked, shader, { maxGroups, loopCheck: this.#loopCheck }));
    return [];
  }

  #program(number: number): Program {
    return this.#programs.get(number) as Program;
  }
}
