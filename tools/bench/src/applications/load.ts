import type { Argument, ComputeBuffer, ComputeContext, Kernel } from '@kernelport/core';
import type { Workload } from './workloads.js';

const KERNELS = new URL('../../kernels/applications/', import.meta.url);

export async function buildKernel(context: ComputeContext, workload: Workload, options = ''): Promise<Kernel> {
  const { kernel: name, defines } = workload;
  const program = await context.loadProgram(new URL(`${name.replaceAll('_', '-')}.cl`, KERNELS));
  return (await program.build({ defines, options })).createKernel(name);
}

/** The workload's arguments, with a buffer in place of each array. */
export function createArguments(
  context: ComputeContext,
  workload: Workload,
): { readonly args: Argument[]; readonly buffers: ComputeBuffer[] } {
  const buffers: ComputeBuffer[] = [];
  const args = workload.args.map((arg): Argument => {
    if (!ArrayBuffer.isView(arg)) return arg;
    buffers.push(context.createBuffer(arg.buffer as ArrayBuffer));
    return buffers[buffers.length - 1];
  });
  return { args, buffers };
}
