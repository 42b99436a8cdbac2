import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe.each(['node', 'web'])('the timers for %s, loaded under fake ones', (host) => {
  const load = async () => (await import(`../src/timers/${host}.ts`)).timers;

  test('keep real time', async () => {
    const timers = await load();
    const start = timers.now();
    await timers.nextTurn();
    await new Promise((resolve) => timers.after(20, resolve, { keepAlive: true }));
    expect(timers.now() - start).toBeGreaterThan(15);
    expect(vi.getTimerCount()).toBe(0);
  });

  test('do not run an action that was cancelled', async () => {
    const timers = await load();
    const action = vi.fn();
    timers.after(1, action, { keepAlive: true })();
    await new Promise((resolve) => timers.after(20, resolve, { keepAlive: true }));
    expect(action).not.toHaveBeenCalled();
  });
});
