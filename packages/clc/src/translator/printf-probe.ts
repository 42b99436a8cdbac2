/** Reads the records that a shader's `printf` calls left in their buffer. `back/wgsl/passes/printf.ts` describes them. */
import type { Probe } from '@kernelport/core/plugin';
import { printfBytes, printfHeaderWords, printfParameterName } from '../back/wgsl/abi.js';
import type { ScalarType } from '../ir/index.js';
import { formatPrintf } from '../printf/format.js';

const HEADER_BYTES = printfHeaderWords * 4;

/** One call of `printf` in the source. */
export interface PrintFormat {
  readonly format: string;
  readonly args: readonly { readonly element: ScalarType; readonly lanes: number }[];
}

function laneAt(view: DataView, offset: number, { family, size }: ScalarType): number | bigint {
  if (family === 'float') return view.getFloat32(offset, true);
  if (size === 8) return family === 'signed' ? view.getBigInt64(offset, true) : view.getBigUint64(offset, true);
  return family === 'signed' ? view.getInt32(offset, true) : view.getUint32(offset, true);
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

function decode(view: DataView, prints: readonly PrintFormat[]): string {
  let text = '';
  for (let offset = 0; offset < view.byteLength; ) {
    const print = prints[view.getUint32(offset, true) - 1];
    if (!print) break;
    offset += 4;
    const args = print.args.map(({ element, lanes }) => {
      const stride = Math.max(element.size, 4);
      const start = offset;
      offset += stride * lanes;
      return Array.from({ length: lanes }, (_, lane) => laneAt(view, start + lane * stride, element));
    });
    text += formatPrintf(print.format, args);
  }
  return text;
}

/** Hands what a launch printed to `output`. */
export function printfProbe(prints: readonly PrintFormat[], output: (text: string) => void): Probe {
  return {
    parameter: printfParameterName,
    byteLength: printfBytes,
    header: new Uint8Array(HEADER_BYTES),
    async inspect({ kernel, read }) {
      const header = viewOf(await read(0, HEADER_BYTES));
      const claimed = header.getUint32(0, true) * 4;
      if (claimed === 0) return;
      const text = decode(viewOf(await read(HEADER_BYTES, Math.min(claimed, printfBytes - HEADER_BYTES))), prints);
      const overflowed = header.getUint32(4, true) !== 0;
      output(
        overflowed ? `${text}\n[${kernel}: printf's buffer of ${printfBytes} bytes is full; the rest is lost]\n` : text,
      );
    },
  };
}
