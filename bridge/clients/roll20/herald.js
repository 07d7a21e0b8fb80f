/** From the bridge to the chat: results for the whole table, and questions for whoever must answer them. */

import { gmSummary, optionsOf, promptCard, resultCard } from "./cards.js";
import { button, TO_GM, whisperTo } from "./chat.js";
import { isHero } from "./tokens.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("../shared/connection.js").Message} Message */

const SHEET_WORK = ["put", "import", "remove", "orders"];
/** What was played in the console while Roll20 was closed is not news. */
const NEWS_SECONDS = 600;
const ODDS_PATIENCE_MS = 3000;

/**
 * @param {Game} game
 * @param {Message} entry
 */
export function tellEntry(game, entry) {
  if (SHEET_WORK.includes(entry.kind) || Date.now() / 1000 - entry.at > NEWS_SECONDS) return;
  if (entry.party.steps.length) game.say(resultCard(entry.party, game.table.partyCombatants));
  if (entry.type === "resolved" || !entry.party.steps.length) game.say(TO_GM + gmSummary(entry));
}

/**
 * A blow's odds follow its prompt. They are worth a short wait, as a whisper cannot be changed once it is sent.
 * @param {Game} game
 * @param {string} id
 * @param {boolean} [waited]
 */
export function tellPrompt(game, id, waited = false) {
  const prompt = game.table.prompts.get(id);
  // A prompt is withdrawn only after the entry that took its chooser off the table.
  if (!(prompt && game.table.combatants.has(prompt.who))) return;
  const withOdds = Boolean((whisperToChooser(game, prompt) === TO_GM ? prompt : prompt.party).odds?.length);
  const earlier = game.memory.asked.find((asked) => asked.prompt === id);
  if (earlier && (earlier.withOdds || !withOdds)) return;
  if (!(withOdds || waited) && prompt.defender && prompt.options) {
    return game.later(ODDS_PATIENCE_MS, () => tellPrompt(game, id, true));
  }
  const stillOpen = game.memory.asked.filter((asked) => asked !== earlier && game.table.prompts.has(asked.prompt));
  game.memory.asked = [...stillOpen, { prompt: id, withOdds }];
  const chooser = game.table.partyCombatants.get(prompt.who);
  if (chooser && !earlier) game.tell("", `${chooser.name} has a choice to make.`);
  whisperPrompt(game, prompt);
}

/**
 * The GM gets buttons too: their player may have stepped away, or Roll20 may know nobody by that name.
 * @param {Game} game
 * @param {Message} prompt
 */
export function whisperPrompt(game, prompt) {
  const who = game.table.combatants.get(prompt.who);
  const whisper = whisperToChooser(game, prompt);
  const options = optionsOf(prompt);
  const answers = options.map(({ value }) => ({
    command: { type: "answer", prompt: prompt.prompt, ...answer(prompt, value) },
  }));
  if (whisper !== TO_GM) {
    game.say(whisper + promptCard(prompt.party, who.name, game.offer(answers, { prompt: prompt.prompt })));
  }
  const cancel = { command: { type: "cancel", prompt: prompt.prompt } };
  const presses = game.offer([...answers, cancel], { prompt: prompt.prompt, gmOnly: true });
  const callOff = button("Call it off", presses[answers.length]);
  if (whisper === TO_GM) return game.say(TO_GM + promptCard(prompt, who.name, presses, callOff));
  const buttons = options.map(({ label }, index) => button(label, presses[index]));
  game.tell(TO_GM, `Or answer for ${who.name}:`, ...buttons, callOff);
}

/**
 * Roll20 passes a whisper for a character to the players who control it.
 * @param {Game} game
 * @param {Message} prompt
 */
export function whisperToChooser({ table, memory }, prompt) {
  const who = table.combatants.get(prompt.who);
  const listener = memory.listeners.find(({ combatant }) => combatant === who.id);
  const isForAPlayer = prompt.party?.type === "prompt" && (listener || isHero(table, who));
  return (isForAPlayer && whisperTo(listener?.name ?? who.name)) || TO_GM;
}

/**
 * @param {Message} prompt
 * @param {unknown} value
 */
function answer(prompt, value) {
  return prompt.choice ? { choices: { [prompt.choice]: value } } : { automatic: true };
}
