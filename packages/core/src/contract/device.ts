/** The order of a value's bytes in memory. */
export type ByteOrder = 'little' | 'big';

/** The kind of hardware. A software implementation of a GPU API is a `cpu`. */
export type DeviceType = 'gpu' | 'accelerator' | 'cpu' | 'other';

/** An optional ability that has the same name on every backend. Backends may add their own. */
export type DeviceFeature = 'fp64' | 'fp16' | 'int64-atomics' | 'subgroups' | 'images' | (string & {});

/** A way in which a device's own queues can work. */
export type QueueMode = 'out-of-order' | 'profiling';

/** One size for each dimension. */
export type Size3 = readonly [x: number, y: number, z: number];

/** A driver installation, which may offer several devices. */
export interface Platform {
  /** Its place among the backend's platforms. */
  readonly index: number;
  readonly name: string;
  readonly vendor: string;
  /** The version of the API that it implements, as the driver words it: `OpenCL 3.0 CUDA`. */
  readonly version: string;
}

/** What a device can hold and run. */
export interface DeviceLimits {
  /** All of the device's memory, or `maxBufferBytes` where the API does not tell. */
  readonly memoryBytes: number;
  readonly maxBufferBytes: number;
  /** The largest buffer or view that a kernel can take as an argument. */
  readonly maxBufferArgumentBytes: number;
  /** How many buffers one kernel can take. */
  readonly maxBufferArguments: number;
  readonly localMemoryBytes: number;
  /** The most work-items in one group. */
  readonly maxGroupItems: number;
  /** The most work-items along each dimension of one group. */
  readonly maxGroupSize: Size3;
  /** A driver takes a kernel argument at a multiple of this many bytes; other views cost more. */
  readonly offsetAlignment: number;
  /** The least and greatest sizes that the device's own sub-groups may have, where the API tells. */
  readonly minSubgroupSize?: number;
  readonly maxSubgroupSize?: number;
  /** The widest 1D image, in pixels. This limit and the next three come with the feature `images`. */
  readonly maxImage1dSize?: number;
  /** The longest side of a 2D image, or of a layer of any array. */
  readonly maxImage2dSize?: number;
  readonly maxImage3dSize?: number;
  readonly maxImageLayers?: number;
}

/** What a backend knows of a device. */
export interface DeviceDescription {
  readonly name: string;
  readonly vendor: string;
  /** The PCI vendor id, or 0. It tells when two backends reach the same hardware. */
  readonly vendorId: number;
  readonly type: DeviceType;
  /** Whether it is a simulator or a stand-in for missing hardware. Such a device ranks last. */
  readonly fallback: boolean;
  readonly byteOrder: ByteOrder;
  readonly platform: Platform;
  /** Its place among the platform's devices. */
  readonly index: number;
  /** Changes whenever compiled programs may have to be rebuilt. */
  readonly driverVersion: string;
  /** 0 where the API does not tell. */
  readonly computeUnits: number;
  /** 0 where the API does not tell. */
  readonly clockMHz: number;
  readonly features: ReadonlySet<DeviceFeature>;
  /** The backend's own names for what the device offers. */
  readonly extensions: readonly string[];
  readonly queueModes: readonly QueueMode[];
  readonly limits: DeviceLimits;
  /**
   * The driver rounds the length of every allocation, even an empty one, up to a positive multiple of this many bytes,
   * and a translated launch's regions may reach into the padding. Absent where it promises none.
   */
  readonly allocationPadding?: number;
}

/** A place where kernels run. It is plain data: a context opens it. */
export interface Device extends DeviceDescription {
  /** Backend, platform index and device index: `opencl:0:1`. */
  readonly id: string;
  readonly backend: string;
  /** Every kernel language that runs on it, translated ones included. */
  readonly languages: readonly string[];
  /** The languages that its driver compiles itself. */
  readonly nativeLanguages: readonly string[];
}

/** Chooses and orders devices. Any function of this shape will do; the properties make errors clearer. */
export interface DeviceFilter {
  (devices: readonly Device[]): readonly Device[];
  /** What it asks for: `type=gpu`. */
  readonly description?: string;
  /** The filters that it applies in turn, so that an error can say which one dropped a device. */
  readonly steps?: readonly DeviceFilter[];
  /** The only backends whose devices it can return. The others are then never loaded. */
  readonly backends?: readonly string[];
}

/** A backend or platform that could not be used. */
export interface Unavailable {
  readonly backend: string;
  readonly reason: string;
  /** What the user can do about it. */
  readonly remedy: string;
}
