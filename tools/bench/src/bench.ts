import { clc } from '@kernelport/clc';
import { type ComputeContext, PluginRegistry } from '@kernelport/core';
import { deviceFilter, parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { geometricMean, interleave, type Measure, median } from './measure.js';
import { Peer } from './peer.js';
import { type PeerFigure, type Row, summarise, type Threshold } from './table.js';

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

export interface Comparison extends Omit<Row, 'figure' | 'peers'> {
  readonly measure: Measure;
  readonly baselines?: readonly Baseline[];
  /** After one round of warm-up; 7 by default. */
  readonly rounds?: number;
}

export interface RunOptions {
  /** The names of the rows to measure, or their starts. By default, all. */
  readonly rows?: readonly string[];
  /** Whether to print each row as soon as it is measured. */
  readonly verbose?: boolean;
}

/** The names that `asked` gives, whole or by their starts. */
export function pickNames<Name extends string>(names: readonly Name[], asked: readonly string[], kind: string): Name[] {
  const picked = asked.flatMap((word) => {
    const whole = names.filter((name) => name === word);
    const matches = whole.length > 0 ? whole : names.filter((name) => name.startsWith(word));
    if (matches.length === 0) throw new Error(`There is no ${kind} "${word}". There are: ${names.join(', ')}`);
    return matches;
  });
  return [...new Set(picked)];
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
    private readonly options: RunOptions = {},
  ) {}

  /** A size or count at this run's scale, as a multiple of `step`. */
  scaled(full: number, step = 1): number {
    return Math.max(1, Math.round((full * this.scale) / step)) * step;
  }

  /** Those of a suite's named rows that `--rows` asks for. */
  chosen<Name extends string>(names: readonly Name[]): Name[] {
    return pickNames(names, this.options.rows ?? names, 'row');
  }

  /** Opens the best device that passes both `--device` and the suite's own filter terms, such as `opencl`. */
  async open(terms?: string, options: ContextOptions = {}): Promise<ComputeContext> {
    const spec = [terms, this.device].filter(Boolean).join(',');
    const context = await this.registry.createContext({ ...options, filter: spec ? parseFilter(spec) : undefined });
    this.closers.push(() => context.dispose());
    for (const { id, name, driverVersion } of context.devices) this.devices.add(`${id} ${name}, ${driverVersion}`);
    return context;
  }

  /** Starts a `.c`, `.cu` or `.py` file in peers/. `linkFlags` are for the compiler. */
  async peer(file: string, args: readonly (string | number)[] = [], linkFlags: readonly string[] = []): Promise<Peer> {
    const peer = await Peer.start(file, args, linkFlags);
    this.closers.push(() => peer.close());
    return peer;
  }

  /** Measures Kernelport and its baselines in interleaved rounds, and reports the medians. */
  async compare({ measure, baselines = [], rounds = 7, ...row }: Comparison): Promise<Row> {
    const present = baselines.flatMap((baseline) => (typeof baseline.measure === 'string' ? [] : [baseline.measure]));
    const [figure, ...others] = (await interleave([measure, ...present], rounds)).map(median);
    const peers = baselines.map(
      ({ name, measure, target }): PeerFigure =>
        typeof measure === 'string' ? { name, missing: measure, target } : { name, figure: others.shift(), target },
    );
    return this.report({ ...row, figure, peers });
  }

  /** Adds a row that the suite measured in its own way. */
  report(row: Row): Row {
    this.rows.push(row);
    if (this.options.verbose) console.error(`${process.uptime().toFixed(1)} s: ${summarise(row)}`);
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
