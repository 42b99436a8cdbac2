import { type ChildProcessWithoutNullStreams, execFile, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join, parse } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Measure } from './measure.js';

const SOURCES = fileURLToPath(new URL('../peers', import.meta.url));
const BINARIES = fileURLToPath(new URL('../build', import.meta.url));

/** The environment as it was before any driver started in this process and could change it. */
const ENVIRONMENT = { ...process.env };

type Words = readonly (string | number)[];

/** Builds a C or CUDA program, unless this source has been built with this command: nvcc takes many seconds over CUB. */
export async function buildPeer(file: string, linkFlags: readonly string[] = []): Promise<string> {
  const source = join(SOURCES, file);
  const { name, ext } = parse(file);
  const [compiler, ...flags] =
    ext === '.cu' ? [process.env.NVCC ?? 'nvcc', '-O3', '-arch=native'] : [process.env.CC ?? 'cc', '-O2'];
  const recipe = [compiler, ...flags, ...linkFlags, readFileSync(source, 'utf8')].join('\n');
  const binary = join(BINARIES, `${name}-${createHash('sha256').update(recipe).digest('hex').slice(0, 12)}`);
  if (existsSync(binary)) return binary;
  mkdirSync(BINARIES, { recursive: true });
  // Another run must never start a file that is half written.
  const unfinished = `${binary}.${process.pid}`;
  await promisify(execFile)(compiler, [...flags, source, '-o', unfinished, ...linkFlags]);
  renameSync(unfinished, binary);
  return binary;
}

async function commandFor(file: string, linkFlags: readonly string[]): Promise<string[]> {
  if (file.endsWith('.py')) return [process.env.PYTHON ?? 'python3', '-u', join(SOURCES, file)];
  return [await buildPeer(file, linkFlags)];
}

/** The line of a failed program's output that most likely says why. */
function causeIn(output: string): string {
  const lines = output.trim().split('\n');
  return lines.findLast((line) => /error/i.test(line)) ?? lines[lines.length - 1];
}

/**
 * A C, CUDA or Python program that does the same work in a process of its own. It prints `ready`, then answers each line of
 * words on its input with a line that holds one number. It thus stays warm, and takes turns with Kernelport.
 */
export class Peer {
  /** Why it could not start. */
  missing: string | undefined;
  private child: ChildProcessWithoutNullStreams | undefined;
  private lines: AsyncIterator<string> | undefined;
  private ended: Promise<unknown> = Promise.resolve();
  private complaints = '';

  private constructor(private readonly file: string) {}

  /** A peer that cannot be built or started is missing, which is not an error. */
  static async start(file: string, args: Words, linkFlags: readonly string[]): Promise<Peer> {
    const peer = new Peer(file);
    try {
      peer.spawn([...(await commandFor(file, linkFlags)), ...args.map(String)]);
      while ((await peer.nextLine()) !== 'ready');
    } catch (error) {
      peer.missing = causeIn(peer.complaints || (error as Error).message);
    }
    return peer;
  }

  async ask(...words: Words): Promise<number> {
    this.child?.stdin.write(`${words.join(' ')}\n`);
    const line = await this.nextLine();
    const answer = Number.parseFloat(line);
    if (Number.isNaN(answer)) throw new Error(`${this.file} answered "${line}" to "${words.join(' ')}"`);
    return answer;
  }

  /** A function that sends this request and converts the answer, or else why the peer is missing. */
  measure(words: Words, convert = (answer: number): number => answer): Measure | string {
    return this.missing ?? (async () => convert(await this.ask(...words)));
  }

  async close(): Promise<void> {
    this.child?.stdin.end();
    await this.ended;
  }

  private spawn([command, ...args]: readonly string[]): void {
    const child = spawn(command, args, { env: ENVIRONMENT });
    const complain = (text: unknown): void => {
      this.complaints += String(text);
    };
    child.on('error', complain);
    child.stdin.on('error', complain);
    child.stderr.on('data', complain);
    this.child = child;
    this.ended = new Promise((resolve) => child.on('close', resolve));
    this.lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  }

  private async nextLine(): Promise<string> {
    const next = await this.lines?.next();
    if (next && !next.done) return next.value;
    await this.ended;
    throw new Error(`${this.file} ended: ${this.missing ?? causeIn(this.complaints)}`);
  }
}
