/** The types of images and samplers. To the checker each is a struct without members, so no operator applies to it. */
import type { ImageDimension } from '@kernelport/core/plugin';
import { SourceError } from '../../diagnostics.js';
import type { Opaque, StructType } from '../../ir/index.js';
import { cached } from '../../transform/nodes.js';
import type { Token } from '../lexer/token.js';
import type { AccessQualifier } from '../parser/syntax.js';
import { type CType, membersOf } from './c-types.js';

/** The image types that Kernelport has images for. */
export const imageDimensions: Readonly<Record<string, ImageDimension>> = {
  image1d_t: '1d',
  image1d_buffer_t: '1d',
  image1d_array_t: '1d-array',
  image2d_t: '2d',
  image2d_array_t: '2d-array',
  image3d_t: '3d',
};

const ACCESSES = { read_only: 'read', write_only: 'write', read_write: 'read-write' } as const;

const types = new Map<string, StructType>();

/** The type of this name. An image's access qualifier is part of its type. */
export function opaqueType(typeName: string, qualifier: AccessQualifier = 'read_only'): StructType {
  const name = typeName === 'sampler_t' ? typeName : `${qualifier} ${typeName}`;
  return cached(types, name, () => {
    const dimension = imageDimensions[typeName];
    const opaque: Opaque = dimension
      ? { kind: 'image', dimension, access: ACCESSES[qualifier] }
      : { kind: typeName === 'sampler_t' ? 'sampler' : 'unsupported' };
    const type: StructType = { kind: 'struct', name, union: false, fields: [], size: 4, align: 4, opaque };
    membersOf.set(type, []);
    return type;
  });
}

export function opaqueOf({ ir }: Pick<CType, 'ir'>): Opaque | undefined {
  return ir.kind === 'struct' ? ir.opaque : undefined;
}

/** An image type with the qualifier. On any other type the qualifier is ignored. */
export function withAccess(type: CType, qualifier: AccessQualifier): CType {
  if (!opaqueOf(type)) return type;
  return { ...type, alias: undefined, ir: opaqueType(type.ir.name.replace(/^\w+ /, ''), qualifier) };
}

/** `what` names a use that OpenCL C allows neither to images nor to samplers. */
export function rejectOpaque(type: CType, token: Token, what: string): CType {
  if (opaqueOf(type)) throw new SourceError(token, `${what} cannot be an image or a sampler`);
  return type;
}
