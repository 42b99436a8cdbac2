// Makes dist/web/: the entry points to which package.json sends browsers. src/worker/web-modules.ts says why.
import { readFileSync, writeFileSync } from 'node:fs';
import { bundleSelfContained } from '@kernelport/bundle';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = Object.entries({ ...manifest.exports, ...manifest.imports }).flatMap(([specifier, target]) => {
  const name = /^\.\/dist\/web\/(.+)\.js$/.exec(target.default)?.[1];
  return name ? { name, input: target.node, isCompiler: specifier.startsWith('#compilers/') } : [];
});
const inputs = Object.fromEntries(entries.map(({ name, input }) => [name, input]));
const chunks = await bundleSelfContained({ ...inputs, server: './dist/worker/server.js' }, 'dist/web/modules');

/** The files, and all that they require. */
function withRequirements(files) {
  const found = new Set(files);
  for (const file of found) for (const required of chunks.get(file).imports) found.add(required);
  return [...found];
}

for (const { name, isCompiler } of entries) {
  const own = `${name}.js`;
  const files = withRequirements(isCompiler ? [own, 'server.js'] : [own]);
  const lines = [
    "import { linkCompiler, requireFrom } from '../worker/web-modules.js';",
    ...files.map((file, i) => `import module${i} from './modules/${file}';`),
    `const modules = { ${files.map((file, i) => `'./${file}': module${i}`).join(', ')} };`,
    isCompiler
      ? `export const { createProgram, workerScript } = linkCompiler(modules, './${own}', './server.js');`
      : `export const { ${chunks.get(own).exports.join(', ')} } = requireFrom(modules)('./${own}');`,
  ];
  writeFileSync(`dist/web/${own}`, lines.join('\n'));
}
