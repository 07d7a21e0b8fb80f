/** The answer to a comparison, in a sentence or two. */

import { button, h } from "../../clients/shared/dom.js";
import { inWords, listed, prose } from "../../clients/shared/words.js";

/** @typedef {import("./compare-run.js").Run} Run */
/** @typedef {Protocol.Survival & {name: string}} Named */

const UNSEEN = 0.005;
const PLAINLY_LONGER = 1.03;

/**
 * @param {Run | undefined} run
 * @param {() => void} again
 */
export function answer(run, again) {
  if (run?.isStale) {
    const why = "These figures are out of date: the rules or the combatants have changed.";
    return h("p", { class: "answer row spread" }, why, button("Compare again", again));
  }
  return h("p", { class: "answer" }, run && run.stage !== "curves" ? sentence(run) : "Working it out…");
}

/** @param {Protocol.Lifetime} lifetime whether it often outlasts the rounds that were followed */
export function isCutShort({ curve }) {
  return (curve.at(-1) ?? 0) >= UNSEEN;
}

/** @param {Protocol.Lifetime} lifetime */
export function meanOf(lifetime) {
  return `${lifetime.mean.toFixed(1)}${isCutShort(lifetime) ? "+" : ""}`;
}

/** @param {Protocol.OtherChoice} way */
export function standingOrder({ name, value }) {
  return `${inWords(name)}: always ${inWords(value).toLowerCase()}`;
}

/** @param {Run} run */
function sentence({ rows, defender, unit, stage }) {
  const done = rows.flatMap(({ name, result }) => (result ? { name: `“${name}”`, ...result } : []));
  if (!done.length) return prose(rows[0].refusal ?? "");
  // Of those that look equal, the first is named, which is the campaign's own.
  const shown = (/** @type {Named} */ one) => Number.parseFloat(meanOf(one.defender));
  const [best, worst] = [-1, 1].map((way) => done.toSorted((one, other) => way * (shown(one) - shown(other)))[0]);
  const lasts = `${defender} lasts ${meanOf(best.defender)} ${unit}`;
  if (done.length === 1) return `${lasts} under ${best.name}.`;
  const caveat = differ(done.map((one) => one.defender.mean)) ? "" : whatHidesADifference(done, stage === "advice");
  if (best !== worst) {
    const between = [best, worst].includes(done[0]) ? "" : `, ${meanOf(done[0].defender)} under ${done[0].name},`;
    return `${lasts} under ${best.name}${between} and ${meanOf(worst.defender)} under ${worst.name}. ${caveat}`.trim();
  }
  if (caveat) return `${lasts} under each. ${caveat}`;
  const outlooks = new Set(done.map((one) => JSON.stringify([one.defender, one.shield])));
  if (outlooks.size > 1) return `${lasts} under all of these rules, which differ only a little here.`;
  return `${lasts} under each: these rules make no difference to this fight. Try another pair or weapon.`;
}

/**
 * Rules can look alike because the choices that were made avoid them, or because the fights were cut short.
 * @param {Named[]} results
 * @param {boolean} stillTrying
 */
function whatHidesADifference(results, stillTrying) {
  const untried = results.some(({ choices, tried }) => choices.length && !tried);
  if (untried) return stillTrying ? "Seeing whether other choices change that…" : "Other choices may change that.";
  const ways = results.flatMap(({ tried }) => tried ?? []).map((way) => ({ way, means: meansWith(way, results) }));
  const [telling] = ways.filter(({ means }) => differ(means)).sort((a, b) => spread(b.means) - spread(a.means));
  if (telling) {
    const each = telling.means.map((mean, index) => `${mean.toFixed(1)} under ${results[index].name}`);
    return `But with “${standingOrder(telling.way)}”, the rules differ: ${listed(each)}.`;
  }
  const cutShort = results.some(({ defender }) => isCutShort(defender));
  return cutShort ? "The fights were not followed to their end, so the rules may differ later." : "";
}

/**
 * @param {Protocol.OtherChoice} way
 * @param {Named[]} results
 * @returns {number[]} NaN for one that could not be worked out
 */
function meansWith({ name, value }, results) {
  return results.map(({ tried, choices, defender }) => {
    const found = tried?.find((other) => other.name === name && other.value === value);
    const offered = choices.find((choice) => choice.name === name)?.answers.find((one) => one.value === value);
    return found?.mean ?? (offered && offered.share < 1 ? Number.NaN : defender.mean);
  });
}

/** @param {number[]} means */
function spread(means) {
  return Math.max(...means) / Math.min(...means);
}

/** @param {number[]} means */
export function differ(means) {
  return spread(means) >= PLAINLY_LONGER;
}
