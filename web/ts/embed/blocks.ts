/** Finds the examples among a page's code blocks. `mutalab test` reads the same marks from Markdown. */

const MARK = /^\s*#[ \t]*mutalab:[ \t]*([a-z-]+)(?:[ \t]+(.*))?(?:\n|$)/;
const FIELDS = new Map([
  ["policy", "policies"],
  ["resource", "resources"],
  ["cluster", "cluster"],
  ["old-object", "oldObject"],
  ["request", "request"],
  ["mocks", "mocks"],
]);

export interface Example {
  scenario: Record<string, string>;
  blocks: [HTMLElement, ...HTMLElement[]];
}

export function findExamples(): Example[] {
  const examples: Example[] = [];
  for (const pre of document.querySelectorAll("pre")) {
    // biome-ignore lint/performance/useDomNodeTextContent: highlighters break lines with elements too
    const text = (pre.querySelector("code") ?? pre).innerText;
    const [markLine, mark, title = ""] = MARK.exec(text) ?? [];
    if (!markLine || !mark) continue;
    if (mark === "policy") examples.push({ scenario: { title: title.trim() }, blocks: [withWrappers(pre)] });
    else examples.at(-1)?.blocks.push(withWrappers(pre));

    const scenario = examples.at(-1)?.scenario;
    const field = FIELDS.get(mark);
    if (!scenario || !field) continue;
    const body = `${text.slice(markLine.length).trimEnd()}\n`;
    scenario[field] = field in scenario ? `${scenario[field]}---\n${body}` : body;
  }
  return examples;
}

/** The block together with the boxes that a site generator draws around it. */
function withWrappers(block: HTMLElement): HTMLElement {
  const parent = block.parentElement;
  const isWrapper = parent?.matches("div, figure") && parent.textContent.trim() === block.textContent.trim();
  return parent && isWrapper ? withWrappers(parent) : block;
}
