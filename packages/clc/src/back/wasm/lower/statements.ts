/** Lowers statements. `break`, `continue` and `return` all become the leaving of a block. */

import type { Atomic, Block, Loop, NumericType, Print, Statement, Switch, Synchronize } from '../../../ir/index.js';
import { BLOCK_LEVELS } from '../../../limits.js';
import { ALIGNMENT } from '../abi.js';
import { newLabel } from '../flat/builder.js';
import type { Label, Value } from '../flat/nodes.js';
import { advance, binary, compare, constant, register, slotAddress, uint, unary } from '../flat/values.js';
import { OffsetAllocator } from '../offset-allocator.js';
import { lowerCall } from './expressions.js';
import { accessPlace, declare, writePlace } from './places.js';
import type { Scope } from './scope.js';

function lowerLoop(scope: Scope, loop: Loop): void {
  const { builder, fn } = scope;
  const [exit, next] = [newLabel(), newLabel()];
  const aroundLoop = builder.open();
  const aroundTrip = builder.open();
  scope.breakLabels.push(exit);
  if (loop.before) builder.leaveIf(unary('!', scope.value(loop.before)), exit);
  if (fn.module.options.abortable) fn.context.poll(builder);
  const aroundBody = builder.open();
  scope.continueLabels.push(next);
  lowerBlock(scope, loop.body);
  scope.continueLabels.pop();
  builder.closeBlock(aroundBody, next);
  lowerBlock(scope, loop.step);
  if (loop.after) builder.leaveIf(unary('!', scope.value(loop.after)), exit);
  builder.add({ kind: 'loop', body: builder.close(aroundTrip) });
  scope.breakLabels.pop();
  builder.closeBlock(aroundLoop, exit);
}

/** Halves the list, so that a case with many labels does not make a deep expression. */
function isAnyOf(selector: Value, values: readonly number[]): Value {
  if (values.length === 1) return compare('==', selector, constant(selector.type, values[0]));
  const half = values.length >> 1;
  return binary('|', isAnyOf(selector, values.slice(0, half)), isAnyOf(selector, values.slice(half)));
}

function lowerSwitch(scope: Scope, { selector, cases }: Switch): void {
  const { builder } = scope;
  const value = builder.keep(scope.value(selector));
  const end = newLabel();
  const outer = builder.open();
  scope.breakLabels.push(end);
  for (const { values, body } of cases.filter(({ isDefault }) => !isDefault)) {
    builder.if(isAnyOf(value, values), () => {
      lowerBlock(scope, body);
      builder.leave(end);
    });
  }
  lowerBlock(scope, cases.find(({ isDefault }) => isDefault)?.body ?? []);
  scope.breakLabels.pop();
  builder.closeBlock(outer, end);
}

function lowerBarrier(scope: Scope, { local, global }: Synchronize): void {
  const { builder, fn } = scope;
  if (fn.module.options.checked) {
    builder.callHost('arrive', uint(fn.module.checks.barriers.push({ position: scope.location, local, global }) - 1));
  }
  builder.add({ kind: 'barrier', id: ++fn.barrierCount });
}

function lowerAtomic(scope: Scope, { operation, place, value, expected, result }: Atomic): void {
  const operands = (expected ? [value, expected] : [value]).map((operand) => scope.value(operand));
  const args = [accessPlace(scope, place, 'atomic', operation === 'xchg' && !result), ...operands];
  const target = register(place.type as NumericType);
  scope.builder.add({ kind: 'atomic', operation, contended: place.space !== 'local', target, args });
  if (result) declare(scope, result, target);
}

function lowerPrint(scope: Scope, { format, args }: Print): void {
  const layout = new OffsetAllocator();
  const values = args.map((arg) => scope.value(arg));
  const fields = values.map(({ type }) => ({ type, offset: layout.reserve(type.size, type.align) }));
  const address = slotAddress({ size: layout.size, align: ALIGNMENT });
  for (const [index, value] of values.entries()) scope.builder.store(advance(address, fields[index].offset), value);
  const site = scope.fn.module.prints.push({ format, args: fields }) - 1;
  scope.builder.callHost('print', uint(site), address, uint(layout.size));
}

function lowerStatement(scope: Scope, node: Statement): void {
  const { builder } = scope;
  switch (node.kind) {
    case 'declare':
      declare(scope, node.variable, node.value && scope.value(node.value));
      break;
    case 'assign':
      writePlace(scope, node.place, scope.value(node.value));
      break;
    case 'invoke': {
      const result = lowerCall(scope, node);
      if (node.result) declare(scope, node.result, result);
      break;
    }
    case 'if':
      builder.if(
        scope.value(node.condition),
        () => lowerBlock(scope, node.whenTrue),
        () => lowerBlock(scope, node.whenFalse),
      );
      break;
    case 'loop':
      lowerLoop(scope, node);
      break;
    case 'switch':
      lowerSwitch(scope, node);
      break;
    case 'break':
    case 'continue':
      builder.leave((node.kind === 'break' ? scope.breakLabels : scope.continueLabels).at(-1) as Label);
      break;
    case 'return':
      scope.return(node.value && scope.value(node.value));
      break;
    case 'barrier':
      lowerBarrier(scope, node);
      break;
    case 'fence':
      if (node.global) builder.add({ kind: 'fence' });
      scope.fn.module.checks.hasFence ||= node.global;
      break;
    case 'atomic':
      lowerAtomic(scope, node);
      break;
    case 'print':
      lowerPrint(scope, node);
      break;
  }
}

export function lowerBlock(scope: Scope, block: Block): void {
  const outer = scope.location;
  scope.fn.depth += BLOCK_LEVELS;
  for (let index = 0; index < block.length; index++) {
    scope.location = scope.userLocation(block[index].location);
    lowerStatement(scope, block[index]);
  }
  scope.fn.depth -= BLOCK_LEVELS;
  scope.location = outer;
}
