import shared from '../../../vitest.config.mjs';

export default {
  test: {
    ...shared.test,
    include: ['tools/integration/platforms/*.test.ts'],
    // One test may be a whole run of the conformance suite.
    testTimeout: 900_000,
    // Package managers lock their caches, and each driver uses all the cores.
    fileParallelism: false,
  },
};
