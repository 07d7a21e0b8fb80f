/** What a comparison found: the figures, the curves, and the choices behind them. */

import { button, h } from "../../clients/shared/dom.js";
import { capitalised, inWords, listed, percent, prose } from "../../clients/shared/words.js";
import { seriesKey, survivalChart } from "./chart.js";
import { isCutShort, meanOf, standingOrder } from "./compare-answer.js";

/** @typedef {import("./compare-run.js").Run} Run */
/** @typedef {(name: string, value: Protocol.Answered["value"]) => void} Fix */

const MOST_ADVICE = 3;

/**
 * @param {Run} run
 * @param {Fix} fix
 */
export function findings(run, fix) {
  const { rows, results, defender, unit, stage } = run;
  const headings = ["Rules", `${capitalised(unit)} to fall`, `${capitalised(unit)} the shield lasts`, "Shield breaks"];
  const cutShort = results.some((result) => isCutShort(result.defender));
  const curves = (/** @type {"defender" | "shield"} */ part) => rows.map(({ result }) => result?.[part]?.curve ?? []);
  const head = h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)));
  return h(
    "section",
    { class: `panel stack${run.isStale ? " stale" : ""}`, "aria-busy": stage !== "done" },
    h("h3", {}, run.title),
    h("table", {}, h("thead", {}, head), h("tbody", {}, rows.map(figures))),
    run.unworn.length > 0 &&
      h("p", {}, `What the blows do to ${listed(run.unworn)} takes too long to follow, so it is left out.`),
    automaticChoices(run),
    advice(run, fix),
    stage === "advice" && adviceProgress(run),
    rows.map(({ name, result, refusal }) => {
      const words = `Other choices could not be tried under “${name}”: `;
      return result && refusal && h("p", { class: "error", role: "alert" }, words, prose(refusal));
    }),
    h(
      "div",
      { class: "tiles" },
      results.length > 0 && survivalChart(`${defender} is still standing`, curves("defender"), unit),
      results.some(({ shield }) => shield) && survivalChart("The shield is still in use", curves("shield"), unit),
    ),
    h(
      "small",
      { class: "method" },
      "Averages, worked out and not simulated.",
      unit === "rounds" && " A round is one turn of the attacker’s, with all its attacks.",
      cutShort && " “+” marks a fight that often lasts longer than it was followed for.",
    ),
  );
}

/** @param {Run} run */
function adviceProgress({ advised }) {
  const value = advised.filter(({ result }) => result?.tried).length;
  const bar = h("progress", { value, max: advised.length || 1, "aria-label": "Trying other choices" });
  return h("small", { class: "row" }, "Trying other choices…", bar);
}

/**
 * @param {import("./compare-run.js").Row} row
 * @param {number} index
 */
function figures({ name, adds, result, refusal }, index) {
  const heading = h("th", { scope: "row" }, seriesKey(index), name, adds && h("small", {}, " added to your rules"));
  if (!result) {
    const waiting = h("progress", { "aria-label": "Working it out" });
    return h("tr", {}, heading, h("td", { colspan: 3, class: "note" }, refusal ? prose(refusal) : waiting));
  }
  const { defender, shield, shield_broken } = result;
  const cells = [meanOf(defender), ...(shield ? [meanOf(shield), percent(shield_broken)] : ["–", "–"])];
  return h("tr", {}, heading, ...cells.map((text) => h("td", {}, text)));
}

/** @param {Run} run */
function automaticChoices({ rows, results }) {
  const said = rows.flatMap(({ name, result }) =>
    (result?.choices ?? []).filter(({ fixed }) => !fixed).map((choice) => ({ under: name, text: howOften(choice) })),
  );
  const items = [...Map.groupBy(said, ({ text }) => text)].map(([text, same]) => {
    const under = same.length < results.length && ` Under ${listed(same.map(({ under }) => `“${under}”`))}.`;
    return h("li", {}, text, under && h("small", {}, under));
  });
  return items.length > 0 && h("div", {}, h("b", {}, "Chosen automatically"), h("ul", { class: "chosen" }, items));
}

/** @param {Protocol.ChoiceMade} choice */
function howOften({ name, answers }) {
  const given = answers.filter(({ share }) => share > 0);
  const shares = given.map(({ value, share }) => `${inWords(value).toLowerCase()} ${percent(share)}`);
  return `${inWords(name)}: ${given.length > 1 ? shares.join(", ") : `always ${inWords(given[0].value).toLowerCase()}`}.`;
}

/**
 * Each better answer once, under the rules where it gains most.
 * @param {Run} run
 * @param {Fix} fix
 */
function advice({ rows, defender, unit }, fix) {
  const ways = rows.flatMap(({ name: under, result }) =>
    result?.better ? result.better.map((way) => ({ ...way, under, was: result.defender })) : [],
  );
  ways.sort((one, other) => other.mean / other.was.mean - one.mean / one.was.mean);
  const distinct = [...Map.groupBy(ways, ({ name, value }) => `${name} ${value}`).values()].map(([best]) => best);
  const items = distinct.slice(0, MOST_ADVICE).map(({ name, value, mean, under, was }) => {
    const order = standingOrder({ name, value, mean });
    const gain = `${defender} would last about ${mean.toFixed(1)} ${unit} under “${under}”, and not ${meanOf(was)}.`;
    const tryIt = button("Try it", () => fix(name, value), { class: "small", "aria-label": `Try it: ${order}` });
    return h("li", { class: "row" }, h("span", { class: "grow" }, `${order}. ${gain}`), tryIt);
  });
  const title = h("b", {}, "Another choice does better");
  return items.length > 0 && h("div", { class: "callout" }, title, h("ul", { class: "stack" }, items));
}
