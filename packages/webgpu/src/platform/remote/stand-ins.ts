/** Objects that act as Dawn's, by sending their calls to the child process. */
import { MAP_MODE_READ } from '../../constants.js';
import type { Channel } from './channel.js';
import { givesPromise, type Id, RELEASE, type Snapshot, WRITE_MAPPED } from './protocol.js';

type Method = (this: StandIn, ...args: never[]) => unknown;

/** The worker's copy of a buffer's mapped bytes, and the ranges of it that have been handed out. */
interface Mapping {
  readonly offset: number;
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly writable: boolean;
  readonly ranges: (readonly [start: number, range: ArrayBuffer])[];
}

const GIVES_OBJECT = /^(create|begin)|^(finish|getBindGroupLayout)$/;

const collected = new FinalizationRegistry<readonly [Channel, Id]>(([channel, id]) => channel.send([id, RELEASE, []]));

/** One class serves for every interface of WebGPU. The methods written here are those that do more than forward. */
class StandIn {
  declare mapState?: GPUBufferMapState;
  readonly #channel: Channel;
  readonly #id: Id;
  #mapping: Mapping | undefined;

  constructor(channel: Channel, id: Id, attributes?: object) {
    this.#channel = channel;
    this.#id = id;
    Object.assign(this, attributes);
    collected.register(this, [channel, id]);
  }

  static forwarding(method: string): Method {
    if (givesPromise(method)) {
      return function (...args) {
        return this.#request(method, args);
      };
    }
    if (GIVES_OBJECT.test(method)) {
      return function (...args) {
        return this.#create(method, args);
      };
    }
    return function (...args) {
      this.#call(method, args);
    };
  }

  async requestDevice(descriptor?: GPUDeviceDescriptor): Promise<unknown> {
    const channel = this.#channel;
    const device = (await this.#request('requestDevice', [descriptor])) as GPUDevice;
    // Each device has a process to itself, so ending that destroys it at once, whatever it is running.
    const destroy = (): void => channel.end('device was destroyed', 'destroyed');
    return Object.assign(device, { destroy, lost: Promise.race([channel.ended, device.lost]) });
  }

  createBuffer(descriptor: GPUBufferDescriptor): StandIn {
    const buffer = this.#create('createBuffer', [descriptor]);
    const { size, mappedAtCreation } = descriptor;
    buffer.#setMapping(
      mappedAtCreation ? { offset: 0, bytes: new Uint8Array(size), writable: true, ranges: [] } : undefined,
    );
    return buffer;
  }

  createTexture(descriptor: GPUTextureDescriptor): StandIn {
    const { size, dimension = '2d', mipLevelCount = 1, sampleCount = 1 } = descriptor;
    const [width, height = 1, depthOrArrayLayers = 1] =
      'width' in size ? [size.width, size.height, size.depthOrArrayLayers] : size;
    const texture = this.#create('createTexture', [descriptor]);
    return Object.assign(texture, { width, height, depthOrArrayLayers, dimension, mipLevelCount, sampleCount });
  }

  /** Only the bytes that are written cross over. `start` and `length` count a typed array's elements. */
  writeBuffer(buffer: StandIn, offset: number, data: BufferSource, start = 0, length?: number): void {
    const view = ArrayBuffer.isView(data) ? data : new Uint8Array(data);
    const unit = (view as Uint8Array).BYTES_PER_ELEMENT ?? 1;
    const byteLength = length === undefined ? view.byteLength - start * unit : length * unit;
    this.#call('writeBuffer', [
      buffer,
      offset,
      new Uint8Array(view.buffer, view.byteOffset + start * unit, byteLength),
    ]);
  }

  submit(commandBuffers: Iterable<StandIn>): void {
    this.#call('submit', [commandBuffers]);
    this.#channel.flush();
  }

  async mapAsync(mode: number, offset = 0, size?: number): Promise<void> {
    this.mapState = 'pending';
    let mapping: Mapping | undefined;
    try {
      const bytes = (await this.#request('mapAsync', [mode, offset, size])) as Uint8Array<ArrayBuffer>;
      mapping = { offset, bytes, writable: mode !== MAP_MODE_READ, ranges: [] };
    } finally {
      this.#setMapping(mapping);
    }
  }

  getMappedRange(offset = 0, size?: number): ArrayBuffer {
    if (!this.#mapping) throw new DOMException('The buffer is not mapped', 'OperationError');
    const start = offset - this.#mapping.offset;
    const range = new Uint8Array(this.#mapping.bytes.subarray(start, size === undefined ? undefined : start + size))
      .buffer;
    this.#mapping.ranges.push([start, range]);
    return range;
  }

  unmap(): void {
    if (this.#mapping?.writable) {
      const { bytes, ranges } = this.#mapping;
      for (const [start, range] of ranges) bytes.set(new Uint8Array(range), start);
      this.#call(WRITE_MAPPED, [bytes]);
    }
    this.#setMapping(undefined);
    this.#call('unmap', []);
  }

  #setMapping(mapping: Mapping | undefined): void {
    this.#mapping = mapping;
    this.mapState = mapping ? 'mapped' : 'unmapped';
  }

  #call(method: string, args: readonly unknown[], result?: Id): void {
    this.#channel.send([this.#id, method, args.map((arg) => this.#copyOf(arg)), result]);
  }

  /** A new object's attributes, such as `size` and `label`, are those of its descriptor. */
  #create(method: string, args: readonly unknown[]): StandIn {
    const id = this.#channel.newId();
    this.#call(method, args, id);
    return new StandIn(this.#channel, id, { label: '', ...(args[0] as object | undefined) });
  }

  async #request(method: string, args: readonly unknown[]): Promise<unknown> {
    const channel = this.#channel;
    const id = channel.newId();
    this.#call(method, args, id);
    return revive(channel, await channel.keepingAlive(channel.replyTo(id)));
  }

  /** An argument as it is now, since the caller may change it before the call is sent. */
  #copyOf(value: unknown): unknown {
    if (typeof value === 'function') {
      const $callback = this.#channel.newId();
      this.#channel.listen($callback, (event) => value(revive(this.#channel, event)));
      return { $callback };
    }
    if (typeof value !== 'object' || value === null) return value;
    if (#id in value) return { $object: value.#id };
    if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) return (value as Uint8Array).slice(0);
    if (Symbol.iterator in value) return Array.from(value as Iterable<unknown>, (item) => this.#copyOf(item));
    return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, this.#copyOf(member)]));
  }
}

/** Gives the stand-ins those of these methods that they lack. */
export function defineMethods(names: readonly string[]): void {
  const prototype = StandIn.prototype as unknown as Record<string, Method>;
  for (const name of names) prototype[name] ??= StandIn.forwarding(name);
}

export function revive(channel: Channel, snapshot: Snapshot): unknown {
  if ('value' in snapshot) return snapshot.value;
  if ('items' in snapshot) return snapshot.items.map((item) => revive(channel, item));
  if ('promise' in snapshot) return channel.replyTo(snapshot.promise).then((result) => revive(channel, result));
  const entries = Object.entries(snapshot.attributes).map(([name, attribute]) => [name, revive(channel, attribute)]);
  return snapshot.id ? new StandIn(channel, snapshot.id, Object.fromEntries(entries)) : Object.fromEntries(entries);
}
