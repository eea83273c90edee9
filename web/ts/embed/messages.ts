export type Theme = "light" | "dark";

/** From an embed to the page around it, once it has drawn a result and whenever its content changes. */
export interface SizeMessage {
  mutalab: "size";
  height: number;
}

/** From the page to an embed. */
export interface ThemeMessage {
  mutalab: "theme";
  theme: Theme;
}
