// Makes dist/web/: the entry points to which package.json sends browsers. src/worker/web-modules.ts says why.
import { readFileSync, writeFileSync } from 'node:fs';
import { bundleSelfContained } from '@kernelport/bundle';
import { parts } from '../dist/parts/all.js';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = Object.entries({ ...manifest.exports, ...manifest.imports }).flatMap(([specifier, target]) => {
  const name = /^\.\/dist\/web\/(.+)\.js$/.exec(target.default)?.[1];
  return name ? { name, input: target.node, isCompiler: specifier.startsWith('#compilers/') } : [];
});
const chunks = await bundleSelfContained(
  {
    ...Object.fromEntries(entries.map(({ name, input }) => [name, input])),
    ...Object.fromEntries(Object.keys(parts).map((name) => [`part-${name}`, `./dist/parts/${name}.js`])),
    server: './dist/worker/server.js',
  },
  'dist/web/modules',
  { 'dist/parts/all.js': 'dist/parts/on-demand.js' },
);
const partFiles = Object.keys(parts).map((name) => `part-${name}.js`);

/** The files, and all that they require. */
function withRequirements(files) {
  const found = new Set(files);
  for (const file of found) for (const required of chunks.get(file).imports) found.add(required);
  return [...found];
}

function canLoadParts(files) {
  return withRequirements(files).some((file) => chunks.get(file).moduleIds.some((id) => id.endsWith('on-demand.js')));
}

/** Writes a module that has the files and their requirements as `modules`, and then `lines`. */
function write(name, roots, lines) {
  const files = withRequirements(roots);
  const text = [
    "import { link, linkCompiler } from '../worker/web-modules.js';",
    ...files.map((file, i) => `import module${i} from './modules/${file}';`),
    `const modules = { ${files.map((file, i) => `'./${file}': module${i}`).join(', ')} };`,
    ...lines,
  ];
  writeFileSync(`dist/web/${name}`, text.join('\n'));
}

for (const file of partFiles) write(file, [file], ['export default modules;']);

for (const { name, isCompiler } of entries) {
  const own = `${name}.js`;
  const itsParts = canLoadParts([own]) ? partFiles : [];
  if (isCompiler) {
    write(
      own,
      [own, 'server.js'],
      [
        `const parts = { ${itsParts.map((file) => `'./${file}': () => import('./${file}')`).join(', ')} };`,
        `export const { createProgram, downloadPart, workerScript } = linkCompiler(modules, './${own}', './server.js', parts);`,
      ],
    );
  } else {
    // Its functions cannot wait for a download.
    write(
      own,
      [own, ...itsParts],
      [`export const { ${chunks.get(own).exports.join(', ')} } = link(modules, './${own}');`],
    );
  }
}
