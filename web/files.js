// How files come and go: the picker, drops, pastes and downloads.

/**
 * The files that the user last picked, by name. The program reads them as if they were on a disk.
 * @type {Map<string, Uint8Array<ArrayBuffer>>}
 */
let picked = new Map();

/** @param {string} name */
function pickedBytes(name) {
  return picked.get(name);
}

/** @param {string} name */
function pickedSize(name) {
  return picked.get(name)?.length;
}

/**
 * Reads `files`, and returns the names of those that could be read.
 * @param {File[]} files
 */
async function takeFiles(files) {
  const taken = new Map();
  for (const file of files) {
    // Two files that are dropped together may have one name.
    let name = file.name;
    while (taken.has(name)) name = `another ${name}`;
    try {
      // One byte past the limit is enough for the program to refuse the file.
      taken.set(name, new Uint8Array(await file.slice(0, wasm_bindgen.largest_file() + 1).arrayBuffer()));
    } catch {
      wasm_bindgen.tell_of_problem(`cannot open ${name}: it is a folder, or the browser may not read it`);
    }
  }
  picked = taken;
  return [...taken.keys()];
}

/**
 * @param {string[]} extensions
 * @param {(name?: string) => void} done
 */
function pickFile(extensions, done) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: extensions.join() });
  input.onchange = async () => done((await takeFiles([...(input.files ?? [])]))[0]);
  input.oncancel = () => done();
  input.click();
}

function openDroppedAndPastedFiles() {
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  const take = async (event, data) => {
    if (!data?.files.length || hasFailed) return;
    event.preventDefault();
    event.stopPropagation();
    wasm_bindgen.open_files(await takeFiles([...data.files]));
  };
  addEventListener("drop", (event) => take(event, event.dataTransfer), true);
  // Some programs put a picture of the text on the clipboard too. The text is what was meant.
  addEventListener("paste", (event) => event.clipboardData?.getData("text") || take(event, event.clipboardData), true);
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
function download(name, contents) {
  // A blob is handed to the page without a copy.
  if (IN_WORKER) return postMessage({ file: [name, new Blob([contents])] });
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Downloads this page as one file, with the program inside and `fragment` to open.
 * @param {string} name
 * @param {string} fragment
 */
function savePage(name, fragment) {
  const reader = new FileReader();
  reader.onload = () => {
    const page = /** @type {Document} */ (loaded.page.cloneNode(true));
    const main = /** @type {HTMLElement} */ (page.querySelector("main"));
    Object.assign(main.dataset, { program: reader.result, site: siteAddress(), fragment });
    download(name, `<!doctype html>\n${page.documentElement.outerHTML}`);
  };
  reader.readAsDataURL(loaded.program);
}
