/** `half` as a type of values: its built-in functions, and the pass that leaves a device only what it can do itself. */
import { type Definition, finder } from '../front/builtins/definition.js';
import { conversionToHalf, halfRoutines } from '../front/builtins/software/half.js';

export { halfFormsOf } from '../front/builtins/software/half.js';
export { halfConstant } from '../front/checker/half-constants.js';
export { emulateHalves } from '../transform/floats/half.js';

const findRoutine = finder(() => halfRoutines);

export function findHalfFunction(name: string): Definition[] | undefined {
  return findRoutine(name) ?? conversionToHalf(name);
}
