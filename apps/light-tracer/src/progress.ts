import type { DeviceShare, SplitProgress } from '@kernelport/core';

const BAR_WIDTH = 30;

const percent = (part: number, whole: number): string => `${Math.floor((100 * part) / whole)}%`.padStart(4);

/** Redraws one line on a terminal, and prints a line for each tenth anywhere else. */
export function progressBar(stream: NodeJS.WriteStream): (progress: SplitProgress) => void {
  let tenths = 0;
  return ({ done, total, shares }) => {
    const bar = '#'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '.');
    const parts = shares.map(({ device, items }) => `${device.id} ${percent(items, done)}`);
    const line = `[${bar}] ${percent(done, total)}  ${parts.join('  ')}`;
    const reached = Math.floor((10 * done) / total);
    if (stream.isTTY) stream.write(`\r${line.slice(0, stream.columns - 1)}${done === total ? '\n' : ''}`);
    else if (reached > tenths) stream.write(`${line}\n`);
    tenths = reached;
  };
}

export function describeShare({ device, items, batches }: DeviceShare, samples: number): string {
  return `${percent(items, samples)}  ${items} samples in ${batches} batches on ${device.id} (${device.name})`;
}
