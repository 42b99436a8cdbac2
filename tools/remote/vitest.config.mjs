import shared from '../../vitest.config.mjs';

export default { test: { ...shared.test, include: ['tools/remote/isolated/*.test.ts'] } };
