/** What each word after `shieldwall` does, and who may say it. Most become one command to the bridge. */

import { works } from "../shared/phrases.js";
import { listed } from "../shared/words.js";
import { detailsCard, shieldCard } from "./cards.js";
import { button, card, plain, TO_GM, whisperTo } from "./chat.js";
import { whisperPrompt, whisperToChooser } from "./herald.js";
import { candidates, folded, identify, Stranger } from "./tokens.js";
import { Misstep, wholeNumber } from "./wishes.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("../shared/connection.js").Message} Message */
/** @typedef {{gmOnly?: true, fields?: string[], does: (wish: Wish, game: Game) => Message | void | Promise<void>}} Verb */

/** @type {Record<string, Verb>} */
const VERBS = {
  attack: { fields: ["weapon", "modifier", "arc", "location"], does: attack },
  defend: { fields: ["kind", "modifier"], does: defend },
  act: { fields: ["action"], does: (wish, game) => action(wish, actor(wish, game), needed(wish, "action")) },
  shield: { does: showShield },
  turn: { gmOnly: true, does: (wish, game) => ({ type: "turn", actor: actor(wish, game).id }) },
  "end-combat": { gmOnly: true, does: () => ({ type: "end-combat" }) },
  harm: { gmOnly: true, fields: ["amount"], does: harmOrHeal },
  heal: { gmOnly: true, fields: ["amount"], does: harmOrHeal },
  undo: { gmOnly: true, fields: ["entry"], does: undo },
  why: { gmOnly: true, fields: ["entry"], does: explain },
  rules: { gmOnly: true, fields: ["on", "off"], does: switchRules },
  link: { gmOnly: true, does: relink },
  whisper: { gmOnly: true, fields: ["to"], does: chooseListener },
};

/**
 * @param {Wish} wish
 * @param {Game} game
 * @returns {Promise<Message | void>} the command to send, if it takes one
 */
export async function carryOut(wish, game) {
  if (!Object.hasOwn(VERBS, wish.verb)) {
    throw new Misstep(`“${wish.verb}” is no request. Try ${Object.keys(VERBS).join(", ")}.`);
  }
  const { gmOnly, fields = [], does } = VERBS[wish.verb];
  if (gmOnly && wish.from !== "gm") throw new Misstep(`Only the GM can use ${wish.verb}.`);
  const stray = Object.keys(wish.fields).find((field) => !fields.includes(field));
  if (stray) throw new Misstep(`${wish.verb} takes no --${stray}. Copy the macro from the console again.`);
  return does(wish, game);
}

/** @type {Verb["does"]} */
function attack(wish, game) {
  const attacker = actor(wish, game);
  if (!wish.at) throw new Misstep("The attack has no target. Use the Attack macro, and click the target's token.");
  const { weapon, modifier = "0", arc, location } = wish.fields;
  return {
    type: "attack",
    attacker: attacker.id,
    defender: identify(game, wish.at, wish).id,
    weapon: weaponNamed(weapon, asSeen(attacker, wish, game)),
    modifier: wholeNumber(modifier, "modifier"),
    arc,
    location: location && folded(location).replaceAll(" ", "-"),
    rolls: wish.rolls,
    dice: wish.dice,
  };
}

/**
 * @param {string | undefined} name
 * @param {any} sheet as the asker may see it
 * @returns {string} as the sheet spells it
 */
function weaponNamed(name, sheet) {
  /** @type {any[]} */
  const weapons = sheet.weapons;
  if (!weapons.length) throw new Misstep(`${sheet.name} has no weapon. The GM can add one in the console.`);
  const weapon = name
    ? weapons.find((weapon) => folded(weapon.name ?? "") === folded(name))
    : (weapons.find((weapon) => weapon.carry === "ready" && works(weapon)) ?? weapons[0]);
  if (!weapon) throw new Misstep(`${sheet.name} has no “${name}”, only ${listed(weapons.map(({ name }) => name))}.`);
  return weapon.name;
}

/** @type {Verb["does"]} */
function defend(wish, game) {
  const who = actor(wish, game);
  const prompt = [...game.table.prompts.values()].find((open) => open.who === who.id);
  if (!prompt) throw new Misstep(`Nothing is waiting for ${who.name}.`);
  const { kind, modifier = "0" } = wish.fields;
  if (!kind || (prompt.choice ?? prompt.roll) !== "defence") return whisperPrompt(game, prompt);
  const { rolls, dice } = wish;
  const command = { type: "defence", defender: who.id, kind, rolls, dice, modifier: wholeNumber(modifier, "modifier") };
  if (wish.from !== "player") return command;

  // Anyone could have sent it, so the defender's own player has the last word.
  const whisper = whisperToChooser(game, prompt);
  const [press] = game.offer([{ command }], { gmOnly: whisper === TO_GM, prompt: prompt.prompt });
  const summary = `${kind}, having rolled ${rolls.defence ?? "nothing yet"}, with a modifier of ${command.modifier}`;
  game.say(
    whisper +
      card(`Is this ${who.name}'s defence?`, [
        ["Defence", plain(summary)],
        ["Confirm", button("Yes, defend", press)],
      ]),
  );
}

/**
 * @param {Wish} wish
 * @param {any} who
 * @param {string} name
 */
function action(wish, who, name) {
  return { type: "act", actor: who.id, action: name, for_player: wish.from !== "gm" };
}

/** @type {Verb["does"]} */
async function showShield(wish, game) {
  const who = actor(wish, game);
  const sheet = asSeen(who, wish, game);
  const { system, rulesets } = await game.ask({ type: "catalogue" });
  /** @type {{name: string, label: string, gm_only: boolean}[]} */
  const actions = [system, ...rulesets.filter((/** @type {any} */ { id }) => id in game.table.rulesets)]
    .flatMap((ruleset) => ruleset.actions)
    .filter(({ name, gm_only }) => sheet.actions?.includes(name) && (wish.from === "gm" || !gm_only));
  const deeds = actions.map(({ name }) => ({ command: action(wish, who, name) }));
  const presses = game.offer(deeds, { gmOnly: wish.from === "gm" });
  const buttons = actions.map(({ label }, index) => button(label, presses[index]));
  game.say(game.replyTo(wish) + shieldCard(sheet, buttons));
}

/** @type {Verb["does"]} */
function harmOrHeal(wish, game) {
  return { type: wish.verb, combatant: actor(wish, game).id, amount: wholeNumber(wish.fields.amount, "amount") };
}

/** @type {Verb["does"]} */
function undo({ fields: { entry } }) {
  return { type: "undo", seq: entry && wholeNumber(entry, "entry") };
}

/** @type {Verb["does"]} */
async function explain(wish, game) {
  const seq = wholeNumber(needed(wish, "entry"), "entry");
  const [entry] = (await game.ask({ type: "history", before: seq + 1, limit: 1 })).entries;
  if (entry?.seq !== seq) throw new Misstep(`There is no entry ${seq}.`);
  game.say(TO_GM + detailsCard(entry));
}

/** @type {Verb["does"]} */
function switchRules({ fields }) {
  const switches = Object.entries(fields).flatMap(([state, ids]) => ids.split(" ").map((id) => [id, state === "on"]));
  if (!switches.length) throw new Misstep("Name a ruleset after --on or --off.");
  return { type: "configure", rulesets: Object.fromEntries(switches) };
}

/** @type {Verb["does"]} */
function relink(wish, game) {
  const token = selected(wish);
  throw new Stranger(token, "It stays whoever you choose.", candidates(game, token, wish));
}

/** @type {Verb["does"]} */
function chooseListener(wish, game) {
  const [who, name] = [actor(wish, game), needed(wish, "to")];
  if (!whisperTo(name)) throw new Misstep(`“${name}” cannot be whispered to. Give a name of letters and numbers.`);
  const others = game.memory.listeners.filter(({ combatant }) => combatant !== who.id);
  game.memory.listeners = [...others, { combatant: who.id, name }];
  game.tell(TO_GM, `${who.name}'s questions now go to ${name}.`);
}

/**
 * @param {Wish} wish
 * @param {Game} game
 */
function actor(wish, game) {
  return identify(game, selected(wish), wish);
}

/**
 * @param {any} who
 * @param {Wish} wish
 * @param {Game} game
 */
function asSeen(who, wish, game) {
  return wish.from === "gm" ? who : game.table.partyCombatants.get(who.id);
}

/** @param {Wish} wish */
function selected(wish) {
  if (!wish.by) throw new Misstep("Select a token first, then use the macro from the console.");
  return wish.by;
}

/**
 * @param {Wish} wish
 * @param {string} field
 */
function needed(wish, field) {
  if (!wish.fields[field]) throw new Misstep(`${wish.verb} needs --${field}.`);
  return wish.fields[field];
}
