import { createRequire } from 'node:module';
import { ComputeError } from '@kernelport/core';
import { type Command, helpFor, parseCommandLine, UsageError } from './command-line.js';
import { build } from './commands/build.js';
import { devices } from './commands/devices.js';
import { run } from './commands/run.js';
import { types } from './commands/types.js';

const COMMANDS: readonly Command[] = [devices, build, run, types];

const HELP = `Usage: kernelport COMMAND [options]

${COMMANDS.map(({ name, summary }) => `  ${name.padEnd(9)}${summary}`).join('\n')}

"kernelport COMMAND --help" lists a command's options, and "kernelport --version" gives the version.`;

async function dispatch(args: readonly string[]): Promise<void> {
  // Of the options that have a value, these two may come before the command.
  const at = args.findIndex((word, i) => !word.startsWith('-') && !['--plugin', '--device'].includes(args[i - 1]));
  const command = COMMANDS.find(({ name }) => name === args[at]);
  if (command) {
    const line = parseCommandLine(command, args.toSpliced(at, 1));
    return line.options.help ? console.log(helpFor(command)) : command.run(line);
  }
  if (args.includes('--version')) return console.log(createRequire(import.meta.url)('../package.json').version);
  if (args[0] === 'help' || args.includes('--help') || args.includes('-h')) return console.log(HELP);
  throw new UsageError(`${at < 0 ? 'Give a command' : `Unknown command "${args[at]}"`}.\n\n${HELP}`);
}

/** Runs the `kernelport` command, and gives its exit status: 1 for a failure, 2 for a wrong command line. */
export async function main(args: readonly string[]): Promise<number> {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may stop early.
    if (error.code !== 'EPIPE') throw error;
  });
  try {
    await dispatch(args);
    return 0;
  } catch (error) {
    if (!(error instanceof ComputeError)) throw error;
    console.error(`kernelport: ${error.message}`);
    return error instanceof UsageError ? 2 : 1;
  }
}
