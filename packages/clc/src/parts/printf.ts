/** The checks of a call of `printf`. */
export { checkPrintedPointers, checkPrintf } from '../front/checker/printf.js';
