/** The parts of a finding that say where a mistake is: in the source, among the items, and in memory. */
import type { AccessSite, MemoryObject } from '@kernelport/clc/internal/wasm-abi';
import type { Finding, FindingSite } from '../errors.js';
import type { ContextReader } from './context.js';

export const VERBS = { read: 'reads', write: 'writes', atomic: 'atomically updates' } as const;

export class Describer {
  constructor(private readonly context: ContextReader) {}

  where(
    { position, access }: Pick<AccessSite, 'position'> & Pick<FindingSite, 'access'>,
    item: number,
    group?: number,
  ): FindingSite {
    const { file, line, column } = position;
    return { file, line, column, ...this.context.idsOf(item, group), ...(access && { access }) };
  }

  element(object: MemoryObject, offset: number): Required<Pick<Finding, 'buffer' | 'space' | 'index' | 'length'>> {
    const { name, space, elementBytes } = object;
    return {
      buffer: name,
      space,
      index: Math.floor(offset / elementBytes),
      length: Math.floor(this.context.sizeOf(object) / elementBytes),
    };
  }
}
