// Starts the page. The engine is fetched for the first query, so that its download does not hold up the editors.
import start from "wasm/page";
import address from "wasm/page.wasm";

// An older browser keeps the message that index.html has for it.
if (CSS.supports("(color: light-dark(red, red)) and selector(:has(:popover-open))")) {
  await start({ module_or_path: address });
}
