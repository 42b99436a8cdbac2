import { chooseBatching, type LaunchShape } from '@kernelport/clc/internal/wasm';
import { VariantCache } from '@kernelport/core/plugin';
import type { KernelReference, LoadedModule, ModuleLoader } from './modules.js';

/** The part of a shape that the kernel is lowered for, before any batching. */
const loweringOf = ({ abortable, hasNull }: LaunchShape): string => `${abortable} ${hasNull}`;

/**
 * A kernel's modules: one for each way of batching its items, with or without looking for an abort, and with or
 * without null pointers.
 *
 * Many shapes of launch are batched alike, but which ones is known only once the compiler has told the kernel's best
 * width. So the key of a module is the first shape that needed it, and later shapes are mapped to that one.
 */
export class Variants {
  readonly #kernel: KernelReference;
  readonly #loader: ModuleLoader;
  readonly #cache: VariantCache<LaunchShape, LoadedModule>;
  /** By lowering. */
  readonly #bestWidths = new Map<string, number>();
  /** By batching. There are 28 at most. */
  readonly #keys = new Map<string, LaunchShape>();

  constructor(kernel: KernelReference, loader: ModuleLoader) {
    this.#kernel = kernel;
    this.#loader = loader;
    this.#cache = new VariantCache({
      compile: async (key) => this.#learnFrom(key, await loader.load(kernel, key)),
      release: (module) => loader.unload(module),
    });
  }

  keyFor(shape: LaunchShape): LaunchShape {
    const bestWidth = this.#bestWidths.get(loweringOf(shape));
    if (bestWidth === undefined) return shape;
    const { width, ragged } = chooseBatching(shape.row, shape.globalRow, bestWidth);
    const batching = `${loweringOf(shape)} ${width} ${ragged}`;
    const key = this.#keys.get(batching) ?? shape;
    this.#keys.set(batching, key);
    return key;
  }

  prepare(key: LaunchShape): Promise<void> | undefined {
    return this.#cache.prepare(key);
  }

  /** It has to compile only for a plugin that wraps the kernel and leaves out `prepare`. */
  get(key: LaunchShape): LoadedModule {
    return this.#cache.get(key) ?? this.#cache.add(key, this.#learnFrom(key, this.#loader.loadNow(this.#kernel, key)));
  }

  release(): void {
    this.#cache.release();
  }

  #learnFrom(key: LaunchShape, module: LoadedModule): LoadedModule {
    this.#bestWidths.set(loweringOf(key), module.bestWidth);
    this.keyFor(key);
    return module;
  }
}
