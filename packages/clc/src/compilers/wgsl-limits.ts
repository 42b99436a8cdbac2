/** Holds a shader to the limits of the device. */
import type { DeviceLimits } from '@kernelport/core/plugin';
import { localMemoryProblem } from '../back/wgsl/abi.js';
import { maxVariableBytes, type Shader } from '../back/wgsl/passes/shader.js';
import { SourceError } from '../diagnostics.js';
import type { FunctionDefinition } from '../ir/index.js';
import { type ShaderLayout, variablesIn } from './wgsl-layout.js';

/** Throws at the place in the source that passes a limit. */
export function checkLimits(
  { name, location }: FunctionDefinition,
  shader: Shader,
  layout: ShaderLayout,
  limits: DeviceLimits,
): void {
  const kernel = `kernel '${name}'`;
  const { uniforms, groupSize } = layout;
  const problem = localMemoryProblem(layout.localMemoryBytes, limits.localMemoryBytes);
  if (problem) {
    const variables = variablesIn(shader, 'workgroup');
    const largest = variables.reduce((most, next) => (next.type.size > most.type.size ? next : most));
    throw new SourceError(largest.location, `${kernel} ${problem}`);
  }
  if (uniforms.length > maxVariableBytes) {
    throw new SourceError(
      location,
      `${kernel} takes ${uniforms.length} bytes of arguments and large tables, and WebGPU allows ${maxVariableBytes}`,
    );
  }
  const [x, y, z] = groupSize;
  if (x * y * z > limits.maxGroupItems || groupSize.some((size, i) => size > limits.maxGroupSize[i])) {
    const most = `${limits.maxGroupItems} items in all, and ${limits.maxGroupSize.join(' x ')} along the dimensions`;
    throw new SourceError(
      location,
      `${kernel} requires a work-group size of ${x} x ${y} x ${z}; the device allows ${most}`,
    );
  }
}
