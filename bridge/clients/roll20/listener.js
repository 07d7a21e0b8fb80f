/** From the chat to the bridge: who is asking, what for, and what they are told if it does not work. */

import { prose } from "../shared/words.js";
import { strangerCard } from "./cards.js";
import { button, TO_GM } from "./chat.js";
import { fromMod } from "./mod-link.js";
import { link, Stranger } from "./tokens.js";
import { carryOut } from "./verbs.js";
import { Misstep, readWish } from "./wishes.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("../shared/connection.js").Message} Message */
/** @typedef {Pick<Wish, "from" | "speaker">} Asker */

const MOST_CANDIDATES = 12;

/**
 * @param {Game} game
 * @param {Heard} heard
 */
export async function listen(game, heard) {
  const relayed = fromMod(game, heard);
  const { id, ...message } = relayed ?? heard;
  if (!id || (!relayed && heard.text.startsWith("shieldwall mod "))) return;
  /** @type {Asker} */
  const asker = { speaker: message.speaker, from: relayed ? "controller" : heard.own ? "gm" : "player" };
  // With the Mod, a player's macro counts when the Mod passes it on. A button has its code to vouch for it.
  if (asker.from === "player" && game.memory.modBar && !message.text.startsWith("shieldwall press ")) {
    if (!game.modAnswered) await game.once(id, async () => missMod(game, asker));
    return;
  }
  await game.once(id, () =>
    explaining(game, asker, async () => {
      if (!game.isOnline) throw new Misstep("The bridge is not connected, so nothing was done. Is it running?");
      const wish = readWish({ id, ...message }, asker.from);
      if (relayed) vouch(wish, relayed);
      await (wish.verb === "press" ? press(game, wish) : grant(game, wish));
    }),
  );
}

/**
 * @param {Wish} wish
 * @param {import("./mod-link.js").Relayed} relayed
 */
function vouch(wish, { tokens }) {
  for (const token of [wish.by, wish.at].filter((token) => token !== undefined)) {
    const real = tokens.find(({ id }) => id === token.id);
    if (!real) throw new Misstep("That token is not in this game.");
    if (token === wish.by && !real.controlled) throw new Misstep("You do not control that token.");
    token.name = real.name;
  }
}

/**
 * @param {Game} game
 * @param {Asker} asker
 */
function missMod(game, asker) {
  game.tell(game.replyTo(asker), "The Mod script has not answered, so nothing was done. The GM has been told.");
  game.tell(TO_GM, "The Mod script has not answered. Start it and reload, or switch it off in the extension's popup.");
}

/**
 * @param {Game} game
 * @param {Wish} wish
 */
async function grant(game, wish) {
  try {
    const command = await carryOut(wish, game);
    if (command) await send(game, wish, { ...command, id: wish.id });
  } catch (error) {
    if (!(error instanceof Stranger)) throw error;
    askWhoItIs(game, wish, error);
  }
}

/**
 * @param {Game} game
 * @param {Wish} wish `press CODE NUMBER`
 */
async function press(game, wish) {
  const [code, number] = wish.words;
  const offer = game.memory.offers.find((offer) => offer.code === code);
  const deed = offer?.deeds[Number(number) - 1];
  if (!deed) throw new Misstep("That button has been used, or is out of date.");
  if (offer.gmOnly && wish.from !== "gm") throw new Misstep("That button is the GM's.");
  if (offer.prompt && !game.table.prompts.has(offer.prompt)) throw new Misstep("That question is no longer open.");
  if ("command" in deed) {
    // Every button of a card has one id, so a double click, or a press that is sent again, is one command.
    if (!(await send(game, wish, { ...deed.command, id: `roll20:${code}` }))) return;
  } else {
    link(game.memory, deed.link);
    if (deed.wish) await grant(game, deed.wish);
    else game.tell(TO_GM, "The token is linked.");
  }
  game.memory.offers = game.memory.offers.filter((other) => other !== offer);
}

/**
 * The table hears a result from the herald. This tells the sender only what is for them alone.
 * @param {Game} game
 * @param {Wish} wish
 * @param {Message} command
 * @returns {Promise<boolean>} whether the bridge took it
 */
async function send(game, wish, command) {
  const reply = await game.ask(command);
  const whisper = game.replyTo(wish);
  if (reply.type === "error") refuse(game, whisper, command, reply);
  if (reply.type === "queued") game.tell(whisper, "The target is busy with an earlier blow. This one comes after it.");
  for (const { name, natural } of reply.party?.rolls ?? []) {
    if (command.dice?.[name] && natural !== command.rolls[name]) {
      game.tell(whisper, `This ${name} roll takes other dice than ${command.dice[name]}, so the bridge made it.`);
    }
  }
  return reply.type !== "error";
}

/**
 * @param {Game} game
 * @param {string} whisper
 * @param {Message} command
 * @param {Message} error
 */
function refuse(game, whisper, command, error) {
  if (command.type === "undo" && error.entries?.length) {
    const [press] = game.offer([{ command: { type: "undo", seq: command.seq, cascade: true } }], { gmOnly: true });
    const text = `Later entries changed the same things: ${error.entries.join(", ")}.`;
    return game.tell(TO_GM, text, button("Undo those too", press));
  }
  const forPlayers = error.party?.message ?? error.message;
  if (whisper !== TO_GM) game.tell(whisper, prose(forPlayers));
  if (whisper === TO_GM || forPlayers !== error.message) game.tell(TO_GM, prose(error.message));
}

/**
 * The wish is kept behind the GM's buttons, so its dice stand and nobody has to send it again.
 * @param {Game} game
 * @param {Wish} wish
 * @param {Stranger} stranger
 */
function askWhoItIs(game, wish, { token, message, likely }) {
  const shown = likely.slice(0, MOST_CANDIDATES);
  const held = wish.verb === "link" ? undefined : wish;
  const deeds = shown.map((who) => ({ link: { token: token.id, combatant: who.id }, wish: held }));
  game.say(TO_GM + strangerCard(token, message, shown, game.offer(deeds, { gmOnly: true }), held?.verb));
  const whisper = game.replyTo(wish);
  if (whisper !== TO_GM) game.tell(whisper, "One of those tokens is not known yet. The GM has been asked who it is.");
}

/**
 * @param {Game} game
 * @param {Asker} asker
 * @param {() => Promise<void>} work
 */
async function explaining(game, asker, work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Misstep)) throw error;
    game.tell(game.replyTo(asker), error.message);
  }
}
