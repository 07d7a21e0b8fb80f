/** Carrying out the bridge's journal in Foundry: each entry once. */

import { actorOf, maximumAt, numberAt } from "../actors.js";
import { EVERYONE } from "../audience.js";
import { ledger } from "../ledger.js";
import { link } from "../link.js";
import { adapter } from "../systems/index.js";
import { markUndone, postCard } from "../ui/card.js";
import { t, warn } from "../words.js";
import { hitPoints, onScene, reconcileAll } from "./roster.js";

/** @param {Message} entry */
export async function carryOut(entry) {
  const blow = ledger.find(entry.attack);
  if (blow?.state === "abandoned") await retract(blow, entry);
  else if (blow?.state === "pending") await (entry.type === "resolved" ? land(blow, entry) : drop(blow, entry));
  else if (!blow && entry.seq > ledger.seq) await carryOutOther(entry);
  await reconcileAll(entry.options ? onScene() : Object.keys(entry.combatants).filter(actorOf));
}

/**
 * An entry that no blow in Foundry was waiting for.
 * @param {Message} entry
 */
async function carryOutOther(entry) {
  const ours = Object.keys(entry.combatants).filter(actorOf);
  if (entry.type === "resolved") {
    if (actorOf(entry.defender)) await land(struckElsewhere(entry), entry);
  } else if (entry.undoes?.length) {
    await ledger.reach(entry.seq);
    await takeBack(entry);
  } else if (ours.length && ["harm", "heal"].includes(entry.kind)) {
    warn(t("roster.hitPointsAreFoundrys"));
  } else if (ours.length && (entry.kind === "act" || (entry.turn && entry.steps.length > 1))) {
    await ledger.reach(entry.seq);
    await postCard(entry, EVERYONE);
  }
}

/**
 * @param {Message} entry
 * @returns {Blow}
 */
function struckElsewhere(entry) {
  const { attack, attacker, defender } = entry;
  return { id: attack, source: attack, attacker, defender, audience: ledger.audienceFor(entry), state: "pending" };
}

/**
 * @param {Blow} pending
 * @param {Message} entry
 */
async function land(pending, entry) {
  /** @type {Blow} */
  const blow = { ...pending, state: "landed", seq: entry.seq };
  await ledger.save(blow);
  const actor = actorOf(blow.defender);
  const { pools, harm, appliesArmour } = adapter();
  const damage = appliesArmour ? entry.through?.damage : entry.injury + (blow.unshielded ?? 0);
  if (actor && damage) {
    const levels = () => pools().map((path) => numberAt(actor, path) || 0);
    const before = levels();
    await harm(actor, damage, blow, entry);
    await ledger.save({ ...blow, lost: levels().map((now, index) => before[index] - now) });
  }
  await postCard(entry, blow.audience, blow.unshielded);
}

/**
 * @param {Blow} blow
 * @param {Message} cancellation
 */
async function drop(blow, cancellation) {
  await ledger.save({ ...blow, state: "dropped" });
  const reason = cancellation.steps.at(-1)?.text ?? "";
  if (blow.damage) warn(t("blow.calledOff", { name: actorOf(blow.defender)?.name, reason }));
}

/**
 * The bridge has finished a blow that Foundry went on without. The table never saw that result, so it is undone.
 * @param {Blow} blow
 * @param {Message} entry
 */
async function retract(blow, entry) {
  await ledger.save({ ...blow, state: "dropped", seq: entry.seq });
  if (entry.type === "resolved") await link.ask({ type: "undo", seq: entry.seq, cascade: true });
}

/** @param {Message} undo */
async function takeBack(undo) {
  const blows = ledger.blows.filter((blow) => undo.undoes.includes(blow.seq));
  for (const [id, state] of Object.entries(undo.combatants)) {
    const actor = actorOf(id);
    if (actor && state && state.hp !== hitPoints(actor) && !blows.some((blow) => blow.defender === id)) {
      warn(t("undo.noRecord", { name: state.name, hp: state.hp }));
    }
  }
  await restore(undo.undoes);
}

/**
 * Give back what some entries took.
 * @param {number[]} seqs
 */
export async function restore(seqs) {
  for (const blow of ledger.inState("landed").filter(({ seq }) => seq && seqs.includes(seq))) {
    await ledger.save({ ...blow, state: "undone" });
    const actor = actorOf(blow.defender);
    if (!blow.lost) continue;
    if (!actor) warn(t("undo.gone"));
    else if (adapter().appliesArmour) warn(t("undo.byHand", { name: actor.name }));
    else await giveBack(actor, blow.lost);
  }
  await markUndone(seqs);
}

/**
 * It adds, and does not set, so that what has happened since still stands.
 * @param {Fighter} actor
 * @param {number[]} lost
 */
async function giveBack(actor, lost) {
  const paths = adapter().pools();
  const levels = paths.map((path, index) => (numberAt(actor, path) || 0) + lost[index]);
  levels[0] = Math.min(levels[0], Math.max(maximumAt(actor, paths[0]) || levels[0], numberAt(actor, paths[0])));
  await actor.update(Object.fromEntries(paths.map((path, index) => [path, levels[index]])));
}
