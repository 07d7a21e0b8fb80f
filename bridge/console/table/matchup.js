/** Who is about to strike whom, as chosen by picking cards. */

export class Matchup {
  attacker = "";
  defender = "";

  #session;
  #onChange;
  /** @type {string | null} */
  #turnOf = null;

  /**
   * @param {Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    this.#session = session;
    this.#onChange = onChange;
  }

  /** @param {string} id */
  partOf(id) {
    return id === this.attacker ? "Attacker" : id === this.defender ? "Defender" : "";
  }

  /**
   * The first pick attacks and the second defends. A third begins the next attack.
   * @param {string} id
   */
  pick(id) {
    const choosingDefender = this.attacker && !this.defender;
    if (choosingDefender && id === this.attacker) this.choose("", "");
    else if (choosingDefender || !this.#session.controls(id)) this.choose(this.attacker, id);
    else this.choose(id, "");
  }

  /**
   * @param {string} attacker
   * @param {string} defender
   */
  choose(attacker, defender) {
    this.attacker = attacker;
    this.defender = defender;
    this.#onChange();
  }

  /** Keep up with the table: whoever's turn begins is the attacker, and a player always has one. */
  follow() {
    const session = this.#session;
    const { actor } = session.table.turn;
    if (actor && actor !== this.#turnOf && session.controls(actor)) [this.attacker, this.defender] = [actor, ""];
    this.#turnOf = actor;
    if (!session.sheet(this.attacker) || !session.controls(this.attacker)) {
      this.attacker = session.table.controls.find((id) => session.sheet(id)) ?? "";
    }
    if (!this.attacker || !session.sheet(this.defender) || this.defender === this.attacker) this.defender = "";
  }
}
