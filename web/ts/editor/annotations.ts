// What an answer shows in an editor: underlined remarks, the selected lines, and values on hover.
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { type Extension, type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import type { Severity, Span } from "../../../npm/model";
import { type Stretch, stretchOf } from "./span";

interface Remark {
  span: Span;
  severity: Severity;
  message: string;
  fixes: string[];
}

/** The Rust side's `ValueView`, which crosses as the array of its fields. */
type Value = [span: Span, expression: string, value: string, failed: boolean, note: string];

export interface Annotations {
  remarks: Remark[];
  values: Value[];
  selected: Span | null;
  cause: Span | null;
  unreached: Span[];
}

export type OnFix = (remark: number, fix: number) => void;

const answered = StateEffect.define<Annotations>();
/** Draws the eye to lines that the page changed or pointed at. */
export const flash = StateEffect.define<Stretch>();

const current = StateField.define<Annotations | undefined>({
  create: () => undefined,
  update: (value, { effects }) => effects.find((effect) => effect.is(answered))?.value ?? value,
});

function markLines(doc: Text, { from, to }: Stretch, name: string): Range<Decoration>[] {
  // A span may end in the indentation of the line after it.
  const end = from + doc.sliceString(from, to).trimEnd().length;
  const [first, last] = [doc.lineAt(from).number, doc.lineAt(end).number];
  const mark = Decoration.line({ class: name });
  return Array.from({ length: last - first + 1 }, (_, index) => mark.range(doc.line(first + index).from));
}

function markStep(doc: Text, { selected, cause, unreached }: Annotations): DecorationSet {
  const marks = selected ? markLines(doc, stretchOf(doc, selected), "cm-step") : [];
  if (cause) marks.push(...markLines(doc, stretchOf(doc, cause), "cm-cause"));
  for (const span of unreached) marks.push(...markLines(doc, stretchOf(doc, span), "cm-unreached"));
  return Decoration.set(marks, true);
}

const stepMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const answer = effects.find((effect) => effect.is(answered));
    return answer ? markStep(newDoc, answer.value) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** A flash outlasts the answer that comes with it, and ends with whatever the user does next. */
const flashMarks = StateField.define<{ marks: DecorationSet; isNew?: true }>({
  create: () => ({ marks: Decoration.none }),
  update(value, { effects, docChanged, selection, newDoc }) {
    const stretch = effects.find((effect) => effect.is(flash));
    if (stretch) return { marks: Decoration.set(markLines(newDoc, stretch.value, "cm-flash")), isNew: true };
    if (docChanged || selection) return { marks: Decoration.none };
    if (effects.some((effect) => effect.is(answered))) return { marks: value.isNew ? value.marks : Decoration.none };
    return value;
  },
  provide: (field) => EditorView.decorations.from(field, ({ marks }) => marks),
});

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/** Backticks mark code. */
function prose(text: string): HTMLElement {
  return element("span", "", ...text.split("`").map((part, index) => (index % 2 ? element("code", "", part) : part)));
}

/** The value of the smallest expression under the pointer. */
function valueAt({ state }: EditorView, position: number, side: number): Tooltip | null {
  const line = state.doc.lineAt(position).number;
  const character = side < 0 ? position - 1 : position;
  const [smallest] = (state.field(current)?.values ?? [])
    .filter(([span]) => span.line <= line && line <= span.endLine)
    .map(([span, expression, value, failed, note]) => ({
      expression,
      value,
      failed,
      note,
      ...stretchOf(state.doc, span),
    }))
    .filter(({ from, to }) => from <= character && character < to)
    .sort((a, b) => a.to - a.from - (b.to - b.from));
  if (!smallest) return null;
  const dom = element(
    "div",
    "cm-value",
    element("div", "cm-value-expression", smallest.expression),
    element("pre", smallest.failed ? "cm-value-error" : "", `${smallest.failed ? "Error: " : ""}${smallest.value}`),
    element("small", "", prose(smallest.note)),
  );
  dom.role = "tooltip";
  // It closes when the pointer leaves this word, since the next word may be another expression.
  const word = state.wordAt(position);
  return { pos: word?.from ?? position, end: word?.to ?? position, above: true, create: () => ({ dom }) };
}

/** An editor that is not being typed in scrolls only itself, and leaves the page where it is. */
const scrollsAlone = EditorView.scrollHandler.of((view, { head }, { yMargin }) => {
  if (view.hasFocus) return false;
  const [{ top, bottom }, box] = [view.lineBlockAt(head), view.scrollDOM];
  box.scrollTop = Math.min(top - yMargin, Math.max(box.scrollTop, bottom + yMargin - box.clientHeight));
  return true;
});

export const annotations: Extension = [
  current,
  stepMarks,
  flashMarks,
  scrollsAlone,
  hoverTooltip(valueAt, { hoverTime: 150, hideOnChange: true }),
];

/** A long stretch is underlined on its first line only, and an empty one to the end of its line. */
function underlined(doc: Text, span: Span): Stretch {
  const { from, to } = stretchOf(doc, span);
  return { from, to: from === to || span.endLine - span.line > 2 ? doc.lineAt(from).to : to };
}

/** Scrolls just enough to bring a place into the middle third of the editor. */
export function scrollTo(view: EditorView, position: number): StateEffect<unknown> {
  return EditorView.scrollIntoView(position, { yMargin: view.scrollDOM.clientHeight / 3 });
}

export function annotate(view: EditorView, next: Annotations, onFix: OnFix): void {
  const { state } = view;
  const diagnostics = next.remarks.map(
    ({ span, severity, message, fixes }, remark): Diagnostic => ({
      ...underlined(state.doc, span),
      severity: severity === "note" ? "info" : severity,
      message,
      renderMessage: () => prose(message),
      actions: fixes.map((title, fix) => ({ name: title.replaceAll("`", ""), apply: () => onFix(remark, fix) })),
    }),
  );
  const focusOf = (it?: Annotations): Span | null | undefined => it?.cause ?? it?.selected;
  const focus = focusOf(next);
  const isNewStep = focus && !view.hasFocus && JSON.stringify(focus) !== JSON.stringify(focusOf(state.field(current)));
  const effects: StateEffect<unknown>[] = [answered.of(next)];
  if (isNewStep) effects.push(scrollTo(view, stretchOf(state.doc, focus).from));
  view.dispatch(setDiagnostics(state, diagnostics), { effects });
}
