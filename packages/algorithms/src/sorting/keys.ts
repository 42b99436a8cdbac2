/** The order of keys, which all sorting kernels share. Kernels see keys and values as unsigned words. */
import type { ComputeBuffer } from '@kernelport/core';
import { type Element, wordType } from '../elements.js';
import type { Defines } from '../runtime/device-cache.js';

export interface Order {
  readonly key: Element;
  readonly descending: boolean;
}

/** What moves with the keys: nothing, values of so many bits, or each key's index in the input. */
export type Payload = 0 | 32 | 64 | 'indices';

export const asWords = (buffer: ComputeBuffer, bits: number): ComputeBuffer =>
  buffer.type?.name === wordType(bits) ? buffer : buffer.as(wordType(bits));

export function keyDefines(key: Element, payload: Payload, group: number): Defines {
  return {
    GROUP: group,
    KEY_BITS: key.bits,
    KEY_KIND: key.kind.toUpperCase(),
    VALUE_BITS: payload === 'indices' ? 32 : payload,
    INDICES: Number(payload === 'indices'),
  };
}

/** Needs `keyDefines`, and follows `groupSource`. A key's ordinal is an unsigned word that sorts as the key does. */
export const keySource = `
/* Skips a slot after each row of banks, so that slots a power of two apart are in different banks. */
#define PADDED(slot) ((slot) + (slot) / WARP)

#define UNSIGNED 0
#define SIGNED 1
#define FLOAT 2

#if KEY_BITS == 32
#define KEY uint
#define INFINITE 0x7f800000u
#else
#define KEY ulong
#define INFINITE 0x7ff0000000000000ul
#endif
#define SIGN ((KEY)1 << (KEY_BITS - 1))
#define LAST_ORDINAL (~(KEY)0)
typedef PASTE(KEY, 4) KeyQuad;

#if VALUE_BITS == 64
#define VALUE ulong
#else
#define VALUE uint
#endif

/* Taking this off gives minus infinity the ordinal 0, so that in either direction some key has the last ordinal. */
#define NEGATIVE_NANS (~(SIGN | INFINITE))
#define INFINITE_ORDINAL ((SIGN | INFINITE) - NEGATIVE_NANS)

INLINE KEY spread_bit(KEY bit) { return (KEY)0 - bit; }

/* The ascending ordinal of a key or a quad, except that NaNs still differ from one another. */
#if KEY_KIND == FLOAT
#define RAW_ORDINAL(key) (((key) ^ (-((key) >> (KEY_BITS - 1)) | SIGN)) - NEGATIVE_NANS)
#elif KEY_KIND == SIGNED
#define RAW_ORDINAL(key) ((key) ^ SIGN)
#else
#define RAW_ORDINAL(key) (key)
#endif

INLINE bool is_nan(KEY raw) { return KEY_KIND == FLOAT && raw > INFINITE_ORDINAL; }
INLINE KEY merge_nans(KEY raw) { return is_nan(raw) ? LAST_ORDINAL : raw; }
INLINE KEY ordinal_of(KEY key, uint descending) { return merge_nans(RAW_ORDINAL(key)) ^ spread_bit(descending); }

/* Gives a key that has this ordinal, raw or not. */
INLINE KEY key_of(KEY ordinal, uint descending) {
  KEY key = ordinal ^ spread_bit(descending);
#if KEY_KIND == SIGNED
  key ^= SIGN;
#elif KEY_KIND == FLOAT
  key += NEGATIVE_NANS;
  key ^= spread_bit(~key >> (KEY_BITS - 1)) | SIGN;
#endif
  return key;
}
`;
