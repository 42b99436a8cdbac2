import { type FunctionDefinition, scalars } from '../../ir/index.js';
import { native } from '../nodes.js';

/** Gives every item of the group whether any of them passed true. */
export const groupVote: FunctionDefinition = native('any_in_group', scalars.bool);
