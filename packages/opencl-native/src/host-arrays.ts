import type { Addon, Handle } from './addon.js';
import type { Allocation } from './allocation.js';
import type { Connection } from './connection.js';

/** The host memory that a context has handed to users. The driver transfers to and from it directly. */
export class HostArrays {
  private readonly handles = new WeakMap<ArrayBufferLike, Handle>();
  private readonly collected: FinalizationRegistry<Allocation>;
  private readonly addon: Addon;

  constructor(private readonly connection: Connection) {
    this.addon = connection.addon;
    this.collected = new FinalizationRegistry(({ handle, byteLength }) =>
      connection.releaser.release(handle, byteLength),
    );
  }

  allocate(byteLength: number): ArrayBuffer {
    if (byteLength === 0) return new ArrayBuffer(0);
    const handle = this.addon.createHostMemory(this.connection.context, byteLength);
    try {
      const buffer = this.addon.exposeHostMemory(handle);
      this.handles.set(buffer, handle);
      this.collected.register(buffer, { handle, byteLength });
      return buffer;
    } catch {
      // Electron allows no ArrayBuffer over native memory. An ordinary one works too, through staging.
      this.addon.release(handle);
      return new ArrayBuffer(byteLength);
    }
  }

  /** The host memory that these bytes lie in, if it came from `allocate`. */
  find(bytes: Uint8Array): Handle | undefined {
    return this.handles.get(bytes.buffer);
  }
}
