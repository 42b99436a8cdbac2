/** The contract between core and plugins, and the few helpers that plugins share. */
import { packageRequire as hostPackageRequire, timers as hostTimers } from '#host';
import type { PackageRequire } from './host/packages.js';
import type { Timers } from './timers/timers.js';

export { onAbort } from './abort.js';
export { checkOptions } from './checks.js';
export type * from './contract/binding.js';
export type * from './contract/data-type.js';
export type * from './contract/device.js';
export type * from './contract/driver.js';
export type * from './contract/image.js';
export type * from './contract/language.js';
export type * from './contract/plugin.js';
export type * from './contract/signature.js';
export { bindingsOf } from './launch/bindings.js';
export { VariantCache, type VariantCacheOptions } from './launch/variant-cache.js';
export { IMAGE_FORMATS } from './layout/formats.js';
export { alignUp, type LayOutOptions, layOut } from './layout/rules.js';
export { applyEdits, type TextEdit } from './text/edits.js';
export { TokenReader } from './text/reader.js';
export { spellTokens, type TextToken, type TokenizeOptions, tokenize } from './text/tokenize.js';
export type { Timers };

/** A clock and timers that keep real time while a test uses fake timers. */
export const timers: Timers = hostTimers;

/**
 * Gives Node's `require` for the installed package `name`, to reach its addon or workers from code that may be in a
 * bundle. `moduleUrl` is the caller's `import.meta.url`. Let its error out of `discover`: core then warns the user.
 */
export const packageRequire: (name: string, moduleUrl: string | undefined) => PackageRequire = hostPackageRequire;
