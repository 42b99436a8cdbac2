/** The page's elements, and what is shown in them. Text from a kernel only ever becomes a text node. */
import type { Frame } from './painter.js';

const MAX_PRINTED_LINES = 200;

function byId<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export const page = {
  example: byId<HTMLSelectElement>('example'),
  device: byId<HTMLSelectElement>('device'),
  size: byId<HTMLSelectElement>('size'),
  debug: byId<HTMLInputElement>('debug'),
  animate: byId<HTMLInputElement>('animate'),
  revert: byId<HTMLButtonElement>('revert'),
  source: byId('source'),
  translation: byId('translation'),
  picture: byId<HTMLCanvasElement>('picture'),
};

function showTime(id: string, milliseconds: number | undefined): void {
  byId(id).textContent = milliseconds === undefined ? '–' : `${milliseconds.toFixed(milliseconds < 10 ? 2 : 0)} ms`;
}

/** Clears what the last run showed, all but its picture. */
export function clearResults(): void {
  for (const id of ['build-time', 'kernel-time', 'frame-time']) showTime(id, undefined);
  showError('');
  showPrints([]);
}

export function clearPicture(): void {
  page.picture.getContext('2d')?.reset();
}

export function showBuildTime(milliseconds: number): void {
  showTime('build-time', milliseconds);
}

export function showFrame({ image, kernelMilliseconds, totalMilliseconds }: Frame): void {
  const { picture } = page;
  if (picture.width !== image.width) Object.assign(picture, { width: image.width, height: image.height });
  picture.getContext('2d')?.putImageData(image, 0, 0);
  showTime('kernel-time', kernelMilliseconds);
  showTime('frame-time', totalMilliseconds);
}

export function showError(message: string): void {
  byId('error').textContent = message;
}

export function showPrints(lines: readonly string[]): void {
  const hidden = lines.length - MAX_PRINTED_LINES;
  const shown = hidden > 0 ? [...lines.slice(0, MAX_PRINTED_LINES), `… and ${hidden} more lines`] : lines;
  byId('prints').textContent = shown.join('\n');
}
