import type { OffsetRequest } from '@kernelport/clc/internal/native';
import { BuildError } from '@kernelport/core';
import type { DriverProgram, KernelSignature } from '@kernelport/core/plugin';
import type { Build, Handle, KernelFacts } from './addon.js';
import { joinBinary, type ProgramNotes } from './binary.js';
import { withoutWarnings } from './build-log.js';
import type { Connection } from './connection.js';
import { buildSource } from './group-functions.js';
import { type OpenCLHandle, publicHandle } from './handle.js';
import { isConstant, OpenCLKernel } from './kernel.js';
import { chooseSignature, writtenName } from './signatures.js';
import { SourceReader } from './source-reader.js';
import { shareEventLoop } from './time-slice.js';

/** What a program was built from. */
export interface Recipe {
  /** Absent for a binary from the user. */
  readonly source: SourceReader | undefined;
  readonly notes: ProgramNotes;
  /** The signatures that reflection found, or that were stored with the binary. */
  readonly signatures: readonly KernelSignature[] | undefined;
}

type Built = Pick<Build, 'program' | 'kernels'>;

interface DescribedKernel {
  readonly facts: KernelFacts;
  readonly signature: KernelSignature;
}

/** Drivers list kernels in any order; users expect the source's. */
function describeKernels({ device }: Connection, { kernels }: Built, { signatures = [] }: Recipe): DescribedKernel[] {
  const positions = new Map(signatures.map(({ name }, position) => [name, position]));
  return kernels
    .map((facts) => ({ facts, position: positions.get(writtenName(facts.name)) ?? -1 }))
    .sort((a, b) => a.position - b.position)
    .map(({ facts, position }) => ({
      facts,
      signature: chooseSignature(facts, signatures[position], device.maxParameterBytes),
    }));
}

function offsetRequest({ facts, signature }: DescribedKernel): OffsetRequest {
  const pointers = signature.parameters.flatMap((parameter, index): OffsetRequest['pointers'] => {
    const space = isConstant(parameter, index, facts) ? '__constant' : '__global';
    return parameter.kind === 'buffer' ? [{ name: parameter.name, space }] : [];
  });
  return { kernel: signature.name, pointers };
}

export class OpenCLProgram implements DriverProgram<OpenCLKernel> {
  readonly kernels: OpenCLKernel[] = [];
  readonly handle: OpenCLHandle;
  /** Its own build and those of its variants; nothing once it is released. */
  private owned: Built[] | undefined = [];

  static async create(connection: Connection, program: Handle, built: Built, recipe: Recipe): Promise<OpenCLProgram> {
    const { source, notes } = recipe;
    const described = describeKernels(connection, built, recipe);
    const takesOffsets = await source?.call('canAddOffsets', described.map(offsetRequest));
    const privateBytes = new Map(Object.entries(notes.privateBytes ?? {}));
    const created = new OpenCLProgram(connection, program, notes);
    created.adopt(built);
    for (const [index, kernel] of described.entries()) {
      // A program may have hundreds of kernels.
      if (index > 0) await shareEventLoop();
      const { facts, signature } = kernel;
      const buildWithOffsets =
        source && takesOffsets?.[index] ? () => created.buildWithOffsets(source, kernel) : undefined;
      created.kernels.push(
        new OpenCLKernel(connection, facts, signature, buildWithOffsets, privateBytes.get(signature.name) ?? 0),
      );
    }
    return created;
  }

  private constructor(
    private readonly connection: Connection,
    private readonly program: Handle,
    private readonly notes: ProgramNotes,
  ) {
    this.handle = publicHandle(connection.addon, program);
  }

  async getBinary(): Promise<Uint8Array> {
    return joinBinary(this.notes, await this.connection.askCompiler((addon) => addon.getBinary(this.program)));
  }

  release(): void {
    for (const built of this.owned ?? []) this.connection.discard(built);
    this.owned = undefined;
  }

  /** Builds the kernel again with a byte offset for each of its buffers as last parameters. */
  private async buildWithOffsets(source: SourceReader, described: DescribedKernel): Promise<Handle> {
    const request = offsetRequest(described);
    const parameterCount = described.signature.parameters.length + request.pointers.length;
    let log = '';
    for (const expandsMacros of [false, true]) {
      const text = await source.call('addOffsets', request, expandsMacros);
      if (text === undefined) continue;
      const { build } = await buildSource(new SourceReader(this.connection, text, withoutWarnings(source.flags)));
      this.adopt(build);
      const kernel = build.kernels.find(({ name }) => writtenName(name) === request.kernel);
      if (kernel?.parameterCount === parameterCount) return kernel.handle;
      log = build.log;
    }
    const alignment = this.connection.device.offsetAlignment;
    throw new BuildError(
      `Kernel ${request.kernel} could not be built for views that overlap or do not start at a multiple of ${alignment} bytes`,
      log,
    );
  }

  private adopt(built: Built): void {
    if (this.owned) this.owned.push(built);
    else this.connection.discard(built);
  }
}
