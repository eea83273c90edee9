// Reads the files and folders that the user picks or drops.

/** Takes each file's name and text in turn, or says why nothing was read. */
type Receive = (namesAndTexts: string[], trouble?: string) => void;

const MANIFEST = /\.(ya?ml|json|tf)$/i;
const NOT_THE_USERS = /(^|\/)(\.[^/]+|node_modules)(\/|$)/;
const MOST_FILES = 5000;
/** As much as a link can hold. */
const MOST_MEBIBYTES = 16;

function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    // Unlike `file.text()`, it reads UTF-16 too.
    const reader = Object.assign(new FileReader(), { onload: () => resolve(`${reader.result}`), onerror: reject });
    reader.readAsText(file);
  });
}

async function deliver(found: File[] | Promise<File[]>, receive: Receive): Promise<void> {
  try {
    const files = await found;
    if (files.length === 0) return receive([], "There is no YAML, JSON or Terraform file in that.");
    if (files.length > MOST_FILES || files.reduce((sum, file) => sum + file.size, 0) > MOST_MEBIBYTES << 20) {
      return receive([], `The page opens at most ${MOST_FILES} files and ${MOST_MEBIBYTES} MiB. The CLI takes more.`);
    }
    const namesAndTexts = await Promise.all(files.map(async (file) => [file.name, await textOf(file)]));
    receive(namesAndTexts.flat());
  } catch {
    receive([], "The browser could not read those files.");
  }
}

export function pickFiles(isFolder: boolean, receive: Receive): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.webkitdirectory = isFolder;
  input.onchange = (): void => {
    const isWanted = (file: File): boolean =>
      !isFolder || (MANIFEST.test(file.name) && !NOT_THE_USERS.test(file.webkitRelativePath.replace(/^[^/]*/, "")));
    const files = Array.from(input.files ?? []).filter(isWanted);
    files.sort((a, b) => a.webkitRelativePath.localeCompare(b.webkitRelativePath));
    void deliver(files, receive);
  };
  input.click();
}

async function filesBelow(folder: FileSystemDirectoryEntry): Promise<File[]> {
  const reader = folder.createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> => new Promise((...ends) => reader.readEntries(...ends));
  const entries: FileSystemEntry[] = [];
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) entries.push(...batch);

  const files: File[] = [];
  for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name))) {
    if (NOT_THE_USERS.test(entry.name) || files.length > MOST_FILES) continue;
    if (entry.isDirectory) files.push(...(await filesBelow(entry as FileSystemDirectoryEntry)));
    else if (MANIFEST.test(entry.name)) {
      files.push(await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends)));
    }
  }
  return files;
}

async function filesOf(item: DataTransferItem): Promise<File[]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (entry?.isDirectory) return filesBelow(entry as FileSystemDirectoryEntry);
  return file ? [file] : [];
}

export function acceptDrops(receive: Receive): void {
  const on = (type: "dragover" | "dragleave" | "drop", act: (event: DragEvent, data: DataTransfer) => void): void => {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // An editor would paste the file's text.
      event.stopPropagation();
      event.preventDefault();
      act(event, event.dataTransfer);
    };
    addEventListener(type, listener, { capture: true });
  };
  const showTarget = (isShown: boolean): boolean => document.body.classList.toggle("dropping", isShown);
  on("dragover", () => showTarget(true));
  on("dragleave", ({ relatedTarget }) => showTarget(relatedTarget !== null));
  on("drop", (_, { items }) => {
    showTarget(false);
    const files = Promise.all(Array.from(items, filesOf)).then((lists) => lists.flat());
    void deliver(files, receive);
  });
}
