import type { Store } from './store.js';

const PREFIX = 'kernelport-tuning:';

export const store: Store = {
  get: async (key) => localStorage.getItem(PREFIX + key) ?? undefined,
  set: async (key, text) => localStorage.setItem(PREFIX + key, text),
};
