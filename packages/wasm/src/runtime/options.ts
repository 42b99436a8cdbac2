import type { ByteOrder } from '@kernelport/core/plugin';

export const MAX_THREADS = 64;

/** What the user asked of the plugin. */
export interface DeviceOptions {
  readonly byteOrder: ByteOrder;
  readonly checked: boolean;
  readonly maxThreads: number | undefined;
  readonly onPrintf: (text: string) => void;
}

/** All that is fixed for an open device. */
export interface DriverOptions extends DeviceOptions {
  readonly profiling: boolean;
  readonly threadCount: number;
}
