/** The parts that cards and windows both show. */

import { h } from "../../shared/dom.js";
import { shieldInWords } from "../../shared/phrases.js";
import { inWords, signed } from "../../shared/words.js";
import { t } from "../words.js";

/** @param {Fields[]} steps */
export function stepList(steps) {
  const items = steps.map(({ text }) => h("li", {}, text));
  return items.length > 0 && h("ol", { class: "shieldwall-steps" }, items);
}

/** @param {Fields[]} rolls */
export function rollList(rolls) {
  const items = rolls.map(({ name, natural, total = natural, target, modifiers }) => {
    const changes = (modifiers ?? []).map((/** @type {Fields} */ { value, label }) => `${signed(value)} ${label}`);
    const detail = [target != null && t("card.against", { target }), changes.length && `(${changes.join(", ")})`];
    return h("li", {}, `${inWords(name)} `, h("b", {}, total), ` ${detail.filter(Boolean).join(" ")}`);
  });
  return items.length > 0 && h("ul", { class: "shieldwall-rolls" }, items);
}

/** @param {Fields | undefined} combatant as much of it as the viewer may know */
export function shieldLine(combatant) {
  if (!combatant?.shield) return null;
  return h(
    "p",
    { class: `shieldwall-${combatant.shield.condition}` },
    h("i", { class: "fa-solid fa-shield-halved" }),
    ` ${combatant.name} · `,
    h("b", {}, shieldInWords(combatant)),
  );
}
