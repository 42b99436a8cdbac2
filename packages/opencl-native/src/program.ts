import { preprocess } from '@kernelport/clc/internal/reflect';
import { printTokens } from '@kernelport/clc/internal/tokens';
import { BuildError } from '@kernelport/core';
import type { DriverProgram, KernelSignature } from '@kernelport/core/plugin';
import { OffsetRewriter, type Pointer } from './add-offsets.js';
import type { Build, Handle, KernelFacts } from './addon.js';
import type { Connection } from './connection.js';
import { traitsOf } from './describe-device.js';
import { type OpenCLHandle, publicHandle } from './handle.js';
import { OpenCLKernel, type VariantSource } from './kernel.js';
import { chooseSignature, writtenName } from './signatures.js';

/** What a program was built from. */
export interface Recipe {
  /** Absent for a binary from the user. */
  readonly text: string | undefined;
  readonly flags: readonly string[];
}

export class OpenCLProgram implements DriverProgram<OpenCLKernel>, VariantSource {
  readonly kernels: readonly OpenCLKernel[];
  readonly handle: OpenCLHandle;
  private readonly facts = new Map<string, KernelFacts>();
  /** Its own handles and those of its variants; nothing once it is released. */
  private owned: Handle[] | undefined = [];
  private asWritten: OffsetRewriter | undefined;
  private expanded: OffsetRewriter | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly program: Handle,
    kernels: readonly KernelFacts[],
    private readonly recipe: Recipe,
    reflected: readonly KernelSignature[] = [],
  ) {
    this.adopt({ program, kernels });
    this.handle = publicHandle(connection.addon, program);
    const rank = (kernel: KernelFacts): number => reflected.findIndex(({ name }) => name === writtenName(kernel.name));
    // Drivers list kernels in any order; users expect the source's.
    this.kernels = kernels
      .map((facts) => ({ facts, position: rank(facts) }))
      .sort((a, b) => a.position - b.position)
      .map(({ facts, position }) => {
        const signature = chooseSignature(facts, reflected[position], connection.device.maxParameterBytes);
        this.facts.set(signature.name, facts);
        return new OpenCLKernel(connection, facts, signature, this);
      });
  }

  getBinary(): Promise<Uint8Array> {
    return this.connection.askCompiler((addon) => addon.getBinary(this.program));
  }

  release(): void {
    for (const handle of this.owned ?? []) this.connection.reaper.retire(handle);
    this.owned = undefined;
  }

  canAddOffsets(signature: KernelSignature): boolean {
    const pointers = this.pointersOf(signature);
    for (const rewriter of this.rewriters()) {
      if (rewriter.canRewrite(signature.name, pointers)) return true;
    }
    return false;
  }

  async buildWithOffsets(signature: KernelSignature): Promise<Handle> {
    const { context } = this.connection;
    const pointers = this.pointersOf(signature);
    let log = '';
    for (const rewriter of this.rewriters()) {
      const text = rewriter.rewrite(signature.name, pointers);
      if (text === undefined) continue;
      // The program has passed the user's warning flags once; the added casts must not trip them now.
      const flags = [...this.recipe.flags.filter((flag) => !flag.startsWith('-W')), '-w'];
      const build = await this.connection.askCompiler((addon) => addon.buildSource(context, text, ...flags));
      this.adopt(build);
      const kernel = build.kernels.find(({ name }) => writtenName(name) === signature.name);
      if (kernel?.parameterCount === signature.parameters.length + pointers.length) return kernel.handle;
      log = build.log;
    }
    const alignment = this.connection.device.offsetAlignment;
    throw new BuildError(
      `Kernel ${signature.name} could not be built for views that overlap or do not start at a multiple of ${alignment} bytes`,
      log,
    );
  }

  /** The text as written comes first, since there the driver still decides every macro. */
  private *rewriters(): Generator<OffsetRewriter> {
    const { text } = this.recipe;
    if (text === undefined) return;
    this.asWritten ??= new OffsetRewriter(text);
    yield this.asWritten;
    this.expanded ??= new OffsetRewriter(this.expandMacros(text));
    yield this.expanded;
  }

  /** Gives an empty text where the driver might expand them differently. */
  private expandMacros(text: string): string {
    const { result } = preprocess({ text, flags: this.recipe.flags }, traitsOf(this.connection.device));
    return result?.guesses.length === 0 ? printTokens(result.tokens) : '';
  }

  private pointersOf(signature: KernelSignature): Pointer[] {
    const told = this.facts.get(signature.name)?.parameters;
    return signature.parameters.flatMap(({ kind, name, typeName }, index): Pointer[] => {
      const constant = told?.at(index)?.constantSpace ?? /^(__)?constant\b/.test(typeName);
      return kind === 'buffer' ? [{ name, space: constant ? '__constant' : '__global' }] : [];
    });
  }

  private adopt({ program, kernels }: Pick<Build, 'program' | 'kernels'>): void {
    if (program === undefined) return;
    for (const handle of [...kernels.map((kernel) => kernel.handle), program]) {
      if (this.owned) this.owned.push(handle);
      else this.connection.reaper.retire(handle);
    }
  }
}
