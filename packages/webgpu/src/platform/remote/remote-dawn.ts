import { DriverError } from '@kernelport/core';
import { type Search, simpleLifetime } from '../platform.js';
import { Channel } from './channel.js';
import type { Greeting } from './protocol.js';
import { defineMethods, revive } from './stand-ins.js';

type Started = { readonly gpu: GPU } | Exclude<Greeting, { gpu: unknown }>;

/** The process that lists the adapters. It goes on to serve the next device that is opened. */
let spare: Promise<Started> | undefined;

/** Finds Dawn in a child process. It rejects if none can be started. */
export async function findRemoteDawn(): Promise<Search> {
  spare ??= start();
  const found = await spare;
  if (!('gpu' in found)) return found;
  return {
    ...found,
    name: 'Dawn',
    pollsSlowly: false,
    gpuForDevice,
    request: (call) => call(),
    manage: simpleLifetime,
  };
}

async function gpuForDevice(): Promise<GPU> {
  const starting = spare ?? start();
  spare = undefined;
  const found = await starting.catch((error: Error) => ({ reason: error.message }));
  if ('gpu' in found) return found.gpu;
  throw new DriverError(`WebGPU could not open the device: ${found.reason}`);
}

async function start(): Promise<Started> {
  const channel = new Channel();
  const greeting = await channel.greeting;
  if (!('gpu' in greeting)) {
    channel.end(greeting.reason);
    return greeting;
  }
  defineMethods(greeting.methods);
  return { gpu: revive(channel, greeting.gpu) as GPU };
}
