import { clc } from '@kernelport/clc';
import { type ComputeContext, PluginRegistry } from '@kernelport/core';
import { deviceFilter, parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { geometricMean, interleave, type Measure, median } from './measure.js';
import { Peer } from './peer.js';
import type { PeerFigure, Row, Threshold } from './table.js';

export interface Suite {
  readonly description: string;
  run(bench: Bench): Promise<void>;
}

/** What Kernelport is compared with: a peer library, or the same work done another way. */
export interface Baseline {
  readonly name: string;
  /** A string in place of a function says why the baseline cannot be measured. */
  readonly measure: Measure | string;
  /** For Kernelport's figure divided by the baseline's. */
  readonly target?: Threshold;
}

export interface Comparison {
  readonly work: string;
  readonly unit: string;
  readonly measure: Measure;
  readonly baselines?: readonly Baseline[];
  /** For Kernelport's figure itself. */
  readonly target?: Threshold;
  /** After one round of warm-up; 7 by default. */
  readonly rounds?: number;
}

type ContextOptions = Omit<NonNullable<Parameters<PluginRegistry['createContext']>[0]>, 'filter'>;

/** What a suite works with. Contexts and peers are closed when the suite ends. */
export class Bench {
  readonly rows: Row[] = [];
  readonly devices = new Set<string>();
  private readonly registry = new PluginRegistry([opencl(), webgpu(), wasm(), clc(), deviceFilter()]);
  private readonly closers: (() => Promise<void>)[] = [];

  constructor(
    /** What `--device` gave. */
    readonly device: string | undefined,
    readonly scale: number,
  ) {}

  /** A size or count at this run's scale, as a multiple of `step`. */
  scaled(full: number, step = 1): number {
    return Math.max(1, Math.round((full * this.scale) / step)) * step;
  }

  /** Opens the best device that passes both `--device` and the suite's own filter terms, such as `opencl`. */
  async open(terms?: string, options: ContextOptions = {}): Promise<ComputeContext> {
    const spec = [terms, this.device].filter(Boolean).join(',');
    const context = await this.registry.createContext({ ...options, filter: spec ? parseFilter(spec) : undefined });
    this.closers.push(() => context.dispose());
    for (const { id, name, driverVersion } of context.devices) this.devices.add(`${id} ${name}, ${driverVersion}`);
    return context;
  }

  /** Starts a `.c` or `.py` file in peers/. `linkFlags` are for the C compiler. */
  async peer(file: string, args: readonly (string | number)[] = [], linkFlags: readonly string[] = []): Promise<Peer> {
    const peer = await Peer.start(file, args, linkFlags);
    this.closers.push(() => peer.close());
    return peer;
  }

  /** Measures Kernelport and its baselines in interleaved rounds, and reports the medians. */
  async compare({ work, unit, measure, baselines = [], target, rounds = 7 }: Comparison): Promise<Row> {
    const present = baselines.flatMap((baseline) => (typeof baseline.measure === 'string' ? [] : [baseline.measure]));
    const [figure, ...others] = (await interleave([measure, ...present], rounds)).map(median);
    const peers = baselines.map(
      ({ name, measure, target }): PeerFigure =>
        typeof measure === 'string' ? { name, missing: measure, target } : { name, figure: others.shift(), target },
    );
    return this.report({ work, unit, figure, target, peers });
  }

  /** Adds a row that the suite measured in its own way. */
  report(row: Row): Row {
    this.rows.push(row);
    return row;
  }

  /** Adds the geometric mean of rows that have the same peers. `targets` are for those, in their order. */
  reportMean(rows: readonly Row[], targets: readonly Threshold[]): void {
    const peers = rows[0].peers?.map(({ name }, index) => {
      const figure = geometricMean(rows.map((row) => row.peers?.[index].figure ?? Number.NaN));
      return { name, target: targets[index], figure };
    });
    this.report({ work: 'Geometric mean', unit: '', figure: geometricMean(rows.map(({ figure }) => figure)), peers });
  }

  async close(): Promise<void> {
    await Promise.all(this.closers.splice(0).map((close) => close()));
  }
}
