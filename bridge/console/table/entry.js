/** What happened and why: an entry's headline, its steps with their rules, and its rolls with their modifiers. */

import { button, h } from "../../clients/shared/dom.js";
import { rollWorking } from "../../clients/shared/phrases.js";
import { inWords, listed, prose, signed } from "../../clients/shared/words.js";
import { openDialog } from "../kit/dialogs.js";

const OUTCOMES = { miss: "Miss", defended: "Defended", shield: "On the shield", hit: "Hit" };
const MOST_NAMED = 3;

/** @param {string[]} names */
export function namesInBrief(names) {
  return listed(names.length > MOST_NAMED ? [...names.slice(0, 2), `${names.length - 2} others`] : names);
}

/**
 * What someone was called at the time, which outlives their sheet.
 * @param {Session} session
 * @param {Protocol.Entry} entry
 * @param {string | null} id
 */
export function nameIn(session, entry, id) {
  return entry.names?.[id ?? ""] ?? entry.combatants[id ?? ""]?.name ?? session.nameOf(id);
}

/**
 * @param {Session} session
 * @param {Protocol.Resolved} blow
 */
export function headline(session, blow) {
  return `${nameIn(session, blow, blow.attacker)} attacks ${nameIn(session, blow, blow.defender)}`;
}

/** @param {Protocol.Resolved} blow */
export function outcomeInWords({ outcome, rolls }) {
  const { total, target } = rolls.find(({ name }) => name === "save") ?? {};
  if (total == null || target == null || outcome === "shield") return OUTCOMES[outcome];
  return total >= target ? "Saved" : "Failed the save";
}

/** @param {Protocol.Resolved} blow */
export function verdict(blow) {
  const { outcome, injury } = blow;
  if (outcome === "hit" && injury === 0) return `${outcomeInWords(blow)}, unhurt`;
  return injury ? `${outcomeInWords(blow)}, ${signed(-injury)} HP` : outcomeInWords(blow);
}

/**
 * @param {Session} session
 * @param {Protocol.Entry} entry
 * @returns {string} the entry in one line
 */
export function entrySummary(session, entry) {
  return entry.type === "resolved" ? `${headline(session, entry)}: ${verdict(entry)}` : (entry.steps[0]?.text ?? "");
}

/**
 * @param {Session} session
 * @param {Protocol.Step[]} steps
 */
export function stepList(session, steps) {
  return h("ol", { class: "steps" }, ...steps.map((step) => h("li", {}, step.text, " ", citation(session, step.rule))));
}

/** @param {Protocol.RollReport[]} rolls */
export function rollList(rolls) {
  const items = rolls.map((roll) => {
    const whose = h("i", {}, roll.given ? " · rolled at the table" : " · rolled by the bridge");
    const working = h("span", {}, h("b", {}, inWords(roll.name)), ` ${roll.dice ?? ""} ${rollWorking(roll)}`, whose);
    return h("li", {}, h("b", { class: "die" }, roll.natural), working);
  });
  return rolls.length > 0 && h("ul", { class: "rolls" }, items);
}

/**
 * @param {Session} session
 * @param {string} id a rule's
 */
function citation({ catalogue }, id) {
  const ruleset = [catalogue.system, ...catalogue.rulesets].find(({ rules }) => rules.some((rule) => rule.id === id));
  const rule = ruleset?.rules.find((rule) => rule.id === id);
  if (!ruleset || !rule) return null;
  const name = inWords(id.slice(ruleset.id.length + 1));
  const explain = () =>
    openDialog(`${ruleset.title}: ${name}`, () =>
      [rule.summary, ...rule.rulings].map((said) => h("p", {}, prose(said))),
    );
  return button(name, explain, { class: "citation", "aria-label": `Rule: ${name}` });
}
