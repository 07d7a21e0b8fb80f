/** One forecast, whose figures sharpen until it is done or stopped. */

export class ForecastRun {
  /** @type {Protocol.Forecasted | Protocol.ForecastSoFar | undefined} */
  findings;
  /** @type {Protocol.Failure | undefined} */
  refusal;
  isRunning = true;
  #session;
  #basis;

  /**
   * @param {Session} session
   * @param {import("../pages/compare-contenders.js").Contender[]} contenders
   * @param {string[]} encounters
   */
  constructor(session, contenders, encounters) {
    this.#session = session;
    this.#basis = this.#basisNow();
    this.contenders = contenders;
    this.encounters = encounters;
    // A large fight keeps every core busy for a while, which is no use once the GM has gone back to the table.
    addEventListener("hashchange", () => location.hash !== session.href("forecast") && this.stop(), { once: true });
    this.#ask();
  }

  /** From 0 to 1. */
  get progress() {
    return this.findings?.type === "forecast-so-far" ? this.findings.done / this.findings.of : 0;
  }

  /** Whether the rules or the sheets have changed since it was asked for. */
  get isStale() {
    return this.#basis !== this.#basisNow();
  }

  stop() {
    if (this.isRunning) this.#session.send({ type: "stop-forecast" });
  }

  async #ask() {
    const [session, presets] = [this.#session, this.contenders.map(({ preset }) => preset)];
    // The seed tells this forecast's figures from those of one that is still stopping.
    const seed = Math.floor(Math.random() * 1e6);
    session.onForecast = (soFar) => {
      if (soFar.seed === seed) this.findings = soFar;
    };
    const reply = await session.send({ type: "forecast", presets, encounters: this.encounters, seed });
    if (reply.type === "error") this.refusal = reply;
    else this.findings = reply;
    this.isRunning = false;
    session.redraw();
  }

  #basisNow() {
    const { table, rulesInForce } = this.#session;
    const rules = [table.options, table.rulesets, rulesInForce.map(({ summary }) => summary)];
    return JSON.stringify([rules, [...table.combatants.values()]]);
  }
}
