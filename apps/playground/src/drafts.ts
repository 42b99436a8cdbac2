/**
 * A draft is an example or a shared kernel as the user last left it. All tabs keep their drafts in one storage, so a tab
 * that finds its draft changed by another goes on under a new title, and neither loses its text.
 */
import { EXAMPLES } from './examples.js';
import { Store } from './storage.js';

const texts = new Store('localStorage');
/** What the drafts that are not named after an example started from. */
const originals = new Store('localStorage', '/original');
const editedInThisTab = new Store('sessionStorage', '/edited');
const unfinished = new Store('localStorage', '/unfinished');

/** The examples' titles, and then those of the other stored drafts. */
export function draftTitles(): string[] {
  return [...new Set([...EXAMPLES.keys(), ...texts.names().sort()])];
}

export class Draft {
  /** The text that Revert goes back to. */
  readonly original: string;
  #title: string;
  #text: string;

  constructor(title: string, original = EXAMPLES.get(title) ?? originals.get(title) ?? '') {
    this.original = original;
    this.#title = title;
    this.#text = this.#storedText();
  }

  get title(): string {
    return this.#title;
  }

  get text(): string {
    return this.#text;
  }

  /** Whether its last run was started and never ended. It is stored, since such a run may take the page down with it. */
  get unfinished(): boolean {
    return !this.#isExample() && unfinished.get(this.#title) !== undefined;
  }

  set unfinished(value: boolean) {
    unfinished.set(this.#title, value && !this.#isExample() ? 'yes' : undefined);
  }

  /** The title changes if another tab has saved under it meanwhile. */
  save(text: string): void {
    if (this.#storedText() !== this.#text) this.#title = unusedTitle(this.#title);
    this.#text = text;
    editedInThisTab.set(this.#title, 'yes');
    const differs = text !== this.original;
    texts.set(this.#title, differs ? text : undefined);
    if (!EXAMPLES.has(this.#title)) originals.set(this.#title, differs ? this.original : undefined);
  }

  /** Saves what was written in this tab once more, if another tab has replaced it. */
  rescue(): void {
    const isOwn = editedInThisTab.get(this.#title) !== undefined;
    if (isOwn && this.#text !== this.original && this.#storedText() !== this.#text) this.save(this.#text);
  }

  #storedText(): string {
    return texts.get(this.#title) ?? this.original;
  }

  #isExample(): boolean {
    return this.#text === EXAMPLES.get(this.#title);
  }
}

function unusedTitle(taken: string): string {
  const stem = taken.replace(/ \(\d+\)$/, '');
  let number = 2;
  while (texts.get(`${stem} (${number})`) !== undefined || `${stem} (${number})` === taken) number++;
  return `${stem} (${number})`;
}
