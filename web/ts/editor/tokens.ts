// Colours YAML line by line, and the CEL and `{{ }}` inside it. It never fails, since half-typed text is the rule.

export type TokenKind =
  "key" | "comment" | "string" | "literal" | "keyword" | "function" | "punctuation" | "variable" | "cel";
export type Emit = (from: number, to: number, kind: TokenKind) => void;

/** The value that the lines indented past `indent` belong to. */
export interface OpenValue {
  indent: number;
  language: "cel" | "text";
}

/** Keys whose values are CEL, and those whose values are JMESPath without braces. */
const CEL_KEYS = /^(expression|\w+Expression)$/;
const JMESPATH_KEYS = /^(jmesPath|list)$/;
/** A block under this key is YAML again. */
const YAML_KEYS = /^(patchesJson6902|oldObject)$/;

const ENTRY = /^(\s*(?:- +|-$)*)(?:("[^"]*"|'[^']*'|[^\s#"'{[][^#]*?)(:(?=\s|$)| +=(?= )))?\s*/;
const LITERAL = /^(-?\d[\d._]*|true|false|null|~)$/;
const EXPRESSION_TOKEN =
  /(\/\/.*)|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`)|\b(\d[\d.]*|true|false|null)\b|\b(in|Object|JSONPatch)\b|(\w+(?=\())|\w+|([^\w\s]+?)/g;
const EXPRESSION_KINDS: TokenKind[] = ["comment", "string", "literal", "keyword", "function", "punctuation"];
const FLOW_TOKEN = /((?:^|\s)#.*)|("[^"]*"|[\w./-]+)(?=:(?:\s|$))|"(?:\\.|[^"\\])*"|'[^']*'|([[\]{},])|[^\s[\]{},]+/g;

function expression(text: string, offset: number, kind: TokenKind, emit: Emit): void {
  emit(offset, offset + text.length, kind);
  for (const match of text.matchAll(EXPRESSION_TOKEN)) {
    const inner = EXPRESSION_KINDS.find((_, group) => match[group + 1]);
    if (inner) emit(offset + match.index, offset + match.index + match[0].length, inner);
  }
}

/** Text in which only `{{ }}` variables stand out. They may nest. */
function variables(text: string, offset: number, emit: Emit): void {
  let [depth, start] = [0, 0];
  for (const { 0: braces, index } of text.matchAll(/\{\{|\}\}/g)) {
    if (braces === "{{" && depth++ === 0) start = index;
    if (braces === "}}" && depth > 0 && --depth === 0) {
      expression(text.slice(start, index + 2), offset + start, "variable", emit);
    }
  }
}

function flow(text: string, offset: number, emit: Emit): void {
  for (const { 0: token, 1: comment, 2: key, 3: bracket, index } of text.matchAll(FLOW_TOKEN)) {
    const kind = comment ? "comment" : key ? "key" : bracket ? "punctuation" : LITERAL.test(token) ? "literal" : null;
    if (kind) emit(offset + index, offset + index + token.length, kind);
  }
  variables(text, offset, emit);
}

function scalar(text: string, offset: number, key: string, emit: Emit): void {
  const isQuoted = /^["']/.test(text);
  const comment = (isQuoted ? /(?<=["'])\s+#[^"']*$/ : /(^|\s)#.*/).exec(text);
  const value = text.slice(0, comment?.index);
  if (comment) emit(offset + comment.index, offset + text.length, "comment");
  if (CEL_KEYS.test(key) || JMESPATH_KEYS.test(key)) {
    const bare = isQuoted ? value.slice(1).replace(/["']$/, "") : value;
    expression(bare, offset + Number(isQuoted), CEL_KEYS.test(key) ? "cel" : "variable", emit);
  } else if (LITERAL.test(value)) emit(offset, offset + value.length, "literal");
  else variables(value, offset, emit);
}

/** Emits the tokens of a line, and gives the value that is open after it. */
export function tokenize(line: string, open: OpenValue | undefined, emit: Emit): OpenValue | undefined {
  const indent = line.search(/\S/);
  if (indent < 0) return open;
  if (open && indent > open.indent) {
    if (open.language === "cel") expression(line.slice(indent), indent, "cel", emit);
    else variables(line, 0, emit);
    return open;
  }
  if (/^---(\s|$)/.test(line)) {
    emit(0, line.length, "comment");
    return undefined;
  }
  const [head = "", dashes = "", key = ""] = ENTRY.exec(line) ?? [];
  const value = line.slice(head.length);
  emit(indent, dashes.length, "punctuation");
  emit(dashes.length, dashes.length + key.length, "key");
  const isBlock = /^[|>][+\d-]*\s*(#.*)?$/.test(value);
  if (isBlock) emit(head.length, line.length, "punctuation");
  else if (/^[[{](?!\{)/.test(value) && !CEL_KEYS.test(key)) flow(value, head.length, emit);
  else scalar(value, head.length, key, emit);

  if (CEL_KEYS.test(key)) return { indent: dashes.length, language: "cel" };
  return isBlock && !YAML_KEYS.test(key) ? { indent: key ? dashes.length : indent, language: "text" } : undefined;
}
