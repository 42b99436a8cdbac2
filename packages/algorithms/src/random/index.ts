export { headers } from './headers.js';
export { type RandomOptions, random } from './random.js';
