/**
 * Draws the full-size rows' ratios in files from `--json` as an SVG chart:
 * node tools/bench/dist/chart.js NAME=FILE... > chart.svg
 */
import { readFileSync } from 'node:fs';
import { formatRatio, type Row } from './table.js';

interface Point {
  readonly ratio: number;
  readonly peer: string;
  readonly target: number | undefined;
}

/** One run, as a point for each piece of work. */
interface Series {
  readonly name: string;
  readonly points: ReadonlyMap<string, Point>;
}

const COLOURS = ['#0072b2', '#e69f00', '#009e73', '#cc79a7'];
const WIDTH = 820;
const LEFT = 250;
const TOP = 76;
const LINE_HEIGHT = 13;
const GAP = 8;
/** The axis is logarithmic, so that half as fast and twice as fast look alike. */
const TICKS = [0.25, 0.5, 1, 2, 4, 8];
const PIXELS_PER_DOUBLING = 86;
const RIGHT = LEFT + (TICKS.length - 1) * PIXELS_PER_DOUBLING;

const escapeText = (text: string): string => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

function xOf(ratio: number): number {
  return Math.round(Math.min(RIGHT, LEFT + Math.max(0, Math.log2(ratio / TICKS[0])) * PIXELS_PER_DOUBLING));
}

function label(x: number, y: number, text: string, anchor = 'start', isBold = false): string {
  return `<text x="${x}" y="${y}" text-anchor="${anchor}"${isBold ? ' font-weight="bold"' : ''}>${escapeText(text)}</text>`;
}

function box(x: number, y: number, width: number, height: number, colour: string): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${colour}"/>`;
}

/** The ratio to the fastest peer. A target for another peer is restated for that one. Only rates have one. */
function pointOf({ figure, unit, peers = [] }: Row): Point | undefined {
  const [fastest] = peers.toSorted((a, b) => (b.figure ?? 0) - (a.figure ?? 0));
  if (!fastest?.figure || !unit.endsWith('/s')) return undefined;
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
  const points = new Map<string, Point>();
  for (const row of results.flatMap(({ rows }) => rows)) {
    const point = pointOf(row);
    if (point && row.share === undefined) points.set(row.work, point);
  }
  return { name, points };
}

/** A dot, or an arrowhead at the end of the axis for a ratio that lies past it. */
function marker(ratio: number, y: number, colour: string): string {
  const side = Number(ratio > TICKS[TICKS.length - 1]) - Number(ratio < TICKS[0]);
  if (side === 0) return `<circle cx="${xOf(ratio)}" cy="${y}" r="5" fill="${colour}"/>`;
  return `<path d="M${xOf(ratio) + 6 * side} ${y}l${-10 * side} -5v10z" fill="${colour}"/>`;
}

function drawPoint({ ratio, peer, target }: Point, y: number, colour: string): string[] {
  const middle = y + (LINE_HEIGHT - 3) / 2;
  const isMissed = target !== undefined && ratio < target;
  return [
    box(Math.min(xOf(1), xOf(ratio)), middle - 1, Math.abs(xOf(ratio) - xOf(1)), 2, colour),
    marker(ratio, middle, colour),
    ...(target === undefined ? [] : [box(xOf(target) - 1, middle - 6, 2, 12, '#000')]),
    label(RIGHT + 10, middle + 4, `${formatRatio(ratio)} × ${peer}`, 'start', isMissed),
  ];
}

function drawChart(series: readonly Series[]): string {
  const works = [...new Set(series.flatMap(({ points }) => [...points.keys()]))];
  const rowHeight = series.length * LINE_HEIGHT + GAP;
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
    const drawn = series.flatMap(({ points }, i) => {
      const point = points.get(work);
      return point ? drawPoint(point, y + i * LINE_HEIGHT, COLOURS[i]) : [];
    });
    return [label(LEFT - 10, y + rowHeight / 2, work, 'end'), ...drawn];
  });
  const title =
    "Kernelport's speed as a multiple of its fastest peer's. Black marks are targets; ratios in bold miss theirs.";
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
