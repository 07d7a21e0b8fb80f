/** Swords & Wizardry. Armour class is typed by hand, and a shield is any armour that is named like one. */

import { speakerOf } from "../actors.js";
import { audienceOf, chosenAudience, EVERYONE, narrowed } from "../audience.js";
import { findWriter } from "../relay.js";
import { clickedCard, watchClicks } from "./clicks.js";
import { armourClass, identity, itemsOf, offer, typedAc } from "./d20.js";
import { namedLikeShield } from "./equipment.js";
import { wrap } from "./wrap.js";

/** What each of a damage card's buttons does to the roll. The others heal, or do nothing. */
const MULTIPLIERS = new Map([
  [null, 1],
  ["damage", 1],
  ["half", 0.5],
  ["double", 2],
]);

/** @type {Map<string, {formula: string, total: number}>} The latest damage roll here, by the weapon's id. */
const lastRolled = new Map();

/** @type {Adapter} */
export const swordsWizardry = {
  system: "d20",
  playersAttack: true,
  pools: () => ["system.hp.value"],

  scores: (actor, shield) => ({
    // The system keeps its two armour classes in step, so either will do.
    ac: armourClass(typedAc.bare(actor, shield, false)),
    thac0: Number(actor.system.tHAC0) || undefined,
    weapons: itemsOf(actor, "weapon").map(({ name }) => ({ name })),
  }),

  shields: (actor) =>
    itemsOf(actor, "armor")
      .filter((item) => namedLikeShield(item.name))
      .map((item) => ({ ...identity(item), equipped: true, ac: Math.abs(item.system.effectOnAC) || 1 })),

  showShield: typedAc.showShield,
  harm: subtract,

  listen() {
    const items = CONFIG.Item.documentClass.prototype;
    const rolls = CONFIG.Dice.rolls.find((type) => type.name === "DamageRoll")?.prototype;
    if ("applyDamageAndEffects" in items) {
      watchClicks();
      wrap(rolls, "evaluate", noteDice);
      wrap(items, "applyDamageAndEffects", applyThroughShield);
    } else wrap(rolls, "evaluate", evaluateThroughShield);
  },
};

/**
 * @param {any} roll
 * @param {(...values: any[]) => Promise<any>} proceed
 * @param {unknown[]} values
 */
async function noteDice(roll, proceed, ...values) {
  await proceed(...values);
  lastRolled.set(roll.data.item?.id, { formula: roll.formula, total: roll.total });
  return roll;
}

/**
 * After version 3.2, an item applies its damage to each target.
 * @param {any} item
 * @param {(...values: any[]) => Promise<Fields>} proceed
 * @param {any} target
 * @param {number} amount
 * @param {string | null} [action]
 */
async function applyThroughShield(item, proceed, target, amount, action) {
  const damage = Math.floor(amount * (MULTIPLIERS.get(action ?? null) ?? 0));
  if (item.type !== "weapon" || damage <= 0) return proceed(target, amount, action);
  // First and with no damage, as the system delivers effects by writing the hit points that it last saw.
  const hasEffects = item.effects.some((/** @type {Fields} */ effect) => effect.targeted);
  if (hasEffects && (await findWriter())) await proceed(target, 0, "none");

  const oldHP = target.actor.system.hp.value;
  const card = clickedCard(`[data-target-id="${target.id}"]`);
  const origin = card && { roll: card.id, rolled: card.rolls[0], audience: audienceOf(card) };
  const taken = await strike(item, target.actor, damage, origin ?? { rolled: lastRolled.get(item.id) });
  return taken
    ? { amount: damage, action, oldHP, newHP: oldHP - damage, effects: [] }
    : proceed(target, amount, action);
}

/**
 * In version 3.2, evaluating the roll is what harms the targets. So a weapon's dice are rolled as a plain `Roll`'s are.
 * @param {any} roll
 * @param {(...values: any[]) => Promise<any>} proceed
 */
async function evaluateThroughShield(roll, proceed) {
  if (roll.data.item?.type !== "weapon") return proceed();
  await Roll.prototype.evaluate.call(roll);
  for (const target of game.user.targets) harmTarget(roll, target);
  return roll;
}

/**
 * @param {any} roll
 * @param {any} target
 */
async function harmTarget(roll, target) {
  if (await strike(roll.data.item, target.actor, roll.total, { rolled: roll })) return;
  if (game.user.isGM) return subtract(target.actor, roll.total);
  const request = { type: "rpc", recipient: "GM", operation: "damage", target: target.id, amount: roll.total };
  game.socket?.emit("system.swords-wizardry", request);
}

/**
 * @param {any} item
 * @param {Fighter} defender
 * @param {number} damage
 * @param {{roll?: string, rolled?: {formula: string, total: number}, audience?: Audience}} origin
 */
function strike(item, defender, damage, { roll = foundry.utils.randomID(), rolled, audience = chosenAudience() }) {
  const attack = game.messages.contents.findLast(
    ({ content }) => content.includes("damage-roll-button") && content.includes(`data-item-id="${item.id}"`),
  );
  return offer({
    roll,
    // An unlinked token's damage is rolled from the actor in the sidebar. Only the attack names the token.
    attacker: (attack && speakerOf(attack)) ?? item.actor,
    defender,
    weapon: { name: item.name, mode: item.system.missile ? "missile" : "melee" },
    rolled,
    damage,
    critical: attack?.rolls[0]?.dice[0]?.total === 20,
    audience: narrowed(attack ? audienceOf(attack) : EVERYONE, audience),
  });
}

/**
 * @param {Fighter} actor
 * @param {number} damage
 */
function subtract(actor, damage) {
  return actor.update({ system: { hp: { value: actor.system.hp.value - damage } } });
}
