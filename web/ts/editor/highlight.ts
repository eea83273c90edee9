// Colours the lines in view, and indents the wrapped part of a long line below its beginning.
import type { Extension, Range } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { type OpenValue, tokenize } from "./tokens";

/** How far above the view a block of CEL may begin. */
const LINES_LOOKED_BACK = 300;
const COLOURED_COLUMNS = 1000;
const DEEPEST_HANG = 24;

function decorate({ state: { doc }, viewport }: EditorView): DecorationSet {
  const [first, last] = [doc.lineAt(viewport.from).number, doc.lineAt(viewport.to).number];
  const marks: Range<Decoration>[] = [];
  let open: OpenValue | undefined;
  for (let number = Math.max(1, first - LINES_LOOKED_BACK); number <= last; number++) {
    const line = doc.line(number);
    const text = line.text.slice(0, COLOURED_COLUMNS);
    const isInView = number >= first;
    open = tokenize(text, open, (from, to, kind) => {
      if (isInView && from < to) marks.push(Decoration.mark({ class: kind }).range(line.from + from, line.from + to));
    });
    const hang = Math.min(DEEPEST_HANG, text.search(/[^ -]|$/)) + 2;
    // Moving a long first word down whole would leave its line empty.
    const style = `--indent: ${hang}ch; word-break: ${/^[ -]*\S{36}/.test(text) ? "break-all" : "normal"}`;
    if (isInView) marks.push(Decoration.line({ attributes: { style } }).range(line.from));
  }
  return Decoration.set(marks, true);
}

export const highlighting: Extension = ViewPlugin.fromClass(
  class {
    decorations: DecorationSet;

    constructor(view: EditorView) {
      this.decorations = decorate(view);
    }

    update({ docChanged, viewportChanged, view }: ViewUpdate): void {
      if (docChanged || viewportChanged) this.decorations = decorate(view);
    }
  },
  { decorations: (plugin) => plugin.decorations },
);
