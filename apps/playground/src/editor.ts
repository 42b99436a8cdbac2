import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { clike } from '@codemirror/legacy-modes/mode/clike';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState, type Extension } from '@codemirror/state';
import { color, oneDarkHighlightStyle, oneDarkTheme } from '@codemirror/theme-one-dark';
import { EditorView } from '@codemirror/view';
import type { Diagnostic } from '@kernelport/core';
import { basicSetup } from 'codemirror';

const CONTROL_WORDS = 'break case const continue default else for if return struct switch while';

function language(name: string, keywords: string, types: readonly string[]): Extension {
  const setOf = (words: readonly string[]) => Object.fromEntries(words.map((word) => [word, true]));
  const directive = (stream: { skipToEnd(): void }) => {
    stream.skipToEnd();
    return 'meta';
  };
  const keywordSet = setOf(`${CONTROL_WORDS} ${keywords}`.split(' '));
  return StreamLanguage.define(clike({ name, keywords: keywordSet, types: setOf(types), hooks: { '#': directive } }));
}

const OPENCL_C = language(
  'opencl-c',
  'constant do enum global goto inline kernel local private read_only read_write restrict sizeof static typedef union volatile write_only',
  'bool char double float half image2d_t int long sampler_t short size_t uchar uint ulong ushort void'
    .split(' ')
    .flatMap((scalar) => ['', 2, 3, 4, 8, 16].map((length) => scalar + length)),
);

const WGSL = language('wgsl', 'alias continuing enable fn let loop override var', [
  ...'array atomic bool f32 i32 ptr u32'.split(' '),
  ...['vec2', 'vec3', 'vec4'].flatMap((vector) => ['', 'f', 'i', 'u'].map((suffix) => vector + suffix)),
]);

/** In place of One Dark's colours that have a contrast near or below 4.5 to 1, such as that of comments. */
const BRIGHTER = { [color.stone]: '#9aa5b8', [color.coral]: '#ef8a92', [color.violet]: '#d091e4' };

const THEME: Extension = [
  oneDarkTheme,
  syntaxHighlighting(
    HighlightStyle.define(
      oneDarkHighlightStyle.specs.map((spec) =>
        spec.color in BRIGHTER ? { ...spec, color: BRIGHTER[spec.color] } : spec,
      ),
    ),
  ),
];

/** A pane of code. Tab is left to the browser, so that the keyboard can leave it. */
export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;

  private constructor(parent: Element, label: string, extensions: Extension) {
    const labelled = EditorView.contentAttributes.of({ 'aria-label': label });
    this.#extensions = [basicSetup, THEME, EditorView.lineWrapping, labelled, extensions];
    this.#view = new EditorView({ parent, extensions: this.#extensions });
  }

  static forSource(parent: Element, onEdit: () => void): Editor {
    const listener = EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit());
    return new Editor(parent, 'Kernel source', [OPENCL_C, lintGutter(), listener]);
  }

  static forTranslation(parent: Element): Editor {
    return new Editor(parent, 'Generated WGSL', [WGSL, EditorState.readOnly.of(true)]);
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  focus(): void {
    this.#view.focus();
  }

  /** Shows another document, with a history of its own. */
  open(text: string): void {
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
  }

  /** Changes the text as an edit would, so that it can be undone. */
  replace(text: string): void {
    if (text !== this.text)
      this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
  }

  /** Underlines the word at each diagnostic, or its whole line if it has no column. Earlier marks go. */
  mark(diagnostics: readonly Omit<Diagnostic, 'file'>[]): void {
    const { state } = this.#view;
    const marks = diagnostics
      .filter(({ line }) => line >= 1 && line <= state.doc.lines)
      .map(({ severity, line, column, message }) => {
        const whole = state.doc.line(line);
        const place = Math.min(whole.from + column - 1, whole.to);
        const { from, to } = column > 0 ? (state.wordAt(place) ?? { from: place, to: place }) : whole;
        return { from, to, message, severity: severity === 'note' ? ('info' as const) : severity };
      });
    this.#view.dispatch(setDiagnostics(state, marks));
  }
}
