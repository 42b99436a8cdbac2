import { applyEdits, type Language, type Rewrite } from '@kernelport/core/plugin';
import { withoutComments } from './text.js';

const DEFAULT_VERSION = '#version 310 es';
const VERSION = /^[^\S\n]*#[^\S\n]*version\b.*/m;

export const glsl: Language = {
  name: 'glsl',
  extensions: ['.comp', '.glsl'],
  layout: 'wgsl',
  wholeGroups: true,
  overlappingArguments: false,
  preprocessor: true,
  define,
};

/** GLSL ES wants `#version` on the very first line, so that line moves there and the defines follow it. */
function define(text: string, defines: ReadonlyMap<string, string>): Rewrite {
  // Code pasted from a web page has no-break spaces, at which a compiler's error would point to nothing visible.
  const code = withoutComments(text).replaceAll('\u00a0', ' ');
  const version = VERSION.exec(code);
  // GLSL has no character constants, so the quotes of `-D N='7'` only keep the word together.
  const definitions = [...defines].map(
    ([name, value]) => `#define ${name} ${withoutComments(value.replace(/'(.)'/gu, '$1'))}`,
  );
  const header = [version?.[0] ?? DEFAULT_VERSION, ...definitions];
  const edits = [
    { start: 0, text: `${header.join('\n')}\n` },
    ...(version ? [{ start: version.index, end: version.index + version[0].length, text: '' }] : []),
  ];
  const { text: moved, origins = [] } = applyEdits(code, edits);
  return { text: moved, origins: origins.with(0, version ? code.slice(0, version.index).split('\n').length : 0) };
}
