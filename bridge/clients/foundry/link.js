/** A GM's connection to the bridge. Players' browsers have none. */

import { Connection, parsePairing } from "../shared/connection.js";
import { refusal, t, warn } from "./words.js";

/** @typedef {"unpaired" | "slow" | import("../shared/connection.js").Status} LinkState */

/** The longest that the game is kept waiting for the bridge. */
export const PATIENCE_MS = 5000;

class Link {
  /** @type {LinkState} */
  state = "unpaired";
  /** @type {Set<(message: Message) => void>} */
  onMessage = new Set();
  /** @type {Set<() => void>} */
  onState = new Set();

  /** @type {Connection | null} */
  #connection = null;
  /** @type {Message | null} */
  #catalogue = null;
  #warned = false;

  /** The last that was heard, even while offline. */
  get table() {
    return this.#connection?.table ?? null;
  }

  get online() {
    return this.state === "online";
  }

  /** Of all the GMs' browsers, this is the one that changes Foundry. */
  get writes() {
    return this.online && Boolean(this.table?.isWriter);
  }

  /** It holds a GM's token, so it lives in a client setting: every other kind is sent to players. */
  get pairing() {
    return game.settings.get("shieldwall", "pairings")[game.world.id] ?? "";
  }

  /** @param {string} text empty to forget the pairing */
  async pair(text) {
    const pairings = game.settings.get("shieldwall", "pairings");
    await game.settings.set("shieldwall", "pairings", { ...pairings, [game.world.id]: text });
    this.connect();
  }

  connect() {
    this.#connection?.close();
    const pairing = parsePairing(this.pairing);
    this.#connection =
      pairing &&
      new Connection(pairing, {
        hello: { party_view: true, writer: "foundry" },
        onStatus: (status) => this.#become(status),
        onMessage: (message) => this.#hear(message),
      });
    this.#become(pairing ? "connecting" : "unpaired");
  }

  /**
   * Never waits for a bridge that is known to be away.
   * @param {Message} command
   * @returns {Promise<Message>}
   */
  async ask(command) {
    if (!this.#connection || !this.online) return refusal("offline");
    const reply = await this.#connection.send(command, PATIENCE_MS);
    if (reply.code === "timeout" && this.online) this.#become("slow");
    return reply;
  }

  /** @returns {Promise<Message>} or an error */
  async catalogue() {
    const reply = this.#catalogue ?? (await this.ask({ type: "catalogue" }));
    if (reply.type === "catalogue") this.#catalogue = reply;
    return reply;
  }

  /** @param {Message} message */
  #hear(message) {
    if (message.options) this.#catalogue = null;
    if (this.state === "slow") this.#become("online");
    for (const listener of this.onMessage) listener(message);
  }

  /** @param {LinkState} state */
  #become(state) {
    this.state = state;
    const failed = ["offline", "slow", "refused"].includes(state);
    if (failed && !this.#warned) warn(t(state === "refused" ? "link.refused" : "link.lost"));
    this.#warned = failed;
    for (const listener of this.onState) listener();
  }
}

export const link = new Link();

/**
 * @param {Message} reply
 * @returns {boolean} the bridge gave no answer, though it may have had the command
 */
export function unanswered(reply) {
  return ["offline", "timeout", "closed"].includes(reply.code);
}
