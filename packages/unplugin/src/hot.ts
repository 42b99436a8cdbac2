/** Hot reload: the code that a development server adds to a kernel module, so that an edit reaches running kernels. */
import type { DeclaredKernel } from './generator/reader.js';

/** What the hot-reload interfaces of Vite and webpack have in common. */
interface Hot {
  readonly data?: { state?: State };
  dispose(callback: (data: { state?: State }) => void): void;
  invalidate(): void;
}

/** What passes from each version of a module to the next. */
interface State {
  /** Every version, since importers keep the one that they first got. */
  readonly modules: object[];
  readonly listeners: Set<() => Promise<boolean>>;
  signatures: Record<string, string>;
  /** Edits are built in turn, so that the last one wins. */
  queue: Promise<void>;
}

/** Runs in the page, from its own text, so it can use nothing outside itself. Core's kernel-module.ts is the other half. */
function follow(hot: Hot, module: object, signatures: Record<string, string>): void {
  const state: State = hot.data?.state ?? { modules: [], listeners: new Set(), signatures, queue: Promise.resolve() };
  hot.dispose((data) => {
    data.state = state;
  });
  // The page's buffers and launches were made for the old parameters, so new ones need a fresh start.
  if (Object.entries(state.signatures).some(([name, signature]) => signatures[name] !== signature)) {
    state.modules.length = 0;
    state.listeners.clear();
    setTimeout(() => hot.invalidate());
  }
  state.signatures = signatures;
  for (const older of state.modules) Object.assign(older, module);
  state.modules.push(module);
  Object.defineProperty(module, Symbol.for('kernelport.onEdit'), { value: state.listeners.add.bind(state.listeners) });
  for (const listener of state.listeners) {
    const rebuild = async (): Promise<void> => {
      if (!(await listener())) state.listeners.delete(listener);
    };
    state.queue = state.queue.then(rebuild).catch(console.error);
  }
}

/** `hot` is the bundler's expression for its interface. Vite looks for the call of `accept` in the text. */
export function hotReloadCode(hot: string, kernels: readonly DeclaredKernel[]): string {
  const signatures = kernels.map(({ name, parameters }) => [
    name,
    // Whether a kernel uses or writes a parameter changes with its body, and changes no argument.
    JSON.stringify(parameters, (key, value) =>
      ['optional', 'writable', 'typeName'].includes(key) ? undefined : value,
    ),
  ]);
  return `if (${hot}) {
  ${hot}.accept();
  (${follow})(${hot}, kernels, Object.fromEntries(${JSON.stringify(signatures)}));
}
`;
}
