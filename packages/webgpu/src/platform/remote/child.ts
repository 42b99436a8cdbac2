/** The program of the child process: it runs a worker's calls on Dawn. */
import { ignore } from '../../ignore.js';
import { loadDawn } from '../dawn.js';
import { request } from '../polling.js';
import {
  type Call,
  FATAL,
  type Greeting,
  givesPromise,
  type Id,
  RELEASE,
  type Reply,
  type Snapshot,
  WRITE_MAPPED,
} from './protocol.js';

type DawnObject = Record<string, (...args: unknown[]) => unknown>;

const objects = new Map<Id, unknown>();
/** Dawn hands out each mapped range only once. */
const mappedRanges = new WeakMap<GPUBuffer, Uint8Array>();
let lastId = 0;

function send(message: Greeting | Reply): void {
  process.send?.(message, ignore);
}

function reply(id: Id, promise: Promise<unknown>): void {
  promise.then(
    (value) => send({ id, result: snapshotOf(value) }),
    (error) => send({ id, error: { name: error.name ?? 'Error', message: error.message ?? String(error) } }),
  );
}

function snapshotOf(value: unknown): Snapshot {
  if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return { value };
  if (Array.isArray(value)) return { items: value.map(snapshotOf) };
  if (Symbol.iterator in value) return { value: new Set(value as Iterable<unknown>) };
  if (value instanceof Promise) {
    reply(--lastId, value);
    return { promise: lastId };
  }
  const attributes: Record<string, Snapshot> = {};
  let id: Id | undefined;
  for (const name in value) {
    const attribute = (value as Record<string, unknown>)[name];
    if (typeof attribute === 'function') id ??= --lastId;
    else attributes[name] = snapshotOf(attribute);
  }
  if (id) objects.set(id, value);
  return { attributes, id };
}

/** Puts Dawn's objects, and functions that reply, in the places of their ids. */
function resolve(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if ('$object' in value) return objects.get(value.$object as Id);
  if ('$callback' in value) return (event: unknown) => send({ id: value.$callback as Id, result: snapshotOf(event) });
  if (Array.isArray(value)) return value.map(resolve);
  if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, resolve(member)]));
}

async function map(buffer: GPUBuffer, mode: number, offset?: number, size?: number): Promise<Uint8Array> {
  await buffer.mapAsync(mode, offset, size);
  const range = new Uint8Array(buffer.getMappedRange(offset, size));
  mappedRanges.set(buffer, range);
  return range;
}

function writeMapped(buffer: GPUBuffer, bytes: Uint8Array): void {
  // A buffer that was mapped at its creation has no range yet.
  (mappedRanges.get(buffer) ?? new Uint8Array(buffer.getMappedRange())).set(bytes);
}

function run([targetId, method, sent, resultId = 0]: Call): void {
  const target = objects.get(targetId) as DawnObject & GPUBuffer;
  const args = sent.map(resolve);
  if (method === RELEASE) objects.delete(targetId);
  else if (method === WRITE_MAPPED) writeMapped(target, args[0] as Uint8Array);
  else if (method === 'mapAsync')
    reply(
      resultId,
      request(() => map(target, ...(args as [number]))),
    );
  else if (givesPromise(method))
    reply(
      resultId,
      request(async () => target[method](...args)),
    );
  else if (resultId) objects.set(resultId, target[method](...args));
  else target[method](...args);
}

/** An orderly exit would wait for the device, or crash in its threads. Nothing here needs one. */
function die(): void {
  process.kill(process.pid, 'SIGKILL');
}

process.on('disconnect', die);
if (!process.connected) die();
// A terminal sends Ctrl-C to the whole group of processes, and the parent may well go on.
process.on('SIGINT', ignore);
process.on('uncaughtException', ({ name, message }) => process.send?.({ id: FATAL, error: { name, message } }, die));
process.on('message', (calls: Call[]) => calls.forEach(run));

const found = await loadDawn();
if ('gpu' in found) {
  const { globals } = await import('webgpu');
  const methods = Object.values(globals).flatMap(({ prototype = {} }) =>
    Object.entries(Object.getOwnPropertyDescriptors(prototype)).flatMap(([name, { value }]) =>
      typeof value === 'function' && name !== 'constructor' ? [name] : [],
    ),
  );
  send({ gpu: snapshotOf(found.gpu), methods: [...new Set(methods)] });
} else {
  send(found);
}
