/** A combatant's card. It shows whatever of the sheet this seat was sent. */

import { button, h } from "../../clients/shared/dom.js";
import { capitalised, counted, inWords } from "../../clients/shared/words.js";
import { openMenu, quickActions } from "./actions.js";
import { drawShield } from "./heraldry.js";

const SCORES = ["ac", "dr", "block", "parry", "dodge", "defence", "stamina"];

/**
 * @param {Session} session
 * @param {Sheet} sheet
 * @param {{part: string, hasTurn: boolean, pick: () => void}} standing `part` is its part in the attack being chosen
 * @param {HTMLElement} [earlier] the card that this one replaces
 */
export function card(session, sheet, { part, hasTurn, pick }, earlier) {
  const { id, name, shield, hp, max_hp: max = 1 } = sheet;
  const justBroken = shield?.condition === "destroyed" && earlier?.querySelector(".shield:not(.is-destroyed, .none)");
  const menu = { class: "quiet menu", "aria-label": `More for ${name}`, "data-focus": `menu ${id}` };
  return h(
    "article",
    { class: "card", "aria-label": name, "data-part": part || null, "data-down": (hp ?? 1) <= 0, "data-turn": hasTurn },
    part && h("span", { class: "ribbon" }, part),
    drawShield(sheet, Boolean(justBroken)),
    h(
      "div",
      { class: "particulars" },
      h("h3", {}, button(name, pick, { class: "pick", "aria-pressed": part !== "", "data-focus": `pick ${id}` })),
      h("p", { class: "shield-state" }, shield ? itemInWords(shield, "shield") : "No shield"),
      hp !== undefined && gauge("HP", { value: hp, max }),
      Object.entries(sheet.gauges ?? {}).map(([name, reading]) => gauge(inWords(name), reading)),
      scores(sheet),
    ),
    tags([hasTurn && "Its turn", sheet.hidden && "Hidden from players"], troubles(sheet)),
    sheet.notes?.map((note) => h("p", { class: "note" }, note)),
    session.controls(id) && [quickActions(session, sheet), button("⋯", () => openMenu(session, id), menu)],
  );
}

/**
 * @param {string} label
 * @param {{value: number, max: number}} reading
 */
function gauge(label, { value, max }) {
  const bar = h("span", { class: value <= max / 3 ? "low" : null });
  bar.style.width = `${100 * Math.max(0, Math.min(1, value / max))}%`;
  return h(
    "p",
    { class: "gauge", "data-gauge": label },
    h("span", {}, label),
    h("span", { class: "track" }, bar),
    h("span", {}, h("b", {}, value), `/${max}`),
  );
}

/** @param {Sheet} sheet */
function scores(sheet) {
  const known = SCORES.filter((name) => sheet[name] != null);
  return h(
    "p",
    { class: "scores" },
    ...known.map((name) => h("span", {}, inWords(name), " ", h("b", {}, sheet[name]))),
    known.length > 0 && sheet.shield && h("i", {}, "without shield"),
  );
}

/**
 * @param {(string | false)[]} facts
 * @param {string[]} troubles
 */
function tags(facts, troubles) {
  return h(
    "p",
    { class: "tags" },
    facts.map((text) => text && h("span", { class: "tag" }, text)),
    troubles.map((text) => h("span", { class: "tag bad" }, text)),
  );
}

/**
 * @param {Item} item
 * @returns {string[]} whatever about it is out of the ordinary
 */
export function itemState({ condition, carry, raised }) {
  if (condition === "destroyed") return [condition];
  return [condition !== "intact" && condition, carry !== "ready" && carry, raised && "raised"].filter(Boolean);
}

/**
 * @param {Item} item
 * @param {string} otherwise what to call it if it has no name
 */
function itemInWords(item, otherwise) {
  return [capitalised(item.name ?? otherwise), ...itemState(item)].join(", ");
}

/**
 * @param {Sheet} sheet
 * @returns {string[]}
 */
function troubles(sheet) {
  const { shield, weapons, helm, notes, posture, fatigue } = sheet;
  const { pieces = {}, wounds = {}, bandaged = [], crippled = [] } = sheet;
  /** @type {[string, Item][]} */
  const gear = Object.entries(pieces).map(([part, piece]) => [`${inWords(part)} armour`, piece]);
  if (helm) gear.push(["helm", helm]);
  for (const weapon of weapons) if (weapon.carry !== "stowed") gear.push(["weapon", weapon]);
  return [
    // On a whole sheet, the notes say this and what it costs.
    ...((!notes && shield?.stuck) || []).map((/** @type {Item} */ { name }) => `Stuck in the shield: ${name}`),
    ...gear.map(([kind, item]) => itemState(item).length > 0 && itemInWords(item, kind)),
    ...Object.entries(wounds).map(
      ([part, count]) =>
        count > 0 && `${inWords(part)}: ${counted(count, "wound")}${bandaged.includes(part) ? ", bandaged" : ""}`,
    ),
    ...crippled.map((/** @type {string} */ limb) => `${inWords(limb)} crippled`),
    posture && posture !== "standing" && inWords(posture),
    fatigue > 0 && `Fatigue ${fatigue}`,
  ].filter(Boolean);
}
