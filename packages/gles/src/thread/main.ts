/** The entry point of the thread that makes OpenGL calls. */
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import {
  BATCHES_DONE,
  CLOSING,
  type Command,
  type Failure,
  PIECE_MOVED,
  type Reply,
  type Shared,
} from '../protocol.js';
import { Session } from './session.js';

const port = parentPort as MessagePort;
const { counters, window } = workerData as Shared;

function reply(message: Reply): void {
  port.postMessage(message);
}

const session = new Session(window, (start, byteLength) => {
  Atomics.store(counters, PIECE_MOVED, 0);
  reply({ kind: 'piece', start, byteLength });
  while (Atomics.load(counters, PIECE_MOVED) === 0) Atomics.wait(counters, PIECE_MOVED, 0);
});

port.on('message', (commands: readonly Command[]) => {
  let failure: Failure | undefined;

  /** A command that fails does not stop those after it. */
  function run([method, ...operands]: Command): unknown {
    if (Atomics.load(counters, CLOSING) && method !== 'close') return undefined;
    try {
      return Reflect.apply(session[method], session, operands);
    } catch (error) {
      const { message, routine, status } = error as Failure;
      failure ??= { message, routine, status };
      return undefined;
    }
  }

  const result = commands.map(run).at(-1);
  run(['flush']);
  reply({ kind: 'done', result, failure });
  Atomics.add(counters, BATCHES_DONE, 1);
  Atomics.notify(counters, BATCHES_DONE);
  if (commands[0][0] === 'close') port.close();
});
