/** A script that defines `worker` as the exports of worker/main.ts. scripts/embed-worker.mjs writes it. */
export declare const workerSource: string;
