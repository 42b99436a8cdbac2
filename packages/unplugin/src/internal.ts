/** The generator of kernel modules, which the `kernelport` command shares. It is no part of the public surface. */
export { moduleData } from './generator/module-data.js';
export { corePackageFor, saveGenerated } from './generator/project.js';
export { firstOf, Reader, type Reading } from './generator/reader.js';
export type { SourceOptions } from './generator/source-options.js';
export { readWithStandIns } from './generator/stand-ins.js';
export { type Format, writeModule } from './generator/write.js';
