/** A blow's way to the bridge, and what to do when it gets no further. */

import { actorOf } from "../actors.js";
import { ledger } from "../ledger.js";
import { link, unanswered } from "../link.js";
import { adapter } from "../systems/index.js";
import { refusal, t, warn } from "../words.js";
import { reconcile } from "./roster.js";

/** @typedef {Pick<Blow, "source" | "audience" | "damage" | "unshielded"> & {attack: Fields}} Strike */

/**
 * Take a blow on. From here the writer answers for its `damage`, whatever becomes of the bridge.
 * @param {Strike} strike
 * @returns {Promise<Message>}
 */
export async function begin({ attack, source, audience, damage, unshielded }) {
  const { attacker, defender } = attack;
  const repeat = () => refusal("repeat", { name: actorOf(defender)?.name });
  const earlier = ledger.blows.filter((blow) => blow.source === source);
  if (earlier.some((blow) => blow.state !== "undone" && (blow.state !== "dropped" || blow.lost))) return repeat();
  const command = { ...attack, type: "attack", id: `${source}#${earlier.length}` };
  /** @type {Blow} */
  const blow = { id: command.id, source, attacker, defender, audience, damage, unshielded, command, state: "pending" };
  await ledger.save(blow);
  const seq = link.table?.seq ?? 0;
  const reply = await submit(blow);
  if (!(reply.seq <= seq)) return reply;
  // The bridge remembers for longer than the ledger does.
  await ledger.save({ ...blow, state: "landed" });
  return repeat();
}

/**
 * The bridge plays an id once, so this may be repeated. The result comes as an entry, like any other.
 * @param {Blow} blow
 */
export async function submit(blow) {
  const command = /** @type {Message} */ (blow.command);
  const sheets = await Promise.all([command.attacker, command.defender].map(reconcile));
  let reply = sheets.find((sheet) => sheet.type === "error") ?? (await link.ask(command));
  if (blow.damage && faultsDice(reply)) {
    blow = { ...blow, command: { ...command, dice: {}, weapon: { ...command.weapon, damage: blow.damage } } };
    await ledger.save(blow);
    reply = await link.ask(/** @type {Message} */ (blow.command));
  }
  if (reply.type !== "error") return reply;
  await abandon(blow, unanswered(reply) ? "abandoned" : "dropped");
  if (!blow.damage) return reply;
  if (!unanswered(reply)) warn(t("blow.unruled", { reason: reply.message }));
  return { type: "applied" };
}

/**
 * Foundry reads more kinds of dice than the bridge does. The total alone will always do.
 * @param {Message} reply
 */
export function faultsDice(reply) {
  return ["weapon.damage", "weapon_damage", "dice.damage", "rolls.damage"].includes(reply.field);
}

/**
 * Let the damage fall as it would without the module.
 * @param {Blow} blow
 * @param {"abandoned" | "dropped"} state abandoned, if the bridge may still be playing it
 */
export async function abandon(blow, state = "abandoned") {
  const actor = actorOf(blow.defender);
  await ledger.save({ ...blow, state, lost: blow.damage ? [] : undefined });
  if (actor && blow.damage) await adapter().harm(actor, blow.damage + (blow.unshielded ?? 0), blow);
}
