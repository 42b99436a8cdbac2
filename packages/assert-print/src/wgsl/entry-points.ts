/** In WGSL only an entry point is told its ids, so each one copies them to a private variable for the records. */
import { type TextEdit, type TextToken, TokenReader } from '@kernelport/core/plugin';
import { BUFFER } from '../layout.js';
import { declaredBy, splitList } from './syntax.js';

const IDS = ['global_invocation_id', 'local_invocation_id', 'workgroup_id'];

/** A parameter or a struct's member. */
function readMember(tokens: readonly TextToken[]): { name: string; type: string; builtIn: string | undefined } {
  const texts = tokens.map(({ text }) => text);
  const colon = texts.indexOf(':');
  const attribute = texts.findIndex((text, index) => text === 'builtin' && texts[index - 1] === '@');
  return { name: texts[colon - 1], type: texts[colon + 1], builtIn: attribute < 0 ? undefined : texts[attribute + 2] };
}

export function captureIds(tokens: readonly TextToken[]): TextEdit[] {
  const types = declaredBy(tokens, 'struct', 'alias');

  function membersOf(type: string, aliasesLeft = types.size): readonly TextToken[][] {
    const at = types.get(type);
    if (at === undefined || aliasesLeft < 0) return [];
    if (tokens[at - 1].text === 'alias') return membersOf(tokens[at + 2]?.text, aliasesLeft - 1);
    return splitList(new TokenReader(tokens, at + 1).inside('{'));
  }

  /** A built-in may be asked for only once, so the entry point's own are used where it has them. */
  function builtInsIn(parameters: readonly TextToken[][]): Map<string | undefined, string> {
    return new Map(
      parameters.map(readMember).flatMap(({ name, type, builtIn }): [string | undefined, string][] => {
        if (builtIn) return [[builtIn, name]];
        return membersOf(type)
          .map(readMember)
          .map((member) => [member.builtIn, `${name}.${member.name}`]);
      }),
    );
  }

  function editEntryPoint(open: number): TextEdit[] {
    const reader = new TokenReader(tokens, open);
    const own = builtInsIn(splitList(reader.inside('(')));
    reader.until('{');
    if (reader.done) return [];
    const added = IDS.filter((id) => !own.has(id)).map((id) => `@builtin(${id}) ${BUFFER}_${id}: vec3u, `);
    const ids = IDS.map((id) => own.get(id) ?? `${BUFFER}_${id}`);
    return [
      { start: tokens[open].end, text: added.join('') },
      { start: reader.next().end, text: ` ${BUFFER}_ids = array(${ids.join(', ')});` },
    ];
  }

  let isCompute = false;
  return tokens.flatMap(({ text }, index) => {
    if (text === 'compute' && tokens[index - 1]?.text === '@') isCompute = true;
    if (text !== 'fn' || !isCompute) return [];
    isCompute = false;
    return editEntryPoint(index + 2);
  });
}
