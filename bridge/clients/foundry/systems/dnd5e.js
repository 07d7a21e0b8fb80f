/** D&D 5e. The system rolls criticals and weighs resistances; what is left of an attack's damage meets the shield. */

import { speakerOf } from "../actors.js";
import { audienceOf } from "../audience.js";
import { armourClass, equipOnly, identity, itemsOf, offer } from "./d20.js";
import { wrap } from "./wrap.js";

/** Parts of an attack's damage that no shield stands in the way of. */
const UNSHIELDED = ["poison", "psychic"];
const HEALING = ["healing", "temphp", "maximum"];

/** @param {Fighter} actor */
const shieldItems = (actor) => itemsOf(actor, "equipment").filter((item) => item.system.type.value === "shield");

/** @type {Adapter} */
export const dnd5e = {
  system: "d20",
  pools: () => ["system.attributes.hp.value", "system.attributes.hp.temp"],

  scores: (actor) => ({
    ac: armourClass(actor.system.attributes.ac.value - actor.system.attributes.ac.shield),
    weapons: itemsOf(actor, "weapon")
      .filter((item) => item.system.equipped)
      .map(({ name, system }) => ({ name, natural: system.type.value === "natural" })),
  }),

  shields: (actor) =>
    shieldItems(actor).map((item) => {
      const { armor, equipped, magicAvailable } = item.system;
      const magic = (magicAvailable && Number(armor.magicalBonus)) || 0;
      return { ...identity(item), equipped, magic, ac: Math.max(armor.value - magic, 0) };
    }),

  showShield: (actor, shield, counts) => equipOnly(shieldItems(actor), shield, counts),

  // A bare number skips resistances, which have been counted, and has no message, so the wrapper lets it by.
  harm: (actor, damage) => /** @type {any} */ (actor).applyDamage(damage),

  listen: () => wrap(CONFIG.Actor.documentClass.prototype, "applyDamage", applyThroughShield),
};

/**
 * @param {any} defender
 * @param {(...values: any[]) => Promise<unknown>} proceed
 * @param {Fields[] | number} damages
 * @param {Fields} options
 */
async function applyThroughShield(defender, proceed, damages, options = {}) {
  const message = options.originatingMessage ?? options.origin;
  const { roll, activity } = message?.flags?.dnd5e ?? {};
  const parts = Array.isArray(damages) ? damages : [{ value: Number(damages) }];
  const isBlow = roll?.type === "damage" && activity?.type === "attack";
  if (!isBlow || parts.some((part) => HEALING.includes(part.type))) return proceed(damages, options);

  const weighing = Array.isArray(damages) ? options : { ignore: true, ...options };
  const weigh = (/** @type {Fields[]} */ some) => defender.calculateDamage(some, weighing).amount;
  const damage = weigh(parts.filter((part) => !UNSHIELDED.includes(part.type)));
  const rolls = /** @type {any[]} */ (message.rolls).filter((each) => !UNSHIELDED.includes(each.options.type));
  const ranged = message.getAssociatedActivity()?.attack?.type?.value === "ranged";
  const taken = await offer({
    roll: message.id,
    attacker: speakerOf(message),
    defender,
    weapon: { name: message.getAssociatedItem()?.name, mode: ranged ? "missile" : "melee" },
    rolled: {
      formula: rolls.map((each) => each.formula).join(" + "),
      total: rolls.reduce((sum, each) => sum + each.total, 0),
    },
    damage,
    unshielded: weigh(parts) - damage,
    audience: audienceOf(message),
  });
  return taken ? defender : proceed(damages, options);
}
