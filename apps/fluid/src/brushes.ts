/** What stirs the fluid: the pointers, and brushes that wander by themselves. */
import { Color } from 'three/webgpu';
import type { Brush } from '../kernels/fluid.cl';
import type { View } from './view.js';

type Place = Brush['place'];

const WANDERERS = 4;

/** A brush that has moved between two places. `hue` goes once around the colours from 0 to 1. */
function brushAlong(from: Place, to: Place, seconds: number, hue: number): Brush {
  const { r, g, b } = new Color().setHSL(hue, 1, 0.52);
  return { place: to, velocity: [(to[0] - from[0]) / seconds, (to[1] - from[1]) / seconds], ink: [r, g, b] };
}

export function wanderingBrushes(time: number, seconds: number): Brush[] {
  return Array.from({ length: WANDERERS }, (_, i) => {
    const placeAt = (t: number): Place => [
      0.5 + 0.36 * Math.sin((0.7 + 0.13 * i) * t + 1.7 * i),
      0.5 + 0.3 * Math.sin((1.3 - 0.17 * i) * t + 2.9 * i),
    ];
    return brushAlong(placeAt(time - seconds), placeAt(time), seconds, 0.5 + 0.195 * i + 0.03 * Math.sin(time + i));
  });
}

/** Follows every pointer that is pressed. The result gives a brush for each that has moved since its last call. */
export function pointerBrushes(canvas: HTMLCanvasElement, view: View): (time: number, seconds: number) => Brush[] {
  const strokes = new Map<number, { from: Place; to: Place }>();
  const lastPlaces = new Map<number, Place>();

  function follow(event: PointerEvent): void {
    const { pointerId, buttons } = event;
    const from = lastPlaces.get(pointerId);
    const to = buttons ? view.placeUnder(event) : undefined;
    if (to) lastPlaces.set(pointerId, to);
    else lastPlaces.delete(pointerId);
    if (from && to) strokes.set(pointerId, { from: strokes.get(pointerId)?.from ?? from, to });
  }
  for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const) canvas.addEventListener(type, follow);
  canvas.addEventListener('pointerleave', ({ pointerId }) => lastPlaces.delete(pointerId));

  return (time, seconds) => {
    const brushes = [...strokes.values()].map(({ from, to }, i) =>
      brushAlong(from, to, seconds, 0.15 * time + 0.3 * i),
    );
    strokes.clear();
    return brushes;
  };
}
