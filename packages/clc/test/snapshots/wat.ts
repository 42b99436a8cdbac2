import loadWabt from 'wabt';

const wabt = await loadWabt();

/** An instruction that leaves a value for the next one, and so needs no line of its own. */
const OPERAND = /^(local\.get|\w+\.const)/;

/**
 * A module in WebAssembly's text format, by an independent disassembler. To keep it short, each instruction shares a
 * line with its operands and with the `local.set` of its result, and the usual `align=1` is left out.
 */
export function disassemble(bytes: Uint8Array): string {
  const module = wabt.readWasm(bytes, { threads: true });
  const lines: string[] = [];
  let joinsNext = false;
  for (const line of module.toText({}).trimEnd().split('\n')) {
    const instruction = line.replace(/\s*;;.*| ?\(;.*?;\)| align=1\b/g, '');
    const text = instruction.trim();
    if (joinsNext || text.startsWith('local.set')) lines[lines.length - 1] += `  ${text}`;
    else lines.push(instruction);
    joinsNext = OPERAND.test(text);
  }
  module.destroy();
  return `${lines.join('\n')}\n`;
}
