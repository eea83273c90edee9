// Starts the page.
import start from "wasm/page";
import { warmEngine } from "./engine/shared";

warmEngine();
await start();
