import { type ComputeContext, DeviceLostError, type Program } from '@kernelport/core';
import { listAdapters } from './device-picker.js';
import { Devices, isWebGPU } from './devices.js';
import type { Draft } from './drafts.js';
import type { Editor } from './editor.js';
import { marksOfDiagnostics, marksOfError, reword } from './messages.js';
import { controls, runNotice } from './notices.js';
import { clearResults, page, showBuildTime, showFrame, showOutput } from './page.js';
import { type FrameInputs, Painter } from './painter.js';
import { drawLandscape } from './photo.js';
import { PrintLog } from './print-log.js';

const PATIENCE_SECONDS = 3;
const DEBUG_CALL = /\b(assert(_[a-z]+)?|PRINT(_IF)?)\s*\(/;
const NO_TRANSLATION =
  '// The built-in device compiles OpenCL C to WebAssembly.\n// Choose a WebGPU device to see WGSL.';
const NOT_BUILT = '// There is no WGSL, since the kernel has not been built.';

/** Builds a draft and paints its frames, with the settings of the page. One run is under way at a time. */
export class Runner {
  pointer: FrameInputs['pointer'] = [0.5, 0.5];
  photo = drawLandscape();
  readonly #devices = new Devices();
  readonly #source: Editor;
  readonly #translation: Editor;
  #running = new AbortController();
  /** The work under way, until it ends or becomes overdue. */
  #watched: { readonly draft: Draft; readonly timer: number } | undefined;

  constructor(source: Editor, translation: Editor) {
    this.#source = source;
    this.#translation = translation;
  }

  stop(): void {
    this.#running.abort();
    // Work that is given up before it is overdue is not held against its draft.
    if (this.#watched) this.#endWatch(this.#watched.draft);
    runNotice.clear();
  }

  /** Stops, and removes what belongs to the draft that ran. */
  reset(): void {
    this.stop();
    clearResults();
    this.#translation.open(NOT_BUILT);
  }

  /** Says why nothing runs, and offers ways to go on. */
  offerToRun(reason: string): void {
    runNotice.show(reason, controls.run, ...(isWebGPU(page.device.value) ? [controls.useBuiltIn] : []));
  }

  /** Stops what is running, builds the draft as it now stands, and plays it. */
  async run(draft: Draft): Promise<void> {
    this.stop();
    this.#running = new AbortController();
    const { signal } = this.#running;
    clearResults();
    this.#source.mark([]);
    draft.unfinished = true;
    this.#watch(draft);

    let program: Program | undefined;
    let painter: Painter | undefined;
    try {
      const context = await this.#openDevice(signal);
      program = context.createProgram(draft.text, { name: 'kernel.cl' });
      await this.#build(program, signal);
      if (!page.debug.checked && DEBUG_CALL.test(draft.text)) {
        showOutput('hint', 'assert and PRINT do nothing while "Asserts and prints" is off.');
      }
      painter = new Painter(program, Number(page.size.value), this.photo);
      page.choosePhoto.hidden = !painter.readsPhoto;
      await this.#play(painter, draft, signal);
    } catch (error) {
      if (signal.aborted) return;
      if (program?.getBuildStatus() !== 'success') this.#translation.replace(NOT_BUILT);
      this.#report(error as Error, draft);
    } finally {
      painter?.dispose();
      program?.dispose();
    }
  }

  async #openDevice(signal: AbortSignal): Promise<ComputeContext> {
    if (isWebGPU(page.device.value)) listAdapters(await this.#devices.discoverWebGPU());
    signal.throwIfAborted();
    const context = await this.#devices.contextFor(page.device.value);
    signal.throwIfAborted();
    return context;
  }

  async #build(program: Program, signal: AbortSignal): Promise<void> {
    const start = performance.now();
    await program.build({ debug: page.debug.checked, signal });
    signal.throwIfAborted();
    showBuildTime(performance.now() - start);
    this.#source.mark(marksOfDiagnostics(program.diagnostics));
    this.#translation.replace(program.getTranslation() ?? NO_TRANSLATION);
  }

  /** Paints one frame, and more for as long as the picture is animated. */
  async #play(painter: Painter, draft: Draft, signal: AbortSignal): Promise<never> {
    const prints = new PrintLog();
    this.#devices.prints = prints;
    for (let frame = 0, time = 0; ; frame++) {
      const start = performance.now();
      prints.startFrame(frame);
      const painted = await painter.paint({ frame, time, pointer: this.pointer }, signal).finally(() => {
        if (!signal.aborted) showOutput('prints', prints.text);
      });
      signal.throwIfAborted();
      showFrame(painted);
      if (painted.mistake) throw painted.mistake;
      this.#endWatch(draft);

      await new Promise(requestAnimationFrame);
      time += (performance.now() - start) / 1000;
      await untilAnimated(signal);
      this.#watch(draft);
    }
  }

  /** Speaks up if the work that starts now takes too long. */
  #watch(draft: Draft): void {
    const timer = setTimeout(() => {
      this.#watched = undefined;
      draft.unfinished = true;
      const overdue = `This run has not ended after ${PATIENCE_SECONDS} seconds. It may be slow, or have an endless loop.`;
      if (isWebGPU(page.device.value)) {
        const remedy =
          'WebGPU cannot stop it, and a reload now may freeze the browser. The built-in device still works.';
        runNotice.show(`${overdue} ${remedy}`, controls.useBuiltIn);
      } else {
        runNotice.show(overdue, controls.stop);
      }
    }, 1000 * PATIENCE_SECONDS);
    this.#watched = { draft, timer };
  }

  #endWatch(draft: Draft): void {
    clearTimeout(this.#watched?.timer);
    this.#watched = undefined;
    runNotice.clear();
    if (draft.unfinished) draft.unfinished = false;
  }

  #report(error: Error, draft: Draft): void {
    this.#endWatch(draft);
    showOutput('error', reword(error.message));
    const marks = marksOfError(error);
    if (marks.length > 0) this.#source.mark(marks);
    if (error instanceof DeviceLostError) {
      draft.unfinished = true;
      this.offerToRun('The device was lost. A browser does that to a kernel that runs for too long.');
    }
  }
}

/** Resolves once Animate is on, and rejects if the run is stopped first. */
async function untilAnimated(signal: AbortSignal): Promise<void> {
  if (!page.animate.checked && !signal.aborted) {
    await new Promise((resume) => {
      page.animate.addEventListener('change', resume, { once: true, signal });
      signal.addEventListener('abort', resume);
    });
  }
  signal.throwIfAborted();
}
