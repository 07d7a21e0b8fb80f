/** One comparison. It is asked for a contender at a time, so that each shows when it is done and can fail alone. */

import { redraw } from "../kit/render.js";
import { differ } from "./compare-answer.js";

/** @typedef {import("./compare-contenders.js").Contender & {result?: Protocol.Survival, refusal?: string}} Row
 * With a result too, the refusal is of its advice.
 */

export class Run {
  /** @type {"curves" | "advice" | "done"} */
  stage = "curves";
  /** @type {Row[]} Those under which other choices are tried. */
  advised = [];
  #stopped = false;
  #session;
  #attack;
  #basis;

  /**
   * @param {Session} session
   * @param {import("./compare.js").Matchup & {choices: Settings}} attack
   * @param {number | null} horizon null follows each fight until its answer has settled
   * @param {import("./compare-contenders.js").Contender[]} contenders
   */
  constructor(session, attack, horizon, contenders) {
    this.#session = session;
    this.#attack = attack;
    this.#basis = this.#basisNow();
    this.horizon = horizon;
    this.defender = session.nameOf(attack.defender);
    const { hp, max_hp } = session.sheet(attack.defender) ?? {};
    const wounds = hp === max_hp ? "" : `, who has ${hp} of ${max_hp} hit points`;
    this.title = `${session.nameOf(attack.attacker)}’s ${attack.weapon ?? "attacks"} against ${this.defender}${wounds}`;
    /** @type {Row[]} */
    this.rows = contenders.map((contender) => ({ ...contender }));
    this.#work();
  }

  get results() {
    return this.rows.flatMap(({ result }) => result ?? []);
  }

  /** What the figures count. */
  get unit() {
    return this.results.every(({ unit }) => unit !== "rounds") ? "blows" : "rounds";
  }

  /** The names of the neighbours who, under some of the rules, are taken to meet every blow fresh. */
  get unworn() {
    return [...new Set(this.results.flatMap(({ unworn }) => unworn))].map((id) => this.#session.nameOf(id));
  }

  /** Whether the rules, or anyone in the fight, have changed since it was asked for. */
  get isStale() {
    return this.#basis !== this.#basisNow();
  }

  stop() {
    this.#stopped = true;
  }

  async #work() {
    await this.#inPairs((row) => this.#ask(row, false));
    this.advised = this.#worthAdvice();
    this.#reach("advice");
    await this.#inPairs((row) => this.advised.includes(row) && !this.isStale && this.#ask(row, true));
    this.#reach("done");
  }

  /**
   * Each choice is tried under the first rules that have it. If the rules look alike, it is tried under them all, as
   * the automatic answer may be what hides the difference.
   */
  #worthAdvice() {
    const choicesIn = (/** @type {Row} */ { result }) => result?.choices.map(({ name }) => name) ?? [];
    const lookAlike = !differ(this.results.map(({ defender }) => defender.mean));
    return this.rows.filter((row, index) => {
      const tried = lookAlike ? [] : this.rows.slice(0, index).flatMap(choicesIn);
      return choicesIn(row).some((name) => !tried.includes(name));
    });
  }

  /**
   * The bridge works on two questions at once. Any more would still be waiting there after `stop`.
   * @param {(row: Row) => unknown} ask
   */
  async #inPairs(ask) {
    const waiting = this.rows.values();
    const oneByOne = async () => {
      for (const row of waiting) await ask(row);
    };
    await Promise.all([oneByOne(), oneByOne()]);
  }

  /**
   * @param {Row} row
   * @param {boolean} advice
   */
  async #ask(row, advice) {
    if (this.#stopped) return;
    const { horizon } = this;
    const command = { attack: this.#attack, presets: [row.preset], horizon, advice, rough: advice };
    const reply = await this.#session.send({ type: "compare", ...command });
    if (reply.type !== "comparison") row.refusal = reply.message;
    else if (row.result) row.result = { ...row.result, tried: reply.results[0].tried, better: reply.results[0].better };
    else [row.result] = reply.results;
    this.#reach(this.stage);
  }

  /** @param {Run["stage"]} stage */
  #reach(stage) {
    this.stage = stage;
    redraw();
  }

  #basisNow() {
    const { table, sheets, rulesInForce } = this.#session;
    const pair = [this.#attack.attacker, this.#attack.defender].map((id) => this.#session.sheet(id));
    const beside = sheets.filter(({ line }) => line && pair.some((sheet) => sheet?.line?.id === line.id));
    // A house rule that is edited keeps its id, and changes its summary.
    const rules = [table.options, table.rulesets, rulesInForce.map(({ summary }) => summary)];
    return JSON.stringify([rules, pair, beside]);
  }
}
