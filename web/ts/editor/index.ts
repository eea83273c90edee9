// The CodeMirror editor that the Rust side drives.
import { lintKeymap } from "@codemirror/lint";
import { EditorState, type Extension, StateEffect } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { soon } from "../browser";
import { type Annotations, annotate, annotations, flash, type OnFix, scrollTo } from "./annotations";
import type { Complete } from "./completion";
import { highlighting } from "./highlight";
import { offsetOf } from "./span";

/** Marks a change that the page made, and so knows of. The history keeps it apart from typing. */
const FROM_PAGE = "page";

let editingModule: typeof import("./editing") | undefined;

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension[];
  private hasEditing = false;

  constructor(
    parent: Element,
    doc: string,
    label: string,
    hint: string,
    onEdit: (text: string) => void,
    private readonly onFix: OnFix,
    private readonly complete: Complete,
  ) {
    this.extensions = [
      lineNumbers(),
      highlightSpecialChars(),
      placeholder(hint),
      highlighting,
      annotations,
      EditorView.lineWrapping,
      keymap.of(lintKeymap),
      EditorView.contentAttributes.of({
        "aria-label": label,
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((it) => it.isUserEvent(FROM_PAGE))) onEdit(state.doc.toString());
      }),
    ];
    this.view = new EditorView({ parent, doc, extensions: this.extensions });
    this.view.contentDOM.addEventListener("focus", () => this.loadEditing());
    // At once, so that the history holds the fix that opened this tab.
    this.addEditing();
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
      userEvent: FROM_PAGE,
      effects: [flash.of({ from, to: after.length - kept }), scrollTo(this.view, from)],
    });
  }

  annotate(json: string): void {
    annotate(this.view, JSON.parse(json) as Annotations, this.onFix);
    if (!this.hasEditing) soon(() => this.loadEditing());
  }

  reveal(line: number, column: number): void {
    const anchor = offsetOf(this.view.state.doc, line, column);
    const effects = [flash.of({ from: anchor, to: anchor }), EditorView.scrollIntoView(anchor, { y: "center" })];
    this.view.dispatch({ selection: { anchor }, effects });
    this.view.focus();
  }

  /** Typing works without it, so it waits until after the first answer, or for the first focus. */
  private async loadEditing(): Promise<void> {
    editingModule ??= await import("./editing");
    this.addEditing();
  }

  private addEditing(): void {
    if (!editingModule || this.hasEditing) return;
    this.hasEditing = true;
    const extension = editingModule.editing(this.complete);
    this.extensions.push(extension);
    this.view.dispatch({ effects: StateEffect.appendConfig.of(extension) });
  }
}
