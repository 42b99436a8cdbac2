/** Sizes as they are typed: `1024`, `64,64` or `64x64`. */
import { ArgumentError } from '@kernelport/core';

/** The number that `text` would be if its commas parted thousands, as in `65,536`. */
export function asThousands(text: string): number | undefined {
  return /^[1-9]\d{0,2}(,\d{3})+$/.test(text.trim()) ? Number(text.replaceAll(',', '')) : undefined;
}

/** Gives nothing for text that is not a list of whole numbers. */
export function parseSizes(text: string): number[] | undefined {
  return /^ *\d+ *([,x] *\d+ *)*$/.test(text) ? text.split(/[,x]/).map(Number) : undefined;
}

/** Like `parseSizes`, for a count of things. It refuses `1,000`, which counts nothing, and warns of `1,024` and `0x100`. */
export function parseCounts(text: string): number[] | undefined {
  const sizes = parseSizes(text);
  if (!sizes) return undefined;
  const thousands = text.includes(',0') ? asThousands(text) : undefined;
  if (thousands !== undefined && sizes.includes(0)) {
    throw new ArgumentError(`a comma parts one number from the next, so write ${thousands}, not ${text.trim()}`);
  }
  const meant = /^ *0x\d+ *$/.test(text) ? Number(text) : thousands;
  if (meant) console.error(`kernelport: warning: ${text.trim()} is ${sizes.join(' by ')}, not ${meant}`);
  return sizes;
}
