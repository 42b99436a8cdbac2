/** Where a worker starts in Node. It loads the same files as the calling thread would. */
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { serve } from './server.js';

serve(parentPort as MessagePort, await import(`#compilers/${workerData}`));
