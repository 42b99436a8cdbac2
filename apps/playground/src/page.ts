/** The page's elements, and the results that are shown in them. Text from a kernel only ever becomes a text node. */
import type { Frame } from './painter.js';

export function byId<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export const page = {
  example: byId<HTMLSelectElement>('example'),
  device: byId<HTMLSelectElement>('device'),
  size: byId<HTMLSelectElement>('size'),
  debug: byId<HTMLInputElement>('debug'),
  animate: byId<HTMLInputElement>('animate'),
  revert: byId<HTMLButtonElement>('revert'),
  share: byId<HTMLButtonElement>('share'),
  choosePhoto: byId<HTMLButtonElement>('choose-photo'),
  photo: byId<HTMLInputElement>('photo'),
  source: byId('source'),
  translation: byId('translation'),
  picture: byId<HTMLCanvasElement>('picture'),
  output: byId('output'),
};

/** The canvas is kept off the GPU, which an endless kernel may be holding. */
const canvas = page.picture.getContext('2d', { willReadFrequently: true });

/** Leaves equal text alone, so that a selection in it outlasts a frame and a screen reader does not repeat it. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

function showTime(id: string, milliseconds: number | undefined): void {
  setText(byId(id), milliseconds === undefined ? '–' : `${milliseconds.toFixed(milliseconds < 10 ? 2 : 0)} ms`);
}

/** Clears what the last run showed, all but its picture. */
export function clearResults(): void {
  for (const id of ['build-time', 'kernel-time', 'frame-time']) showTime(id, undefined);
  for (const id of ['error', 'hint', 'prints'] as const) showOutput(id, '');
}

export function clearPicture(): void {
  canvas?.reset();
}

export function showBuildTime(milliseconds: number): void {
  showTime('build-time', milliseconds);
}

export function showFrame({ image, kernelMilliseconds, totalMilliseconds }: Frame): void {
  const { picture } = page;
  if (picture.width !== image.width) Object.assign(picture, { width: image.width, height: image.height });
  canvas?.putImageData(image, 0, 0);
  showTime('kernel-time', kernelMilliseconds);
  showTime('frame-time', totalMilliseconds);
}

export function showOutput(part: 'error' | 'hint' | 'prints', text: string): void {
  setText(byId(part), text);
}
