/** A script that defines `worker` as the exports of worker/main.ts. scripts/bundle.mjs writes it. */
export declare const workerSource: string;
