/** Odds and shields, each in one line of text. */

import { capitalised, decimal, percent } from "./words.js";

/** @param {Record<string, string>} worth one option's entry in a prompt's `odds` */
export function worthInWords({ expected_injury, falls, loses_item }) {
  return [
    expected_injury === "0" ? "No injury" : `${decimal(expected_injury).toFixed(1)} HP of injury on average`,
    falls !== "0" && `${percent(decimal(falls))} fall`,
    loses_item !== "0" && `${percent(decimal(loses_item))} gear lost`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {{condition: string}} item a shield, weapon or helm */
export function works({ condition }) {
  return condition === "intact" || condition === "damaged";
}

/** @param {Record<string, any>} sheet a combatant, as much of it as the viewer may see */
export function shieldInWords({ shield, gauges }) {
  if (!shield) return "No shield";
  const working = works(shield);
  const state = [
    shield.condition,
    working && (shield.raised ? "raised" : shield.carry),
    working && gauges?.shield && `${gauges.shield.value} of ${gauges.shield.max} points left`,
    ...(shield.stuck ?? []).map((/** @type {{name: string}} */ weapon) => `${weapon.name} stuck in it`),
  ];
  return `${capitalised(shield.name ?? "shield")}: ${state.filter(Boolean).join(", ")}`;
}
