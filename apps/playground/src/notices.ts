/** The messages above the panes, each with the controls that go with it. */
import { byId, page, setText } from './page.js';

export const controls = {
  link: byId<HTMLInputElement>('link'),
  dismiss: byId('dismiss'),
  useBuiltIn: byId('use-built-in'),
  run: byId('run'),
  stop: byId('stop'),
};

class Notice {
  readonly #message: Element;
  readonly #controls: readonly HTMLElement[];

  constructor(id: string) {
    [this.#message, ...this.#controls] = byId(id).children as Iterable<HTMLElement>;
  }

  show(text: string, ...shown: readonly HTMLElement[]): void {
    setText(this.#message, text);
    for (const control of this.#controls) {
      const hidden = !shown.includes(control);
      // A control that vanished with the focus would send the keyboard back to the top of the page.
      if (hidden && control === document.activeElement) page.output.focus({ preventScroll: true });
      control.hidden = hidden;
    }
  }

  clear(): void {
    this.show('');
  }
}

export const storageNotice = new Notice('storage-notice');
/** About links, drafts and photos. */
export const notice = new Notice('notice');
/** About a run that has not ended, or was not started. */
export const runNotice = new Notice('run-notice');

/** Shows a message until it is dismissed or the next one comes. */
export function tell(text: string): void {
  notice.show(text, controls.dismiss);
}
