/** A combatant's card. It shows whatever of the sheet this seat was sent. */

import { button, h } from "../../clients/shared/dom.js";
import { inWords } from "../../clients/shared/words.js";
import { unlessSame } from "../kit/render.js";
import { quickActions } from "./actions.js";
import { bodyConditions, gearConditions, isDown, itemInWords, itemState } from "./conditions.js";
import { drawShield } from "./heraldry.js";
import { openMenu } from "./menu.js";

/** Numbers that no shield changes, shown after the `scores` that the rules work out. */
const PLAIN_SCORES = /** @type {const} */ (["dr", "stamina"]);

/**
 * @typedef {object} Standing
 * @property {string} part what it has been picked as
 * @property {(event: any) => void} pick
 * @property {boolean} wasWhole its shield has been seen in one piece, so its breaking is played
 */

/**
 * @param {Session} session
 * @param {Sheet} sheet
 * @param {Standing} standing
 */
export function card(session, sheet, standing) {
  const { table, catalogue } = session;
  const turn = [table.turn.tracked, table.turn.actor === sheet.id];
  const seat = [session.controls(sheet.id), session.realDice, table.rulesets, catalogue];
  const inputs = [sheet, standing.part, standing.wasWhole, ...turn, ...seat];
  return unlessSame(sheet.id, inputs, () => drawCard(session, sheet, standing));
}

/**
 * @param {Session} session
 * @param {Sheet} sheet
 * @param {Standing} standing
 */
function drawCard(session, sheet, { part, pick, wasWhole }) {
  const { id, name, shield, hp, max_hp: max = 1 } = sheet;
  const hasTurn = session.table.turn.actor === id;
  const justBroken = wasWhole && shield?.condition === "destroyed";
  const menu = { class: "quiet menu", "aria-label": `More for ${name}`, "data-focus": `menu ${id}` };
  return h(
    "article",
    {
      class: "card",
      "data-key": id,
      "aria-label": name,
      "data-part": part || null,
      "data-down": isDown(sheet),
      "data-turn": hasTurn,
      "data-controlled": session.controls(id),
    },
    (part || hasTurn) && h("span", { class: "ribbon" }, [hasTurn && "Their turn", part].filter(Boolean).join(" · ")),
    drawShield(sheet, justBroken),
    h(
      "div",
      { class: "particulars" },
      h("h3", {}, button(name, pick, { class: "pick", "aria-pressed": part !== "", "data-focus": `pick ${id}` })),
      h(
        "p",
        { class: "shield-state", "data-plain": !shield || !itemState(shield).length },
        shield ? itemInWords(shield, "shield") : "No shield",
      ),
      hp !== undefined && gauge("HP", { value: hp, max }),
      Object.entries(sheet.gauges ?? {}).map(([name, reading]) => gauge(inWords(name), reading)),
      scores(sheet),
    ),
    tags(sheet),
    sheet.notes?.map((note) => h("p", { class: "note" }, note)),
    session.controls(id) && [quickActions(session, sheet), button("⋯", () => openMenu(session, sheet), menu)],
  );
}

/**
 * @param {string} label
 * @param {{value: number, max: number}} reading
 */
function gauge(label, { value, max }) {
  const bar = h("span", { class: value <= max / 3 ? "low" : null });
  bar.style.width = `${100 * Math.max(0, Math.min(1, value / max))}%`;
  return h(
    "p",
    { class: "gauge", "data-gauge": label },
    h("span", {}, label),
    h("span", { class: "track" }, bar),
    h("span", {}, h("b", {}, value), `/${max}`),
  );
}

/** @param {Sheet} sheet */
function scores(sheet) {
  const plain = PLAIN_SCORES.filter((name) => sheet[name] && !sheet.gauges?.[name]);
  const all = { ...sheet.scores, ...Object.fromEntries(plain.map((name) => [inWords(name), sheet[name]])) };
  const items = Object.entries(all).map(([label, score]) => h("span", {}, label, " ", h("b", {}, score)));
  return h("p", { class: "scores" }, items);
}

/** @param {Sheet} sheet */
function tags(sheet) {
  // What a note says is not said twice.
  const noted = (/** @type {string} */ word) => sheet.notes?.some((note) => note.startsWith(word));
  const conditions = sheet.conditions?.filter(({ label }) => !(label && noted(label.replace(/ -\d+$/, ""))));
  const body = { ...sheet, conditions, ...(noted("Crippled") && { crippled: [] }) };
  const troubles = [...bodyConditions(body), ...gearConditions(sheet)];
  return h(
    "p",
    { class: "tags" },
    sheet.hidden && h("span", { class: "tag" }, "Hidden from players"),
    troubles.map((text) => h("span", { class: "tag bad" }, text)),
  );
}
