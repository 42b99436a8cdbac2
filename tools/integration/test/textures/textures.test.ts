import { PluginRegistry } from '@kernelport/core';
import { webgpu } from '@kernelport/webgpu';
import { afterAll, describe, test } from 'vitest';
import { gpu } from './gpu.mjs';
import { lend } from './support.mjs';
import { textureCases } from './texture-cases.mjs';

const contexts = {
  "with the adapter's features": await new PluginRegistry([webgpu()]).createContext(),
  'with no features': (await lend(gpu)).context,
};

describe.each(Object.entries(contexts))('on a device %s', (_, context) => {
  afterAll(() => context.dispose());
  test.each(Object.entries(textureCases))('%s', (_, run) => run(context));
});
