/** Sizes as they are typed: `1024`, `64,64` or `64x64`. */
import { ArgumentError } from '@kernelport/core';

/** The number that `text` would be if its commas parted thousands, as in `65,536`. */
export function asThousands(text: string): number | undefined {
  return /^[1-9]\d{0,2}(,\d{3})+$/.test(text.trim()) ? Number(text.replaceAll(',', '')) : undefined;
}

/** Refuses what can only be one number, such as `1,000`: nobody pads a single item of a list with zeros. */
export function refuseThousands(text: string): void {
  const number = asThousands(text);
  if (number === undefined || !text.includes(',0')) return;
  throw new ArgumentError(`a comma parts one number from the next, so write ${number}, not ${text.trim()}`);
}

/** Gives nothing for text that is not a list of whole numbers. */
export function parseSizes(text: string): number[] | undefined {
  refuseThousands(text);
  return /^ *\d+ *([,x] *\d+ *)*$/.test(text) ? text.split(/[,x]/).map(Number) : undefined;
}

/** Like `parseSizes`, for a count of things, where `0x100` is sooner hexadecimal than 0 by 100. */
export function parseCounts(text: string): number[] | undefined {
  if (/^ *0x[\da-f]+ *$/i.test(text))
    throw new ArgumentError(`sizes are decimal, so write ${Number(text)}, not ${text}`);
  return parseSizes(text);
}
