// Makes dist/web/, the compilers as browsers get them. src/worker/web-modules.ts says why they need a build of their own.
import { readFileSync, writeFileSync } from 'node:fs';
import { bundleSelfContained } from '@kernelport/bundle';

const { imports } = JSON.parse(readFileSync('package.json', 'utf8'));
const names = Object.values(imports).flatMap((target) => /^\.\/dist\/web\/(.+)\.js$/.exec(target.default)?.[1] ?? []);
const entries = Object.fromEntries(names.map((name) => [name, `dist/compilers/${name}.js`]));
const requirements = await bundleSelfContained({ ...entries, server: 'dist/worker/server.js' }, 'dist/web/modules');

for (const name of names) {
  const needed = new Set([`${name}.js`, 'server.js']);
  for (const file of needed) for (const required of requirements.get(file)) needed.add(required);
  const files = [...needed];
  const lines = [
    "import { linkCompiler } from '../worker/web-modules.js';",
    ...files.map((file, i) => `import module${i} from './modules/${file}';`),
    `const modules = { ${files.map((file, i) => `'./${file}': module${i}`).join(', ')} };`,
    `export const { createProgram, workerScript } = linkCompiler(modules, './${name}.js', './server.js');`,
  ];
  writeFileSync(`dist/web/${name}.js`, lines.join('\n'));
}
