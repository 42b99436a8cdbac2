/** The worker's side: it answers calls, and keeps the programs that were used last. */
import { type Call, type CompilerModule, invoke, type Reply, type Success } from './protocol.js';

/** The sources of the kept programs add up to this many characters at most. Their IR takes about 70 bytes for each. */
const KEPT_CHARACTERS = 2 ** 20;

const KERNELS_PER_PAGE = 128;

interface Port {
  addEventListener(type: 'message', listener: (event: unknown) => void): void;
  postMessage(reply: Reply): void;
}

interface Entry {
  readonly program: unknown;
  readonly characters: number;
}

function pack(result: unknown): Success {
  const kernels = (result as { readonly kernels?: unknown } | undefined)?.kernels;
  if (!Array.isArray(kernels)) return { result };
  const kernelPages = Array.from({ length: Math.ceil(kernels.length / KERNELS_PER_PAGE) }, (_, page) =>
    JSON.stringify(kernels.slice(page * KERNELS_PER_PAGE, (page + 1) * KERNELS_PER_PAGE)),
  );
  return { result: { ...(result as object), kernels: [] }, kernelPages };
}

export function serve(port: Port, compiler: CompilerModule): void {
  /** In order of last use. */
  const entries = new Map<number, Entry>();

  function makeRoom(characters: number): void {
    let total = [...entries.values()].reduce((sum, entry) => sum + entry.characters, characters);
    for (const [id, entry] of entries) {
      if (total <= KEPT_CHARACTERS) return;
      total -= entry.characters;
      entries.delete(id);
    }
  }

  function programFor({ program: id, input }: Call): unknown {
    const characters = input.source.text.length;
    const known = entries.get(id);
    entries.delete(id);
    makeRoom(characters);
    const entry = known ?? { program: compiler.createProgram(input), characters };
    entries.set(id, entry);
    return entry.program;
  }

  port.addEventListener('message', (event) => {
    const call = (event as MessageEvent<Call>).data;
    try {
      port.postMessage(pack(invoke(programFor(call), call)));
    } catch (error) {
      const { name, message, stack } = error as Error;
      port.postMessage({ error: { name, message, stack } });
    }
  });
}
