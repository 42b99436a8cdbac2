/** Finds the structs that a file's kernels take, under the names that the file gives them. */
import type { DataType, StructType } from '@kernelport/core';
import type { DeclaredKernel, DeclaredParameter } from './reader.js';

const QUALIFIER = /^(?:(?:__)?(?:global|constant|private)|const|volatile|restrict|struct|union)$/;

/**
 * After `typedef struct node_s { … } Node`, the type has the tag for its name, and a parameter is spelt with the other.
 */
function typedefOf({ typeName }: DeclaredParameter): string | undefined {
  const words = typeName.match(/[\p{ID_Continue}$]+/gu)?.filter((word) => !QUALIFIER.test(word)) ?? [];
  return words.length === 1 ? words[0] : undefined;
}

export function structsOf(kernels: readonly DeclaredKernel[], language: string): Map<string, StructType> {
  const structs = new Map<string, StructType>();

  function visit(type: DataType | undefined, typedef?: string): void {
    if (type?.kind === 'array') visit(type.element);
    if (!type || !('fields' in type)) return;
    const name = typedef ?? type.name;
    if (name !== 'anonymous' && !name.includes('{') && !structs.has(name)) structs.set(name, type);
    for (const field of type.fields) visit(field.type);
  }

  for (const parameter of kernels.flatMap(({ parameters }) => parameters).filter(({ varies }) => !varies)) {
    // A shader's buffer may be spelt with the name of a struct or block around its elements.
    const typedef = language === 'opencl-c' ? typedefOf(parameter) : undefined;
    if (parameter.kind === 'buffer') visit(parameter.element, typedef);
    if (parameter.kind === 'value') visit(parameter.type, typedef);
  }
  return structs;
}
