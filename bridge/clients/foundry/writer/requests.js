/** What other browsers may ask of the writer. It holds a GM's token, so here is where a player's rights end. */

import { actorOf, controls } from "../actors.js";
import { narrowed } from "../audience.js";
import { ledger } from "../ledger.js";
import { link } from "../link.js";
import { includedDb } from "../systems/gurps-sheet.js";
import { adapter } from "../systems/index.js";
import { refusal, warn } from "../words.js";
import { begin, faultsDice } from "./blows.js";
import { inTurn } from "./index.js";
import { reconcile } from "./roster.js";

/** @typedef {User.Implementation} Sender */

/** @type {Record<string, (request: any, sender: Sender) => Promise<Message>>} */
const HANDLERS = { blow, attack, defence, damage, answer, act, overview };

/**
 * @param {Message} request
 * @param {Sender} sender
 * @returns {Promise<Message>}
 */
export function serve(request, sender) {
  return inTurn(async () => {
    // The game system's rolls mean nothing to a campaign of another system.
    const suits = !request.system || request.system === link.table?.welcome.system;
    if (!link.writes || !suits || !Object.hasOwn(HANDLERS, request.type)) return refusal("offline");
    const reply = await HANDLERS[request.type](request, sender);
    if (reply.type === "error" && reply.party && !sender.isSelf) warn(reply.message);
    return reply;
  });
}

/**
 * A hit that the game system has rolled. A player may report only what the system would let them do anyway.
 * @param {import("./blows.js").Strike} strike
 * @param {Sender} sender
 */
async function blow(strike, sender) {
  const { attacker, defender, choices } = strike.attack;
  const allowed =
    (controls(sender, attacker) && adapter().playersAttack) || (strike.damage && controls(sender, defender));
  return sender.isGM || (allowed && !choices) ? begin(strike) : refusal("forbidden");
}

/**
 * An attack from the token's button or a macro.
 * @param {import("./blows.js").Strike} strike
 * @param {Sender} sender
 */
async function attack({ attack, source, audience }, sender) {
  const { attacker, defender, weapon, ...facts } = attack;
  const catalogue = await link.catalogue();
  if (catalogue.type === "error") return catalogue;
  const mayGive = (/** @type {string} */ field) =>
    catalogue.players_may_say.includes(field) || (link.table?.options.player_dice && field !== "choices");
  const fair = sender.isGM || (typeof weapon !== "object" && Object.keys(facts).every(mayGive));
  return fair && controls(sender, attacker) ? begin({ attack, source, audience }) : refusal("forbidden");
}

/**
 * A defence rolled from a sheet. `level` is what it was rolled against, less any DB added for that roll.
 * @param {{id: string, defender: string, kind: string, total: number, level: number, audience: Audience}} roll
 * @param {Sender} sender
 */
async function defence({ id, defender, kind, total, level, audience }, sender) {
  const prompts = [...(link.table?.prompts.values() ?? [])];
  const prompt = prompts.find((open) => open.who === defender && (open.roll ?? open.choice) === "defence");
  if (!prompt || !controls(sender, defender)) return refusal("unasked");
  await reconcile(defender);
  const waiting = ledger.find(prompt.attack);
  if (waiting) await ledger.save({ ...waiting, audience: narrowed(waiting.audience, audience) });
  const [actor, combatant] = [/** @type {Fighter} */ (actorOf(defender)), link.table?.combatants.get(defender)];
  const bare = level - includedDb(actor, combatant.shield);
  const modifier = bare - (combatant[kind] ?? bare);
  return link.ask({ type: "defence", id, defender, kind, modifier, rolls: { defence: total } });
}

/**
 * A damage roll, for an attack that waits for one.
 * @param {{attacker?: string, defender?: string, payload: Fields, dice: string[], audience: Audience}} roll
 *   `dice` are ways to write it, the most telling first
 * @param {Sender} sender
 */
async function damage({ attacker, defender, payload, dice, audience }, sender) {
  const waiting = ledger
    .inState("pending")
    .filter((blow) => blow.command?.ask_rolls && !blow.payload && controls(sender, blow.attacker))
    .find((blow) => (attacker ?? blow.attacker) === blow.attacker && (defender ?? blow.defender) === blow.defender);
  if (!waiting) return refusal("unasked");
  await ledger.save({ ...waiting, payload, audience: narrowed(waiting.audience, audience) });
  const command = {
    type: "damage",
    id: `${waiting.id}:damage`,
    attacker: waiting.attacker,
    defender: waiting.defender,
    rolls: { damage: payload.damage },
  };
  let reply = await link.ask({ ...command, weapon_damage: dice[0] });
  if (faultsDice(reply)) reply = await link.ask({ ...command, weapon_damage: dice[1] });
  if (reply.type === "error") await ledger.save(link.online ? waiting : { ...waiting, state: "abandoned" });
  return reply;
}

/**
 * @param {{prompt: string, value?: unknown}} request with no value, the automatic answer
 * @param {Sender} sender
 */
async function answer({ prompt, value }, sender) {
  const open = link.table?.prompts.get(prompt);
  if (!open) return refusal("answered");
  if (!controls(sender, open.who)) return refusal("forbidden");
  const given = value === undefined ? { automatic: true } : { choices: { [open.choice]: value } };
  return link.ask({ type: "answer", id: `${prompt}:answer`, prompt, ...given });
}

/**
 * @param {{actor: string, action: string, details: Fields}} request
 * @param {Sender} sender
 */
async function act({ actor, action, details }, sender) {
  const offered = await overview({ actor }, sender);
  if (offered.type === "error") return offered;
  const waits = [...(link.table?.prompts.values() ?? [])].some((open) => open.defender === actor);
  const allowed = offered.actions.some((/** @type {Fields} */ each) => each.name === action);
  return sender.isGM || (allowed && !waits) ? link.ask({ type: "act", actor, action, details }) : refusal("forbidden");
}

/**
 * What a token's window shows. A GM's own browser has the rest, so the party's sheets are all that is ever sent.
 * @param {{actor: string}} request
 * @param {Sender} sender
 * @returns {Promise<Message>}
 */
async function overview({ actor }, sender) {
  if (!controls(sender, actor)) return refusal("forbidden");
  const synced = await reconcile(actor);
  if (synced.type === "error") return synced;
  const found = overviewOf(actor, await link.catalogue(), sender);
  return sender.isGM ? { ...found, party: { type: "overview" } } : found;
}

/**
 * @param {string} id
 * @param {Message} catalogue
 * @param {Sender} viewer
 * @returns {Message}
 */
export function overviewOf(id, catalogue, viewer) {
  const combatant = link.table?.combatants.get(id);
  const actions = [catalogue.system, ...catalogue.rulesets]
    .flatMap((ruleset) => ruleset.actions)
    .filter(({ name, gm_only }) => combatant.actions.includes(name) && (viewer.isGM || !gm_only));
  return { type: "overview", combatant, actions: [...new Map(actions.map((each) => [each.name, each])).values()] };
}
