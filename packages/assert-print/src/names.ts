/** The calls that kernels may make, which are the same in every language. */

export const comparisons: ReadonlyMap<string, string> = new Map([
  ['assert_eq', '=='],
  ['assert_ne', '!='],
  ['assert_lt', '<'],
  ['assert_le', '<='],
  ['assert_gt', '>'],
  ['assert_ge', '>='],
]);

export const callNames: readonly string[] = [
  'assert',
  'assert_msg',
  ...comparisons.keys(),
  'assert_near',
  'PRINT',
  'PRINT_IF',
];

/** A quick test that spares most programs any further work. */
export function mayHoldCalls(text: string): boolean {
  return /assert|PRINT/.test(text);
}
