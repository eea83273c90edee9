// Leads each way of asking for Undo and Redo to the page's one history.

/** A search box or the scratch line holds no part of the Scenario, and keeps the browser's own history. */
const HAS_OWN_HISTORY = "input:not([data-scenario], [type=checkbox], [type=radio])";
/** The second click of a double click would land on the fix that takes the place of the first. */
const FIXES = ".fix, .cm-diagnosticAction";

function askedByKey({ key, code, ctrlKey, metaKey, altKey, shiftKey, isComposing }: KeyboardEvent): string | undefined {
  if (!(ctrlKey || metaKey) || altKey || isComposing) return undefined;
  // A layout without Latin letters goes by the key's place.
  const letter = /^[ -~]$/.test(key) ? key.toUpperCase() : code.replace("Key", "");
  if (letter === "Z") return shiftKey ? "historyRedo" : "historyUndo";
  return letter === "Y" && ctrlKey && !shiftKey ? "historyRedo" : undefined;
}

const isOn = ({ target }: Event, selector: string): boolean => target instanceof Element && !!target.closest(selector);

export function listenForHistory(travel: (isRedo: boolean) => void): void {
  const take = (event: Event, asked?: string): void => {
    if (!asked?.startsWith("history") || isOn(event, HAS_OWN_HISTORY)) return;
    event.preventDefault();
    travel(asked === "historyRedo");
  };
  addEventListener("keydown", (event) => take(event, askedByKey(event)), { capture: true });
  // The browser's menus, and the gestures of phones, come this way.
  addEventListener("beforeinput", (event) => take(event, event.inputType), { capture: true });

  const dropRepeat = (event: MouseEvent): void => {
    if (event.detail > 1 && isOn(event, FIXES)) event.stopPropagation();
  };
  for (const type of ["mousedown", "click"] as const) addEventListener(type, dropRepeat, { capture: true });
}
