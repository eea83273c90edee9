/** embed.js: the script that a documentation site loads, to turn its marked code blocks into playgrounds. */

import { type Example, findExamples } from "./blocks";
import { foldOf } from "./code";
import type { SizeMessage, Theme, ThemeMessage } from "./messages";

const PLAYGROUND = new URL(".", (document.currentScript as HTMLScriptElement).src);

const known = new WeakSet<Element>();
const waiting = new WeakMap<Element, Example>();
const replaced = new WeakMap<HTMLIFrameElement, HTMLElement[]>();

const viewport = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      const example = waiting.get(target);
      if (!isIntersecting || !example) continue;
      for (const block of example.blocks) {
        waiting.delete(block);
        viewport.unobserve(block);
      }
      void embed(example, target);
    }
  },
  { rootMargin: "200px" },
);

function watchExamples(): void {
  // A site that draws its blocks again, as Docusaurus does once its scripts have loaded, leaves our frame behind.
  for (const frame of frames()) {
    if (replaced.get(frame)?.some((block) => !block.isConnected)) frame.remove();
  }
  for (const example of findExamples().filter(({ blocks }) => !known.has(blocks[0]))) {
    known.add(example.blocks[0]);
    for (const block of example.blocks) {
      waiting.set(block, example);
      viewport.observe(block);
    }
  }
}

/**
 * The frame takes no room, and the blocks stay, until it says that it has drawn a result.
 * Blocks in other tabs or folds than the frame stay for good, since those would be left empty.
 */
async function embed({ scenario, blocks }: Example, inView: Element): Promise<void> {
  const place = blocks.find((block) => block.checkVisibility()) ?? inView;
  const isBeside = (block: HTMLElement): boolean => block.checkVisibility() && foldOf(block) === foldOf(place);
  const frame = document.createElement("iframe");
  replaced.set(frame, blocks.filter(isBeside));
  frame.title = `Mutalab: ${scenario.title || "example"}`;
  frame.allow = "clipboard-write";
  frame.style.cssText = "display:block;width:100%;height:0;border:0;visibility:hidden";
  frame.src = `${PLAYGROUND}#v1=${await encode(scenario)}&embed&theme=${themeAround(place)}`;
  place.before(frame);
}

async function encode(scenario: Example["scenario"]): Promise<string> {
  const deflated = new Blob([JSON.stringify(scenario)]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Each site switches themes in its own way, but all write light text on a dark theme. */
function themeAround(element: Element): Theme {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  canvas.fillStyle = getComputedStyle(element.parentElement ?? element).color;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return (red + green + blue) / 3 > 140 ? "dark" : "light";
}

/** Those that this script made, and those that the page's author pasted. */
function frames(): HTMLIFrameElement[] {
  return Array.from(document.querySelectorAll("iframe")).filter((frame) => frame.src.startsWith(PLAYGROUND.href));
}

function sendThemes(): void {
  for (const frame of frames()) {
    const message: ThemeMessage = { mutalab: "theme", theme: themeAround(frame) };
    frame.contentWindow?.postMessage(message, "*");
  }
}

function resize({ source, origin, data }: MessageEvent<SizeMessage | undefined>): void {
  const frame = frames().find((frame) => frame.contentWindow === source);
  if (!frame || origin !== PLAYGROUND.origin || data?.mutalab !== "size") return;
  Object.assign(frame.style, { height: `${data.height}px`, visibility: "visible", marginBlock: "1em" });
  for (const block of replaced.get(frame) ?? []) block.style.display = "none";
  sendThemes();
}

function start(): void {
  watchExamples();
  // Single-page sites swap their content without loading this script again.
  const addsBlock = (node: Node): boolean => node instanceof Element && node.matches("pre, :has(pre)");
  new MutationObserver((changes) => {
    if (changes.some(({ addedNodes }) => Array.from(addedNodes).some(addsBlock))) watchExamples();
  }).observe(document.body, { childList: true, subtree: true });

  const themeSwitches = new MutationObserver(sendThemes);
  for (const root of [document.documentElement, document.body]) themeSwitches.observe(root, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", sendThemes);
  addEventListener("transitionend", ({ propertyName }) => propertyName === "color" && sendThemes());
}

addEventListener("message", resize);
if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
else start();
