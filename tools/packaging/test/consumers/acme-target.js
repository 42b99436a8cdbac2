import { acme } from 'kernelport-acme';

export default { plugins: [acme()], module: import.meta.url };
