/** The Forecast page: the whole fight, played many times under each of several rules. */

import { button, h } from "../../clients/shared/dom.js";
import { checkbox } from "../../clients/shared/inputs.js";
import { prose } from "../../clients/shared/words.js";
import { labelled } from "../kit/form.js";
import { kept, view } from "../kit/render.js";
import { fold, page } from "../kit/widgets.js";
import { Contenders } from "../pages/compare-contenders.js";
import { lacksASave, missingSaves } from "../table/missing-saves.js";
import { giveSavesButton } from "../table/saves-form.js";
import { readAFight } from "./example.js";
import { figuresPanel, notPlayedPanel, sentences } from "./findings.js";
import { ForecastRun } from "./run.js";

const LEDE = "The whole fight, played thousands of times. It changes nothing at the table.";

/** @typedef {{encounter?: string, preset?: Settings}} Question */

/** @type {WeakMap<Session, Question>} */
const handedOver = new WeakMap();

/**
 * Go to this page, and forecast the foes at the table or a prepared encounter. `preset` is one that is saved nowhere.
 * @param {Session} session
 * @param {Question} [question]
 */
export function showForecast(session, question = {}) {
  handedOver.set(session, question);
  location.assign(session.href("forecast"));
}

/**
 * @param {Session} session
 * @returns {View}
 */
export function forecastPage(session) {
  // The first answer is for the campaign's rules, beside no shield rules if it has any.
  const hasRules = Object.keys(session.table.rulesets).length > 0;
  const contenders = new Contenders(session, forecast, hasRules ? 2 : 1);
  /** @type {string[]} In the order in which they are fought. With none, the foes are those at the table. */
  let encounters = [];
  /** @type {ForecastRun | undefined} */
  let run;

  function prepared() {
    return [...new Set([...session.table.combatants.values()].flatMap(({ encounter }) => encounter ?? []))];
  }

  function forecast() {
    run?.stop();
    encounters = encounters.filter((name) => prepared().includes(name));
    run = new ForecastRun(session, contenders.ticked, encounters);
    session.redraw();
  }

  /** @param {Question} question */
  function open({ encounter, preset }) {
    const foesAtTheTable = session.sheets.some(
      (sheet) => !(sheet.encounter || sheet.fallen || session.inParty(sheet.id)),
    );
    encounters = encounter ? [encounter] : foesAtTheTable ? [] : prepared().slice(0, 1);
    if (preset) contenders.pitAgainstCurrent(preset);
    forecast();
  }

  function foes() {
    const tick = (/** @type {string} */ name) => {
      const place = encounters.indexOf(name);
      const box = checkbox(place >= 0, () => {
        encounters = place >= 0 ? encounters.toSpliced(place, 1) : [...encounters, name];
        forecast();
      });
      return labelled(place >= 0 && encounters.length > 1 ? `${name} (fight ${place + 1})` : name, box);
    };
    const hint = "Tick several to fight them in turn, with no healing between. Tick none for the foes at the table.";
    return fold("Choose the foes", h("div", { class: "ticks" }, prepared().map(tick)), h("small", {}, hint));
  }

  /** @param {ForecastRun} shown */
  function status(shown) {
    if (shown.isRunning) {
      const bar = h("progress", { value: shown.progress, "aria-label": "Fights played" });
      return [bar, button("Stop", () => shown.stop(), { "data-key": "stop" })];
    }
    const again = button("Forecast again", forecast, { "data-key": "again", class: shown.isStale ? "primary" : "" });
    return [again, shown.isStale && h("span", {}, "The table has changed since this was played.")];
  }

  function savesButton() {
    const isInIt = (/** @type {Sheet} */ { id, encounter }) =>
      encounter ? encounters.includes(encounter) : session.inParty(id) || !encounters.length;
    const fighters = [...session.table.combatants.values()].filter(isInIt);
    const [party, others] = [true, false].map((side) => fighters.filter(({ id }) => session.inParty(id) === side));
    return giveSavesButton(session, [...missingSaves(others, party), ...missingSaves(party, others)], forecast);
  }

  function draw() {
    const question = handedOver.get(session);
    handedOver.delete(session);
    if (question || !run) open(question ?? {});
    const shown = /** @type {ForecastRun} */ (run);
    const { findings, refusal } = shown;
    const answer = refusal
      ? h("div", { class: "callout stack" }, prose(refusal.message), lacksASave(refusal) && savesButton())
      : findings
        ? sentences(findings)
        : h("p", { class: "answer" }, "Playing the first fights…");
    const found = !refusal && findings;
    const read = (/** @type {number} */ index, /** @type {string} */ name) =>
      readAFight(session, { ...shown.contenders[index], name }, shown.encounters);
    const against = shown.encounters.join(", then ") || "the foes at the table";
    return [
      h("div", { class: "running" }, h("h3", {}, `The party against ${against}`), status(shown)),
      h("div", { class: "headline stack", role: "status", "aria-busy": String(shown.isRunning) }, answer),
      h("div", { class: "settings" }, prepared().length > 0 && foes(), kept(contenders.element)),
      found && [figuresPanel(found, read), notPlayedPanel(found)],
    ];
  }

  const { element, update } = view(h("div", { class: "forecast stack" }), draw);
  return { element: page("Forecast", LEDE, element), update };
}
