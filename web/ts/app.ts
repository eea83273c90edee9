// Starts the page. The engine is fetched for the first query, so that its download does not hold up the editors.
import start from "wasm/page";
import address from "wasm/page.wasm";

await start({ module_or_path: address });
