export type Threshold = { readonly atMost: number } | { readonly atLeast: number };

export interface PeerFigure {
  readonly name: string;
  readonly figure?: number;
  /** Why there is no figure. */
  readonly missing?: string;
  /** For the row's figure divided by this one. */
  readonly target?: Threshold;
}

/** One piece of work: Kernelport's figure, and its peers' in the same unit. */
export interface Row {
  readonly work: string;
  /** What `--rows` calls it. The rows of one piece of work at several sizes have the same name. */
  readonly name?: string;
  /** How much of the full size it is, if it is less. */
  readonly share?: number;
  readonly unit: string;
  readonly figure: number;
  /** For the figure itself. */
  readonly target?: Threshold;
  readonly peers?: readonly PeerFigure[];
}

const HEADINGS = ['Work', 'Kernelport', 'Peer', 'Its figure', 'Ratio', 'Target'];

const digits = new Intl.NumberFormat('en', { maximumSignificantDigits: 4 });

export const formatRatio = (ratio: number): string => (ratio < 0.1 ? ratio.toPrecision(2) : ratio.toFixed(2));

function describeTarget(value: number | undefined, target: Threshold | undefined): string {
  if (!target) return '';
  const bound = 'atMost' in target ? `at most ${target.atMost}` : `at least ${target.atLeast}`;
  if (value === undefined) return `${bound}: not measured`;
  const met = 'atMost' in target ? value <= target.atMost : value >= target.atLeast;
  return `${bound}: ${met ? 'met' : 'MISSED'}`;
}

function linesOf({ work, unit, figure, target, peers = [] }: Row): string[][] {
  const lines = peers.map((peer) => {
    if (peer.figure === undefined) return [peer.name, 'missing', '', describeTarget(undefined, peer.target)];
    const ratio = figure / peer.figure;
    return [peer.name, `${digits.format(peer.figure)} ${unit}`, formatRatio(ratio), describeTarget(ratio, peer.target)];
  });
  if (target || lines.length === 0) lines.unshift(['', '', '', describeTarget(figure, target)]);
  return lines.map((line, index) => [
    ...(index === 0 ? [work, `${digits.format(figure)} ${unit}`] : ['', '']),
    ...line,
  ]);
}

export function summarise({ work, unit, figure, peers = [] }: Row): string {
  const ratios = peers.map((peer) => `${peer.figure ? formatRatio(figure / peer.figure) : 'no'} × ${peer.name}`);
  return [work, `${digits.format(figure)} ${unit}`, ...ratios].join('; ');
}

/** A Markdown table, followed by why each missing peer is missing. */
export function formatTable(rows: readonly Row[]): string {
  const body = rows.flatMap(linesOf);
  const widths = HEADINGS.map((heading, column) =>
    Math.max(heading.length, ...body.map((line) => line[column].length)),
  );
  const table = [HEADINGS, widths.map((width) => '-'.repeat(width)), ...body].map(
    (line) => `| ${line.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`,
  );
  const peers = rows.flatMap((row) => row.peers ?? []);
  const notes = peers.flatMap(({ name, missing }) => (missing === undefined ? [] : [`${name} is missing: ${missing}`]));
  return [...table, ...new Set(notes)].join('\n');
}
