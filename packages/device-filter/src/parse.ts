import { ArgumentError, type ByteOrder, type DeviceFilter, type DeviceType, type QueueMode } from '@kernelport/core';
import { named, not, or, where } from './combine.js';
import {
  byBackend,
  byByteOrder,
  byIndex,
  byName,
  byPlatform,
  byType,
  DEVICE_TYPES,
  minMemory,
  minVersion,
  withExtensions,
  withFeatures,
  withGLSharing,
  withLanguage,
  withQueueMode,
} from './properties.js';
import { all, KNOWN_BACKENDS, multi, single } from './ranking.js';

const MAX_LENGTH = 4096;

/** Terms that say how many of the matching devices to keep. */
const PICKS = new Map([
  ['fastest', single],
  ['all', all],
  ['multi', multi],
]);

const WORDS = new Map<string, () => DeviceFilter>([
  ...DEVICE_TYPES.map((type) => [type, () => byType(type)] as const),
  ...KNOWN_BACKENDS.map((backend) => [backend, () => byBackend(backend)] as const),
  ['gl-sharing', withGLSharing],
  ['fallback', () => where('fallback', (device) => device.fallback)],
]);

const KEYS = new Map<string, (value: string) => DeviceFilter>([
  ['type', (value) => byType(value.toLowerCase() as DeviceType)],
  ['backend', byBackend],
  ['name', byName],
  ['platform', byPlatform],
  ['feature', withFeatures],
  ['extension', withExtensions],
  ['language', withLanguage],
  ['endian', (value) => byByteOrder(value.toLowerCase() as ByteOrder)],
  ['queue', (value) => withQueueMode(value.toLowerCase() as QueueMode)],
  ['version', minVersion],
  ['memory', (value) => minMemory(parseBytes(value))],
]);

function parseBytes(text: string): number {
  const [, amount, prefix = '', binary] = /^(\d+(?:\.\d+)?) *(?:([kmgt])(i?)b|b)?$/.exec(text.toLowerCase()) ?? [];
  if (!amount) throw new ArgumentError(`An amount of memory looks like 512MiB or 4GB; got "${text}"`);
  return Number(amount) * (binary ? 1024 : 1000) ** (prefix ? 'kmgt'.indexOf(prefix) + 1 : 0);
}

/** Splits at each separator that is not between double quotes. */
function split(text: string, separator: string): string[] {
  const parts = [''];
  let quoted = false;
  for (const character of text) {
    if (character === '"') quoted = !quoted;
    if (character === separator && !quoted) parts.push('');
    else parts[parts.length - 1] += character;
  }
  if (quoted) throw new ArgumentError(`The device filter has a quote that is never closed: ${text}`);
  return parts.map((part) => part.trim());
}

function parseTerm(term: string): DeviceFilter {
  const word = WORDS.get(term.toLowerCase());
  if (word) return word();
  const id = /^(?:([^\s:=!"]+):)?(\d+):(\d+)$/.exec(term);
  if (id) return byIndex(Number(id[2]), Number(id[3]), id[1]);
  const [, key = '', text = ''] = /^(\w+) *=(.*)$/.exec(term) ?? [];
  const keyed = KEYS.get(key.toLowerCase());
  const value = text.trim().replaceAll('"', '');
  if (keyed && value) return keyed(value);
  if (keyed) throw new ArgumentError(`The device filter term "${term}" needs a value`);
  const known = [...WORDS.keys(), ...PICKS.keys(), ...[...KEYS.keys()].map((name) => `${name}=…`)];
  throw new ArgumentError(
    `Unknown device filter term "${term}". Terms are ${known.join(', ')}, ` +
      'an id such as webgpu:0:0, or an OpenCL platform and device index such as 0:1',
  );
}

function parseChoice(text: string): DeviceFilter {
  const terms = split(text, ',');
  const picks = new Set(terms.map((term) => PICKS.get(term.toLowerCase())).filter((pick) => pick !== undefined));
  if (picks.size > 1) throw new ArgumentError(`"${text}" can have only one of ${[...PICKS.keys()].join(', ')}`);
  const [pick = single] = picks;
  const conditions = terms
    .filter((term) => !PICKS.has(term.toLowerCase()))
    .map((term) => (term.startsWith('!') ? not(parseTerm(term.slice(1).trim())) : parseTerm(term)));
  return pick(...conditions);
}

/**
 * Reads the `--device` syntax. A choice is terms joined by commas, such as `gpu,feature=fp64`; it keeps the best match
 * unless `all` or `multi` is among them. Choices joined by `+` name several devices, and each must find one.
 */
export function parseFilter(spec: string): DeviceFilter {
  if (typeof spec !== 'string' || spec.trim() === '' || spec.length > MAX_LENGTH) {
    throw new ArgumentError(`A device filter is text such as "gpu" or "opencl:0:1", of 1 to ${MAX_LENGTH} characters`);
  }
  const texts = split(spec, '+');
  const choices = texts.map(parseChoice);
  if (choices.length === 1) return choices[0];
  const union = or(...choices);
  return named(
    texts.join('+'),
    (devices) => (choices.every((choice) => choice(devices).length > 0) ? union(devices) : []),
    { backends: union.backends },
  );
}
