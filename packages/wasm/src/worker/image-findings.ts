import type { ImageSite } from '@kernelport/clc/internal/wasm-abi';
import type { Finding } from '../errors.js';

/** What a finding says of a misused image. `numbers` are three coordinates of a pixel, and then the image's size. */
export function describeImageMistake(
  { image, access, coordinates, problem }: ImageSite,
  numbers: readonly number[],
): Pick<Finding, 'kind' | 'buffer' | 'message'> {
  if (problem) return { kind: 'image-misuse', buffer: image, message: `${access}s ${image} ${problem}` };
  const pixel = numbers.slice(0, coordinates).join(', ');
  const size = numbers.slice(3, 3 + coordinates).join(' x ');
  const reason = access === 'read' ? ', with no address mode' : '';
  const message = `${access}s ${image} at (${pixel}), outside its ${size} pixels${reason}`;
  return { kind: 'out-of-bounds', buffer: image, message };
}
