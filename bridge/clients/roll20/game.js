/** One paired Roll20 game while a tab has it open: its connection, its memory, and its voice in the chat. */

import { Connection, newId, parsePairing } from "../shared/connection.js";
import { note, TO_GM, whisperTo } from "./chat.js";
import { tellEntry, tellPrompt } from "./herald.js";
import { listen } from "./listener.js";
import { greetMod, moveBars, noteHitPoints } from "./mod-link.js";

/** @typedef {import("../shared/connection.js").Message} Message */

/** More than Roll20 replays when a page loads. */
const MESSAGES_KEPT = 300;
const OFFERS_KEPT = 100;

/**
 * @param {string} pairing
 * @returns {Memory}
 */
export function freshMemory(pairing) {
  const lists = { handled: [], outbox: [], offers: [], asked: [], links: [], listeners: [] };
  return { pairing, modBar: null, modKey: newId(), hitPoints: [], barMoves: [], ...lists };
}

export class Game {
  /** Whether the Mod script has been heard from since this connection began. */
  modAnswered = false;

  /** @type {Map<string, Promise<void>>} */
  #underWay = new Map();
  #firstTry = Promise.withResolvers();
  #onChange;

  /**
   * @param {Memory} memory
   * @param {() => Promise<void>} onChange saves the memory, and then posts its outbox
   */
  constructor(memory, onChange) {
    this.memory = memory;
    this.#onChange = onChange;
    const pairing = /** @type {import("../shared/connection.js").Pairing} */ (parsePairing(memory.pairing));
    this.connection = new Connection(pairing, {
      hello: { party_view: true, writer: "roll20" },
      since: memory.seq,
      onMessage: (message) => this.#receive(message),
      onStatus: () => {
        this.#firstTry.resolve(null);
        onChange();
      },
    });
  }

  /** Only to be read once the bridge has welcomed us. */
  get table() {
    return /** @type {import("../shared/connection.js").Table} */ (this.connection.table);
  }

  get isOnline() {
    return this.connection.status === "online";
  }

  /** Another browser was paired to this campaign first, and speaks for it until it leaves. */
  get standingBy() {
    return this.connection.table?.isWriter === false;
  }

  /** @param {Heard} heard */
  async hear(heard) {
    await this.#firstTry.promise;
    if (!this.standingBy) await listen(this, heard);
    await this.#onChange();
  }

  /**
   * A message is marked only once it has been answered. If the worker is stopped before that, the page sends it
   * again, and the bridge knows its id.
   * @param {string} id a chat message's
   * @param {() => Promise<void>} work
   */
  async once(id, work) {
    if (this.memory.handled.includes(id)) return;
    if (this.#underWay.has(id)) return this.#underWay.get(id);
    this.#underWay.set(id, work());
    await this.#underWay.get(id);
    this.memory.handled = [...this.memory.handled, id].slice(-MESSAGES_KEPT);
    this.#underWay.delete(id);
  }

  /** @param {Message} command */
  ask(command) {
    return this.connection.send(command);
  }

  /** @param {string} line chat markup */
  say(line) {
    this.memory.outbox.push({ id: newId(), line });
  }

  /**
   * @param {string} whisper how the whisper begins; empty for the whole table
   * @param {string} text
   * @param {string[]} buttons
   */
  tell(whisper, text, ...buttons) {
    this.say(whisper + note(text, ...buttons));
  }

  /**
   * @param {Deed[]} deeds
   * @param {{gmOnly?: boolean, prompt?: string}} terms
   * @returns {string[]} the request that each one's button sends
   */
  offer(deeds, { gmOnly = false, prompt }) {
    const code = newId();
    const standing = this.memory.offers.filter((offer) => !offer.prompt || this.table.prompts.has(offer.prompt));
    // A flood of other cards must not push out the buttons of an open question.
    const kept = standing.filter((offer, index) => offer.prompt || index > standing.length - OFFERS_KEPT);
    this.memory.offers = [...kept, { code, deeds, gmOnly, prompt }];
    return deeds.map((_, index) => `press ${code} ${index + 1}`);
  }

  /** @param {Pick<Wish, "from" | "speaker">} asker */
  replyTo({ from, speaker }) {
    return (from !== "gm" && whisperTo(speaker)) || TO_GM;
  }

  /**
   * @param {number} ms
   * @param {() => void} work dropped if the connection has gone meanwhile, as the next welcome starts it again
   */
  later(ms, work) {
    setTimeout(() => {
      if (!this.isOnline) return;
      work();
      this.#onChange();
    }, ms);
  }

  /** @param {Message} message */
  #receive(message) {
    const isEntry = message.type === "resolved" || message.type === "changed";
    // A new pairing starts from now. So does a bridge that was restored from a backup, and is behind us.
    if (message.type === "welcome" && (this.memory.seq ?? Infinity) > message.seq) this.#catchUp(message);
    if (!this.standingBy) {
      if (isEntry) {
        tellEntry(this, message);
        moveBars(this, message);
      } else if (message.type === "prompt" || message.type === "prompt-odds") {
        tellPrompt(this, message.prompt);
      } else if (message.type === "welcome" || message.type === "writer") {
        greetMod(this);
        for (const prompt of this.table.prompts.keys()) tellPrompt(this, prompt);
      }
    }
    if (isEntry) this.#catchUp(message);
    this.#onChange();
  }

  /** @param {Message} message a welcome or an entry */
  #catchUp({ seq, combatants }) {
    this.memory.seq = seq;
    noteHitPoints(this.memory, combatants);
  }
}
