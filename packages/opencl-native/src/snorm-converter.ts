/** Converts between `8snorm` channels and the floats that hold them on a driver without those formats. */
import { DriverError } from '@kernelport/core';
import { alignUp, type Region } from '@kernelport/core/plugin';
import { type Handle, Kind } from './addon.js';
import type { Allocation } from './allocation.js';
import type { Connection } from './connection.js';
import { LaunchRecord } from './launch-record.js';

/** -128 stands for -1, as -127 does. It is held as the next float down, so that it reads back as it was written. */
const SOURCE = `
  #define LOWEST -0x1.000002p0f

  kernel void expand(global const char* bytes, global float* floats, ulong2 range) {
    size_t i = get_global_id(0);
    if (i >= range.y) return;
    float value = bytes[range.x + i];
    // Division need not be exact, but -1 and 1 must be.
    floats[i] = value == -128.0f ? LOWEST : fabs(value) == 127.0f ? sign(value) : value / 127.0f;
  }

  kernel void pack(global char* bytes, global const float* floats, ulong2 range) {
    size_t i = get_global_id(0);
    if (i >= range.y) return;
    float value = floats[i];
    float scaled = isnan(value) ? 0.0f : clamp(rint(value * 127.0f), -128.0f, 127.0f);
    bytes[range.x + i] = value == LOWEST ? -128 : (int)scaled;
  }`;

/** A count that this divides leaves the driver a good group size to choose. */
const ITEM_MULTIPLE = 256;

export type Conversion = 'expand' | 'pack';

const converters = new WeakMap<Connection, SnormConverter>();

export class SnormConverter {
  /** Resolves, whether or not the build succeeded, when `convert` can be called. Absent from then on. */
  building: Promise<void> | undefined;
  private kernels = new Map<string, Handle>();
  private failure: unknown;

  /** The first call for a device starts the build. */
  static of(connection: Connection): SnormConverter {
    const converter = converters.get(connection) ?? new SnormConverter(connection);
    converters.set(connection, converter);
    return converter;
  }

  private constructor(private readonly connection: Connection) {
    this.building = this.build();
  }

  /** Gives a queue the command, and returns its event if profiling. `floats` has one for each of the bytes. */
  convert(queue: Handle, conversion: Conversion, bytes: Region<Allocation>, floats: Allocation): Handle | undefined {
    const { addon, device } = this.connection;
    const kernel = this.kernels.get(conversion);
    if (kernel === undefined) throw this.failure;
    const range = new DataView(new ArrayBuffer(16));
    range.setBigUint64(0, BigInt(bytes.offset), device.littleEndian);
    range.setBigUint64(8, BigInt(bytes.byteLength), device.littleEndian);
    const record = LaunchRecord.ofItems(queue, kernel, alignUp(bytes.byteLength, ITEM_MULTIPLE), [
      [Kind.buffer, bytes.allocation.handle, 0, bytes.allocation.byteLength],
      [Kind.buffer, floats.handle, 0, floats.byteLength],
      [Kind.value, 0, 0, range.byteLength],
    ]);
    return addon.launch(record, new Uint8Array(range.buffer));
  }

  private async build(): Promise<void> {
    try {
      const { program, kernels, log } = await this.connection.buildSource(SOURCE, []);
      if (program === undefined) throw new DriverError(`The driver cannot build what snorm images need: ${log}`);
      this.kernels = new Map(kernels.map(({ name, handle }) => [name, handle]));
    } catch (error) {
      this.failure = error;
    }
    this.building = undefined;
  }
}
