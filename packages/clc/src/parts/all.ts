/**
 * Every part, under its file's name: `import * as images from './images.js'`. The build for browsers replaces this
 * module with one that loads each part on demand.
 */

export const parts = {};
