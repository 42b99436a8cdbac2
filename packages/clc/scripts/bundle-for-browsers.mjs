// Makes dist/web/: the entry points to which package.json sends browsers. src/worker/web-modules.ts says why.
import { readFileSync, writeFileSync } from 'node:fs';
import { bundleSelfContained } from '@kernelport/bundle';
import { parts } from '../dist/parts/all.js';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = Object.entries({ ...manifest.exports, ...manifest.imports }).flatMap(([specifier, target]) => {
  const name = /^\.\/dist\/web\/(.+)\.js$/.exec(target.default)?.[1];
  return name ? { name, input: target.node, isCompiler: specifier.startsWith('#compilers/') } : [];
});
const { front, middle } = manifest.bundleGroups;
const chunks = await bundleSelfContained(
  {
    ...Object.fromEntries(entries.map(({ name, input }) => [name, input])),
    ...Object.fromEntries(Object.keys(parts).map((name) => [`part-${name}`, `./dist/parts/${name}.js`])),
    server: './dist/worker/server.js',
  },
  'dist/web/modules',
  { groups: { front, middle }, replacements: { 'dist/parts/all.js': 'dist/parts/on-demand.js' } },
);
const partFiles = Object.keys(parts).map((name) => `part-${name}.js`);

/** The files, and all that they require. */
function withRequirements(files) {
  const found = new Set(files);
  for (const file of found) for (const required of chunks.get(file).imports) found.add(required);
  return [...found];
}

const [partLoader] = [...chunks].find(([, { moduleIds }]) => moduleIds.some((id) => id.endsWith('on-demand.js')));

/** Writes a module that has the files as `modules`, and then `lines`. */
function write(name, files, lines) {
  const text = [
    "import { link, linkCompiler } from '../worker/web-modules.js';",
    ...files.map((file, i) => `import module${i} from './modules/${file}';`),
    `const modules = { ${files.map((file, i) => `'./${file}': module${i}`).join(', ')} };`,
    ...lines,
  ];
  writeFileSync(`dist/web/${name}`, text.join('\n'));
}

// Whoever loads a part has these already. Naming them again would make an application's bundler cut them apart.
const present = withRequirements([partLoader]);
for (const file of partFiles) {
  const missing = withRequirements([file]).filter((required) => !present.includes(required));
  write(file, missing, ['export default modules;']);
}

for (const { name, isCompiler } of entries) {
  const own = `${name}.js`;
  const itsParts = withRequirements([own]).includes(partLoader) ? partFiles : [];
  if (isCompiler) {
    write(own, withRequirements([own, 'server.js']), [
      `const parts = { ${itsParts.map((file) => `'./${file}': () => import('./${file}')`).join(', ')} };`,
      `export const { createProgram, downloadPart, workerScript } = linkCompiler(modules, './${own}', './server.js', parts);`,
    ]);
  } else {
    // Its functions cannot wait for a download.
    write(own, withRequirements([own, ...itsParts]), [
      `export const { ${chunks.get(own).exports.join(', ')} } = link(modules, './${own}');`,
    ]);
  }
}
