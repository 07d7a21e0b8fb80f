/** A volley, or the foes' turns, as one card in the log. */

import { h } from "../../clients/shared/dom.js";
import { capitalised, signed } from "../../clients/shared/words.js";
import { fold } from "../kit/widgets.js";
import { undoButton } from "./corrections.js";
import { headline, nameIn, namesInBrief, outcomeInWords, verdict } from "./entry.js";

const MOST_LINES = 20;

/**
 * @param {Session} session
 * @param {Protocol.Entry[]} entries
 * @param {Node[]} cards one for each of them
 * @param {Map<number, number | undefined>} rounds each entry's round
 */
export function volleyCard(session, entries, cards, rounds) {
  const blows = entries.filter((entry) => entry.type === "resolved").reverse();
  const standing = blows.filter(({ seq }) => !session.journal.undone.has(seq));
  const [attackers, defenders] = /** @type {const} */ (["attacker", "defender"]).map((part) => [
    ...new Map(blows.map((blow) => [blow[part], nameIn(session, blow, blow[part])])).values(),
  ]);
  const isCurrent = (/** @type {Protocol.Entry} */ { seq }) => !session.journal.replayedBy(seq);
  const tally = [...Map.groupBy(standing, (blow) => (isCurrent(blow) ? outcomeInWords(blow) : "Played again"))].map(
    ([outcome, { length }]) => `${outcome} ×${length}`,
  );
  const injury = standing.every(isCurrent) ? standing.reduce((sum, blow) => sum + (blow.injury ?? 0), 0) : 0;
  const isOneSided = attackers.length === 1 || defenders.length === 1;
  const attack = attackers.length > 1 ? "attack" : "attacks";
  const title = isOneSided ? `${namesInBrief(attackers)} ${attack} ${namesInBrief(defenders)}` : "The foes’ turns";
  const stands = (/** @type {Protocol.Entry} */ entry) => isCurrent(entry) && !session.journal.undone.has(entry.seq);
  const lines = entries.length <= MOST_LINES ? entries.filter(stands).reverse() : [];
  /** @param {number} index */
  const newRound = (index) => {
    const round = rounds.get(lines[index].seq);
    return index > 0 && round !== rounds.get(lines[index - 1].seq) && h("li", { class: "round" }, `Round ${round}`);
  };
  const isUndone = entries.every(({ seq }) => session.journal.undone.has(seq));
  const details = fold("Each blow", h("div", { class: "entries" }, cards));
  return h(
    "article",
    {
      class: "entry resolved volley",
      "data-key": `volley ${entries[0].volley}`,
      "aria-label": `Volley: ${title}`,
      "data-undone": isUndone,
    },
    h("header", {}, h("h3", {}, title), injury > 0 && h("span", { class: "verdict" }, `${signed(-injury)} HP`)),
    h("ol", { class: "steps" }, ...lines.map((entry, index) => [newRound(index), briefLine(session, entry, title)])),
    h(
      "footer",
      {},
      h("p", {}, isUndone ? "Undone" : (blows.length > 1 || !lines.length) && tally.join(" · ")),
      session.isGm && !isUndone && undoButton(session, "Undo all", { volley: entries[0].volley }),
    ),
    details,
  );
}

/**
 * One part of a volley, with enough for the GM to tell it aloud.
 * @param {Session} session
 * @param {Protocol.Entry} entry
 * @param {string} title the card's, which is not said again
 */
function briefLine(session, entry, title) {
  if (entry.type !== "resolved") return h("li", {}, entry.steps.map(({ text }) => text).join(" "));
  // What a shield did is told by a ruleset, and what an injury did is told last.
  const byRuleset = entry.steps.findLast(({ rule }) =>
    session.catalogue.rulesets.some(({ id }) => rule.startsWith(`${id}.`)),
  );
  const told = entry.outcome === "miss" ? [] : [byRuleset, entry.injury !== 0 && entry.steps.at(-1)];
  const ending = [...new Set(told)].flatMap((step) => (step ? step.text : [])).join(" ");
  const what = headline(session, entry) === title ? capitalised(entry.weapon) : headline(session, entry);
  return h("li", {}, `${what}: `, h("b", {}, verdict(entry)), ending && h("small", {}, ending));
}
