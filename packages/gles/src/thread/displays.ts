import type { DeviceDescription, Platform } from '@kernelport/core/plugin';
import { WORD } from '../protocol.js';
import { Context, deviceDisplays, surfacelessDisplays } from './egl.js';
import { GL, getExtensions, getLimit, getLimit3, gl } from './gl.js';

const SOFTWARE = /llvmpipe|softpipe|swiftshader/i;
const VENDOR_IDS: readonly (readonly [RegExp, number])[] = [
  [/nvidia|nouveau/i, 0x10de],
  [/\bamd\b/i, 0x1002],
  [/intel/i, 0x8086],
  [/\barm\b/i, 0x13b5],
  [/qualcomm|freedreno/i, 0x5143],
];
/** OpenGL ES does not tell how large a buffer may be. It is taken to be this or the largest storage block. */
const LEAST_MAX_BUFFER_BYTES = 1 << 30;

export interface DisplayListing {
  readonly displays: { readonly display: bigint; readonly description: DeviceDescription }[];
  /** Why each of the others cannot be used. */
  readonly problems: string[];
}

/** Tries a context on every display. */
export function listDisplays(): DisplayListing {
  const found: DisplayListing = { displays: [], problems: [] };
  const tryDisplay = (display: bigint, index: number) => {
    try {
      const context = new Context(display);
      const others = found.displays.map(({ description }) => description);
      found.displays.push({ display, description: describe(context, others) });
      context.destroy();
    } catch (error) {
      found.problems.push(`EGL display ${index} gives no OpenGL ES 3.1 context: ${(error as Error).message}`);
    }
  };
  deviceDisplays().forEach(tryDisplay);
  if (found.displays.length === 0) surfacelessDisplays().forEach(tryDisplay);
  if (found.displays.length + found.problems.length === 0) found.problems.push('EGL has no driver that works headless');
  return found;
}

function describe(context: Context, others: readonly DeviceDescription[]): DeviceDescription {
  const name: string = gl.GetString(GL.RENDERER);
  const vendor: string = gl.GetString(GL.VENDOR);
  const driverVersion: string = gl.GetString(GL.VERSION);
  const siblings = others.filter(({ platform }) => platform.name === context.vendor);
  const platform: Platform = siblings[0]?.platform ?? {
    index: new Set(others.map((other) => other.platform)).size,
    name: context.vendor,
    vendor: context.vendor,
    version: driverVersion,
  };
  const fallback = SOFTWARE.test(name);
  const extensions = getExtensions();
  const maxBufferArgumentBytes = Math.floor(getLimit(GL.MAX_SHADER_STORAGE_BLOCK_SIZE) / WORD) * WORD;
  const maxBufferBytes = Math.max(maxBufferArgumentBytes, LEAST_MAX_BUFFER_BYTES);
  return {
    name,
    vendor,
    vendorId: VENDOR_IDS.find(([pattern]) => pattern.test(vendor))?.[1] ?? 0,
    type: fallback ? 'cpu' : 'gpu',
    fallback,
    byteOrder: 'little',
    platform,
    index: siblings.length,
    driverVersion,
    computeUnits: 0,
    clockMHz: 0,
    features: new Set(extensions.includes('GL_KHR_shader_subgroup') ? ['subgroups'] : []),
    extensions,
    queueModes: [],
    limits: {
      memoryBytes: maxBufferBytes,
      maxBufferBytes,
      maxBufferArgumentBytes,
      maxBufferArguments: getLimit(GL.MAX_COMPUTE_SHADER_STORAGE_BLOCKS),
      localMemoryBytes: getLimit(GL.MAX_COMPUTE_SHARED_MEMORY_SIZE),
      maxGroupItems: getLimit(GL.MAX_COMPUTE_WORK_GROUP_INVOCATIONS),
      maxGroupSize: getLimit3(GL.MAX_COMPUTE_WORK_GROUP_SIZE),
      offsetAlignment: getLimit(GL.SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT),
    },
  };
}
