import type { Host } from './host.js';
import type { Compiler, CompilerModule } from './protocol.js';

const loaded = new Map<Compiler, Required<CompilerModule>>();

export const host: Host = {
  async start(compiler, { onReply, onFailure }) {
    const module = (await compiler.load()) as Required<CompilerModule>;
    loaded.set(compiler, module);
    const url = URL.createObjectURL(new Blob([await module.workerScript()], { type: 'text/javascript' }));
    const worker = new Worker(url);
    worker.onmessage = ({ data }) => onReply(data);
    worker.onmessageerror = onFailure;
    worker.onerror = (event) => {
      // The build goes on without the worker, so the page is not to see an uncaught error.
      event.preventDefault();
      onFailure();
    };
    return {
      post: (call) => worker.postMessage(call),
      keepAlive() {},
      terminate() {
        worker.terminate();
        URL.revokeObjectURL(url);
      },
    };
  },

  loadNow: (compiler) => loaded.get(compiler) as CompilerModule,
};
