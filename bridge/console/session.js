/** One seat at one campaign: its connection, and everything that the views read. */

import { Connection } from "../clients/shared/connection.js";
import { Journal } from "./journal.js";
import { accepted } from "./kit/dialogs.js";
import { socketUrl } from "./seats.js";

export class Session {
  journal = new Journal();
  /** @type {string[]} The names of those who are connected. */
  present = [];
  /** @type {import("./pages/players.js").Holder[]} */
  people = [];
  /** @type {((progress: Message) => void) | undefined} */
  onProgress;

  /** @type {Catalogue | undefined} */
  #catalogue;
  #onChange;

  /**
   * @param {import("./seats.js").Seat} seat
   * @param {string} token
   * @param {() => void} onChange
   */
  constructor(seat, token, onChange) {
    this.seat = seat;
    this.#onChange = onChange;
    this.connection = new Connection(
      { url: socketUrl(seat.campaign), token },
      { hello: { presence: true }, onMessage: (message) => this.#hear(message), onStatus: onChange },
    );
  }

  /** No view is made before this is true, so `table` and `catalogue` are there for them all. */
  get ready() {
    return Boolean(this.connection.table && this.#catalogue);
  }

  get table() {
    return /** @type {import("../clients/shared/connection.js").Table} */ (this.connection.table);
  }

  get catalogue() {
    return /** @type {Catalogue} */ (this.#catalogue);
  }

  get isGm() {
    return this.table.welcome.role === "gm";
  }

  /** Whether the bridge takes this seat's word for dice and the facts of the situation. */
  get trusted() {
    return this.isGm || this.table.options.player_dice;
  }

  /** @returns {Sheet[]} */
  get sheets() {
    return [...this.table.combatants.values()];
  }

  /** The system's own rules, then each ruleset that is on. */
  get rulesInForce() {
    return [this.catalogue.system, ...this.catalogue.rulesets.filter(({ id }) => id in this.table.rulesets)];
  }

  /**
   * @param {string | null | undefined} id
   * @returns {Sheet | undefined}
   */
  sheet(id) {
    return this.table.combatants.get(id ?? "");
  }

  /** @param {string | null | undefined} id */
  nameOf(id) {
    return this.sheet(id)?.name ?? id ?? "Someone";
  }

  /** @param {string} id */
  controls(id) {
    return this.isGm || this.table.controls.includes(id);
  }

  /** @param {Message} command */
  send(command) {
    return this.connection.send(command);
  }

  /**
   * `send`, with any refusal shown in passing.
   * @param {Message} command
   */
  async run(command) {
    const reply = await this.send(command);
    return accepted(reply) ? reply : undefined;
  }

  readEarlier() {
    return this.run(this.journal.nextPage());
  }

  /** @param {Message} message */
  #hear(message) {
    switch (message.type) {
      case "welcome":
        this.journal = new Journal();
        this.readEarlier();
        this.run({ type: "catalogue" });
        break;
      case "catalogue":
        this.#catalogue = /** @type {Message & Catalogue} */ (message);
        break;
      case "history":
        this.journal.add(message.entries, message.undone);
        break;
      case "resolved":
      case "changed":
        this.journal.add([message]);
        // The campaign's own stock shields are among its options.
        if (message.options && this.isGm) this.run({ type: "catalogue" });
        break;
      case "presence":
        this.present = message.connected;
        this.run({ type: "people" });
        break;
      case "invited":
        this.run({ type: "people" });
        break;
      case "people":
        this.people = message.people;
        break;
      case "progress":
        this.onProgress?.(message);
    }
    this.#onChange();
  }
}
