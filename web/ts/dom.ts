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
function show(list: Element, top: number, height: number): void {
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + height - list.clientHeight));
}

function showSelected(list: Element): void {
  const item = list.querySelector<HTMLElement>("[aria-selected=true]");
  if (item) show(list, item.offsetTop, item.offsetHeight);
}

/** A list shrinks with the window and when the verdict grows, which would hide its selected item. */
const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) target.isConnected ? showSelected(target) : resizes.unobserve(target);
});

export function scrollToRow(listId: string, row: number, rows: number): void {
  const list = document.getElementById(listId);
  if (!list) return;
  const height = list.scrollHeight / rows;
  show(list, row * height, height);
  resizes.observe(list);
}

export function scrollToSelected(listId: string): void {
  const list = document.getElementById(listId);
  if (!list) return;
  showSelected(list);
  resizes.observe(list);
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
