/** As much of WGSL's syntax as it takes to find calls and entry points. */
import { type TextToken, TokenReader } from '@kernelport/core/plugin';

/** Cuts a list of arguments, parameters or members at its commas. A last comma adds no item. */
export function splitList(tokens: readonly TextToken[]): TextToken[][] {
  const reader = new TokenReader(tokens);
  const items: TextToken[][] = [];
  while (!reader.done) {
    // Of the types that these lists can name, only `array<T, N>` holds a comma.
    const parts = [reader.until(',', 'array')];
    while (reader.peek() === 'array') parts.push([reader.next()], reader.enclosed('<'), reader.until(',', 'array'));
    items.push(parts.flat());
    reader.accept(',');
  }
  return items;
}

/** For each name declared by one of the keywords, the index of that name. */
export function declaredBy(tokens: readonly TextToken[], ...keywords: string[]): Map<string, number> {
  const names = new Map<string, number>();
  for (let index = 1; index < tokens.length; index++) {
    if (keywords.includes(tokens[index - 1].text)) names.set(tokens[index].text, index);
  }
  return names;
}
