/** `double` for a device that lacks it: the routines, and the pass that calls them. */
import { finder } from '../front/builtins/definition.js';
import { doubleRoutines } from '../front/builtins/software/double.js';

export { emulateDoubles } from '../transform/floats/double.js';

export const findDoubleRoutine = finder(() => doubleRoutines);
