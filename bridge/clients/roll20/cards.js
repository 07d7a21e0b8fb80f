/** What the chat shows. Each card draws whichever copy it is given: the GM's, or the party's. */

import { shieldInWords, worthInWords } from "../shared/phrases.js";
import { inWords, signed } from "../shared/words.js";
import { button, card, note, plain } from "./chat.js";

/** @typedef {import("../shared/connection.js").Message} Message */
/** @typedef {import("./chat.js").Row} Row */

/**
 * @param {Message} entry
 * @param {Map<string, any>} combatants
 */
export function resultCard(entry, combatants) {
  if (entry.type !== "resolved") {
    const bearers = entry.kind === "act" ? Object.values(entry.combatants).filter((who) => who?.shield) : [];
    if (!bearers.length) return note(story(entry));
    return card(bearers[0].name, [...account(entry), ["Shield", plain(shieldInWords(bearers[0]))]]);
  }
  const [attacker, defender] = [entry.attacker, entry.defender].map((id) => entry.combatants[id] ?? combatants.get(id));
  const injury =
    entry.injury || (entry.injury === 0 && entry.outcome === "hit") ? `, ${entry.injury || "no"} injury` : "";
  return card(`${attacker?.name ?? "Someone"} attacks ${defender?.name ?? "someone"}`, [
    ["Result", plain(inWords(entry.outcome) + injury)],
    ...account(entry),
    ["Shield", defender?.shield ? plain(shieldInWords(defender)) : ""],
  ]);
}

/**
 * The hit points that the party's card may have left out.
 * @param {Message} entry
 */
export function gmSummary(entry) {
  const changed = Object.values(entry.combatants).filter(Boolean);
  const standing = changed.map(({ name, hp, max_hp }) => `${name} has ${hp} of ${max_hp} HP.`);
  const text = entry.type === "resolved" ? standing.join(" ") || "No harm done." : story(entry);
  return note(text, button("Why?", `why --entry ${entry.seq}`), undoButton(entry));
}

/**
 * Every step, beside the rule that it came from.
 * @param {Message} entry
 */
export function detailsCard(entry) {
  /** @type {{rule: string, text: string}[]} */
  const steps = entry.steps;
  return card(`Entry ${entry.seq}`, [
    ...entry.rolls.map(rollRow),
    ...steps.map(({ rule, text }, index) => /** @type {Row} */ ([`Step ${index + 1}`, plain(`${text} (${rule})`)])),
    ["Wrong?", undoButton(entry)],
  ]);
}

/**
 * @param {Message} prompt
 * @param {string} chooser
 * @param {string[]} presses one for each option
 * @param {string} [callOff] the GM's button
 */
export function promptCard(prompt, chooser, presses, callOff = "") {
  const rows = optionsOf(prompt).map(({ value, label }, index) => {
    const worth = prompt.odds?.find((/** @type {any} */ odds) => odds.value === value);
    const markup = `${button(label, presses[index])} ${worth ? plain(worthInWords(worth)) : ""}`;
    return /** @type {Row} */ ([`Option ${index + 1}`, markup]);
  });
  return card(`${chooser}: ${prompt.text}`, [
    ["So far", plain(story(prompt))],
    ...rows,
    ["Time", prompt.seconds ? `It answers itself in about ${Math.round(prompt.seconds)} seconds.` : ""],
    ["GM", callOff],
  ]);
}

/**
 * @param {Message} prompt
 * @returns {{value?: unknown, label: string}[]} a prompt for a roll has one, which leaves the roll to the bridge
 */
export function optionsOf(prompt) {
  return prompt.options ?? [{ label: `Roll ${prompt.dice}` }];
}

/**
 * @param {any} sheet
 * @param {string[]} buttons
 */
export function shieldCard(sheet, buttons) {
  return card(sheet.name, [
    ["Shield", plain(shieldInWords(sheet))],
    ["Hit points", "hp" in sheet ? `${sheet.hp} of ${sheet.max_hp}` : ""],
    ["Notes", plain(sheet.notes?.join(" ") ?? "")],
    ["Actions", buttons.join(" ")],
  ]);
}

/**
 * @param {Token} token
 * @param {string} reason
 * @param {{id: string, name: string}[]} likely
 * @param {string[]} presses one for each of those
 * @param {string} [waiting] what was asked for
 */
export function strangerCard(token, reason, likely, presses, waiting) {
  const buttons = likely.map(({ id, name }, index) => {
    const hasNamesake = likely.some((other) => other.name === name && other.id !== id);
    return button(hasNamesake ? `${name} (${id})` : name, presses[index]);
  });
  return card(`Who is the token “${token.name}”?`, [
    ["Why", plain(reason)],
    ["It is", buttons.join(" ")],
    ["Then", waiting && buttons.length ? plain(`The ${waiting} macro carries on, with the same dice.`) : ""],
  ]);
}

/**
 * @param {Message} entry
 * @returns {Row[]}
 */
function account(entry) {
  return [...entry.rolls.map(rollRow), ["How", plain(story(entry))]];
}

/** @param {Message} message */
function story(message) {
  return message.steps.map((/** @type {{text: string}} */ step) => step.text).join(" ");
}

/**
 * @param {{name: string, natural: number, dice?: string, total?: number, target?: number | null, modifiers?: any[]}} roll
 * @returns {Row}
 */
function rollRow({ name, natural, dice, total = natural, target, modifiers = [] }) {
  const reasons = modifiers.map(({ value, label }) => `${signed(value)} ${label}`).join(", ");
  const parts = [
    total === natural ? natural : `${natural} → ${total}`,
    target != null && `against ${target}`,
    (dice || reasons) && `(${[dice, reasons].filter(Boolean).join("; ")})`,
  ];
  return [`${inWords(name)} roll`, plain(parts.filter((part) => part || part === 0).join(" "))];
}

/** @param {Message} entry */
function undoButton(entry) {
  return button("Undo", `undo --entry ${entry.seq}`);
}
