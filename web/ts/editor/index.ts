// The CodeMirror editor that the Rust side drives.
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { indentService } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { Annotation, EditorState, type Extension, StateEffect } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { type Annotations, annotate, annotations, flash, type OnFix } from "./annotations";
import type { Complete } from "./assistance";
import { highlighting } from "./highlight";
import { offsetOf } from "./span";

/** Marks a change that the page made, and so knows of. */
const fromPage = Annotation.define<true>();

/** A new line goes below the key of a list item, and further in after a key with no value. */
const yamlIndent = indentService.of((context, position) => {
  const previous = context.lineAt(Math.max(0, position - (context.simulatedBreak === position ? 0 : 1)), -1).text;
  const margin = /^\s*(- +(?=\S+:(\s|$)))?/.exec(previous)?.[0].length ?? 0;
  return /:\s*([|>][+-]?)?\s*$/.test(previous) ? margin + 2 : margin;
});

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension[];

  constructor(
    parent: Element,
    label: string,
    hint: string,
    onEdit: (text: string) => void,
    private readonly onFix: OnFix,
    complete: Complete,
  ) {
    this.extensions = [
      lineNumbers(),
      highlightSpecialChars(),
      history(),
      placeholder(hint),
      highlighting,
      annotations,
      yamlIndent,
      EditorView.lineWrapping,
      EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap, indentWithTab]),
      EditorView.contentAttributes.of({
        "aria-label": label,
        "aria-description": "Tab indents. Press Escape and then Tab to leave.",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((it) => it.annotation(fromPage))) onEdit(state.doc.toString());
      }),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
    this.view.contentDOM.addEventListener("focus", () => this.loadAssistance(complete), { once: true });
  }

  /** Starts afresh, with no history. */
  open(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
    this.view.scrollDOM.scrollTop = 0;
  }

  /** Changes the text as an edit that is shown, and can be undone. */
  replace(text: string): void {
    const [before, after] = [this.view.state.doc.toString(), this.view.state.toText(text).toString()];
    if (before === after) return;
    const shorter = Math.min(before.length, after.length);
    let [from, kept] = [0, 0];
    while (from < shorter && before[from] === after[from]) from++;
    while (from + kept < shorter && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
    this.view.dispatch({
      changes: { from, to: before.length - kept, insert: after.slice(from, after.length - kept) },
      annotations: [fromPage.of(true), isolateHistory.of("full")],
      effects: [flash.of({ from, to: after.length - kept }), EditorView.scrollIntoView(from, { yMargin: 60 })],
    });
  }

  annotate(json: string): void {
    annotate(this.view, JSON.parse(json) as Annotations, this.onFix);
  }

  reveal(line: number, column: number): void {
    const anchor = offsetOf(this.view.state.doc, line, column);
    const effects = [flash.of({ from: anchor, to: anchor }), EditorView.scrollIntoView(anchor, { y: "center" })];
    this.view.dispatch({ selection: { anchor }, effects });
    this.view.focus();
  }

  /** Completion and search are not needed for the first result, so they come with the first focus. */
  private async loadAssistance(complete: Complete): Promise<void> {
    const extension = (await import("./assistance")).assistance(complete);
    this.extensions.push(extension);
    this.view.dispatch({ effects: StateEffect.appendConfig.of(extension) });
  }
}
