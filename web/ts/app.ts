// Starts the page.
import start from "wasm/page";
import { warmWorker } from "./browser";

warmWorker();
await start();
