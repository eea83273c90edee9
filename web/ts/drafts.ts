// Work in progress. A page writes only over the draft that it began itself, and only the user removes one.
import { attempt, browser, type Draft, memory, newKey, tab } from "./shelves";

type Keeping = "lasting" | "but for secrets" | "in tab";

/** What this tab shows. A reload may come before the address is updated, and a Secret's data never gets there. */
const CURRENT = "mutalab.current.v1";

/** The draft that this page wrote last, and the number of the piece of work that it holds. */
let own: { key: string; work: number } | undefined;
/** The content that this page opened or saved last. An embed does neither. */
let shown: string | undefined;

const contentOf = (fragment: string): string => fragment.replace(/&.*/, "");

/** What only the tab has is newer, or fuller, than what the browser has under the same key. */
function all(): (Draft & { key: string; keeping: Keeping })[] {
  const [lasting, fleeting] = [browser.read(), new Map([...tab.read(), ...memory.read()])];
  const keeping = (key: string, { savedAt }: Draft): Keeping => {
    if (!fleeting.has(key)) return "lasting";
    return lasting.get(key)?.savedAt === savedAt ? "but for secrets" : "in tab";
  };
  const drafts = new Map([...lasting, ...fleeting]);
  return Array.from(drafts, ([key, draft]) => ({ ...draft, key, keeping: keeping(key, draft) }));
}

function release(key: string): void {
  tab.remove(key);
  memory.remove(key);
}

function remove(key: string): void {
  browser.remove(key);
  release(key);
}

function remember(fragment: string): void {
  shown = contentOf(fragment);
  attempt(() => {
    // If the new one does not fit, a reload must follow the address, and not bring back an older text.
    sessionStorage.removeItem(CURRENT);
    sessionStorage.setItem(CURRENT, fragment);
  });
}

export function noteShown(fragment: string): void {
  if (shown !== contentOf(fragment)) {
    for (const [key, draft] of browser.read()) {
      const isShown = contentOf(draft.fragment) === contentOf(fragment);
      if (isShown && !draft.isFinal) browser.write(key, { ...draft, isFinal: true });
    }
  }
  remember(fragment);
}

/** Keeps an edit in the tab, and gives the key of its draft. What is already shown needs none. */
export function holdDraft(fragment: string, label: string, work: number): string | undefined {
  const isNew = shown !== contentOf(fragment);
  remember(fragment);
  if (!isNew) return undefined;
  if (own?.work !== work || browser.read().get(own.key)?.isFinal) own = { key: newKey(), work };
  const draft = { fragment, label, savedAt: Date.now() };
  release(own.key);
  if (!tab.write(own.key, draft)) memory.write(own.key, draft);
  return own.key;
}

/** Does nothing if the held draft has changed since, or is forgotten. */
export function makeLasting(key: string, fragment: string, withoutSecrets: string, label: string): void {
  const equals = all().filter((draft) => contentOf(draft.fragment) === contentOf(fragment));
  const [held, twins] = [equals.find((draft) => draft.key === key), equals.filter((draft) => draft.key !== key)];
  if (!held) return;
  // An equal draft gives way to this one, which must then stay as that one would have.
  if (browser.write(key, { fragment: withoutSecrets, label, savedAt: held.savedAt, isFinal: twins.length > 0 })) {
    for (const twin of twins) remove(twin.key);
    if (withoutSecrets === fragment) release(key);
  } else if (twins.length > 0) {
    release(key);
  }
}

/** How the draft with this content is kept, if there is one. By default, it is the content that is shown. */
export function keepingOf(fragment = shown): Keeping | undefined {
  return fragment === undefined
    ? undefined
    : all().find((it) => contentOf(it.fragment) === contentOf(fragment))?.keeping;
}

export function tabHoldsWork(): boolean {
  return shown !== undefined && all().some(({ keeping }) => keeping !== "lasting");
}

export function shownBeforeReload(): string | undefined {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload" ? (attempt(() => sessionStorage.getItem(CURRENT)) ?? undefined) : undefined;
}

/** Five strings for each draft, the newest first: its key, fragment and label, when it was saved, and how it is kept. */
export function listDrafts(): string[] {
  const when = (time: number): string =>
    new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  return all()
    .sort((a, b) => b.savedAt - a.savedAt)
    .flatMap(({ key, fragment, label, savedAt, keeping }) => [key, fragment, `${label}`, when(savedAt), keeping]);
}

export function forgetDrafts(key?: string): void {
  for (const each of key ? [key] : all().map((draft) => draft.key)) remove(each);
}
