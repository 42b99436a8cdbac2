import { LimitError } from '@kernelport/core';
import type { Compilation, CompilerMessage, Driver, KernelSignature, Source } from '@kernelport/core/plugin';
import type { Addon, Build } from './addon.js';
import type { Allocation } from './allocation.js';
import { parseBuildLog } from './build-log.js';
import type { Connection } from './connection.js';
import { messageOf } from './errors.js';
import { type OpenCLHandle, publicHandle } from './handle.js';
import { HostArrays } from './host-arrays.js';
import type { OpenCLKernel } from './kernel.js';
import { OpenCLProgram } from './program.js';
import { OpenCLQueue } from './queue.js';
import { Uploader } from './uploader.js';

const LOG_LINES_QUOTED = 3;

type Signatures = readonly KernelSignature[] | undefined;

function errorMessage(message: string): CompilerMessage {
  return { severity: 'error', line: 0, column: 0, message };
}

/** For a failed build whose log has no line that reads as an error. */
function quoteDriver(status: string, log: string, flags: readonly string[]): CompilerMessage {
  const options = status === 'CL_INVALID_BUILD_OPTIONS' ? ` for ${flags.join(' ')}` : '';
  const quotation = log && `: ${log.split(/\s*\n/, LOG_LINES_QUOTED).join(' ')}`;
  return errorMessage(`The driver reports ${status}${options}${quotation}`);
}

/** One OpenCL context on one device. */
export class OpenCLDriver implements Driver<Allocation, OpenCLKernel> {
  readonly queue: OpenCLQueue;
  readonly lost: Promise<string>;
  readonly handle: OpenCLHandle;
  readonly cachesPrograms: boolean;
  private readonly addon: Addon;
  private readonly hostArrays: HostArrays;
  private uploader: Uploader | undefined;

  static async open(connection: Connection, log: (message: string) => void): Promise<OpenCLDriver> {
    try {
      const driver = new OpenCLDriver(connection);
      await driver.queue.warmUp();
      const { name, version, direct } = connection.device;
      log(`Opened ${name} (${version})${direct ? '' : '; all calls to its driver go through one thread'}`);
      return driver;
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  private constructor(private readonly connection: Connection) {
    this.addon = connection.addon;
    this.lost = connection.lost;
    this.handle = publicHandle(this.addon, connection.context);
    // PoCL makes a binary by compiling every kernel, and launches wait for that.
    this.cachesPrograms = /pocl/i.test(connection.device.version);
    this.hostArrays = new HostArrays(connection);
    this.queue = this.createQueue();
  }

  allocate(byteLength: number, contents?: Uint8Array): Allocation {
    const create = (): Allocation =>
      this.explained(() => (byteLength > 0 ? this.createBuffer(byteLength, contents) : this.createBuffer(1)));
    try {
      return create();
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      // Buffers are freed in the background, so the room may be on its way.
      this.connection.reaper.reap();
      this.addon.finishReleases(this.connection.context);
      return create();
    }
  }

  free({ handle, byteLength }: Allocation): void {
    this.connection.reaper.retire(handle, byteLength);
  }

  allocateHost(byteLength: number): ArrayBuffer {
    return this.explained(() => this.hostArrays.allocate(byteLength));
  }

  createQueue(): OpenCLQueue {
    return this.explained(() => new OpenCLQueue(this.connection, this.hostArrays));
  }

  compile(source: Source, signatures: Signatures): Promise<Compilation<OpenCLProgram>> {
    const { text, flags } = source;
    const start = (): Promise<Build> => this.addon.buildSource(this.connection.context, text, ...flags);
    return this.build(start, flags, source, signatures);
  }

  loadBinary(
    binary: Uint8Array,
    signatures: Signatures,
    flags: readonly string[],
    source?: Source,
  ): Promise<Compilation<OpenCLProgram>> {
    const start = (): Promise<Build> => this.addon.buildBinary(this.connection.context, binary, ...flags);
    return this.build(start, flags, source, signatures);
  }

  async close(): Promise<void> {
    this.connection.close();
  }

  private createBuffer(byteLength: number, contents?: Uint8Array): Allocation {
    const { context, device } = this.connection;
    const uploads = contents !== undefined && device.discrete;
    const handle = this.addon.createBuffer(context, byteLength, uploads ? undefined : contents);
    const allocation = { handle, byteLength };
    try {
      if (uploads) {
        this.uploader ??= new Uploader(this.connection);
        this.uploader.upload(allocation, contents);
      } else if (!contents) {
        this.queue.clear(allocation);
      }
      return allocation;
    } catch (error) {
      this.addon.release(handle);
      throw error;
    }
  }

  private async build(
    start: () => Promise<Build>,
    flags: readonly string[],
    source: Source | undefined,
    signatures: Signatures,
  ): Promise<Compilation<OpenCLProgram>> {
    let build: Build;
    try {
      build = await this.connection.askCompiler(start);
    } catch (error) {
      if (this.connection.ended) throw error;
      return { program: undefined, messages: [errorMessage(messageOf(error))] };
    }
    const log = build.log.trim();
    const messages = source ? parseBuildLog(log, source) : [];
    if (build.program !== undefined) {
      const recipe = { text: source?.text, flags };
      const program = new OpenCLProgram(this.connection, build.program, build.kernels, recipe, signatures);
      return { program, messages, log };
    }
    if (!messages.some(({ severity }) => severity === 'error')) messages.push(quoteDriver(build.status, log, flags));
    return { program: undefined, messages, log };
  }

  private explained<T>(call: () => T): T {
    try {
      return call();
    } catch (error) {
      throw this.connection.explain(error);
    }
  }
}
