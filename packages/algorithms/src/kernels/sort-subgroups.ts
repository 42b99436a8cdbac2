/** The sort's `scatter` in WGSL, for 32-bit keys and values and sub-groups of 32. It follows the one in sort.ts. */
import type { Element } from '../elements.js';

const ORDERED: Readonly<Record<Element['kind'], string>> = {
  unsigned: 'key',
  signed: 'key ^ SIGN',
  float: 'select(key ^ select(SIGN, ~0u, key >= SIGN), ~0u, (key & ~SIGN) > 0x7f800000u)',
};

/** WGSL cannot ask for a loop to be unrolled, and only then do the keys stay in registers. */
function unrolled(count: number, statement: (i: number) => string): string {
  return Array.from({ length: count }, (_, i) => statement(i)).join('\n');
}

export function subgroupScatterSource(
  group: number,
  items: number,
  kind: Element['kind'],
  withValues: boolean,
): string {
  const moveValues = `
    workgroupBarrier();
    ${unrolled(items, (i) => `if first_item + ${i} * WARP < count { stage[slot${i}] = values[first + ${i} * WARP]; }`)}
    workgroupBarrier();
    ${unrolled(items, (i) => `if id + ${i} * GROUP < count { sorted_values[place${i}] = stage[id + ${i} * GROUP]; }`)}`;

  return `
  enable subgroups;
  diagnostic(off, subgroup_uniformity);

  const GROUP = ${group}u;
  const ITEMS = ${items}u;
  const WARP = 32u;
  const RADIX = 256u;
  const WARPS = GROUP / WARP;
  const TILE = GROUP * ITEMS;
  const SIGN = 0x80000000u;
  const LAST_KEY = ${kind === 'unsigned' ? '~0u' : '~SIGN'};

  struct Pass { length: u32, shift: u32 }
  @group(0) @binding(0) var<storage> keys: array<u32>;
  @group(0) @binding(1) var<uniform> current: Pass;
  @group(0) @binding(2) var<storage> counts: array<u32>;
  @group(0) @binding(3) var<storage, read_write> sorted_keys: array<u32>;
  ${withValues ? '@group(0) @binding(4) var<storage> values: array<u32>;' : ''}
  ${withValues ? '@group(0) @binding(5) var<storage, read_write> sorted_values: array<u32>;' : ''}

  var<workgroup> stage: array<u32, TILE>;
  var<workgroup> tallies: array<atomic<u32>, WARPS * RADIX>;
  var<workgroup> slot_to_place: array<u32, RADIX>;
  var<workgroup> warp_totals: array<vec2u, WARPS>;

  fn digit_of(key: u32) -> u32 { return ((${ORDERED[kind]}) >> current.shift) & (RADIX - 1); }

  fn alike(vote: bool) -> u32 { return subgroupBallot(vote).x ^ select(~0u, 0u, vote); }

  fn rank_in_warp(digit: u32, lane: u32, row: u32) -> u32 {
    var peers = ~0u;
    ${unrolled(8, (bit) => `peers &= alike((digit & ${2 ** bit}) != 0);`)}
    let before = countOneBits(peers & ((1u << lane) - 1));
    var met = 0u;
    if (peers >> lane) == 1 { met = atomicAdd(&tallies[row + digit], before + 1); }
    return subgroupShuffle(met, 31 - countLeadingZeros(peers)) + before;
  }

  fn place_digits(id: u32, tile: u32, tiles: u32) {
    // Scans two things at once: each digit's keys in this tile, and in all tiles.
    var count = vec2u();
    var earlier_tiles = 0u;
    if id < RADIX {
      ${unrolled(group / 32, (warp) => `count.x += atomicLoad(&tallies[${warp} * RADIX + id]);`)}
      count.y = counts[RADIX * tiles + id];
      earlier_tiles = counts[id * tiles + tile];
    }
    var smaller = subgroupExclusiveAdd(count);
    if id % WARP == WARP - 1 { warp_totals[id / WARP] = smaller + count; }
    workgroupBarrier();
    if id < RADIX {
      ${unrolled(7, (warp) => `smaller += select(vec2u(), warp_totals[${warp}], id / WARP > ${warp});`)}
      slot_to_place[id] = smaller.y + earlier_tiles - smaller.x;
      ${unrolled(group / 32, (warp) => `smaller.x += atomicExchange(&tallies[${warp} * RADIX + id], smaller.x);`)}
    }
  }

  @compute @workgroup_size(GROUP)
  fn scatter(@builtin(local_invocation_index) id: u32, @builtin(workgroup_id) tile: vec3u, @builtin(num_workgroups) tiles: vec3u) {
    let lane = id % WARP;
    let row = id / WARP * RADIX;
    let first_item = id / WARP * WARP * ITEMS + lane;
    let first = tile.x * TILE + first_item;
    let count = current.length - tile.x * TILE;
    ${unrolled(items, (i) => `let key${i} = select(LAST_KEY, keys[first + ${i} * WARP], first_item + ${i} * WARP < count);`)}
    ${unrolled(items, (i) => `var slot${i} = rank_in_warp(digit_of(key${i}), lane, row);`)}
    workgroupBarrier();
    place_digits(id, tile.x, tiles.x);
    workgroupBarrier();
    ${unrolled(items, (i) => `slot${i} += atomicLoad(&tallies[row + digit_of(key${i})]); stage[slot${i}] = key${i};`)}
    workgroupBarrier();
    ${unrolled(
      items,
      (i) => `
      let sorted${i} = stage[id + ${i} * GROUP];
      let place${i} = slot_to_place[digit_of(sorted${i})] + id + ${i} * GROUP;
      if id + ${i} * GROUP < count { sorted_keys[place${i}] = sorted${i}; }`,
    )}
    ${withValues ? moveValues : ''}
  }`;
}
