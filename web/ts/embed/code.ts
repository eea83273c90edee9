// Reads a code block out of the markup that site generators give it. Nothing here needs the block to be shown.

/** What generators put among a block's text: line numbers, copy buttons, and the annotations of MkDocs Material. */
const DECORATION = '.ln, .linenos, .lineno, .line-number, .gutter, [style*="user-select:none"], button, aside';
/** The classes of the boxes that generators draw around a block. */
const BOX = /highlight|hilite|chroma|code|language-/i;
/** The parts of a page that the reader opens or switches to. */
const FOLD = 'details, [role="tabpanel"], .tabbed-block, .tab-pane';

/** The block's text, as its author wrote it. */
export function sourceOf(pre: HTMLElement): string {
  const pieces = Array.from((pre.querySelector("code") ?? pre).childNodes, (node) => {
    const text = textOf(node);
    return lacksLineBreak(node, text) ? `${text}\n` : text;
  });
  return pieces.join("");
}

function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches(DECORATION)) return "";
  return node.matches("br") ? "\n" : Array.from(node.childNodes, textOf).join("");
}

/** Some highlighters give each line an element that is laid out as a block, and write no line break at all. */
function lacksLineBreak(node: Node, text: string): boolean {
  if (!(node instanceof Element) || node.matches(DECORATION) || text.endsWith("\n")) return false;
  const next = node.nextSibling;
  if (next instanceof Text ? next.data.startsWith("\n") : next?.nodeName === "BR") return false;
  return /^(block|flex|grid|table-row)$/.test(getComputedStyle(node).display);
}

export function foldOf(element: Element): Element | null {
  return element.closest(FOLD);
}

/** The block together with its boxes, which may hold its title, and its line numbers in a column of their own. */
export function boxOf(pre: HTMLElement): HTMLElement {
  let box = pre;
  for (let outer = pre.parentElement; outer && holdsOnly(outer, pre); outer = outer.parentElement) {
    if (BOX.test(outer.className)) box = outer;
  }
  return box;
}

function holdsOnly(outer: HTMLElement, pre: HTMLElement): boolean {
  if (!outer.matches("div, figure, table, tbody, tr, td") || outer.matches(FOLD)) return false;
  const isLineNumbers = (other: Element): boolean => other.matches("pre") && /^[\d\s]*$/.test(other.textContent);
  const content = outer.querySelectorAll("pre, p, li, img, iframe, h1, h2, h3, h4, h5, h6");
  return Array.from(content).every((other) => pre.contains(other) || isLineNumbers(other));
}
