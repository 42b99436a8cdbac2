import type { CompilerMessage } from '@kernelport/core/plugin';

const FORMATS = [
  // Mesa: 0:12(5): error: …
  /^\d+:(?<line>\d+)\((?<column>\d+)\): (?:preprocessor )?(?<severity>error|warning): (?<message>.*)/,
  // NVIDIA: 0(12) : error C1503: …
  /^\d+\((?<line>\d+)\) : (?:fatal )?(?<severity>error|warning) (?:\w+: )?(?<message>.*)/,
  // Most others, and linkers: ERROR: 0:12: …
  /^(?:\(\d+\) : )?(?<severity>error|warning)(?: \w+)?: (?:\d+:(?<line>\d+): )?(?<message>.*)/i,
];

/** The messages in a compiler's or linker's log. OpenGL leaves its format to each driver. */
export function parseLog(log: string): CompilerMessage[] {
  return log.split('\n').flatMap((text) => {
    const groups = FORMATS.find((format) => format.test(text))?.exec(text)?.groups;
    if (!groups) return [];
    return {
      severity: groups.severity.toLowerCase() as 'error' | 'warning',
      line: Number(groups.line ?? 0),
      column: Number(groups.column ?? 0),
      message: groups.message.trim(),
    };
  });
}
