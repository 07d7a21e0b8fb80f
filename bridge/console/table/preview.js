/** What a correction would change, before it does. */

import { h } from "../../clients/shared/dom.js";
import { same } from "../../clients/shared/schema.js";
import { prose } from "../../clients/shared/words.js";
import { fold } from "../kit/widgets.js";
import { bodyConditions, gearConditions, itemInWords } from "./conditions.js";
import { entrySummary, stepList } from "./entry.js";

const MOST_LISTED = 8;

/** @param {Protocol.Preview} preview whether it would touch later entries, or take someone off the table */
export function hasSideEffects({ replayed, dropped, added, called_off, combatants }) {
  return [...replayed, ...dropped, ...added, ...called_off].length > 0 || Object.values(combatants).includes(null);
}

/**
 * @param {Session} session
 * @param {Protocol.Preview} preview
 */
export function previewInWords(session, { combatants, replayed, dropped, added, called_off, uncertain, steps }) {
  /** @param {number} seq */
  const named = (seq) => {
    const entry = session.journal.entries.find((entry) => entry.seq === seq);
    return entry ? `#${seq} ${entrySummary(session, entry)}` : `#${seq}`;
  };
  const changes = Object.entries(combatants).map(([id, after]) => change(session.sheet(id), after));
  return h(
    "div",
    { class: "stack" },
    section(uncertain.length ? "One way that it could go" : "What will change", changes) || "No sheet will change.",
    section("Played again, with the same dice", replayed.map(named)),
    section(
      "No longer possible, and dropped",
      dropped.map(({ seq, reason }) => `${named(seq)}. ${prose(reason)}`),
    ),
    section("Passed over before, and now played", added),
    section("Still called off: play anew what can now happen", called_off.map(named)),
    section("May come out otherwise, as a new roll or choice is needed", uncertain.map(named)),
    fold("Step by step", stepList(session, steps)),
  );
}

/**
 * @param {string} title
 * @param {string[]} lines
 */
function section(title, lines) {
  const shown =
    lines.length > MOST_LISTED ? [...lines.slice(0, MOST_LISTED), `${lines.length - MOST_LISTED} more`] : lines;
  const items = shown.map((line) => h("li", {}, line));
  return lines.length > 0 && h("div", {}, h("b", {}, title), h("ul", { class: "bullets" }, items));
}

/**
 * @param {Sheet | undefined} before
 * @param {Sheet | null} after
 */
function change(before, after) {
  if (!after) return `${before?.name} leaves the table.`;
  if (!before) return `${after.name} comes back to the table.`;
  const [was, now] = [before, after].map(aspects);
  const differing = Object.keys(now).filter((aspect) => !same(was[aspect], now[aspect]));
  const told = differing.map((aspect) => `${aspect} ${was[aspect] ?? "none"} → ${now[aspect]}`.trim());
  return `${after.name}: ${told.join("; ") || "nothing that the card shows"}.`;
}

/**
 * @param {Sheet} sheet
 * @returns {Record<string, unknown>} what its card shows
 */
function aspects(sheet) {
  const gauges = Object.entries(sheet.gauges ?? {}).map(([name, { value }]) => [`${name} points`, value]);
  return {
    name: sheet.name,
    HP: sheet.hp,
    "": sheet.shield ? itemInWords(sheet.shield, "shield") : "No shield",
    ...Object.fromEntries(gauges),
    ...sheet.scores,
    state: [...bodyConditions(sheet), ...gearConditions(sheet)].join(", ") || "well",
  };
}
