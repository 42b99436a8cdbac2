/** Remembers the state of the controls. A tab keeps its own choices, and a new tab starts with the latest of any. */
import { Store } from './storage.js';

type Control = HTMLSelectElement | HTMLInputElement;

const ofThisTab = new Store('sessionStorage', '/setting');
const latest = new Store('localStorage', '/setting');

function stateOf(control: Control): string {
  return control instanceof HTMLSelectElement ? control.value : String(control.checked);
}

export function remember(control: Control): void {
  for (const store of [ofThisTab, latest]) store.set(control.id, stateOf(control));
}

export function recall({ id }: Control): string | undefined {
  return ofThisTab.get(id) ?? latest.get(id);
}

/** Gives a control its remembered state, if it still has such a choice, and remembers its changes from now on. */
export function restore(control: Control): void {
  const state = recall(control) ?? stateOf(control);
  if (control instanceof HTMLInputElement) control.checked = state === 'true';
  else if ([...control.options].some(({ value }) => value === state)) control.value = state;
  ofThisTab.set(control.id, stateOf(control));
  control.addEventListener('change', () => remember(control));
}
