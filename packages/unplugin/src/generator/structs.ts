/** Finds the structs that a file's kernels take, under the names that the file gives them. */
import type { DataType, StructType } from '@kernelport/core';
import type { DeclaredKernel } from './reader.js';

const QUALIFIER = /^(?:(?:__)?(?:global|constant|private)|const|volatile|restrict|struct|union)$/;

export function structsOf(kernels: readonly DeclaredKernel[]): Map<string, StructType> {
  const structs = new Map<string, StructType>();

  function visit(type: DataType | undefined, spelt = ''): void {
    if (type?.kind === 'array') visit(type.element);
    if (!type || !('fields' in type)) return;
    // After `typedef struct node_s { … } Node`, the type has the tag, and a parameter is spelt with the other name.
    const words = spelt.match(/[\p{ID_Continue}$]+/gu)?.filter((word) => !QUALIFIER.test(word)) ?? [];
    const name = words.length === 1 ? words[0] : type.name;
    if (name !== 'anonymous' && !name.includes('{') && !structs.has(name)) structs.set(name, type);
    for (const field of type.fields) visit(field.type);
  }

  for (const parameter of kernels.flatMap(({ parameters }) => parameters).filter(({ varies }) => !varies)) {
    if (parameter.kind === 'buffer') visit(parameter.element, parameter.typeName);
    if (parameter.kind === 'value') visit(parameter.type, parameter.typeName);
  }
  return structs;
}
