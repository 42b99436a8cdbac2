// What the cases in this folder share. They run in Node, Deno and browsers, so they cannot use Vitest.
import { clc } from '@kernelport/clc';
import { PluginRegistry } from '@kernelport/core';
import { webgpu } from '@kernelport/webgpu';

export function equal(actual, expected, what = 'The result') {
  const [got, wanted] = [actual, expected].map((value) => (value?.[Symbol.iterator] ? value : [value]));
  if (got.length !== wanted.length) throw new Error(`${what} has length ${got.length}, not ${wanted.length}`);
  for (let i = 0; i < wanted.length; i++) {
    if (got[i] !== wanted[i]) throw new Error(`${what} has ${got[i]} at index ${i}, not ${wanted[i]}`);
  }
}

/** `action` must throw or reject with an error whose name and message, as `Name: message`, match. */
export async function fails(action, pattern) {
  try {
    await action();
  } catch (error) {
    if (pattern.test(`${error.name}: ${error.message}`)) return;
    throw new Error(`Expected ${pattern}; got ${error.stack}`);
  }
  throw new Error(`Expected ${pattern}; nothing failed`);
}

export function noise(length, seed) {
  const bytes = new Uint8Array(length);
  for (let i = 0; i < length; i++) bytes[i] = Math.imul((i + seed) * (i % 251), 0x9e3779b1) >>> 24;
  return bytes;
}

export async function kernelOf(context, source, language = 'wgsl') {
  return (await context.createProgram(source, { language }).build()).createKernel('run');
}

/** A device with WebGPU's default features and limits, and a context on it. */
export async function lend(gpu, ...otherPlugins) {
  const device = await (await gpu.requestAdapter()).requestDevice();
  const registry = new PluginRegistry([webgpu({ device }), clc(), ...otherPlugins]);
  return { device, registry, context: await registry.createContext({ filter: (devices) => devices.slice(0, 1) }) };
}

/** Runs cases in turn, and gives the failures. */
export async function runCases(cases, ...args) {
  const failures = [];
  for (const [name, run] of Object.entries(cases)) {
    await run(...args).catch((error) => failures.push(`${name}: ${error.stack}`));
  }
  return failures;
}
