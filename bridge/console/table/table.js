/** The table: everyone's card, their lines, whose turn it is, and the attack being chosen. */

import { button, h } from "../../clients/shared/dom.js";
import { textBox } from "../../clients/shared/inputs.js";
import { showForecast } from "../forecast/page.js";
import { openAddForm } from "../forms/sheet.js";
import { cover } from "../kit/cover.js";
import { kept, redraw, view } from "../kit/render.js";
import { emptyState } from "../kit/widgets.js";
import { startButton } from "../pages/encounters.js";
import { attackBar } from "./attack.js";
import { card } from "./card.js";
import { importButton } from "./importing.js";
import { lineFigure, linesOf } from "./lines.js";
import { Picks } from "./picks.js";
import { turnBar } from "./turns.js";

/** With more than this, the cards are smaller and can be searched. */
const CROWD = 8;
/** In a fight, the turn's own buttons have first claim on the room that a search box takes. */
const CROWD_IN_A_FIGHT = 20;
/** A card takes a while to draw, so a side shows only this many until the rest are asked for. */
const MOST_CARDS = 60;
const SIDES = ["Yours", "The party", "Everyone else"];

/**
 * @param {Session} session
 * @returns {View}
 */
export function tablePage(session) {
  const picks = new Picks(session);
  const drawAttackBar = attackBar(session, picks);
  const importing = h("div", { class: "row" }, session.isGm && importButton(session));
  /** @type {Set<string>} Those whose shields have been seen in one piece. */
  const seenWhole = new Set();
  let searched = "";
  let showsAll = false;

  function draw() {
    const { sheets } = session;
    const { tracked } = session.table.turn;
    picks.follow();
    for (const { id, shield } of sheets) if (shield && shield.condition !== "destroyed") seenWhole.add(id);
    const found = sheets.filter(({ name }) => name.toLowerCase().includes(searched.trim().toLowerCase()));
    const [bySide, linesBySide] = [Map.groupBy(found, sideOf), Map.groupBy(linesOf(sheets), sideOfLine)];
    const roster = h(
      "div",
      { class: sheets.length > CROWD ? "roster crowded" : "roster" },
      // In a fight, the top of the page is for the turn and the cards.
      !tracked && h("div", { class: "row toolbar", "data-key": "above" }, addButtons(), searchBox()),
      turnBar(session, tracked && searchBox()),
      advice(session),
      sheets.length ? !found.length && emptyState("No one by that name") : nobodyHere(session),
      SIDES.map((title) => side(title, bySide.get(title), linesBySide.get(title))),
      prepared(session),
      tracked && h("div", { class: "row toolbar", "data-key": "below" }, addButtons()),
    );
    const skip = button("Skip to the attack", () => /** @type {HTMLElement} */ (table.element.lastChild).focus(), {
      class: "skip",
    });
    return [sheets.length > 0 && skip, roster, sheets.length > 0 && drawAttackBar()];
  }

  function addButtons() {
    const add = button("Add combatant", () => openAddForm(session), { "data-focus": "add combatant" });
    const hasTwoSides = session.party.length > 0 && session.foes.length > 0;
    return session.isGm && [add, kept(importing), hasTwoSides && button("Forecast", () => showForecast(session))];
  }

  function searchBox() {
    /** @param {string} text */
    const search = (text) => {
      searched = text;
      redraw();
    };
    const attributes = { type: "search", placeholder: "Find", "aria-label": "Find by name" };
    return (
      (session.sheets.length > (session.table.turn.tracked ? CROWD_IN_A_FIGHT : CROWD) || searched) &&
      textBox(searched, search, attributes)
    );
  }

  /**
   * @param {string} title
   * @param {Sheet[]} [sheets]
   * @param {Sheet[][]} [lines]
   */
  function side(title, sheets = [], lines = []) {
    if (!sheets.length) return null;
    const figures = lines.map((members) => lineFigure(session, members, (ids) => picks.gatherLine(ids)));
    const isInPlay = (/** @type {string} */ id) => picks.partOf(id) || id === session.table.turn.actor;
    const shown = sheets.filter(({ id }, index) => showsAll || index < MOST_CARDS || isInPlay(id));
    const showAll = () => {
      showsAll = true;
      redraw();
    };
    const cards = shown.map((sheet) =>
      card(session, sheet, {
        part: picks.partOf(sheet.id),
        pick: (event) => pick(sheet.id, event),
        wasWhole: seenWhole.has(sheet.id),
      }),
    );
    return h(
      "section",
      { class: "side", "aria-label": title, "data-key": title },
      h("h2", {}, title),
      h("div", { class: "row lines" }, figures),
      h("div", { class: "cards" }, cards),
      shown.length < sheets.length && h("div", { class: "row toolbar" }, button(`Show all ${sheets.length}`, showAll)),
    );
  }

  /**
   * @param {Sheet} sheet
   * @returns {string}
   */
  function sideOf({ id }) {
    return !session.isGm && session.controls(id) ? "Yours" : session.inParty(id) ? "The party" : "Everyone else";
  }

  /** @param {Sheet[]} members */
  function sideOfLine(members) {
    return SIDES.find((side) => members.some((sheet) => sideOf(sheet) === side));
  }

  /**
   * @param {string} id
   * @param {MouseEvent} event
   */
  function pick(id, { shiftKey, ctrlKey, metaKey, clientX, clientY }) {
    if (shiftKey || ctrlKey || metaKey) picks.gather([id]);
    else picks.pick(id);
    table.update();
    // The bar may have grown over the card that was tapped.
    const bar = document.elementFromPoint(clientX, clientY)?.closest(".attack");
    if (bar) cover(bar.getBoundingClientRect());
  }

  const table = view(h("div", { class: "table" }), draw);
  return table;
}

/** @param {Session} session */
function prepared(session) {
  const buttons = [...session.encounters.keys()].map((name) => startButton(session, name, `Start ${name}`));
  const heading = h("h2", {}, "Prepared");
  return (
    buttons.length > 0 &&
    h("section", { class: "side", "aria-label": "Prepared" }, heading, h("div", { class: "row" }, buttons))
  );
}

/**
 * Who lost which shields, from the end of a fight until the next one starts.
 * @param {Session} session
 */
function summary({ journal, table }) {
  const standing = journal.entries.filter(({ seq }) => !journal.undone.has(seq));
  const endsAFight = (/** @type {Protocol.Entry} */ { steps }) => steps.some(({ rule }) => rule === "table.end-combat");
  const last = standing.find((entry) => entry.type === "resolved" || endsAFight(entry));
  if (table.turn.tracked || !last || !endsAFight(last)) return null;
  const losses = last.steps.filter(({ rule }) => rule === "table.shields-lost").map(({ text }) => text);
  return [h("b", {}, "The fight is over. "), losses.join(" ") || "Nobody lost a shield."];
}

/** @param {Session} session */
function advice(session) {
  const { table, journal, isGm, href } = session;
  // A sample fight says what to try, until its first choice has been made.
  const tip =
    !journal.entries.some(({ choices }) => choices) && sessionStorage.getItem(`tip/${table.welcome.campaign}`);
  const noRules = isGm && !Object.keys(table.rulesets).length;
  const chooseRules = ["No ruleset is on yet. ", h("a", { href: href("rules") }, "Choose your rules"), "."];
  const needsFoes =
    isGm &&
    !session.inTabletop &&
    session.party.length > 0 &&
    !session.foes.length &&
    !table.turn.tracked &&
    !session.encounters.size &&
    !summary(session);
  const addFoes = [
    "Now for some foes. Add a combatant, or ",
    h("a", { href: href("encounters") }, "prepare an encounter"),
    ".",
  ];
  const notes = [...table.welcome.notices, noRules && chooseRules, tip, summary(session), needsFoes && addFoes];
  return notes.map((note) => note && h("p", { class: "callout" }, note));
}

/** @param {Session} session */
function nobodyHere({ isGm, table }) {
  const files = table.welcome.system.startsWith("gurps") ? "a .gcs character or a .csv roster" : "a .csv roster";
  return emptyState(
    "The field is empty",
    isGm
      ? `Add a combatant from stock, or drop ${files} anywhere on this page.`
      : "Characters appear here as soon as the GM adds them.",
  );
}
