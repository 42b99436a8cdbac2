import type { BuildOptions } from '@kernelport/core';

/** The options of a build that decide what a file means. */
export type SourceOptions = Pick<BuildOptions, 'defines' | 'headers' | 'options'> & {
  readonly includePaths?: readonly string[];
};

export const INCLUDE_FLAG: RegExp = /(?<=^|\s)-I\s*(?:"([^"]*)"|'([^']*)'|(\S+))/g;

/** The folders of `includePaths`, and then those of `-I`. */
export function includeFolders({ includePaths = [], options = '' }: SourceOptions): string[] {
  return [...includePaths, ...[...options.matchAll(INCLUDE_FLAG)].map((match) => match[1] ?? match[2] ?? match[3])];
}
