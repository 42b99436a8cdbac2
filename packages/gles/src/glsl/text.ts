/** Changes to a shader's text. */

const COMMENT = /\/\/[^\n]*(?:(?<=\\)\n[^\n]*)*|\/\*[\s\S]*?\*\//g;

/** The names of the uniforms that `withGroupOffset` adds. */
export const FIRST_GROUP = 'kernelport_first_group';
export const GROUP_COUNT = 'kernelport_group_count';

const TRUE_BUILT_INS: Readonly<Record<string, string>> = {
  gl_WorkGroupID: `(gl_WorkGroupID + ${FIRST_GROUP})`,
  gl_NumWorkGroups: GROUP_COUNT,
  gl_GlobalInvocationID: `(gl_GlobalInvocationID + ${FIRST_GROUP} * gl_WorkGroupSize)`,
};

/** Blanks comments, which may hold characters that a compiler refuses. Everything else keeps its line and column. */
export function withoutComments(text: string): string {
  return text.replace(COMMENT, (comment, start: number) => {
    if (!comment.includes('\n')) return ' '.repeat(comment.length);
    const inDirective = /^\s*#/.test(text.slice(text.lastIndexOf('\n', start) + 1, start));
    // A comment of several lines does not end the directive that it starts in.
    return comment.replace(/[^\n]/g, ' ').replaceAll('\n', inDirective ? '\\\n' : '\n');
  });
}

/** A shader that can run part of a launch, for launches with more groups than one dispatch may have. */
export function withGroupOffset(text: string): string {
  const lines = text.replace(/\bgl_\w+/g, (name) => TRUE_BUILT_INS[name] ?? name).split('\n');
  // Declarations must follow every #extension, and stand outside every #if.
  const lastHeaderLine = lines.findLastIndex((line) => /^\s*#\s*(?:version|extension)\b/.test(line));
  let depth = 0;
  const place = lines.findIndex((line, i) => {
    if (/^\s*#\s*if/.test(line)) depth++;
    if (/^\s*#\s*endif/.test(line)) depth--;
    return depth === 0 && i >= lastHeaderLine;
  });
  return lines.toSpliced(place + 1, 0, `uniform highp uvec3 ${FIRST_GROUP}, ${GROUP_COUNT};`).join('\n');
}
