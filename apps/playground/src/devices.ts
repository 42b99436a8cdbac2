/**
 * Finds and opens devices. WebGPU has a registry of its own, and is not touched until a run needs it: while an endless
 * kernel holds the GPU, even asking for an adapter can hang, and the built-in devices must not wait for that.
 */
import { assertPrint } from '@kernelport/assert-print';
import { clc } from '@kernelport/clc';
import { type ComputeContext, type Discovery, PluginRegistry } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';

export const BUILT_IN = 'wasm:0:0';
export const CHECKED = 'wasm:1:0';

export function isWebGPU(id: string): boolean {
  return id.startsWith('webgpu:');
}

/** Takes what kernels print. */
export interface PrintTarget {
  add(text: string): void;
  addDropped(count: number): void;
}

export class Devices {
  prints: PrintTarget | undefined;
  readonly #webgpu: PluginRegistry;
  readonly #builtIn: PluginRegistry;
  readonly #contexts = new Map<string, Promise<ComputeContext>>();

  constructor() {
    const onPrintf = (text: string) => this.prints?.add(text);
    const debugging = assertPrint({
      onPrint: ({ text, globalId }) => this.prints?.add(`[${globalId.slice(0, 2)}] ${text}`),
      onDropped: ({ count }) => this.prints?.addDropped(count),
    });
    this.#webgpu = new PluginRegistry([webgpu(), clc({ onPrintf }), debugging]);
    this.#builtIn = new PluginRegistry([wasm({ onPrintf }), wasm({ onPrintf, checked: true }), debugging]);
  }

  discoverWebGPU(): Promise<Discovery> {
    return this.#webgpu.discover();
  }

  /** A device's context stays open for the next run, unless the device is lost. */
  contextFor(id: string): Promise<ComputeContext> {
    const opening = this.#reuseOrOpen(id, this.#contexts.get(id));
    this.#contexts.set(id, opening);
    return opening;
  }

  async #reuseOrOpen(id: string, earlier: Promise<ComputeContext> | undefined): Promise<ComputeContext> {
    const known = await earlier?.catch(() => undefined);
    if (known?.valid) return known;
    await known?.dispose();
    const registry = isWebGPU(id) ? this.#webgpu : this.#builtIn;
    return registry.createContext({ filter: (all) => all.filter((device) => device.id === id), profiling: true });
  }
}
