/** What the OpenCL suites share: one device, opened by Kernelport and by each peer. */
import { fileURLToPath } from 'node:url';
import type { ComputeContext, Program } from '@kernelport/core';
import type { Baseline, Bench } from './bench.js';
import type { Threshold } from './table.js';

const KERNELS = fileURLToPath(new URL('../peers/opencl-kernels.cl', import.meta.url));
const LINK_FLAGS = process.platform === 'darwin' ? ['-framework', 'OpenCL'] : ['-lOpenCL'];
const NVIDIA = 0x10de;

/** A request to the peers, and how to turn their seconds into the row's unit. */
export interface Request {
  readonly words: readonly [work: string, count: number, size: number];
  readonly convert: (seconds: number) => number;
}

export interface OpenCLPeers {
  readonly context: ComputeContext;
  readonly program: Program;
  c(request: Request, target?: Threshold): Baseline;
  /** PyOpenCL and CuPy. */
  python(request: Request, target?: Threshold): Baseline[];
}

export async function openWithPeers(bench: Bench): Promise<OpenCLPeers> {
  const context = await bench.open('opencl');
  const { platform, index, vendorId } = context.primaryDevice;
  const args = [platform.index, index, KERNELS];
  const [program, c, pyopencl, cupy] = await Promise.all([
    context.loadProgram(KERNELS).then((loaded) => loaded.build()),
    bench.peer('opencl.c', args, LINK_FLAGS),
    bench.peer('opencl_python.py', ['pyopencl', ...args]),
    vendorId === NVIDIA ? bench.peer('opencl_python.py', ['cupy']) : undefined,
  ]);
  return {
    context,
    program,
    c: ({ words, convert }, target) => ({ name: 'C', measure: c.measure(words, convert), target }),
    python: ({ words, convert }, target) => [
      { name: 'PyOpenCL', measure: pyopencl.measure(words, convert), target },
      { name: 'CuPy', measure: cupy?.measure(words, convert) ?? 'it needs an NVIDIA device', target },
    ],
  };
}
