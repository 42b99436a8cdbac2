export { type FftOptions, fft } from './fft.js';
