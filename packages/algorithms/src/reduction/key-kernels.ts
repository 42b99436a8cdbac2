/**
 * How `reduceByKey` sees its keys. Each has an ordinal, an unsigned integer that is ordered as the keys are, and is the
 * same for 0 and -0, and for all NaNs. A key's offset is its ordinal less the lowest in the buffer.
 */
import { groupSource } from '../group-kernels.js';
import { teamSource } from './team-kernels.js';

/** Needs KEY (the unsigned type of the keys' width), IS_SIGNED and IS_FLOAT. */
export const ordinalSource = `
#define SIGN ((KEY)1 << (8 * sizeof(KEY) - 1))

#if IS_FLOAT
#define INFINITE ((KEY)(sizeof(KEY) == 4 ? 0x7f800000ul : 0x7ff0000000000000ul))
#define QUIET_NAN (INFINITE | INFINITE >> 1)
#define ORDINAL(bits) (((bits) & ~SIGN) > INFINITE ? SIGN | QUIET_NAN : (bits) > SIGN ? ~(bits) : (bits) | SIGN)
INLINE KEY key_of(KEY ordinal) { return ordinal >= SIGN ? ordinal ^ SIGN : ~ordinal; }
#else
#define ORDINAL(bits) (IS_SIGNED ? (bits) ^ SIGN : (bits))
INLINE KEY key_of(KEY ordinal) { return ORDINAL(ordinal); }
#endif
`;

/** Each group takes one span of the keys, a multiple of 16. */
export const keysSource = `${groupSource}${ordinalSource}
typedef PASTE(KEY, 4) Keys;

/* The lowest ordinal, and the highest. */
#define Share PASTE(KEY, 2)
INLINE Share combine_shares(Share a, Share b) { return (Share)(min(a.x, b.x), max(a.y, b.y)); }
${teamSource}
INLINE Keys ordinals_of(Keys bits) {
#if IS_FLOAT
  return (Keys)(ORDINAL(bits.x), ORDINAL(bits.y), ORDINAL(bits.z), ORDINAL(bits.w));
#else
  return ORDINAL(bits);
#endif
}

GROUP_KERNEL find_ranges(global const KEY *keys, uint length, uint span, global Share *ranges) {
  local Share shared[GROUP];
  global const Keys *quads = (global const Keys *)keys;
  uint id = get_local_id(0), begin = (uint)get_group_id(0) * span, end = min(length, begin + span);
  Keys low = ORDINAL(keys[begin]), high = low;
  /* A key may be looked at twice, so a load past the end is moved back instead of being left out. */
  for (uint at = begin / 4 + id; at < end / 4; at += 4 * GROUP) {
    UNROLLED for (uint i = 0; i < 4; i++) {
      Keys ordinals = ordinals_of(quads[min(at + i * GROUP, end / 4 - 1)]);
      low = min(low, ordinals), high = max(high, ordinals);
    }
  }
  Share range = (Share)(min(min(low.x, low.y), min(low.z, low.w)), max(max(high.x, high.y), max(high.z, high.w)));
  for (uint at = end / 4 * 4 + id; at < end; at += GROUP) range = combine_shares(range, (Share)(ORDINAL(keys[at])));
  range = combine_team(range, id, GROUP, 1, shared);
  if (id == 0) ranges[get_group_id(0)] = range;
}

#define OFFSETS_KERNEL(Offset) \\
  GROUP_KERNEL offsets_as_##Offset(global const KEY *restrict keys, uint length, uint span, KEY lowest, global Offset *restrict offsets) { \\
    uint begin = (uint)get_group_id(0) * span, end = min(length, begin + span); \\
    for (uint at = begin + (uint)get_local_id(0); at < end; at += GROUP) offsets[at] = (Offset)(ORDINAL(keys[at]) - lowest); \\
  }
OFFSETS_KERNEL(uint)
OFFSETS_KERNEL(ulong)
`;

/** Needs the integer types From and To. */
export const conversionSource = `${groupSource}
GROUP_KERNEL convert_keys(global const From *restrict keys, uint length, uint span, global To *restrict converted) {
  uint begin = (uint)get_group_id(0) * span, end = min(length, begin + span);
  for (uint at = begin + (uint)get_local_id(0); at < end; at += GROUP) converted[at] = (To)keys[at];
}
`;
