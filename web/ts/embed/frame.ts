// An embed's side of the talk with the page around it.
import type { SizeMessage, ThemeMessage } from "./messages";

const root = document.documentElement;

export function setTheme(theme: string): void {
  if (theme === "light" || theme === "dark") root.dataset.theme = theme;
}

function report(height: number): void {
  // In a hidden tab the content has no height, and the frame keeps the one that it had.
  if (!height) return;
  const message: SizeMessage = { mutalab: "size", height: Math.ceil(height) };
  parent.postMessage(message, "*");
}

/** An embed fills its frame until the page answers, which shows that the page will fit the frame to it instead. */
export function greetHost(): void {
  const content = new ResizeObserver(() => report(document.body.getBoundingClientRect().height));
  addEventListener("message", ({ source, data }: MessageEvent<ThemeMessage | undefined>) => {
    if (source !== parent || data?.mutalab !== "theme") return;
    setTheme(data.theme);
    if (root.classList.contains("sized")) return;
    root.classList.add("sized");
    content.observe(document.body);
  });
  report(innerHeight || 480);
}
