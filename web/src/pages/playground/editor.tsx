// CodeMirror, in a shadow root: there it adopts its styles, where in a document it would add a <style> that the page's policy refuses.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, indentOnInput, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { yaml } from "@codemirror/legacy-modes/mode/yaml";
import { EditorState, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, gutterLineClass, GutterMarker, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";

const languages = { object: StreamLanguage.define(yaml), script: StreamLanguage.define(lua) };

const look = [
  EditorView.theme({
    "&": { height: "100%" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { font: "0.8125rem/1.55 var(--mono)" },
    ".cm-content": { padding: "0.5rem 0", caretColor: "var(--text)" },
    ".cm-gutters": { border: "none", background: "var(--sunken)", color: "var(--muted)" },
    ".cm-lineNumbers .cm-gutterElement": { minWidth: "2.25rem", padding: "0 0.5rem" },
    ".cm-placeholder": { color: "var(--muted)" },
    ".cm-line.mistake, .cm-gutterElement.mistake": { background: "color-mix(in srgb, var(--danger) 16%, var(--sunken))" },
    ".cm-gutterElement.mistake": { boxShadow: "inset 3px 0 var(--danger)", color: "var(--danger)", fontWeight: "700" },
  }),
  syntaxHighlighting(HighlightStyle.define([
    { tag: tags.keyword, color: "var(--code-keyword)" },
    { tag: [tags.atom, tags.standard(tags.variableName)], color: "var(--code-name)" },
    { tag: [tags.string, tags.number], color: "var(--accent)" },
    { tag: [tags.comment, tags.meta], color: "var(--muted)" },
  ])),
];

/** Marks the line that starts at a position, or none. */
const mark = StateEffect.define<number | undefined>();

const lineMark = Decoration.line({ class: "mistake" });
const gutterMark = new (class extends GutterMarker {
  override elementClass = "mistake";
})();

const mistake = StateField.define<number | undefined>({
  create: () => undefined,
  update: (at, { effects, docChanged }) => effects.reduce((at, effect) => (effect.is(mark) ? effect.value : at), docChanged ? undefined : at),
  provide: (field) => [
    EditorView.decorations.from(field, (at) => RangeSet.of(at === undefined ? [] : lineMark.range(at))),
    gutterLineClass.from(field, (at) => RangeSet.of(at === undefined ? [] : gutterMark.range(at))),
  ],
});

interface Props {
  name: keyof typeof languages;
  label: string;
  hint: string;
  text: string;
  /** The line to mark and bring into view. A new object does so again, and with `focus` moves the cursor there. */
  marked: { line: number; focus?: boolean } | undefined;
  onType(text: string): void;
  onRun(): void;
}

export function Editor(props: Props) {
  const { name, label, hint, text, marked } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>();
  const latest = useRef(props);
  latest.current = props;

  const run = () => {
    latest.current.onRun();
    return true;
  };
  const stateOf = (doc: string) =>
    EditorState.create({
      doc,
      extensions: [
        keymap.of([{ key: "Ctrl-Enter", run }, { key: "Meta-Enter", run }, ...defaultKeymap, ...historyKeymap]),
        lineNumbers(), history(), indentOnInput(), bracketMatching(), highlightSpecialChars(), placeholder(hint),
        languages[name], look, mistake, EditorState.tabSize.of(2),
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && latest.current.onType(state.doc.toString())),
      ],
    });

  useLayoutEffect(() => {
    view.current = new EditorView({ parent: host.current!.attachShadow({ mode: "open" }), state: stateOf(text) });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const editor = view.current!;
    if (editor.state.doc.toString() === text) return;
    // A text that was put here starts a history of its own. Undo would otherwise type the one before over it.
    editor.setState(stateOf(text));
    editor.scrollDOM.scrollTo(0, 0);
  }, [text]);

  useLayoutEffect(() => {
    const editor = view.current!;
    const { doc } = editor.state;
    const at = marked && doc.line(Math.min(marked.line, doc.lines)).from;
    editor.dispatch({ effects: mark.of(at) });
    if (at === undefined) return;
    editor.dispatch({ effects: EditorView.scrollIntoView(at, { y: "center" }), ...(marked?.focus && { selection: { anchor: at } }) });
    if (marked?.focus) editor.focus();
  }, [marked]);

  return <div class="editor" data-name={name} ref={host} />;
}
