/** What happened and why: an entry's headline, its rolls with their modifiers, and its steps with their rules. */

import { button, h } from "../../clients/shared/dom.js";
import { inWords, prose, signed } from "../../clients/shared/words.js";
import { openDialog } from "../kit/dialogs.js";

/** @type {Record<string, string>} */
const OUTCOMES = { miss: "Miss", defended: "Defended", shield: "On the shield", hit: "Hit" };

/**
 * @param {Session} session
 * @param {Message} blow a `resolved` entry
 */
export function headline(session, { attacker, defender }) {
  return `${session.nameOf(attacker)} attacks ${session.nameOf(defender)}`;
}

/** @param {Message} blow */
export function verdict({ outcome, injury }) {
  if (outcome === "hit" && injury === 0) return "Hit, unhurt";
  return injury ? `${OUTCOMES[outcome]}, ${signed(-injury)} HP` : OUTCOMES[outcome];
}

/**
 * @param {Session} session
 * @param {Message} entry
 * @returns {string} the entry in one line
 */
export function gist(session, entry) {
  return entry.type === "resolved" ? `${headline(session, entry)}: ${verdict(entry)}` : entry.steps[0].text;
}

/**
 * @param {Session} session
 * @param {Message} told an entry or a prompt
 */
export function account(session, { rolls, steps }) {
  return [
    rolls.length > 0 && h("ul", { class: "rolls" }, rolls.map(rollItem)),
    h("ol", { class: "steps" }, ...steps.map((/** @type {Settings} */ step) => stepItem(session, step))),
  ];
}

/** @param {Roll} roll */
function rollItem({ name, natural, dice, total = natural, target, modifiers = [] }) {
  const parts = modifiers.map(({ value, label }) => `${signed(value)} ${label}`).join(", ");
  const sum = total === natural ? "" : ` = ${total}`;
  const against = target == null ? "" : ` against ${target}`;
  // Modifiers that leave the total alone are in the target, as in a roll-under system.
  const working = sum ? `${parts}${sum}${against}` : `${against}${parts && ` (${parts})`}`;
  return h(
    "li",
    {},
    h("b", { class: "die" }, natural),
    h("span", {}, h("b", {}, inWords(name)), dice && ` ${dice}`, " ", working),
  );
}

/**
 * @param {Session} session
 * @param {Settings} step
 */
function stepItem({ catalogue }, { rule: id, text }) {
  const ruleset = [catalogue.system, ...catalogue.rulesets].find(({ rules }) => rules.some((rule) => rule.id === id));
  const rule = ruleset?.rules.find((rule) => rule.id === id);
  if (!ruleset || !rule) return h("li", {}, text);
  const name = inWords(id.slice(ruleset.id.length + 1));
  const explain = () =>
    openDialog(`${ruleset.title}: ${name}`, () =>
      [rule.summary, ...rule.rulings].map((said) => h("p", {}, prose(said))),
    );
  return h("li", {}, text, " ", button(name, explain, { class: "citation", "aria-label": `Rule: ${name}` }));
}
