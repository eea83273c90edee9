// Tells the page of each edit, and of how it bears on the history and the drafts.
import { type Extension, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/** `continues`: it goes on from the last key. `overwrites`: it takes away most of the text. */
export type OnEdit = (text: string, continues: boolean, overwrites: boolean) => void;

/** Marks a change that the page made, and so knows of. */
export const FROM_PAGE = "page";

/** Typing after a longer pause is a new step of the history. */
const PAUSE_MILLISECONDS = 1000;
const KEYS = /^(input\.type|delete\.(backward|forward))/;

function overwrites(edit: Transaction): boolean {
  let removed = 0;
  edit.changes.iterChangedRanges((from, to) => {
    removed += to - from;
  });
  return removed > 1 && 2 * removed > edit.startState.doc.length && !edit.isUserEvent("input.complete");
}

export function strokes(onEdit: OnEdit): Extension {
  let lastKey: { time: number; cursor: number } | undefined;
  return EditorView.updateListener.of(({ transactions }) => {
    for (const edit of transactions.filter(({ docChanged }) => docChanged)) {
      const [event, time] = [edit.annotation(Transaction.userEvent) ?? "", Date.now()];
      const { empty, head } = edit.startState.selection.main;
      const goesOn = lastKey?.cursor === head && empty && time - lastKey.time < PAUSE_MILLISECONDS;
      const continues = event === "input.type.compose" || (KEYS.test(event) && goesOn);
      // A line break, whose event is plain `input`, begins the step that its line belongs to.
      lastKey = KEYS.test(event) || event === "input" ? { time, cursor: edit.newSelection.main.head } : undefined;
      if (event !== FROM_PAGE) onEdit(edit.newDoc.toString(), continues, overwrites(edit));
    }
  });
}
