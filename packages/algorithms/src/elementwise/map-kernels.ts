/** Needs OUT, the type that is stored; HALF; and an element's COMPONENT and WIDTH. */
const mapOne = `
INLINE void map_one(PARAMETERS, global OUT *out, uint at) {
  Result result = evaluate_at(ARGUMENTS, at);
#if HALF && WIDTH == 1
  vstore_half(result, at, out);
#elif HALF && WIDTH == 3
  vstorea_half4((float4)(0), at, out);
  vstorea_half3(result, at, out);
#elif HALF
  PASTE(vstorea_half, WIDTH)(result, at, out);
#elif WIDTH == 3
  /* New results come from a pool, whose stale data would show in the padding. */
  ((global PASTE(COMPONENT, 4) *)out)[at] = (PASTE(COMPONENT, 4))(result, (COMPONENT)0);
#else
  out[at] = result;
#endif
}
`;

/** An item takes one element. */
export const mapElementsSource = `${mapOne}
GROUP_KERNEL map_elements(PARAMETERS, global OUT *out, uint begin, uint end) {
  uint at = begin + (uint)get_global_id(0);
  if (at < end) map_one(ARGUMENTS, out, at);
}
`;

/**
 * An item takes four scalars. With TAIL, the first three items also take the last few. Without it those are left to
 * `map_elements`: in WGSL, one scalar store makes every store scalar.
 */
export const mapQuadsSource = `${mapElementsSource}
GROUP_KERNEL map_quads(PARAMETERS, global OUT *out, uint length) {
  uint quad = get_global_id(0);
#if TAIL
  if (quad < length % 4) map_one(ARGUMENTS, out, length / 4 * 4 + quad);
#endif
  if (quad >= length / 4) return;
#if HALF
  vstorea_half4(evaluate_quad(ARGUMENTS, quad), quad, out);
#else
  ((global PASTE(OUT, 4) *)out)[quad] = evaluate_quad(ARGUMENTS, quad);
#endif
}
`;
