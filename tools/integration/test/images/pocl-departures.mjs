/** Where PoCL 3.1 departs from the specification. Each entry says whether it accounts for a difference. */

const onlyInAlpha = ({ actual, expected }) => [0, 1, 2].every((i) => Math.abs(actual[i] - expected[i]) < 1e-5);

export const POCL_DEPARTURES = {
  'a coordinate above INT_MAX reads the first pixel or layer': ({ point }) => point?.some((value) => value >= 2 ** 31),
  'a layer is rounded down, and not to the nearest': ({ dimension, point }) =>
    dimension.endsWith('array') && point?.[Number(dimension[0])] % 1 >= 0.5,
  'a sampler for normalised coordinates scales the layer too': ({ dimension, sampler, point }) =>
    dimension.endsWith('array') && sampler?.normalized && point[Number(dimension[0])] > 0,
  'r16float is neither read nor written as halves': ({ format }) => format === 'r16float',
  'the border of a format without alpha has alpha 0': (difference) =>
    /^rg?\d/.test(difference.format) && /^(?:clamp|none)$/.test(difference.sampler?.address) && onlyInAlpha(difference),
  'an integer format of one channel reads with alpha 0': (difference) =>
    /^r\d+[us]int/.test(difference.format) && difference.point !== undefined && onlyInAlpha(difference),
};

export function isPoclDeparture(difference) {
  return Object.values(POCL_DEPARTURES).some((accountsFor) => accountsFor(difference));
}
