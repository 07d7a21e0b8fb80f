/** A breath on someone whose sheet has no save against it is refused, so the GM is offered a place to give the number. */

import { button, h } from "../../clients/shared/dom.js";
import { typedNumber } from "../../clients/shared/inputs.js";
import { openForm } from "../kit/dialogs.js";
import { labelled, refusal } from "../kit/form.js";

/** @typedef {import("./missing-saves.js").MissingSave} MissingSave */

/**
 * @param {Session} session
 * @param {MissingSave[]} missing
 * @param {() => void} done
 */
export function giveSavesButton(session, missing, done) {
  const open = () => openSavesForm(session, missing, done);
  return h("div", {}, button("Give the number…", open, { class: "small" }));
}

/**
 * @param {Session} session
 * @param {MissingSave[]} missing
 * @param {() => void} [done]
 */
export function openSavesForm(session, missing, done) {
  const boxes = missing.map(() => h("input", { inputmode: "numeric", autocomplete: "off" }));
  const fields = missing.map(({ name, kind }, index) => labelled(`${name}’s save against ${kind}`, boxes[index]));
  async function save() {
    /** @type {Reply} */
    let reply;
    for (const [index, { id, kind }] of missing.entries()) {
      const number = typedNumber(boxes[index].value);
      if (number === null || reply?.type === "error") continue;
      reply = await session.send({ type: "put", combatant: { id, saves: { [kind]: number } } });
    }
    return reply ?? refusal("", "Type the number to reach on a d20.");
  }
  const why = h("p", {}, "An attack calls for saves that these sheets lack. Give the number to reach on a d20.");
  openForm("Saving throws", [why, fields], "Save", save, done);
}
