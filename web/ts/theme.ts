// Light or dark: the system's choice until the user makes one. The styles read `data-theme` on the root.

const KEY = "mutalab.theme";
const root = document.documentElement;

try {
  const theme = localStorage.getItem(KEY);
  if (theme) root.dataset.theme = theme;
} catch {
  // A frame may be denied storage.
}

export function toggleTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  try {
    localStorage.setItem(KEY, root.dataset.theme);
  } catch {
    // The choice then lasts for this visit.
  }
}
