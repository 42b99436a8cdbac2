/**
 * A link holds a kernel in its fragment, which browsers never send to a server: `#kernel=`, then the text as gzip in
 * base64url. The checksum that ends a gzip stream shows whether the link is whole.
 */

const PREFIX = '#kernel=';
const MAX_BYTES = 32 * 1024;
/** Base64 takes four characters for three bytes, and gzip adds a little to text that it cannot compress. */
const MAX_FRAGMENT_LENGTH = 1.4 * MAX_BYTES;
const LIMIT = `A link holds at most ${MAX_BYTES.toLocaleString('en-US')} bytes of source`;

/** Its message is for the user. */
export class LinkError extends Error {}

export interface SharedKernel {
  /** It differs from kernel to kernel, so that each has a draft of its own. */
  readonly title: string;
  readonly source: string;
}

export async function fragmentFor(source: string): Promise<string> {
  const text = new Blob([source]);
  if (text.size > MAX_BYTES) {
    throw new LinkError(
      `This kernel is too long to share: it has ${text.size.toLocaleString('en-US')} bytes. ${LIMIT}.`,
    );
  }
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  return PREFIX + base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export async function readFragment(fragment: string): Promise<SharedKernel> {
  const tooLong = new LinkError(`The kernel in this link is too long to open. ${LIMIT}.`);
  const damaged = new LinkError(
    'This link is damaged, perhaps cut short, so its kernel cannot be opened. Ask for it again.',
  );
  if (!fragment.startsWith(PREFIX)) throw damaged;
  if (fragment.length > MAX_FRAGMENT_LENGTH) throw tooLong;
  try {
    const base64 = fragment.slice(PREFIX.length).replaceAll('-', '+').replaceAll('_', '/');
    const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const text = await unpack(packed);
    if (text === undefined) throw tooLong;
    const checksum = new DataView(packed.buffer).getUint32(packed.length - 8, true);
    // The editor has only one kind of line ending, and its text is compared with this one.
    return { title: `Shared kernel ${checksum.toString(16)}`, source: text.replace(/\r\n?/g, '\n') };
  } catch (error) {
    throw error === tooLong ? tooLong : damaged;
  }
}

/** Gives up as soon as the text is over the limit, since a short link can unpack to many megabytes. */
async function unpack(packed: Uint8Array<ArrayBuffer>): Promise<string | undefined> {
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const pieces: BlobPart[] = [];
  let bytes = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    bytes += piece.value.length;
    if (bytes > MAX_BYTES) {
      await reader.cancel();
      return undefined;
    }
    pieces.push(piece.value);
  }
  return new Blob(pieces).text();
}
