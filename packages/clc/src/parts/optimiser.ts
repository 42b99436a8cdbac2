/** The optimiser's passes, for the functions in which they have something to do. */
export { simplifyFunction } from '../transform/optimise/simplify-function.js';
