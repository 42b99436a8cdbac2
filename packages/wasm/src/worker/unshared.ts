/**
 * The only worker, on a page that cannot share memory. Commands and data come as messages. None arrives while a kernel
 * runs, so the host aborts a launch by revoking a blob's URL, which the worker tries to fetch now and then.
 */
import { COMMAND, COMMAND_KINDS, type FromWorker, type ToWorker } from '../protocol.js';
import type { Executor } from './executor.js';
import { groupCountOf } from './launch.js';

/** Milliseconds between looks at an abort URL, each of which takes about one. */
const ABORT_CHECK_INTERVAL = 50;

/** A kernel counts its groups in 32 bits. */
const GROUPS_AT_ONCE = 2 ** 30;

function isRevoked(url: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open('GET', url, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

/** Whether revoked URLs can be told from others. A content security policy may refuse them all. */
function canSeeRevocation(): boolean {
  const url = URL.createObjectURL(new Blob());
  const works = !isRevoked(url);
  URL.revokeObjectURL(url);
  return works;
}

function watchAbortUrl(url: string | undefined): () => boolean {
  let lastLook = performance.now();
  return () => {
    if (!url || performance.now() - lastLook < ABORT_CHECK_INTERVAL) return false;
    lastLook = performance.now();
    return isRevoked(url) && canSeeRevocation();
  };
}

/** Gives the message handler of a worker that has the memory to itself. */
export function serveUnshared(
  executor: Executor,
  post: (message: FromWorker, transfer?: ArrayBuffer[]) => void,
): (message: ToWorker) => void {
  function run(command: Uint32Array, abortUrl: string | undefined): void {
    const start = performance.now();
    executor.ensurePages(command[COMMAND.memoryPages]);
    if (command[COMMAND.kind] === COMMAND_KINDS.launch) {
      const launch = executor.begin(command, 0, 0, watchAbortUrl(abortUrl));
      const groups = groupCountOf(command, 0);
      let first = 0;
      while (first < groups && launch.run(first, Math.min(GROUPS_AT_ONCE, groups - first))) first += GROUPS_AT_ONCE;
      const report = launch.end();
      if (report) post(report);
    } else {
      executor.copyOrFill(command, 0);
    }
    const times = executor.timesReport(command[COMMAND.ticket], start);
    if (times) post(times);
    post({ kind: 'progress' });
  }

  return (message) => {
    if (message.kind === 'run') {
      run(message.command, message.abortUrl);
    } else if (message.kind === 'write') {
      executor.ensurePages(message.memoryPages).set(message.bytes, message.address);
      post({ kind: 'transferred' });
    } else if (message.kind === 'read') {
      const bytes = executor
        .ensurePages(message.memoryPages)
        .slice(message.address, message.address + message.byteLength);
      post({ kind: 'transferred', bytes }, [bytes.buffer]);
    }
  };
}
