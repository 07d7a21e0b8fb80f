/** The extension's side of its talk with `mod.js`. A key, which only the GM can set, marks the Mod's whispers. */

import { tokenOf } from "./tokens.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("../shared/connection.js").Message} Message */
/** @typedef {Heard & {tokens: (Token & {controlled: boolean})[]}} Relayed */

const MOVES_KEPT = 500;
/** A GM who types a number into a sheet is most likely copying it from the bar. */
const EDITS = ["put", "import"];

/** @param {Game} game */
export function greetMod(game) {
  // The Mod keeps one key, which must be that of the browser that runs the chat.
  if (game.memory.modBar && !game.standingBy) game.say(`!shieldwall hello ${game.memory.modKey}`);
}

/**
 * @param {Game} game
 * @param {Heard} heard
 * @returns {Relayed | null} a player's request, if this is the Mod passing one on
 */
export function fromMod(game, heard) {
  const [, verb, key, hex] = heard.text.split(" ");
  if (verb !== "mod" || key !== game.memory.modKey || !game.memory.modBar) return null;
  game.modAnswered = true;
  return hex ? JSON.parse(hex.replace(/.{4}/g, (unit) => String.fromCharCode(Number.parseInt(unit, 16)))) : null;
}

/**
 * Bars move by the difference, so that whatever the GM has typed into one is kept.
 * @param {Game} game
 * @param {Message} entry
 */
export function moveBars(game, entry) {
  const { memory } = game;
  const before = new Map(memory.hitPoints);
  const moves = entry.undoes
    ? memory.barMoves.filter(({ seq }) => entry.undoes.includes(seq)).map(({ token, by }) => ({ token, by: -by }))
    : Object.entries(entry.combatants).map(([id, now]) => ({
        token: tokenOf(memory, id),
        by: now && !EDITS.includes(entry.kind) ? now.hp - (before.get(id) ?? now.hp) : 0,
      }));
  for (const [index, { token, by }] of moves.entries()) {
    if (!(token && by && memory.modBar)) continue;
    memory.barMoves = [...memory.barMoves, { seq: entry.seq, token, by }].slice(-MOVES_KEPT);
    const id = `${game.table.welcome.campaign}-${entry.at}-${entry.seq}-${index}`;
    game.say(`!shieldwall bar ${id} ${token} ${memory.modBar} ${by}`);
  }
}

/**
 * @param {Memory} memory
 * @param {Record<string, any>} combatants as they are now; null for one that is gone
 */
export function noteHitPoints(memory, combatants) {
  const known = new Map(memory.hitPoints);
  for (const [id, who] of Object.entries(combatants)) {
    if (who) known.set(id, who.hp);
    else known.delete(id);
  }
  memory.hitPoints = [...known];
}
