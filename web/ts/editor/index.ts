// The CodeMirror editor that the Rust side drives.
import { lintKeymap } from "@codemirror/lint";
import { EditorState, type Extension, StateEffect } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { soon } from "../browser";
import { type Annotations, annotate, annotations, flash, type OnFix, scrollTo } from "./annotations";
import type { Complete } from "./completion";
import { highlighting } from "./highlight";
import { offsetOf } from "./span";
import { FROM_PAGE, type OnEdit, strokes } from "./strokes";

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
    onEdit: OnEdit,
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
      strokes(onEdit),
    ];
    this.view = new EditorView({ parent, doc, extensions: this.extensions });
    this.view.contentDOM.addEventListener("focus", () => this.loadEditing());
    this.addEditing();
  }

  /** Starts afresh, at the top. */
  open(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
    this.view.scrollDOM.scrollTop = 0;
  }

  /** Changes the text as an edit that is shown, and leaves the cursor at its end. */
  replace(text: string): void {
    const [before, after] = [this.view.state.doc.toString(), this.view.state.toText(text).toString()];
    if (before === after) return;
    const shorter = Math.min(before.length, after.length);
    let [from, kept] = [0, 0];
    while (from < shorter && before[from] === after[from]) from++;
    while (from + kept < shorter && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
    this.view.dispatch({
      changes: { from, to: before.length - kept, insert: after.slice(from, after.length - kept) },
      selection: { anchor: after.length - kept },
      userEvent: FROM_PAGE,
      effects: [flash.of({ from, to: after.length - kept }), scrollTo(this.view, from)],
    });
    // Undo may have closed the tab that was being typed in, to open this one.
    if (document.activeElement?.closest(".editor[hidden]")) this.view.focus();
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
