/** What follows from who calls whom: recursion, and the private memory of a kernel together with its helpers. */

import type { CompilerMessage } from '@kernelport/core/plugin';
import { messageAt } from '../diagnostics.js';
import type { Token } from '../front/lexer/index.js';
import type { Survey, SurveyedFunction } from './survey.js';

export interface CallGraph {
  /** An error at the first recursive call that a kernel can reach. */
  readonly recursion: CompilerMessage | undefined;
  /** By kernel: what one work-item's arrays and structs take once every call is inlined. */
  readonly privateBytes: Readonly<Record<string, number>>;
}

/** A function that is being walked. Chains of calls can be too long to recurse over. */
interface Frame {
  readonly caller: SurveyedFunction;
  nextCall: number;
  bytes: number;
}

export function analyzeCalls({ functions }: Survey): CallGraph {
  // Without types there is no telling which overload a call means, so calls of an overloaded name are not followed.
  const byName = new Map<string, SurveyedFunction | undefined>();
  for (const each of functions) byName.set(each.name.text, byName.has(each.name.text) ? undefined : each);
  const totals = new Map<SurveyedFunction, number | 'running'>();
  const stack: Frame[] = [];
  let recursion: CompilerMessage | undefined;

  function enter(caller: SurveyedFunction): void {
    totals.set(caller, 'running');
    stack.push({ caller, nextCall: 0, bytes: caller.privateBytes });
  }

  function describeCycle(call: Token): CompilerMessage {
    const names = stack.map(({ caller }) => caller.name.text);
    const cycle = [...names.slice(names.indexOf(call.text)), call.text];
    return messageAt(call, `OpenCL C does not support recursion: ${cycle.join(' calls ')}`);
  }

  function step(frame: Frame): void {
    const call = frame.caller.calls.at(frame.nextCall);
    if (!call) {
      totals.set(frame.caller, frame.bytes);
      stack.pop();
      return;
    }
    const callee = byName.get(call.text);
    const total = callee ? totals.get(callee) : 0;
    if (callee && total === undefined) {
      // This call is looked at again once the callee's total is known.
      enter(callee);
      return;
    }
    if (total === 'running') recursion ??= describeCycle(call);
    else frame.bytes = Math.min(frame.bytes + (total ?? 0), Number.MAX_SAFE_INTEGER);
    frame.nextCall++;
  }

  const kernels = functions.filter(({ isKernel }) => isKernel);
  for (const kernel of kernels) {
    if (!totals.has(kernel)) enter(kernel);
    while (stack.length > 0) step(stack[stack.length - 1]);
  }
  const privateBytes = Object.fromEntries(kernels.map((kernel) => [kernel.name.text, Number(totals.get(kernel))]));
  return { recursion, privateBytes };
}
