/** A Roll20 game that is open in this browser, paired or not. However many tabs show it, only the first is typed in. */

import { parsePairing } from "../shared/connection.js";
import { freshMemory, Game } from "./game.js";
import { greetMod } from "./mod-link.js";

export class Seat {
  /** @type {chrome.runtime.Port[]} */
  tabs = [];
  /** @type {Game | null} */
  #game = null;
  #key;
  #loaded;
  #onChange;

  /**
   * @param {{id: string, title: string}} about
   * @param {() => void} onChange
   */
  constructor(about, onChange) {
    this.about = about;
    this.#key = `game ${about.id}`;
    this.#onChange = onChange;
    this.#loaded = chrome.storage.local.get(this.#key).then((stored) => {
      if (this.tabs.length) this.#start(/** @type {Memory | undefined} */ (stored[this.#key]));
    });
  }

  /** @returns {GameState} */
  get state() {
    const game = this.#game;
    return {
      ...this.about,
      status: game?.connection.status ?? "unpaired",
      campaign: game?.connection.table?.welcome.title,
      refusal: game?.connection.refusal?.message,
      standingBy: game?.standingBy ?? false,
      modBar: game?.memory.modBar ?? null,
      modAnswered: game?.modAnswered ?? false,
    };
  }

  /** @param {chrome.runtime.Port} tab */
  join(tab) {
    this.tabs.push(tab);
    tab.onMessage.addListener((message) => this.#receive(tab, message));
  }

  /** @param {chrome.runtime.Port} tab */
  leave(tab) {
    this.tabs = this.tabs.filter((other) => other !== tab);
    if (this.tabs.length) this.#save();
    else this.#start(undefined);
  }

  /** @param {string | null} pairing */
  async pair(pairing) {
    await this.#loaded;
    const before = this.#game?.memory;
    // A new token, or a new address, for the same campaign keeps its links.
    const same = before && pairing && campaignOf(before.pairing) === campaignOf(pairing);
    this.#start(pairing ? { ...(same ? before : freshMemory(pairing)), pairing } : undefined);
    await (pairing ? this.#save() : chrome.storage.local.remove(this.#key));
  }

  /** @param {number | null} bar */
  useMod(bar) {
    if (!this.#game) return;
    this.#game.memory.modBar = bar;
    greetMod(this.#game);
    this.#save();
  }

  /** @param {Memory | undefined} memory */
  #start(memory) {
    const earlier = this.#game;
    this.#game = memory ? new Game(memory, () => this.#save()) : null;
    earlier?.connection.close();
    this.#onChange();
  }

  /**
   * @param {chrome.runtime.Port} tab
   * @param {FromPage} message
   */
  async #receive(tab, message) {
    await this.#loaded;
    if ("heard" in message) {
      await this.#game?.hear(message.heard);
      if (this.tabs.includes(tab)) tab.postMessage({ done: message.number });
    } else if ("posted" in message && this.#game) {
      const { memory } = this.#game;
      memory.outbox = memory.outbox.filter(({ id }) => id !== message.posted);
      await chrome.storage.local.set({ [this.#key]: memory });
    }
  }

  /** A post is stored before it is typed, so that the code on a button is never forgotten. The page skips repeats. */
  async #save() {
    if (!this.#game) return;
    const { memory } = this.#game;
    const stored = [...memory.outbox];
    await chrome.storage.local.set({ [this.#key]: memory });
    for (const post of stored) this.tabs[0]?.postMessage({ post });
    this.#onChange();
  }
}

/** @param {string} pairing */
function campaignOf(pairing) {
  return parsePairing(pairing)?.url.split("/").at(-1);
}
