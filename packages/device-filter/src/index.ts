export { and, not, or, where } from './combine.js';
export { parseFilter } from './parse.js';
export { deviceFilter } from './plugin.js';
export {
  byBackend,
  byByteOrder,
  byIndex,
  byName,
  byPlatform,
  byType,
  minMemory,
  minVersion,
  withExtensions,
  withFeatures,
  withGLSharing,
  withLanguage,
  withQueueMode,
} from './properties.js';
export { all, fastest, multi, ranked, single } from './ranking.js';
