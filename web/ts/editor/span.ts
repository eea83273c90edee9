// The engine's places, as CodeMirror's offsets.
import type { Text } from "@codemirror/state";
import type { Span } from "../../../npm/model";

export interface Stretch {
  from: number;
  to: number;
}

export function offsetOf(doc: Text, line: number, column: number): number {
  if (line > doc.lines) return doc.length;
  const { from, text } = doc.line(Math.max(1, line));
  // A character takes at most two code units.
  const before = [...text.slice(0, 2 * column)].slice(0, column - 1);
  return from + before.join("").length;
}

export function stretchOf(doc: Text, span: Span): Stretch {
  const from = offsetOf(doc, span.line, span.column);
  return { from, to: Math.max(from, offsetOf(doc, span.endLine, span.endColumn)) };
}
