// How each generator's authors write the example, and how its site is built.
import { BLOCKS } from "../browser/support/embeds";

interface Generator {
  /** Where its pages go, and the name of the home page. */
  content: string;
  home: string;
  /** Builds the site into `public`. */
  command: string[];
  /** Markdown by the page's name. A page that is named after one of READINGS is laid out as that says. */
  pages: Record<string, string>;
}

const [POLICY, RESOURCE] = BLOCKS;
const fence = (text: string, options = "") => `\`\`\`yaml ${options}\n${text}\`\`\`\n\n`;
const fences = (options = "") => BLOCKS.map((text) => fence(text, options)).join("");
const indented = (text: string) => text.replace(/^(?=.)/gm, "    ");

const materialTabs = (first: string, second: string) =>
  `=== "First"\n\n${indented(first)}\n\n=== "Second"\n\n${indented(second)}`;

const docusaurusTabs = (first: string, second: string) => `import Tabs from "@theme/Tabs";
import TabItem from "@theme/TabItem";

<Tabs>
<TabItem value="First">\n\n${first}\n\n</TabItem>
<TabItem value="Second">\n\n${second}\n\n</TabItem>
</Tabs>
`;

export const GENERATORS: Record<string, Generator> = {
  hugo: {
    content: "content",
    home: "_index",
    command: ["hugo", "--quiet"],
    // Tabs come with a theme, and not with Hugo.
    pages: {
      plain: fences(),
      "numbers-in-a-table": fences("{lineNos=table}"),
      "numbers-inline": fences("{lineNos=inline anchorLineNos=true hl_lines=[3]}"),
      "numbers-by-class": fences("{lineNos=inline noClasses=false}"),
      folded: `{{< details summary="Show" >}}\n${fences()}{{< /details >}}\n`,
    },
  },
  mkdocs: {
    content: "docs",
    home: "index",
    command: ["mkdocs", "build", "--quiet", "--site-dir", "public"],
    pages: {
      plain: fences(),
      numbers: fences('linenums="1" hl_lines="3" title="example.yaml"'),
      folded: `??? example "Show"\n\n${indented(fences())}`,
      tabbed: materialTabs("Prose.", fences()),
      spread: materialTabs(fence(POLICY), fence(RESOURCE)),
    },
  },
  docusaurus: {
    content: "src/pages",
    home: "index",
    command: ["node_modules/.bin/docusaurus", "build", "--no-minify", "--out-dir", "public"],
    pages: {
      plain: fences(),
      numbers: fences('showLineNumbers {3} title="example.yaml"'),
      folded: `<details>\n<summary>Show</summary>\n\n${fences()}</details>\n`,
      tabbed: docusaurusTabs("Prose.", fences()),
      spread: docusaurusTabs(fence(POLICY), fence(RESOURCE)),
    },
  },
};
