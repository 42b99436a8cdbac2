/**
 * The entry point of a worker. This folder is bundled on its own, so it imports only types and the ABI from elsewhere.
 */
import { MAX_PAGES } from '@kernelport/clc/internal/wasm-abi';
import type { FromWorker, ToWorker } from '../protocol.js';
import { Executor } from './executor.js';
import { SharedMemoryWorker } from './shared.js';
import { serveUnshared } from './unshared.js';

interface Endpoint {
  postMessage(message: FromWorker, transfer?: ArrayBuffer[]): void;
  onmessage: ((event: { data: ToWorker }) => void) | null;
}

export function serve(port: Endpoint): void {
  const post = (message: FromWorker, transfer?: ArrayBuffer[]) => port.postMessage(message, transfer);
  let executor: Executor;
  let handle: (message: ToWorker) => void;
  port.onmessage = ({ data: message }) => {
    if (message.kind === 'start unshared') {
      executor = new Executor(new WebAssembly.Memory({ initial: 0, maximum: MAX_PAGES }), message.settings);
      handle = serveUnshared(executor, post);
    } else if (message.kind === 'join') {
      executor = new Executor(message.shared.memory, message.settings);
      for (const module of message.modules) executor.load(module);
      const member = new SharedMemoryWorker(executor, message.shared, message.index, post);
      let received = message.posted;
      handle = () => member.work(++received | 0);
      member.work(received);
    } else {
      if (message.kind === 'load') executor.load(message.module);
      if (message.kind === 'unload') executor.unload(message.id);
      handle(message);
    }
  };
}
