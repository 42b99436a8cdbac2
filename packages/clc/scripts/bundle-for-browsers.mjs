// Makes dist/web/: the entry points to which package.json sends browsers. src/worker/web-modules.ts says why.
import { readFileSync, writeFileSync } from 'node:fs';
import { bundleSelfContained } from '@kernelport/bundle';
import { parts as commonParts } from '../dist/parts/all.js';
import { parts as wgslParts } from '../dist/parts/all-wgsl.js';

const parts = { ...commonParts, ...wgslParts };
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = Object.entries({ ...manifest.exports, ...manifest.imports }).flatMap(([specifier, target]) => {
  const name = /^\.\/dist\/web\/(.+)\.js$/.exec(target.default)?.[1];
  return name ? { name, input: target.node, isCompiler: specifier.startsWith('#compilers/') } : [];
});
/** Few files compress better than many. Every compiler needs the first group, and only its own back end's. */
const groups = {
  front: [
    'compile',
    'ir/index',
    'transform/barriers/vote',
    'transform/globals',
    'transform/optimise/identities',
    'transform/pipeline',
  ],
  wgsl: ['compilers/wgsl'],
  wasm: ['compilers/wasm'],
};
/** What the WebAssembly back end always needs, and the WGSL one only in some parts. It must stay out of the group 'wasm'. */
const shared = ['transform/optimise/strength', 'transform/regroup-lanes'];
const chunks = await bundleSelfContained(
  {
    ...Object.fromEntries(entries.map(({ name, input }) => [name, input])),
    ...Object.fromEntries(Object.keys(parts).map((name) => [`part-${name}`, `./dist/parts/${name}.js`])),
    server: './dist/worker/server.js',
  },
  'dist/web/modules',
  {
    groups: { front: groups.front, shared, ...groups },
    replacements: {
      'dist/parts/all.js': 'dist/parts/on-demand.js',
      'dist/parts/all-wgsl.js': 'dist/parts/on-demand.js',
    },
    messages: {
      name: 'part-messages',
      reporters: /^(?:Source|Unsupported)Error$|\b(?:error|fatal|warning|fail|refuse|unexpected)$/,
    },
  },
);

/** The parts that an entry point can ask for. A part for one back end has its name in front. */
function partsOf(entry) {
  const usable = Object.keys(parts).filter((name) => entry === 'wgsl' || !name.startsWith('wgsl-'));
  const compiles = ['wgsl', 'wasm', 'internal'].includes(entry);
  return ['messages', ...(compiles ? usable : [])].map((name) => `part-${name}.js`);
}

/** That compiler optimises nearly every kernel, and does so at a launch, which cannot always wait for a download. */
const WASM_STARTS_WITH = ['part-optimiser.js', 'part-messages.js'];

/** The files, and all that they require. */
function withRequirements(files) {
  const found = new Set(files);
  for (const file of found) for (const required of chunks.get(file).imports) found.add(required);
  return [...found];
}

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

function isGroup(file) {
  const { name, isEntry } = chunks.get(file);
  return !isEntry && Object.hasOwn(groups, name);
}

for (const file of [...partsOf('wgsl'), 'server.js']) {
  const files = withRequirements([file]);
  // Whoever loads the file has the groups already. Naming them again would make an application's bundler cut them apart.
  const present = withRequirements(files.filter(isGroup));
  write(
    file,
    files.filter((required) => !present.includes(required)),
    ['export default modules;'],
  );
}

for (const { name, isCompiler } of entries) {
  const own = `${name}.js`;
  const files = withRequirements([own, ...(name === 'wasm' ? WASM_STARTS_WITH : [])]);
  const stray = withRequirements(partsOf(name)).find((file) => isGroup(file) && !files.includes(file));
  if (stray)
    throw new Error(
      `A part of '${name}' imports a module of the group '${chunks.get(stray).name}'. Add that module to 'front' or 'shared'`,
    );
  if (isCompiler) {
    const downloads = [...partsOf(name), 'server.js']
      .filter((file) => !files.includes(file))
      .map((file) => `'./${file}': () => import('./${file}')`);
    write(own, files, [
      `const downloads = { ${downloads.join(', ')} };`,
      `export const { createProgram, downloadPart, workerScript } = linkCompiler(modules, './${own}', './server.js', downloads);`,
    ]);
  } else {
    // Its functions cannot wait for a download.
    write(own, withRequirements([own, ...partsOf(name)]), [
      `export const { ${chunks.get(own).exports.join(', ')} } = link(modules, './${own}');`,
    ]);
  }
}
