/**
 * Draws the full-size rows' ratios in files from `--json` as an SVG chart:
 * node tools/bench/dist/chart.js NAME=FILE... > chart.svg
 */
import { readFileSync } from 'node:fs';
import type { Row } from './table.js';

interface Bar {
  readonly ratio: number;
  readonly peer: string;
  readonly target: number | undefined;
}

/** One run, as a bar for each piece of work. */
interface Series {
  readonly name: string;
  readonly bars: ReadonlyMap<string, Bar>;
}

const COLOURS = ['#0072b2', '#e69f00', '#009e73', '#cc79a7'];
const WIDTH = 820;
const LEFT = 250;
const TOP = 76;
const BAR_HEIGHT = 13;
const GAP = 8;
/** The axis is logarithmic, so that half as fast and twice as fast look alike. A bar past its ends is cut there. */
const TICKS = [0.25, 0.5, 1, 2, 4, 8];
const PIXELS_PER_DOUBLING = 86;
const RIGHT = LEFT + (TICKS.length - 1) * PIXELS_PER_DOUBLING;

const escapeText = (text: string): string => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

function xOf(ratio: number): number {
  return Math.round(Math.min(RIGHT, LEFT + Math.max(0, Math.log2(ratio / TICKS[0])) * PIXELS_PER_DOUBLING));
}

function label(x: number, y: number, text: string, anchor = 'start'): string {
  return `<text x="${x}" y="${y}" text-anchor="${anchor}">${escapeText(text)}</text>`;
}

function box(x: number, y: number, width: number, height: number, colour: string): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${colour}"/>`;
}

/** The ratio to the fastest peer. A target for another peer is restated for that one. Higher figures must be better. */
function barOf({ figure, peers = [] }: Row): Bar | undefined {
  const [fastest] = peers.toSorted((a, b) => (b.figure ?? 0) - (a.figure ?? 0));
  if (!fastest?.figure) return undefined;
  const goals = peers.flatMap(({ figure, target }) =>
    figure && target && 'atLeast' in target ? figure * target.atLeast : [],
  );
  const target = goals.length > 0 ? Math.max(...goals) / fastest.figure : undefined;
  return { ratio: figure / fastest.figure, peer: fastest.name, target };
}

function readSeries(argument: string): Series {
  const [, name, file] = /^(.+?)=(.+)$/.exec(argument) ?? [];
  if (!file) throw new Error(`Expected NAME=FILE; got "${argument}"`);
  const { results } = JSON.parse(readFileSync(file, 'utf8')) as { results: { rows: Row[] }[] };
  const bars = new Map<string, Bar>();
  for (const row of results.flatMap(({ rows }) => rows)) {
    const bar = barOf(row);
    if (bar && row.share === undefined) bars.set(row.work, bar);
  }
  return { name, bars };
}

function drawBar({ ratio, peer, target }: Bar, y: number, colour: string): string[] {
  return [
    box(Math.min(xOf(1), xOf(ratio)), y, Math.max(1, Math.abs(xOf(ratio) - xOf(1))), BAR_HEIGHT - 2, colour),
    ...(target === undefined ? [] : [box(xOf(target) - 1, y - 1, 2, BAR_HEIGHT, '#000')]),
    label(RIGHT + 10, y + BAR_HEIGHT - 3, `${ratio.toFixed(2)} × ${peer}`),
  ];
}

function drawChart(series: readonly Series[]): string {
  const works = [...new Set(series.flatMap(({ bars }) => [...bars.keys()]))];
  const rowHeight = series.length * BAR_HEIGHT + GAP;
  const bottom = TOP + works.length * rowHeight;
  const legend = series.flatMap(({ name }, i) => [
    box(LEFT + i * 130, 34, 12, 12, COLOURS[i]),
    label(LEFT + i * 130 + 18, 44, name),
  ]);
  const stripes = works.flatMap((_, row) =>
    row % 2 === 0 ? box(0, TOP + row * rowHeight - GAP / 2 - 1, WIDTH, rowHeight, '#f4f4f4') : [],
  );
  const grid = TICKS.flatMap((ratio) => [
    box(xOf(ratio), TOP - GAP / 2 - 1, 1, bottom - TOP, ratio === 1 ? '#888' : '#ccc'),
    ...[TOP - 10, bottom + 10].map((y) => label(xOf(ratio), y, `${ratio} ×`, 'middle')),
  ]);
  const rows = works.flatMap((work, row) => {
    const y = TOP + row * rowHeight;
    const bars = series.flatMap(({ bars }, i) => {
      const bar = bars.get(work);
      return bar ? drawBar(bar, y + i * BAR_HEIGHT, COLOURS[i]) : [];
    });
    return [label(LEFT - 10, y + rowHeight / 2, work, 'end'), ...bars];
  });
  const title = "Kernelport's speed as a multiple of its fastest peer's. Black marks are targets.";
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 24}" font-family="sans-serif" font-size="12">`,
    `<title>${title}</title>`,
    box(0, 0, WIDTH, bottom + 24, '#fff'),
    label(WIDTH / 2, 20, title, 'middle'),
    ...legend,
    ...stripes,
    ...grid,
    ...rows,
    '</svg>',
  ].join('\n');
}

const runs = process.argv.slice(2);
if (runs.length === 0 || runs.length > COLOURS.length) {
  console.error(`Usage: node tools/bench/dist/chart.js NAME=FILE... > chart.svg, with up to ${COLOURS.length} files`);
  process.exit(2);
}
console.log(drawChart(runs.map(readSeries)));
