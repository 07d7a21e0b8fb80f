/** Character files and rosters, chosen or dropped on the page. */

import { h } from "../../clients/shared/dom.js";
import { counted, prose } from "../../clients/shared/words.js";
import { openDialog, toast } from "../kit/dialogs.js";
import { fileButton } from "../kit/widgets.js";

/** @param {Session} session */
export function importButton(session) {
  return fileButton("Import…", ".gcs,.csv,.tsv,.txt,.json,.toml", (file) => importFile(session, file));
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
    for (const file of event.dataTransfer?.files ?? []) {
      event.preventDefault();
      importFile(session, file);
    }
  });
}

/**
 * @param {Session} session
 * @param {File} file
 */
async function importFile(session, file) {
  const reply = await base64(file).then(
    (data) => session.send({ type: "import", filename: file.name, data }),
    () => /** @type {Message} */ ({ type: "error", message: "It cannot be read. If it is a folder, drop its files." }),
  );
  if (reply.type === "error") {
    openDialog(`${file.name} was not imported`, () => h("p", { class: "error" }, prose(reply.message)));
  } else {
    const count = Object.keys(reply.combatants).length;
    toast(
      count
        ? `${counted(count, "combatant")} imported. The log lists anything that was assumed.`
        : `${file.name} changes nothing.`,
    );
  }
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
