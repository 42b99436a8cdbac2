import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { loadScene } from '../dist/index.js';

const SCENE = {
  camera: { position: [0, 0, 5], lookAt: [0, 0, 0] },
  sky: [0.214, 0, 1],
  materials: { lamp: { emission: [1, 1, 0] } },
  objects: [{ shape: 'carré 1.obj', material: 'lamp' }],
};
const SQUARE = 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n';
const main = fileURLToPath(new URL('../dist/main.js', import.meta.url));

function save(scene = JSON.stringify(SCENE), mesh = SQUARE) {
  const folder = mkdtempSync(join(tmpdir(), 'my scène '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'carré 1.obj'), mesh);
  writeFileSync(join(folder, 'scene.json'), scene);
  return join(folder, 'scene.json');
}

test('files as editors and exporters save them give the same scene', async () => {
  const exported =
    '\uFEFFv -1 -1 0 # é\r\nv\t1 -1 0 1\r\no carré\r\nv 1e0 1 0\r\nv -1 1 \\\r\n 0\r\nvt 0 0\r\nf -4/1 -3/1 -2/1 -1/1';
  const windows = `\uFEFF${JSON.stringify(SCENE, null, 2).replaceAll('\n', '\r\n')}`;
  expect(await loadScene(save(windows, exported))).toEqual(await loadScene(save()));
});

test.each([
  ['{', SQUARE, /scene\.json is not JSON/],
  [JSON.stringify({ ...SCENE, skye: [] }), SQUARE, /skye/],
  [JSON.stringify({ ...SCENE, camera: { position: [0, 5, 0], lookAt: [0, 0, 0] } }), SQUARE, /not along "up"/],
  [
    JSON.stringify({ ...SCENE, materials: { lampe: {} } }),
    SQUARE,
    /objects\[0\] has the material "lamp"\. There are lampe/,
  ],
  [JSON.stringify({ ...SCENE, objects: [{ shape: 'cube', material: 'lamp' }] }), SQUARE, /There is no file .*cube/],
  [undefined, 'v 0 0 0\nv 1,5 0 0', /1\.obj:2: expected three numbers; got "1,5 0 0"/],
  [undefined, `${SQUARE}f 1 2 5`, /1\.obj:6: there is no vertex 5/],
  [undefined, 'solid stl', /has no faces/],
])('a bad scene is refused with its cause (%#)', async (scene, mesh, message) => {
  await expect(loadScene(save(scene, mesh))).rejects.toThrow(message);
});

test('the command writes an sRGB picture and a trace, and shows progress and shares', async () => {
  const scene = save();
  const [out, trace] = ['out.png', 'trace.json'].map((name) => join(scene, '..', name));
  const args = [
    main,
    scene,
    '--out',
    out,
    '--trace',
    trace,
    '--width',
    '9',
    '--height',
    '7',
    '--samples',
    '3',
    '--device',
    'wasm',
  ];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args);
  expect(stderr).toMatch(/\[#{30}\] 100%/);
  expect(stdout).toMatch(/100% {2}3 samples in \d batches on wasm:0:0/);
  const pixels = await sharp(out).raw().toBuffer();
  const centre = (3 * 9 + 4) * 3;
  expect([...pixels.subarray(0, 3), ...pixels.subarray(centre, centre + 3)]).toEqual([127, 0, 255, 255, 255, 0]);
  expect(JSON.parse(readFileSync(trace, 'utf8')).traceEvents).toContainEqual(
    expect.objectContaining({ name: 'trace' }),
  );
});

test.each([
  [['--trace', 'scene.json'], 'would replace scene.json, which is not a trace'],
  [['--trace', 'a.png', '--out', './a.png'], 'name the same file'],
  [['--trace', '.'], '. is a folder'],
  [['--out', 'missing/a.png'], 'Cannot write missing/a.png'],
])('%j is refused before rendering, and the scene is kept', async (args, message) => {
  const scene = save();
  const running = promisify(execFile)(process.execPath, [main, ...args], { cwd: join(scene, '..') });
  await expect(running).rejects.toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  expect(JSON.parse(readFileSync(scene, 'utf8'))).toEqual(SCENE);
});
