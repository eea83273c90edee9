// Small acts on the document, for the Rust side.

export async function copyText(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function focus(id: string): void {
  document.getElementById(id)?.focus();
}

export function catchFocus(id: string): void {
  const isLost = document.hasFocus() && document.activeElement === document.body;
  if (isLost) document.getElementById(id)?.focus({ preventScroll: true });
}

/** Scrolls only the list: `scrollIntoView` would also move a page that embeds this one. */
export function scrollToRange(listId: string, top: number, bottom: number): void {
  const list = document.getElementById(listId);
  if (list) list.scrollTop = Math.min(top, Math.max(list.scrollTop, bottom - list.clientHeight));
}

export function scrollToItem(listId: string, itemId: string): void {
  const item = document.getElementById(itemId);
  if (item) scrollToRange(listId, item.offsetTop, item.offsetTop + item.offsetHeight);
}

/** Whether the cursor is in a field, in a comment, or where a value is due. */
export function wantsText(): boolean {
  if (document.activeElement?.matches("input:not([type=checkbox], [type=radio])")) return true;
  const selection = getSelection();
  const before = selection?.rangeCount ? selection.getRangeAt(0).cloneRange() : undefined;
  const start = before?.startContainer;
  const line = (start instanceof Element ? start : start?.parentElement)?.closest(".cm-focused .cm-line");
  if (!before || !line) return false;
  before.collapse(true);
  before.setStart(line, 0);
  return /(^|\s)(#|\/\/)|[:=-]\s+["']?$/.test(before.toString());
}
