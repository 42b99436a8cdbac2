/** The backend on a device that the application has opened, and goes on using. */
import type { BackendListing, OpenOptions } from '@kernelport/core/plugin';
import { localRequester } from '#platform';
import { Connection } from './connection.js';
import { describeAdapter } from './describe.js';
import { WebGPUDriver } from './driver.js';
import { loadImages } from './load-images.js';
import type { Lifetime } from './platform/platform.js';

type Made = WeakRef<GPUBuffer | GPUTexture>;

/** Older implementations do not tell which adapter a device came from. */
const UNKNOWN_ADAPTER = { vendor: '', architecture: '', device: '', description: '' } as GPUAdapterInfo;

export function listLent(device: GPUDevice): BackendListing {
  const { features, limits, adapterInfo: info = UNKNOWN_ADAPTER } = device;
  // In Node, only the application has the object that the device came from.
  const gpu: GPU | undefined = globalThis.navigator?.gpu;
  const description = describeAdapter({ info, features, limits }, { gpu, name: "The application's device" }, 0);

  async function open(options: OpenOptions): Promise<WebGPUDriver> {
    // A canvas's texture would expire while its first command waited for this.
    await loadImages();
    return new WebGPUDriver(gpu, new Connection(localRequester(), device, lentLifetime()), options);
  }
  return { devices: [{ description, open }], unavailable: [] };
}

function lentLifetime(): Lifetime {
  const owned = new Set<Made>();
  const collected = new FinalizationRegistry<Made>((reference) => owned.delete(reference));
  return {
    destroyed: false,
    whileCompiling: (compilation) => compilation,
    own(made) {
      const reference = new WeakRef(made);
      owned.add(reference);
      collected.register(made, reference);
    },
    async destroy() {
      for (const reference of owned) reference.deref()?.destroy();
    },
  };
}
