/** What each directed rounding mode means for a magnitude that has been cut short. */

export const roundingSuffixes: readonly string[] = ['', '_rte', '_rtz', '_rtp', '_rtn'];

export function isDirected(suffix: string): boolean {
  return suffix !== '' && suffix !== '_rte';
}

/** The condition on which an inexact value moves away from zero, given the condition that it is negative. */
export function roundsAway(suffix: string, negative: string): string {
  if (suffix === '_rtz') return '0';
  return suffix === '_rtn' ? negative : `!(${negative})`;
}
