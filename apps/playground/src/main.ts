import { assertPrint, KernelAssertionError } from '@kernelport/assert-print';
import { clc } from '@kernelport/clc';
import { BuildError, type ComputeContext, PluginRegistry, type Program } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { Editor } from './editor.js';
import { EXAMPLES, loadDraft, saveDraft } from './examples.js';
import { clearPicture, clearResults, page, showBuildTime, showError, showFrame, showPrints } from './page.js';
import { Painter } from './painter.js';

const TYPING_PAUSE_MILLISECONDS = 400;
const NO_TRANSLATION =
  '// The built-in device compiles OpenCL C to WebAssembly.\n// Choose a WebGPU device to see WGSL.';

/** What the frame under way has printed. */
let printed: string[] = [];
let pointer: [number, number] = [0.5, 0.5];
let running = new AbortController();
let typingPause: number | undefined;

function print(text: string): void {
  for (const line of text.replace(/\n$/, '').split('\n')) printed.push(line);
}

const registry = new PluginRegistry([
  webgpu(),
  wasm({ onPrintf: print }),
  clc({ onPrintf: print }),
  assertPrint({ onPrint: ({ text, globalId }) => print(`[${globalId.slice(0, 2)}] ${text}`) }),
]);
const contexts = new Map<string, Promise<ComputeContext>>();
const source = Editor.forSource(page.source, noteEdit);
const translation = Editor.forTranslation(page.translation);
const chosenExample = () => EXAMPLES[page.example.selectedIndex];

/** A device's context stays open for the next run, unless the device is lost. */
async function contextFor(id: string): Promise<ComputeContext> {
  const known = await contexts.get(id)?.catch(() => undefined);
  if (known?.valid) return known;
  const opening = registry.createContext({
    filter: (all) => all.filter((device) => device.id === id),
    profiling: true,
  });
  contexts.set(id, opening);
  return opening;
}

async function build(program: Program, signal: AbortSignal): Promise<void> {
  const start = performance.now();
  await program.build({ debug: page.debug.checked, signal });
  signal.throwIfAborted();
  showBuildTime(performance.now() - start);
  source.mark(program.diagnostics);
  translation.replace(program.getTranslation() ?? NO_TRANSLATION);
}

/** Paints one frame, and more for as long as the picture is animated. */
async function play(painter: Painter, signal: AbortSignal): Promise<void> {
  let time = 0;
  for (;;) {
    const start = performance.now();
    printed = [];
    const frame = await painter.paint({ time, pointer }, signal);
    signal.throwIfAborted();
    showFrame(frame);
    showPrints(printed);
    await new Promise(requestAnimationFrame);
    time += (performance.now() - start) / 1000;
    if (!page.animate.checked)
      await new Promise((resume) => page.animate.addEventListener('change', resume, { once: true }));
    signal.throwIfAborted();
  }
}

function report(error: unknown): void {
  if (error instanceof BuildError) source.mark(error.diagnostics);
  if (error instanceof KernelAssertionError) {
    const sites = new Map(error.failures.map(({ line, expression }) => [line, `Assertion failed: ${expression}`]));
    source.mark([...sites].map(([line, message]) => ({ severity: 'error', line, column: 0, message })));
    showPrints(printed);
  }
  showError((error as Error).message);
}

/** Stops what is running, builds the source as it now stands, and plays it. */
async function run(): Promise<void> {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  clearTimeout(typingPause);
  clearResults();
  const resources: { dispose(): void }[] = [];
  const release = () => {
    for (const resource of resources.splice(0)) resource.dispose();
  };
  // Released on the signal, because a paused run never checks whether it was stopped.
  signal.addEventListener('abort', release);
  try {
    const program = (await contextFor(page.device.value)).createProgram(source.text, { name: 'kernel.cl' });
    resources.push(program);
    await build(program, signal);
    const painter = new Painter(program, Number(page.size.value));
    resources.push(painter);
    await play(painter, signal);
  } catch (error) {
    if (!signal.aborted) report(error);
  } finally {
    release();
  }
}

function noteEdit(): void {
  saveDraft(chosenExample(), source.text);
  page.revert.disabled = source.text === chosenExample().source;
  clearTimeout(typingPause);
  typingPause = setTimeout(run, TYPING_PAUSE_MILLISECONDS);
}

function openExample(): void {
  const example = chosenExample();
  source.open(loadDraft(example));
  page.revert.disabled = source.text === example.source;
  page.debug.checked = example.debug ?? false;
  clearPicture();
  run();
}

/** Real GPUs come first. A missing backend is listed too, with the reason. */
async function listDevices(): Promise<void> {
  const { devices, unavailable } = await registry.discover();
  for (const { id, name, backend } of devices.toSorted((a, b) => Number(b.type === 'gpu') - Number(a.type === 'gpu'))) {
    page.device.add(new Option(`${backend}: ${name}`, id));
  }
  for (const { backend, reason, remedy } of unavailable) {
    page.device.add(Object.assign(new Option(`${backend}: ${reason}`), { disabled: true, title: remedy }));
  }
}

for (const { title } of EXAMPLES) page.example.add(new Option(title));
page.animate.checked = !matchMedia('(prefers-reduced-motion: reduce)').matches;
await listDevices();
page.example.addEventListener('change', openExample);
for (const control of [page.device, page.size, page.debug]) control.addEventListener('change', run);
page.revert.addEventListener('click', () => source.replace(chosenExample().source));
page.picture.addEventListener('pointermove', ({ offsetX, offsetY }) => {
  pointer = [offsetX / page.picture.clientWidth, offsetY / page.picture.clientHeight];
});
openExample();
