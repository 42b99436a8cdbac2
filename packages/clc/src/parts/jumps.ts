/** The statements that jump to a label: `goto` and `switch`. */
export { Labels } from '../front/checker/goto.js';
export { checkCase, checkSwitch } from '../front/checker/switch.js';
