/** Every option is declared once here, for parsing and for help alike. */
import { parseArgs } from 'node:util';
import { ArgumentError } from '@kernelport/core';

/** The command line itself is wrong. */
export class UsageError extends ArgumentError {}

const text = { type: 'string' } as const;
const texts = { type: 'string', multiple: true } as const;
const flag = { type: 'boolean' } as const;

const OPTIONS = {
  kernel: { ...text, value: 'NAME', help: 'the kernel to run, if the file has several' },
  global: { ...text, value: 'N[,N,N]', help: 'the number of work-items' },
  local: { ...text, value: 'N[,N,N]', help: 'the work-items in a group' },
  offset: { ...text, value: 'N[,N,N]', help: "the first work-item's id" },
  save: {
    ...texts,
    value: 'NAME=FILE',
    help: 'save a buffer or image as .npy, or an image as .png, and do not print it',
  },
  overwrite: { ...flag, help: 'let --save replace a file that is also an input' },
  debug: { ...flag, help: 'make assert and PRINT live' },
  check: { ...flag, help: 'run on the built-in device, and report bad accesses and races' },
  emit: { ...text, value: 'LANGUAGE', help: 'print the translation into this language: wgsl' },
  out: { ...text, short: 'o', value: 'FILE', help: 'write to a file, not to standard output' },
  format: { ...text, value: 'js|ts|d.ts', help: 'write this kind of file for each kernel file' },
  watch: { ...flag, help: 'write again whenever a file or its includes change' },
  json: { ...flag, help: 'print JSON' },
  device: { ...text, value: 'SPEC', help: 'choose a device: gpu, opencl, webgpu, wasm, 1:0, name=…' },
  define: { ...texts, short: 'D', value: 'NAME[=VALUE]', help: 'define a macro or constant' },
  include: { ...texts, short: 'I', value: 'FOLDER', help: 'look for included files here too' },
  options: { ...text, value: 'TEXT', help: 'more build options: --options=-cl-fast-relaxed-math' },
  language: { ...text, value: 'NAME', help: "the file's language, if its extension does not tell" },
  plugin: { ...texts, value: 'NAME', help: 'load a plugin from an installed package or a file' },
  help: { ...flag, short: 'h', help: 'show this text' },
} as const;

type OptionName = keyof typeof OPTIONS;

/** The options of every command that builds a file. */
export const BUILD_OPTIONS: readonly OptionName[] = ['device', 'define', 'include', 'options', 'language'];

export type Options = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values'];

export interface CommandLine {
  readonly options: Options;
  readonly operands: readonly string[];
}

export interface Command {
  readonly name: string;
  readonly summary: string;
  /** What follows the name in the usage line. */
  readonly usage: string;
  readonly options: readonly OptionName[];
  /** More help, after the options. */
  readonly notes?: string;
  run(line: CommandLine): Promise<void>;
}

function optionsOf(command: Command): OptionName[] {
  return [...command.options, 'plugin', 'help'];
}

export function parseCommandLine(command: Command, args: string[]): CommandLine {
  const options = Object.fromEntries(optionsOf(command).map((name) => [name, OPTIONS[name]]));
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    return { options: values as Options, operands: positionals };
  } catch (error) {
    const problem = (error as Error).message.replace(/ To specify a positional.*/, '').replaceAll('\n', ' ');
    throw new UsageError(`${problem} (see "kernelport ${command.name} --help")`);
  }
}

export function helpFor(command: Command): string {
  const lines = optionsOf(command).map((name) => {
    const { short, value = '', help }: { short?: string; value?: string; help: string } = OPTIONS[name];
    return `  ${`${short ? `-${short}, ` : ''}--${name} ${value}`.padEnd(28)}${help}`;
  });
  const parts = [
    `Usage: kernelport ${command.name} ${command.usage}`,
    command.summary,
    lines.join('\n'),
    command.notes,
  ];
  return parts.filter(Boolean).join('\n\n');
}

export function onlyFile({ operands }: CommandLine): string {
  if (operands.length === 1) return operands[0];
  throw new UsageError(`Give one kernel file${operands.length > 0 ? `; got ${operands.join(', ')}` : ''}`);
}

/** Splits `name=value` at the first equals sign. */
export function splitAssignment(word: string): [name: string, value: string | undefined] {
  const at = word.indexOf('=');
  return at < 0 ? [word, undefined] : [word.slice(0, at), word.slice(at + 1)];
}
