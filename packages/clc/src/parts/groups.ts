/** The sub-group and work-group functions. */
export { checkGroupCall, requiredSubGroupSize } from '../groups/calls.js';
export { linkGroupFunctions } from '../groups/link.js';
