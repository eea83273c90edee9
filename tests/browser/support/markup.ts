// The shapes that site generators give a code block and a set of tabs. `make test-embeds` runs the generators themselves.

type Draw = (line: string, number: number) => string;

const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const lines = (text: string, draw: Draw) =>
  escaped(text)
    .split("\n")
    .slice(0, -1)
    .map((line, index) => draw(line, index + 1))
    .join("");
const code = (text: string, draw: Draw) => `<pre><code>${lines(text, draw)}</code></pre>`;
const highlight = (html: string) => `<div class="highlight">${html}</div>`;

export const plainBlock = (text: string) => `<pre><code>${escaped(text)}</code></pre>`;

const hugoLine = (line: string, before = "") => `<span style="display:flex;">${before}<span>${line}\n</span></span>`;
const hugoCode = (text: string) => code(text, (line) => hugoLine(line));
const hugoNumber = (text: string) => `<span style="-webkit-user-select:none;user-select:none">${text}</span>`;
const hugoTable = (text: string) =>
  `<table><tr><td>${code(text, (_, number) => hugoNumber(`${number}\n`))}</td><td>${hugoCode(text)}</td></tr></table>`;

const materialCode = (text: string, draw: Draw = (line) => line) =>
  `<pre><span></span><nav><button></button></nav><code>${lines(text, (line, number) => `<span><a></a>${draw(line, number)}\n</span>`)}</code></pre>`;
const materialTable = (text: string) =>
  `<table class="highlighttable"><tr><th colspan="2"><span class="filename">example.yaml</span></th></tr><tr>
  <td class="linenos"><div><pre>${lines(text, (_, number) => `${number}\n`)}</pre></div></td>
  <td class="code"><div>${materialCode(text)}</div></td></tr></table>`;
const ANNOTATION = '<aside class="md-annotation"><div><p>Why this line is here.</p></div></aside>';

const docusaurus = (text: string, draw: Draw) =>
  `<div class="language-yaml theme-code-block"><div>example.yaml</div><div>${code(text, draw)}<button></button></div></div>`;
const docusaurusRow = (line: string) =>
  `<div style="display:table-row"><span style="display:table-cell"></span><span>${line}</span><br></div>`;

export const MARKUP: Record<string, (text: string) => string> = {
  Hugo: (text) => highlight(hugoCode(text)),
  "Hugo with numbers in a table": (text) => highlight(`<div>${hugoTable(text)}</div>`),
  "Hugo with inline numbers": (text) =>
    highlight(code(text, (line, number) => hugoLine(line, hugoNumber(`${number}`)))),
  "Hugo with classes": (text) =>
    highlight(code(text, (line, number) => hugoLine(line, `<span class="ln">${number}</span>`))),
  "MkDocs Material": (text) =>
    highlight(materialCode(text, (line, number) => (number === 3 ? line + ANNOTATION : line))),
  "MkDocs Material with numbers in a table": (text) => highlight(materialTable(text)),
  "MkDocs Material with inline numbers": (text) =>
    highlight(materialCode(text, (line, number) => `<span class="linenos">${number} </span>${line}`)),
  Docusaurus: (text) => docusaurus(text, (line) => `<div>${line}<br></div>`),
  "Docusaurus with numbers": (text) => docusaurus(text, docusaurusRow),
  "a highlighter that writes no line breaks": (text) => code(text, (line) => `<div>${line}</div>`),
  "a highlighter that writes them between its lines": (text) =>
    code(text, (line) => `<span style="display:block">${line}</span>\n`),
};

export const TABS: Record<string, (first: string, second: string) => string> = {
  "MkDocs Material": (first, second) => `<style>
      .tabbed-block { display: none }
      #one:checked ~ div > .tabbed-block:first-child, #two:checked ~ div > .tabbed-block:nth-child(2) { display: block }
    </style>
    <div class="tabbed-set">
      <input type="radio" name="tabs" id="one" checked><input type="radio" name="tabs" id="two">
      <div><label for="one">First</label><label for="two">Second</label></div>
      <div><div class="tabbed-block">${first}</div><div class="tabbed-block">${second}</div></div>
    </div>`,
  Docusaurus: (first, second) => `<script>
      const select = (chosen) => document.querySelectorAll("[role=tabpanel]").forEach((panel, index) => (panel.hidden = index !== chosen));
    </script>
    <ul><li role="tab" onclick="select(0)">First</li><li role="tab" onclick="select(1)">Second</li></ul>
    <div><div role="tabpanel">${first}</div><div role="tabpanel" hidden>${second}</div></div>`,
};
