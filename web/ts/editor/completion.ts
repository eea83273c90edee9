// The engine's completions.
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { offsetOf } from "./span";

/** Asks the engine. It answers with `Completions` as JSON, unless it has stopped. */
export type Complete = (line: number, column: number, resolve: (json?: string) => void) => void;

interface Completions {
  fromColumn: number;
  items: { label: string; detail: string; kind: string }[];
}

async function suggest(context: CompletionContext, complete: Complete): Promise<CompletionResult | null> {
  // Unasked, it waits for a word or a dot, so that Enter after a space still makes a new line.
  if (!context.explicit && !context.matchBefore(/[\w.]$/)) return null;
  const { doc } = context.state;
  const line = doc.lineAt(context.pos);
  const column = [...doc.sliceString(line.from, context.pos)].length + 1;
  const json = await new Promise<string | undefined>((resolve) => {
    context.addEventListener("abort", () => resolve(undefined), { onDocChange: true });
    complete(line.number, column, resolve);
  });
  const found = JSON.parse(json ?? "null") as Completions | null;
  if (!found) return null;
  const from = offsetOf(doc, line.number, found.fromColumn);
  const typed = doc.sliceString(from, context.pos);
  if (!context.explicit && found.items.some(({ label }) => label === typed)) return null;
  // What the resource really has comes before the functions, which are many.
  const options = found.items.map(({ label, detail, kind }) => ({
    label,
    detail,
    boost: kind === "function" ? 0 : 50,
  }));
  return { from, options };
}

export function completion(complete: Complete): Extension {
  return [
    autocompletion({ override: [(context) => suggest(context, complete)], icons: false }),
    Prec.high(keymap.of([{ key: "Tab", run: acceptCompletion }])),
  ];
}
