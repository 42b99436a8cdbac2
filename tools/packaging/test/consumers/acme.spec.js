import { describeConformance } from '@kernelport/conformance/vitest';
import target from './acme-target.js';

describeConformance('Acme', target);
