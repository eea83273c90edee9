import { deflateRawSync } from "node:zlib";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

type Editor = "Policy" | "Compare" | "Resource" | "Old object" | "Cluster" | "Request" | "Mocks" | "Setup";
type Outcome = "mutated" | "unchanged" | "failed" | "invalid";

export function linkTo(scenario: object): string {
  return `./#v1=${deflateRawSync(JSON.stringify(scenario)).toString("base64url")}`;
}

/** The page, as its user sees it. */
export class Playground {
  readonly result: Locator;
  readonly verdict: Locator;
  /** The lines that the diffs add, and remove. */
  readonly added: Locator;
  readonly removed: Locator;

  constructor(readonly page: Page) {
    this.result = page.getByRole("region", { name: "Result" });
    this.verdict = this.result.locator(".verdict").first();
    this.added = this.result.locator("ins");
    this.removed = this.result.locator("del");
  }

  /** Opens an example by name, or a Scenario. */
  async open(what: string | object): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(typeof what === "string" ? `./#example=${what}` : linkTo(what));
    await this.settled();
  }

  async settled(): Promise<void> {
    await expect(this.result).toHaveAttribute("data-outcome", /mutated|unchanged|failed|invalid/);
  }

  async expectOutcome(outcome: Outcome): Promise<void> {
    await expect(this.result).toHaveAttribute("data-outcome", outcome);
  }

  editor(name: Editor): Locator {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  async tab(pane: "Policy" | "Resource" | "Result" | "Step", name: string): Promise<void> {
    await this.page
      .getByRole("tablist", { name: `${pane} tabs` })
      .getByRole("tab", { name })
      .click();
  }

  /** Opens the editor's tab, and presses a key in it. */
  private async enter(name: Editor, key: string): Promise<void> {
    await this.tab(name === "Policy" || name === "Compare" ? "Policy" : "Resource", name);
    // The key bindings load on focus at the latest, and describe themselves.
    await this.editor(name).focus();
    await expect(this.editor(name)).toHaveAccessibleDescription(/Tab indents/);
    await this.editor(name).press(key);
  }

  /** Firefox's driver imitates an insertion by changing the DOM, and adds a line. The browser's own command does not. */
  private async insert(text: string): Promise<void> {
    const isFirefox = this.page.context().browser()?.browserType().name() === "firefox";
    if (isFirefox) await this.page.evaluate((it) => document.execCommand("insertText", false, it), text);
    else await this.page.keyboard.insertText(text);
  }

  /** Pastes over all of the editor's text. */
  async paste(name: Editor, text: string): Promise<void> {
    await this.enter(name, "ControlOrMeta+a");
    await (text ? this.insert(text) : this.page.keyboard.press("Delete"));
    await this.settled();
  }

  /** Types at the end of the editor's text, and waits for no answer. */
  async type(name: Editor, text: string, pace: "by keys" | "at once" = "by keys"): Promise<void> {
    await this.enter(name, "ControlOrMeta+End");
    await (pace === "by keys" ? this.page.keyboard.type(text) : this.insert(text));
  }

  /** Takes an offer or a fix. */
  async accept(name: string | RegExp): Promise<void> {
    await this.settled();
    await this.result.getByRole("button", { name }).first().click();
    await this.settled();
  }

  /** A finding, diagnostic or offer, by its code. */
  remark(code: string): Locator {
    return this.result.locator(`[data-code="${code}"]`);
  }
}

/** Gives each test a `playground`, and fails it on any uncaught error or Content-Security-Policy violation. */
export const test = base.extend<{ playground: Playground }>({
  playground: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    await use(new Playground(page));
    expect(faults).toEqual([]);
  },
});
