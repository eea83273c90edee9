/** Finds the examples among a page's code blocks. `mutalab test` reads the same marks from Markdown. */

import { boxOf, sourceOf } from "./code";

const MARK = /^\s*#[ \t]*mutalab:[ \t]*([a-z-]+)(?:[ \t]+(.*))?(?:\n|$)/;
const FIELDS = new Map([
  ["policy", "policies"],
  ["resource", "resources"],
  ["cluster", "cluster"],
  ["old-object", "oldObject"],
  ["request", "request"],
  ["mocks", "mocks"],
  ["setup", "setup"],
]);

export interface Example {
  scenario: Record<string, string>;
  blocks: [HTMLElement, ...HTMLElement[]];
}

export function findExamples(): Example[] {
  const examples: Example[] = [];
  for (const pre of document.querySelectorAll("pre")) {
    const text = sourceOf(pre);
    const [markLine, mark, title = ""] = MARK.exec(text) ?? [];
    if (!markLine || !mark) continue;
    if (mark === "policy") examples.push({ scenario: { title: title.trim() }, blocks: [boxOf(pre)] });
    else examples.at(-1)?.blocks.push(boxOf(pre));

    const scenario = examples.at(-1)?.scenario;
    const field = FIELDS.get(mark);
    if (!scenario || !field) continue;
    const body = text.slice(markLine.length) + (text.endsWith("\n") ? "" : "\n");
    scenario[field] = field in scenario ? `${scenario[field]}---\n${body}` : body;
  }
  return examples;
}
