/** Connects the page's controls to the draft that is open and to its runs. */
import { listDevices } from './device-picker.js';
import { BUILT_IN } from './devices.js';
import { Draft, draftTitles } from './drafts.js';
import { Editor } from './editor.js';
import { fragmentFor, readFragment, type SharedKernel } from './link.js';
import { controls, notice, storageNotice, tell } from './notices.js';
import { clearPicture, page } from './page.js';
import { readPhoto } from './photo.js';
import { Runner } from './runner.js';
import { remember, restore } from './settings.js';
import { storageEvents } from './storage.js';

const TYPING_PAUSE_MILLISECONDS = 400;
/** Long enough for the browser to show a draft, before WebGPU has a chance to block the page. */
const OPENING_PAUSE_MILLISECONDS = 50;

const source = Editor.forSource(page.source, noteEdit);
const runner = new Runner(source, Editor.forTranslation(page.translation));
let draft: Draft;
/** The kernel of the link that was last opened. */
let shared: SharedKernel | undefined;
/** Whether the draft waits for the user to start it, because its last run never ended. */
let held = false;
let pause: number | undefined;

function run(afterMilliseconds = 0): void {
  held = false;
  clearTimeout(pause);
  if (afterMilliseconds > 0) pause = setTimeout(run, afterMilliseconds);
  else runner.run(draft);
}

function hold(reason: string): void {
  held = true;
  clearTimeout(pause);
  runner.stop();
  runner.offerToRun(reason);
}

function runUnlessHeld(): void {
  if (!held) run();
}

function listDrafts(...more: readonly string[]): void {
  const titles = new Set([...draftTitles(), ...(shared ? [shared.title] : []), ...more]);
  page.example.replaceChildren(...Array.from(titles, (title) => new Option(title, title)));
}

/** Makes the picker and the address name the open draft, so that a reload comes back to it. */
function showTitle(): void {
  listDrafts(draft.title);
  page.example.value = draft.title;
  if (draft.title === shared?.title && draft.text === draft.original) return;
  remember(page.example);
  if (location.hash) history.replaceState(null, '', location.pathname + location.search);
}

function open(title: string): void {
  draft = new Draft(title, title === shared?.title ? shared.source : undefined);
  showTitle();
  source.open(draft.text);
  page.revert.disabled = draft.text === draft.original;
  page.choosePhoto.hidden = true;
  runner.reset();
  clearPicture();
  if (draft.unfinished)
    hold('The last run of this kernel never ended, so it has not been started. Edit it, or run it again.');
  else run(OPENING_PAUSE_MILLISECONDS);
}

/** Stores the draft by `write`, which may have to give it another title. */
function store(write: () => void): void {
  const { title } = draft;
  write();
  if (draft.title === title) return;
  showTitle();
  tell(`Another tab has changed "${title}". Both versions are kept: this one is now "${draft.title}".`);
}

function noteEdit(): void {
  store(() => draft.save(source.text));
  if (location.hash) showTitle();
  // A link that is on show holds the text from before.
  if (!controls.link.hidden) notice.clear();
  page.revert.disabled = draft.text === draft.original;
  run(TYPING_PAUSE_MILLISECONDS);
}

/** Opens the kernel in the address. Without one, it opens the draft that the picker names. */
async function openAddress(): Promise<void> {
  let title = page.example.value;
  try {
    if (location.hash) {
      shared = await readFragment(location.hash);
      title = shared.title;
      tell('This kernel came from a link, and Revert undoes any edits to it. Your own drafts are under Example.');
    }
  } catch (error) {
    tell((error as Error).message);
  }
  open(title);
}

async function share(): Promise<void> {
  try {
    controls.link.value = new URL(await fragmentFor(source.text), location.href).href;
  } catch (error) {
    return tell((error as Error).message);
  }
  const show = (text: string) => notice.show(text, controls.link, controls.dismiss);
  show('This link holds the kernel as it is now. Copy it to share it.');
  controls.link.focus();
  controls.link.select();
  // A page may have no clipboard, or be refused it.
  await navigator.clipboard?.writeText(controls.link.value).then(
    () => show('Copied. This link holds the kernel as it is now.'),
    () => undefined,
  );
}

async function usePhoto(): Promise<void> {
  const [file] = page.photo.files ?? [];
  if (!file) return;
  page.photo.value = '';
  try {
    runner.photo = await readPhoto(file);
  } catch {
    return tell(`${file.name} is not an image that this browser can read.`);
  }
  notice.clear();
  runUnlessHeld();
}

storageEvents.addEventListener('refused', () => {
  storageNotice.show(
    "The browser's storage is blocked or full, so your edits may not outlast this page. Share keeps them in a link.",
  );
});
listDrafts();
listDevices();
page.animate.checked = !matchMedia('(prefers-reduced-motion: reduce)').matches;
for (const control of [page.example, page.device, page.size, page.debug, page.animate]) restore(control);

page.example.addEventListener('change', () => {
  notice.clear();
  open(page.example.value);
});
page.device.addEventListener('change', () => run());
for (const control of [page.size, page.debug]) control.addEventListener('change', runUnlessHeld);
page.revert.addEventListener('click', () => {
  // The button is about to be disabled, and in the editor the change can be undone.
  source.focus();
  source.replace(draft.original);
});
page.share.addEventListener('click', share);
page.choosePhoto.addEventListener('click', () => page.photo.click());
page.photo.addEventListener('change', usePhoto);
page.picture.addEventListener('pointermove', ({ offsetX, offsetY }) => {
  runner.pointer = [offsetX / page.picture.clientWidth, offsetY / page.picture.clientHeight];
});
controls.dismiss.addEventListener('click', () => notice.clear());
controls.run.addEventListener('click', () => run());
controls.stop.addEventListener('click', () => hold('The run was stopped.'));
controls.useBuiltIn.addEventListener('click', () => {
  page.device.value = BUILT_IN;
  remember(page.device);
  run();
});
await openAddress();
addEventListener('hashchange', openAddress);
addEventListener('storage', () => store(() => draft.rescue()));
