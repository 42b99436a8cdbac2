/** Headless OpenGL ES contexts through EGL. */
import { DriverError } from '@kernelport/core';
import koffi from 'koffi';

const LIBRARY = 'libEGL.so.1';
const RTLD_LAZY_NODELETE = 0x1001;
const MAX_DEVICES = 64;

const EGL = {
  NONE: 0x3038,
  SURFACE_TYPE: 0x3033,
  RENDERABLE_TYPE: 0x3040,
  OPENGL_ES3_BIT: 0x40,
  VENDOR: 0x3053,
  EXTENSIONS: 0x3055,
  CONTEXT_MAJOR_VERSION: 0x3098,
  CONTEXT_MINOR_VERSION: 0x30fb,
  CONTEXT_OPENGL_ROBUST_ACCESS_EXT: 0x30bf,
  CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT: 0x3138,
  LOSE_CONTEXT_ON_RESET_EXT: 0x31bf,
  PLATFORM_DEVICE_EXT: 0x313f,
  PLATFORM_SURFACELESS_MESA: 0x31dd,
} as const;

/** With these, an access out of bounds harms no other memory, and a reset of the GPU is reported. */
const ROBUST_ATTRIBUTES = [
  ...[EGL.CONTEXT_OPENGL_ROBUST_ACCESS_EXT, 1],
  ...[EGL.CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT, EGL.LOSE_CONTEXT_ON_RESET_EXT],
];

export type NativeFunction = ReturnType<ReturnType<typeof koffi.load>['func']>;

const library = loadPermanently();
const getProcAddress = library.func('void *eglGetProcAddress(const char *)');
const getError = library.func('int eglGetError()');
const queryString = library.func('const char *eglQueryString(void *, int)');
const initialize = library.func('uint eglInitialize(void *, void *, void *)');
const chooseConfig = library.func('uint eglChooseConfig(void *, void *, void *, int, void *)');
const createContext = library.func('void *eglCreateContext(void *, void *, void *, void *)');
const destroyContext = library.func('uint eglDestroyContext(void *, void *)');
const makeCurrent = library.func('uint eglMakeCurrent(void *, void *, void *, void *)');
const releaseThread = library.func('uint eglReleaseThread()');

/** Drivers keep threads and displays of their own, so the library must not be unloaded when this thread ends. */
function loadPermanently(): ReturnType<typeof koffi.load> {
  try {
    const loaded = koffi.load(LIBRARY);
    koffi.load(null).func('void *dlopen(const char *, int)')(LIBRARY, RTLD_LAZY_NODELETE);
    return loaded;
  } catch (cause) {
    throw new DriverError(`${LIBRARY} could not be loaded: ${(cause as Error).message}`, { cause });
  }
}

/** Looks up an OpenGL function or an EGL extension's by its C declaration. */
export function loadFunction(name: string, result: string, parameters: readonly string[]): NativeFunction {
  const address = getProcAddress(name);
  if (!address) throw new DriverError(`The EGL library has no ${name}`, { routine: name });
  return koffi.decode(address, koffi.proto(result, [...parameters]));
}

function failure(routine: string): DriverError {
  const status = `0x${getError().toString(16)}`;
  return new DriverError(`${routine} failed with EGL error ${status}`, { routine, status });
}

function hasExtension(display: bigint | null, name: string): boolean {
  return (queryString(display, EGL.EXTENSIONS) ?? '').split(' ').includes(name);
}

function displayOf(platform: number, device: bigint | null): bigint {
  return loadFunction('eglGetPlatformDisplayEXT', 'void *', ['uint', 'void *', 'void *'])(platform, device, null);
}

/** A display for each device. Displays belong to the process, and are never terminated: others may be using them. */
export function deviceDisplays(): bigint[] {
  if (!hasExtension(null, 'EGL_EXT_platform_device')) return [];
  const devices = new BigUint64Array(MAX_DEVICES);
  const count = new Int32Array(1);
  loadFunction('eglQueryDevicesEXT', 'uint', ['int', 'void *', 'void *'])(devices.length, devices, count);
  return [...devices.subarray(0, count[0])].map((device) => displayOf(EGL.PLATFORM_DEVICE_EXT, device));
}

/** Mesa's display without a window system, if Mesa is there. */
export function surfacelessDisplays(): bigint[] {
  return hasExtension(null, 'EGL_MESA_platform_surfaceless') ? [displayOf(EGL.PLATFORM_SURFACELESS_MESA, null)] : [];
}

/** An OpenGL ES 3.1 context that is current on this thread until it is destroyed. */
export class Context {
  readonly vendor: string;
  readonly #display: bigint;
  readonly #handle: bigint;

  constructor(display: bigint) {
    if (!initialize(display, null, null)) throw failure('eglInitialize');
    const config = new BigUint64Array(1);
    const count = new Int32Array(1);
    const needs = Int32Array.of(EGL.RENDERABLE_TYPE, EGL.OPENGL_ES3_BIT, EGL.SURFACE_TYPE, 0, EGL.NONE);
    if (!chooseConfig(display, needs, config, 1, count) || count[0] === 0) throw failure('eglChooseConfig');
    const create = (extras: readonly number[]): bigint | null => {
      const attributes = [EGL.CONTEXT_MAJOR_VERSION, 3, EGL.CONTEXT_MINOR_VERSION, 1, ...extras, EGL.NONE];
      return createContext(display, config[0], null, Int32Array.from(attributes));
    };
    const handle = create(ROBUST_ATTRIBUTES) ?? create([]);
    if (!handle) throw failure('eglCreateContext');
    this.#display = display;
    this.#handle = handle;
    if (!makeCurrent(display, null, null, handle)) {
      const error = failure('eglMakeCurrent');
      this.destroy();
      throw error;
    }
    this.vendor = queryString(display, EGL.VENDOR);
  }

  /** Everything that was made in the context goes with it. */
  destroy(): void {
    makeCurrent(this.#display, null, null, null);
    destroyContext(this.#display, this.#handle);
    releaseThread();
  }
}
