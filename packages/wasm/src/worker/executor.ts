/** Carries out commands on one thread. A command is the words of an array from a position on. */
import { PAGE_BYTES } from '@kernelport/clc/internal/wasm-abi';
import {
  COMMAND,
  COMMAND_KINDS,
  COPY,
  COPY_RECT,
  FILL,
  type KernelModule,
  LAUNCH,
  type Report,
  type Settings,
} from '../protocol.js';
import { LoadedModule, RunningLaunch } from './launch.js';

/** A fill doubles what it has written up to this much, which then stays in the cache while it is copied on. */
const FILL_BLOCK_BYTES = 1 << 16;

export class Executor {
  readonly isProfiling: boolean;
  readonly #memory: WebAssembly.Memory;
  readonly #settings: Settings;
  readonly #modules = new Map<number, LoadedModule>();
  #pages = 0;
  #bytes = new Uint8Array(0);
  #words = new Uint32Array(0);

  constructor(memory: WebAssembly.Memory, settings: Settings) {
    this.#memory = memory;
    this.#settings = settings;
    this.isProfiling = settings.timeOrigin !== undefined;
  }

  load(module: KernelModule): void {
    this.#modules.set(module.id, new LoadedModule(module, this.#memory));
  }

  unload(id: number): void {
    this.#modules.delete(id);
  }

  moduleOf(id: number): LoadedModule {
    return this.#modules.get(id) as LoadedModule;
  }

  /** Gives the memory, with at least so many pages. */
  ensurePages(pages: number): Uint8Array<ArrayBuffer> {
    if (pages > this.#pages) {
      // Growing by nothing makes this thread see how far another has grown it.
      const present = this.#memory.grow(0);
      if (present < pages) this.#memory.grow(pages - present);
      this.#bytes = new Uint8Array(this.#memory.buffer);
      this.#words = new Uint32Array(this.#memory.buffer);
      this.#pages = this.#bytes.length / PAGE_BYTES;
    }
    return this.#bytes;
  }

  /** Carries out a copy or a fill. */
  copyOrFill(command: Uint32Array, at: number): void {
    const bytes = this.#bytes;
    const [target, length] = [command[at + COPY.target], command[at + COPY.bytes]];
    if (command[at + COMMAND.kind] === COMMAND_KINDS.copy) {
      const source = command[at + COPY.source];
      bytes.copyWithin(target, source, source + length);
      return;
    }
    if (command[at + COMMAND.kind] === COMMAND_KINDS.copyRect) {
      this.#copyRect(command.subarray(at, at + COPY_RECT.end));
      return;
    }
    const patternBytes = Math.min(4 * (command[at + COMMAND.words] - FILL.pattern), length);
    bytes.set(new Uint8Array(command.buffer, 4 * (at + FILL.pattern), patternBytes), target);
    for (let filled = patternBytes; filled < length; ) {
      const step = Math.min(filled, length - filled, FILL_BLOCK_BYTES);
      bytes.copyWithin(target + filled, target, target + step);
      filled += step;
    }
  }

  #copyRect(command: Uint32Array): void {
    const [targetRow, targetSlice] = command.subarray(COPY_RECT.targetPitches);
    const [sourceRow, sourceSlice] = command.subarray(COPY_RECT.sourcePitches);
    for (let z = 0; z < command[COPY_RECT.slices]; z++) {
      for (let y = 0; y < command[COPY_RECT.rows]; y++) {
        const source = command[COPY.source] + y * sourceRow + z * sourceSlice;
        const target = command[COPY.target] + y * targetRow + z * targetSlice;
        this.#bytes.copyWithin(target, source, source + command[COPY.bytes]);
      }
    }
  }

  /** Sets up this thread's context for a launch. */
  begin(command: Uint32Array, at: number, thread: number, isAborted: () => boolean): RunningLaunch {
    const context = command[at + LAUNCH.contexts] + thread * command[at + LAUNCH.contextBytes];
    const shift = context / 4 - at - LAUNCH.image;
    const end = at + command[at + COMMAND.words];
    for (let word = at + LAUNCH.image; word < end; word++) this.#words[word + shift] = command[word];
    return new RunningLaunch(this.moduleOf(command[at + LAUNCH.module]), {
      ticket: command[at + COMMAND.ticket],
      columns: command[at + LAUNCH.groupCount],
      rows: command[at + LAUNCH.groupCount + 1],
      bytes: this.#bytes,
      context,
      littleEndian: this.#settings.littleEndian,
      isAborted,
    });
  }

  /** When profiling: the report of a command that began at `start`, by this thread's clock, and has just ended. */
  timesReport(ticket: number, start: number): Report | undefined {
    const { timeOrigin } = this.#settings;
    if (timeOrigin === undefined) return undefined;
    const onHostClock = (time: number) => Math.round((performance.timeOrigin - timeOrigin + time) * 1e6);
    return { kind: 'report', ticket, times: { start: onHostClock(start), end: onHostClock(performance.now()) } };
  }
}
