// Work in progress, kept in this browser. A draft is a link's fragment, so every later release can read it.

interface Draft {
  fragment: string;
  label: string;
  savedAt: number;
}

const DRAFTS = "mutalab.drafts.v1";
/** What this tab shows. A reload may come before the address is updated, and a Secret never gets there. */
const CURRENT = "mutalab.current.v1";
const MOST_DRAFTS = 12;

/** Drafts that hold a Secret last only as long as the tab. */
const SHELVES = ["localStorage", "sessionStorage"] as const;
type Shelf = (typeof SHELVES)[number];

/** The content that this tab opened or saved last. Its draft gives way to the next edit's. */
let last = "";
let isLastSpared = false;

const contentOf = (fragment: string): string => fragment.replace(/&.*/, "");

/** Storage may be denied, full or damaged. The address still holds the work. */
function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

function read(shelf: Shelf): Draft[] {
  const stored = (): Draft[] => JSON.parse(window[shelf].getItem(DRAFTS) ?? "[]");
  return attempt(() => stored().filter((draft) => typeof draft.fragment === "string")) ?? [];
}

function newestFirst(): Draft[] {
  return SHELVES.flatMap(read).sort((a, b) => b.savedAt - a.savedAt);
}

export function noteOpened(fragment: string): void {
  if (last !== contentOf(fragment)) isLastSpared = false;
  last = contentOf(fragment);
  attempt(() => {
    // If the new one does not fit, a reload must follow the address, and not bring back an older text.
    sessionStorage.removeItem(CURRENT);
    sessionStorage.setItem(CURRENT, fragment);
  });
}

/** The next change is no edit of the present work, so it gets a draft of its own. */
export function spareWork(): void {
  isLastSpared = true;
}

export function saveWork(fragment: string, label: string, holdsSecret: boolean): void {
  const replaced = isLastSpared ? [contentOf(fragment)] : [last, contentOf(fragment)];
  if (last !== contentOf(fragment)) {
    const shelf = holdsSecret ? "sessionStorage" : "localStorage";
    const others = (from: Shelf): Draft[] => read(from).filter((it) => !replaced.includes(contentOf(it.fragment)));
    attempt(() => {
      const drafts = [
        { fragment, label: holdsSecret ? `${label} (with a Secret)` : label, savedAt: Date.now() },
        ...others(shelf),
      ];
      window[shelf].setItem(DRAFTS, JSON.stringify(drafts.slice(0, MOST_DRAFTS)));
      sessionStorage.setItem(DRAFTS, JSON.stringify(holdsSecret ? read(shelf) : others("sessionStorage")));
    });
  }
  noteOpened(fragment);
}

export function workBeforeReload(): string | undefined {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload" ? (attempt(() => sessionStorage.getItem(CURRENT)) ?? undefined) : undefined;
}

/** Three strings for each draft, the newest first: its fragment, its label, and when it was saved. */
export function listWork(): string[] {
  const when = (time: number): string => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return newestFirst().flatMap(({ fragment, label, savedAt }) => [fragment, `${label}`, when(savedAt)]);
}

export function forgetWork(): void {
  for (const shelf of SHELVES) attempt(() => window[shelf].removeItem(DRAFTS));
}
