/** Reading a GURPS Game Aid sheet. */

import { misequipped, namedLikeShield } from "./equipment.js";

const DB_NOTE = /\[\+(\d+)\s*DB\]/;
const USUAL_DB = 2;

/** @param {unknown} text such as "11", "11U" or "No" */
const whole = (text) => Number.parseInt(String(text), 10) || null;

/** @param {unknown} text such as 20, "20 lb" or "9 kg" */
function pounds(text) {
  return Number.parseFloat(String(text)) * (/kg/i.test(String(text)) ? 2 : 1) || undefined;
}

/**
 * @param {Fields | undefined} list the system's lists are objects, and nest by `contains`
 * @param {string} path
 * @returns {Fields[]} each with the `path` that updates it
 */
function flattened(list, path) {
  return Object.entries(list ?? {}).flatMap(([key, entry]) => [
    { ...entry, path: `${path}.${key}` },
    ...flattened(entry.contains, `${path}.${key}.contains`),
  ]);
}

/** @param {Fighter} actor */
const carried = (actor) => flattened(actor.system.equipment?.carried, "system.equipment.carried");

/** @param {Fighter} actor */
const melee = (actor) => flattened(actor.system.melee, "system.melee");

/** @param {Fighter} actor */
const shieldGear = (actor) => carried(actor).filter(({ name }) => namedLikeShield(name));

/**
 * @param {Fields} gear
 * @returns {SheetShield}
 */
function described({ uuid, name, equipped, notes }) {
  const noted = DB_NOTE.exec(notes ?? "");
  return { id: `Item.${uuid || name}`, name, equipped: Boolean(equipped), ...(noted && { db: Number(noted[1]) }) };
}

/** @type {Adapter["shields"]} */
export const shields = (actor) => shieldGear(actor).map(described);

/** @type {Adapter["showShield"]} */
export async function showShield(actor, shield, counts) {
  const onSheet = shieldGear(actor).map((gear) => ({ ...described(gear), path: gear.path }));
  for (const { path, equipped } of misequipped(onSheet, shield, counts)) {
    await actor.update({ [`${path}.equipped`]: !equipped });
  }
}

/**
 * An imported sheet usually has the shield's DB in its defences; one with a `[+2 DB]` note adds it at each roll.
 * @param {Fighter} actor
 * @param {Fields} shield
 */
export function includesDb(actor, shield) {
  const said = actor.getFlag("shieldwall", "dbIncluded");
  if (said !== undefined) return said;
  if (shieldGear(actor).some((gear) => DB_NOTE.test(gear.notes ?? ""))) return false;
  const blocker = melee(actor).find(({ block, level }) => whole(block) && whole(level));
  return !blocker || Number(whole(blocker.block)) - (3 + Math.floor(blocker.level / 2)) >= (shield.db ?? USUAL_DB);
}

/**
 * @param {Fighter} actor
 * @param {Fields | null} shield
 * @returns {number} how much of each defence on the sheet is the shield's
 */
export function includedDb(actor, shield) {
  return shield && includesDb(actor, shield) ? (shield.db ?? USUAL_DB) : 0;
}

/** @type {Adapter["scores"]} */
export function scores(actor, shield) {
  const { attributes, liftingmoving, hitlocations, equippedblock, equippedparry, currentdodge } = actor.system;
  const bare = (/** @type {number | null} */ score) => score && score - includedDb(actor, shield);
  const torso = Object.values(hitlocations ?? {}).find((/** @type {any} */ { where }) => where === "Torso");
  const parrying = melee(actor).filter(({ name, parry }) => whole(parry) && !namedLikeShield(name));
  // The bridge takes the first weapon for the one in hand.
  parrying.sort((one, other) => Number(whole(other.parry)) - Number(whole(one.parry)));
  return {
    st: whole(attributes.ST.value),
    dx: whole(attributes.DX.value),
    ht: whole(attributes.HT.value),
    dr: whole(/** @type {Fields | undefined} */ (torso)?.dr),
    basic_lift: pounds(liftingmoving?.basiclift) ?? null,
    block: bare(
      whole(equippedblock) ??
        melee(actor)
          .map(({ block }) => whole(block))
          .find(Boolean) ??
        null,
    ),
    parry: bare(whole(equippedparry)),
    dodge: bare(whole(currentdodge)),
    weapons: parrying.map((weapon) => ({ name: weapon.name, weight: weightOf(actor, weapon) })),
  };
}

/**
 * @param {Fighter} actor
 * @param {string} label as a roll gives it: the name, and the mode in brackets
 * @param {boolean} ranged
 * @returns {Fields | undefined} in the bridge's terms
 */
export function weaponCalled(actor, label, ranged) {
  const missiles = flattened(actor.system.ranged, "system.ranged");
  const plain = (/** @type {string} */ text) => text.replace(/\[.*?\]|\s/g, "");
  const attack = (ranged ? missiles : [...melee(actor), ...missiles]).find(
    ({ name, mode }) => plain(mode ? `${name} (${mode})` : name) === plain(label),
  );
  if (!attack) return undefined;
  const flies = attack.path.startsWith("system.ranged") && (/throw/i.test(attack.mode) ? "thrown" : "missile");
  const damage = String([attack.damage].flat()[0]);
  return { name: attack.name, damage, weight: weightOf(actor, attack), mode: flies || undefined };
}

/**
 * @param {Fighter} actor
 * @param {Fields} attack
 */
function weightOf(actor, attack) {
  return pounds(attack.weight) ?? pounds(carried(actor).find(({ name }) => name === attack.name)?.weight);
}
