import type { Addon, Handle } from './addon.js';

/** Times are counted in the watchdog's ticks, so that time in which this process was too busy to listen does not count. */
const TICKS_BETWEEN_PINGS = 8;
const TIMEOUT_TICKS = 40;
/** A server answers nothing while it compiles. */
const BUILD_TIMEOUT_TICKS = 1200;

/** All of this thread's builds count, since two contexts may share a server. */
let builds = 0;

/**
 * Tells a remote device that is busy from one whose server is frozen, or has dropped the session without closing its
 * sockets, as a PoCL server does when another of the client's servers dies. The driver itself would wait for ever.
 */
export class Heartbeat {
  private ticks = 0;
  private awaitingAnswer = false;

  constructor(
    private readonly addon: Addon,
    private readonly context: Handle,
  ) {}

  static async whileBuilding<T>(build: Promise<T>): Promise<T> {
    builds++;
    try {
      return await build;
    } finally {
      builds--;
    }
  }

  /** Call it at each tick while someone waits for the device. It gives false once the server has been silent too long. */
  tick(): boolean {
    if (this.awaitingAnswer) {
      this.ticks += builds > 0 ? TIMEOUT_TICKS / BUILD_TIMEOUT_TICKS : 1;
      return this.ticks < TIMEOUT_TICKS;
    }
    if (++this.ticks >= TICKS_BETWEEN_PINGS) this.ping();
    return true;
  }

  private ping(): void {
    const answered = (): void => {
      this.awaitingAnswer = false;
      this.ticks = 0;
    };
    this.awaitingAnswer = true;
    this.ticks = 0;
    this.addon.ping(this.context).then(answered, answered);
  }
}
