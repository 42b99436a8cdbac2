/** Keeps short texts between runs. A store may fail or forget at any time. */
export interface Store {
  get(key: string): Promise<string | undefined>;
  set(key: string, text: string): Promise<void>;
}
