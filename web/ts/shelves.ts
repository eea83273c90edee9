// The places that hold drafts. Each draft has a key of its own, so two tabs never write the same entry.

/** A draft is a link's fragment, so every later release can read it. */
export interface Draft {
  fragment: string;
  label: string;
  savedAt: number;
  /** Some tab has opened it, so the tab that wrote it must not write over it. */
  isFinal?: boolean;
}

export interface Shelf {
  read(): Map<string, Draft>;
  /** Gives whether the draft was taken. */
  write(key: string, draft: Draft): boolean;
  remove(key: string): void;
}

const PREFIX = "mutalab.draft.";
/** Release 0.1 kept all drafts in this one list. They are read in place, since a full storage has no room to copy them. */
const LIST = "mutalab.drafts.v1";

const listedKey = ({ savedAt }: Draft): string => `${PREFIX}${savedAt}`;
export const newKey = (): string => PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Storage may be denied, full or damaged. */
export function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

function stored(name: "localStorage" | "sessionStorage"): Shelf {
  const parsed = (key: string): unknown => attempt(() => JSON.parse(window[name].getItem(key) ?? ""));
  const isDraft = (value: unknown): value is Draft => typeof (value as Draft | null)?.fragment === "string";
  const listed = (): Draft[] => [parsed(LIST)].flat().filter(isDraft);
  return {
    read() {
      const drafts = new Map(listed().map((draft): [string, Draft] => [listedKey(draft), { ...draft, isFinal: true }]));
      for (const key of attempt(() => Object.keys(window[name])) ?? []) {
        const draft = key.startsWith(PREFIX) && parsed(key);
        if (isDraft(draft)) drafts.set(key, draft);
      }
      return drafts;
    },
    write: (key, draft) =>
      attempt(() => {
        window[name].setItem(key, JSON.stringify(draft));
        return true;
      }) ?? false,
    remove(key) {
      attempt(() => {
        window[name].removeItem(key);
        const list = listed();
        const rest = list.filter((draft) => listedKey(draft) !== key);
        if (rest.length === 0) window[name].removeItem(LIST);
        else if (rest.length < list.length) window[name].setItem(LIST, JSON.stringify(rest));
      });
    },
  };
}

const held = new Map<string, Draft>();

export const browser = stored("localStorage");
/** It outlasts a reload, and goes with the tab. */
export const tab = stored("sessionStorage");
export const memory: Shelf = {
  read: () => held,
  write: (key, draft) => held.set(key, draft).has(key),
  remove: (key) => held.delete(key),
};
