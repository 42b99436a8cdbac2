import { totalmem } from 'node:os';
import { LimitError } from '@kernelport/core';
import type { Compilation, Driver, ImageDescription, Region, Source } from '@kernelport/core/plugin';
import type { Addon } from './addon.js';
import type { Allocation } from './allocation.js';
import { compile, loadBinary, type Signatures } from './compile.js';
import type { Connection } from './connection.js';
import { type OpenCLHandle, publicHandle } from './handle.js';
import { HostArrays } from './host-arrays.js';
import { wholeOf } from './image-commands.js';
import { byteLengthOf, createImage, type ImageAllocation } from './images.js';
import type { OpenCLKernel } from './kernel.js';
import type { OpenCLProgram } from './program.js';
import { OpenCLQueue } from './queue.js';
import { Uploader } from './uploader.js';

/** A container may be held to less than the machine has. */
const HOST_MEMORY_BYTES = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);

/** One OpenCL context on one device. */
export class OpenCLDriver implements Driver<Allocation, OpenCLKernel> {
  readonly queue: OpenCLQueue;
  readonly lost: Promise<string>;
  readonly handle: OpenCLHandle;
  readonly cachesPrograms: boolean;
  readonly closesWhileBusy = true;
  private readonly addon: Addon;
  private readonly hostArrays: HostArrays;
  private allocatedBytes = 0;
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
    return this.withRoom(() => (byteLength > 0 ? this.createBuffer(byteLength, contents) : this.createBuffer(1)));
  }

  allocateImage(image: ImageDescription, contents?: Uint8Array): Allocation {
    const byteLength = byteLengthOf(image.format, image.size);
    const allocation = this.withRoom(() => {
      this.requireRoom(byteLength);
      return createImage(this.connection, image);
    });
    this.allocatedBytes += allocation.byteLength;
    let pixels: Allocation | undefined;
    try {
      pixels = contents && this.allocate(byteLength, contents);
      const filled = pixels
        ? this.queue.images.copy({ allocation: pixels, offset: 0, byteLength }, wholeOf(allocation))
        : this.queue.images.clear(allocation);
      // If the memory could not be had, each later command that uses it fails too.
      filled?.catch(() => {});
      return allocation;
    } catch (error) {
      this.free(allocation);
      throw error;
    } finally {
      if (pixels) this.free(pixels);
    }
  }

  handleOf({ allocation }: Region<Allocation>): OpenCLHandle {
    return publicHandle(this.addon, allocation.handle);
  }

  free({ handle, byteLength, standIn }: Allocation & Partial<ImageAllocation>): void {
    this.allocatedBytes -= byteLength;
    this.connection.releaser.release(handle, byteLength);
    if (standIn) this.connection.releaser.release(standIn.handle, byteLength);
  }

  allocateHost(byteLength: number): ArrayBuffer {
    return this.connection.explained(() => this.hostArrays.allocate(byteLength));
  }

  createQueue(): OpenCLQueue {
    return this.connection.explained(() => new OpenCLQueue(this.connection, this.hostArrays));
  }

  compile(source: Source, signatures: Signatures): Promise<Compilation<OpenCLProgram>> {
    return compile(this.connection, source, signatures);
  }

  loadBinary(
    binary: Uint8Array,
    signatures: Signatures,
    flags: readonly string[],
    source?: Source,
  ): Promise<Compilation<OpenCLProgram>> {
    return loadBinary(this.connection, binary, signatures, flags, source);
  }

  async close(): Promise<void> {
    this.connection.close();
  }

  private withRoom<T>(create: () => T): T {
    const { connection } = this;
    try {
      return connection.explained(create);
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      // Buffers are freed in the background, so the room may be on its way.
      connection.releaser.flush();
      this.addon.finishReleases(connection.context);
      return connection.explained(create);
    }
  }

  private createBuffer(byteLength: number, contents?: Uint8Array): Allocation {
    const { context, device } = this.connection;
    this.requireRoom(byteLength);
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
      this.allocatedBytes += byteLength;
      return allocation;
    } catch (error) {
      this.addon.release(handle);
      throw error;
    }
  }

  /** Linux grants more memory than it has, and kills the process that then writes to it, as zeroing a buffer does. */
  private requireRoom(byteLength: number): void {
    const { usesHostHeap, name } = this.connection.device;
    if (!usesHostHeap || this.allocatedBytes + byteLength <= HOST_MEMORY_BYTES) return;
    throw new LimitError(
      `${name} is out of memory: its buffers hold ${this.allocatedBytes} bytes, ${byteLength} more were asked for, and ` +
        `this process can have ${HOST_MEMORY_BYTES}. Dispose of buffers that are no longer needed`,
    );
  }
}
