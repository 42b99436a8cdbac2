import type { BackendListing } from '@kernelport/core/plugin';
import { Channel } from './channel.js';
import { GlesDriver } from './driver.js';

const REMEDY =
  'Install EGL and a driver with OpenGL ES 3.1. On Debian or Ubuntu: apt install libegl1 libegl-mesa0 libgl1-mesa-dri';

export async function discover(): Promise<BackendListing> {
  const channel = new Channel();
  try {
    const { displays, problems } = await channel.call('listDisplays');
    return {
      devices: displays.map(({ display, description }) => ({ description, open: () => open(display) })),
      unavailable: problems.map((reason) => ({ reason, remedy: REMEDY })),
    };
  } catch (error) {
    // The thread ends at once if it cannot load the system's library or a package.
    const { cause, message } = error as Error;
    const reason = String(cause ?? message);
    const remedy = /\b(?:lib)?EGL\b/.test(reason) ? REMEDY : 'Reinstall @kernelport/gles';
    return { devices: [], unavailable: [{ reason, remedy }] };
  } finally {
    await channel.close();
  }
}

async function open(display: bigint): Promise<GlesDriver> {
  const channel = new Channel();
  try {
    return new GlesDriver(channel, await channel.call('open', display));
  } catch (error) {
    await channel.close();
    throw error;
  }
}
