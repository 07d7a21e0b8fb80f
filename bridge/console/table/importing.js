/** Character files, rosters and stat blocks: chosen, dropped on the page, or pasted. */

import { button, h } from "../../clients/shared/dom.js";
import { counted } from "../../clients/shared/words.js";
import { openDialog } from "../kit/dialogs.js";
import { form, labelled, refusal } from "../kit/form.js";
import { toast } from "../kit/toasts.js";
import { loadPresetFile } from "../pages/presets.js";
import { ImportPreview } from "./import-preview.js";

const KINDS = ".gcs,.xlsx,.xlsm,.xls,.ods,.csv,.tsv,.txt,.md,.json,.toml";
const MOST_BYTES = 8_000_000;
/** Base64 is a third bigger, so a file above this is sent as text. */
const MOST_BYTES_IN_BASE64 = 6_000_000;
const TYPING_MS = 250;
const EXAMPLE = "Orc: AC 6 [13], HD 1 (4hp), Att 1 × axe (1d6), THAC0 19 [0]";

/** @param {Session} session */
export function importButton(session) {
  const input = h("input", { type: "file", accept: KINDS, multiple: true, hidden: true });
  input.addEventListener("change", () => {
    previewFiles(session, [...(input.files ?? [])]);
    input.value = "";
  });
  return [button("Import…", () => input.click()), input, button("Paste…", () => openPasteBox(session))];
}

/**
 * @param {HTMLElement} screen
 * @param {Session} session
 */
export function acceptDroppedFiles(screen, session) {
  screen.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    screen.classList.add("dropping");
  });
  screen.addEventListener("dragleave", () => screen.classList.remove("dropping"));
  screen.addEventListener("drop", (event) => {
    screen.classList.remove("dropping");
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    const onRules = document.querySelector(".campaign")?.getAttribute("data-tab") === "rules";
    const presets = files.filter(({ name }) => onRules && /\.toml$/i.test(name));
    for (const preset of presets) loadPresetFile(session, preset);
    previewFiles(
      session,
      files.filter((file) => !presets.includes(file)),
    );
  });
}

/**
 * @param {Session} session
 * @param {File[]} files
 */
async function previewFiles(session, files) {
  if (!files.length) return;
  const previews = files.map(({ name }) => new ImportPreview(session, name, name));
  openImportDialog("Import", null, previews);
  for (const [index, file] of files.entries()) await previews[index].show(await contentsOf(file));
}

/** @param {Session} session */
function openPasteBox(session) {
  const preview = new ImportPreview(session, "pasted.txt");
  const isD20 = session.table.welcome.system === "d20";
  const box = h("textarea", { rows: 6, spellcheck: "false", placeholder: isD20 ? EXAMPLE : "Name, HP, Shield" });
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let typing;
  box.addEventListener("input", (event) => {
    const wait = /** @type {InputEvent} */ (event).inputType === "insertFromPaste" ? 0 : TYPING_MS;
    preview.clear();
    clearTimeout(typing);
    // What is pasted has no last line break, which in a file would mean that it was cut off.
    if (box.value.trim()) typing = setTimeout(() => preview.show({ text: `${box.value}\n` }), wait);
  });
  const hint = `${isD20 ? "Old-school stat lines, 5e stat blocks, or cells" : "Cells"} from a spreadsheet, with their headings.`;
  openImportDialog("Paste combatants", labelled("Text", box, { hint }), [preview]);
  box.focus();
}

/**
 * It stays open while anything in it has been refused, so that the reason can be read.
 * @param {string} title
 * @param {Child} above
 * @param {ImportPreview[]} previews
 */
function openImportDialog(title, above, previews) {
  const dialog = openDialog(title, (close) =>
    form([above, previews.map(({ element }) => element)], "Import", () => importAll(previews, close), {
      beside: button("Cancel", close),
    }),
  );
  dialog.classList.add("importing");
}

/**
 * @param {ImportPreview[]} previews
 * @param {() => void} close
 */
async function importAll(previews, close) {
  const ready = previews.filter(({ isReady }) => isReady);
  if (!ready.length) return refusal("", "There is nothing to import yet.");
  let [added, updated] = [0, 0];
  for (const preview of ready) {
    const counts = await preview.carryOut();
    added += counts.added;
    updated += counts.updated;
  }
  if (ready.some(({ isDone }) => isDone)) {
    const told = [
      added && `${counted(added, "combatant")} added`,
      updated && `${counted(updated, "combatant")} updated`,
    ];
    toast(`${told.filter(Boolean).join(", ") || "Nothing has changed"}.`);
  }
  if (previews.every(({ isDone }) => isDone)) close();
}

/**
 * @param {File} file
 * @returns {Promise<import("./import-preview.js").Contents | Protocol.Failure>}
 */
async function contentsOf(file) {
  const tooBig = refusal("", `It is too big: the most is ${MOST_BYTES / 1e6} MB of text, or 6 MB of anything else.`);
  if (file.size > MOST_BYTES) return tooBig;
  if (file.size > MOST_BYTES_IN_BASE64) {
    const decoder = new TextDecoder("utf-8", { fatal: true });
    return file
      .arrayBuffer()
      .then((bytes) => ({ text: decoder.decode(bytes) }))
      .catch(() => tooBig);
  }
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ data: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => resolve(refusal("", "It cannot be read. If it is a folder, drop its files."));
    reader.readAsDataURL(file);
  });
}
