import type { Addon, Handle } from './addon.js';

/** In beats of the watchdog, which count only time in which this process could have heard an answer. */
const BEATS_BETWEEN_PINGS = 8;
const PATIENCE_BEATS = 40;
/** A server answers nothing while it compiles. */
const BUILD_PATIENCE_BEATS = 1200;

/** All of this thread's builds count, since two contexts may share a server. */
let builds = 0;

/**
 * Tells a remote device that is busy from one whose server is frozen, or has dropped the session without closing its
 * sockets, as a PoCL server does when another of the client's servers dies. The driver itself would wait for ever.
 */
export class Heartbeat {
  private beats = 0;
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

  /** Call it at each beat while someone waits for the device. It gives false once the server has been silent too long. */
  beat(): boolean {
    if (this.awaitingAnswer) {
      this.beats += builds > 0 ? PATIENCE_BEATS / BUILD_PATIENCE_BEATS : 1;
      return this.beats < PATIENCE_BEATS;
    }
    if (++this.beats >= BEATS_BETWEEN_PINGS) this.ping();
    return true;
  }

  private ping(): void {
    const answered = (): void => {
      this.awaitingAnswer = false;
      this.beats = 0;
    };
    this.awaitingAnswer = true;
    this.beats = 0;
    this.addon.ping(this.context).then(answered, answered);
  }
}
