// Key bindings, search and completion: all that the first result does not need.
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { indentService } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { type Complete, completion } from "./completion";

/** A new line goes below the key of a list item, and further in after a key with no value. */
const yamlIndent = indentService.of((context, position) => {
  const previous = context.lineAt(Math.max(0, position - (context.simulatedBreak === position ? 0 : 1)), -1).text;
  const margin = /^\s*(- +(?=\S+:(\s|$)))?/.exec(previous)?.[0].length ?? 0;
  return /:\s*([|>][+-]?)?\s*$/.test(previous) ? margin + 2 : margin;
});

export function editing(complete: Complete): Extension {
  return [
    yamlIndent,
    completion(complete),
    search({ top: true }),
    EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
    keymap.of([...defaultKeymap, ...searchKeymap, indentWithTab]),
    EditorView.contentAttributes.of({ "aria-description": "Tab indents. Press Escape and then Tab to leave." }),
  ];
}
