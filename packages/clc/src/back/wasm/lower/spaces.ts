/** Finds which address space a generic pointer leads into, by comparing it with the kernel's arguments and variables. */
import { SPACE_CODES } from '../../../ir/index.js';
import { globalsOf } from '../../../transform/globals.js';
import { pointerArgumentOffset } from '../abi.js';
import type { Value } from '../flat/nodes.js';
import { advance, binary, compare, select, uint } from '../flat/values.js';
import { addressOfVariable } from './places.js';
import type { Scope } from './scope.js';

export function spaceOf(scope: Scope, pointer: Value): Value {
  const { builder, fn } = scope;
  const { context, module } = fn;
  const address = builder.keep(scope.pointers.addressOf(pointer));
  let code: Value = uint(SPACE_CODES.private);

  function consider(start: Value, bytes: Value, isLocal: boolean): void {
    const isInside = compare('<', binary('-', address, start), bytes);
    code = builder.keep(select(isInside, uint(isLocal ? SPACE_CODES.local : SPACE_CODES.global), code));
  }

  for (const variable of globalsOf([module.kernel])) {
    consider(addressOfVariable(scope, variable), uint(variable.type.size), variable.space === 'local');
  }
  for (const [index, { type }] of module.kernel.parameters.entries()) {
    if (type.kind !== 'pointer') continue;
    const [start, bytes] = [0, 4].map((offset) => context.word(pointerArgumentOffset(index) + offset));
    consider(type.space === 'local' ? advance(context.base, start) : start, bytes, type.space === 'local');
  }
  return code;
}
