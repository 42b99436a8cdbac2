/**
 * Finds whether a device's sub-groups can be OpenCL C's. WGSL promises neither which items share a sub-group, nor that
 * all but the last are full, nor that their items run together again after a branch; so this tries all three.
 */
import type { BuildTarget, Device, Size3 } from '@kernelport/core/plugin';
import type { SizeRange } from '../front/target.js';

type RunOnce = NonNullable<BuildTarget['runOnce']>;

/** A row, a square that a driver might cut into tiles, and a block whose last sub-group is partly filled. */
const SHAPES: readonly Size3[] = [
  [128, 1, 1],
  [8, 16, 1],
  [5, 3, 7],
];

/** It counts the items that find all as it should be. The word that it reads is 0, which the compiler cannot know. */
function shaderText(shape: Size3, least: number): string {
  return `enable subgroups;
diagnostic(off, subgroup_uniformity);
@group(0) @binding(0) var<storage, read_write> words: array<atomic<u32>>;
@compute @workgroup_size(${shape.join(', ')})
fn check(
  @builtin(local_invocation_index) item: u32,
  @builtin(subgroup_invocation_id) lane: u32,
  @builtin(subgroup_size) width: u32,
) {
  let first = item - item % width;
  let size = min(width, ${shape.join(' * ')} - first);
  let zero = atomicLoad(&words[1]);
  var good = subgroupMin(item) == first;
  if item % 2 == zero {
    good &= subgroupAdd(1u) == (size + 1) / 2;
  }
  good &= subgroupAdd(1u) == size;
  for (var turn = zero; turn < 4; turn++) {
    if (item + turn) % 3 == 0 {
      atomicOr(&words[1], zero);
      continue;
    }
    if turn > item % 4 {
      break;
    }
  }
  good &= subgroupAdd(1u) == size;
  if good && width >= ${least} && lane == item - first {
    atomicAdd(&words[0], 1);
  }
}`;
}

async function passes(runOnce: RunOnce, shape: Size3, least: number): Promise<boolean> {
  const bytes = await runOnce({ text: shaderText(shape, least), kernel: 'check' }, new Uint8Array(8));
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true) === shape[0] * shape[1] * shape[2];
}

const results = new WeakMap<Device, Promise<boolean>>();

/** The sizes of the device's sub-groups, if they can be used. If the trials cannot run, the next build tries again. */
export async function usableSubGroupSizes({ device, runOnce }: BuildTarget): Promise<SizeRange | undefined> {
  const { minSubgroupSize: min, maxSubgroupSize: max } = device.limits;
  if (!min || !max || !runOnce) return undefined;
  const result =
    results.get(device) ??
    Promise.all(SHAPES.map((shape) => passes(runOnce, shape, min))).then(
      (outcomes) => outcomes.every(Boolean),
      () => {
        results.delete(device);
        return false;
      },
    );
  results.set(device, result);
  return (await result) ? { min, max } : undefined;
}
