import type { Language, Rewrite } from '@kernelport/core/plugin';
import { withoutComments } from './text.js';

const DEFAULT_VERSION = '#version 310 es';
const VERSION = /^\s*#\s*version\b/;

export const glsl: Language = {
  name: 'glsl',
  extensions: ['.comp', '.glsl'],
  layout: 'std430',
  wholeGroups: true,
  overlappingArguments: false,
  preprocessor: true,
  define,
};

/** GLSL ES wants `#version` on the very first line, so that line moves there and the defines follow it. */
function define(text: string, defines: ReadonlyMap<string, string>): Rewrite {
  const lines = withoutComments(text).split('\n');
  const origins = lines.map((_, i) => i + 1);
  const versionIndex = lines.findIndex((line) => VERSION.test(line));
  const version = versionIndex < 0 ? DEFAULT_VERSION : lines.splice(versionIndex, 1, '')[0];
  const definitions = [...defines].map(([name, value]) => `#define ${name} ${withoutComments(value)}`);
  return {
    text: [version, ...definitions, ...lines].join('\n'),
    origins: [versionIndex + 1, ...definitions.map(() => 0), ...origins],
  };
}
