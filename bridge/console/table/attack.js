/** The bar under the table: who has been picked, what they can do, and the situation that they do it in. */

import { button, h } from "../../clients/shared/dom.js";
import { checkbox } from "../../clients/shared/inputs.js";
import { editable, filledIn } from "../../clients/shared/schema.js";
import { inWords, listed } from "../../clients/shared/words.js";
import { Draft } from "../forms/draft.js";
import { labelled, refusalNote } from "../kit/form.js";
import { commandButton } from "../kit/presses.js";
import { kept, redraw } from "../kit/render.js";
import { clearOldTrouble, refusalIn } from "../kit/toasts.js";
import { abbreviated, fold } from "../kit/widgets.js";
import { isDown } from "./conditions.js";
import { entrySummary, namesInBrief } from "./entry.js";
import { lacksASave, missingSaves } from "./missing-saves.js";
import { Odds } from "./odds.js";
import { giveSavesButton } from "./saves-form.js";
import { beatenSide, passTurnsButton } from "./turns.js";
import { weaponButtons } from "./weapons.js";

const CHOSEN_ELSEWHERE = ["type", "id", "attacker", "defender", "weapon", "rolls", "choices", "ask_rolls", "move_on"];
const FOR_TABLETOPS = ["dice", "counted", "ordinary_damage", "use"];

/** @typedef {import("./picks.js").Picks} Picks */

/**
 * @param {Session} session
 * @param {Picks} picks
 * @returns {() => HTMLElement} it draws the bar
 */
export function attackBar(session, picks) {
  const odds = new Odds(session);
  /** What has been set under "Aim, modifiers and more", and the picks that it was set for. */
  let situation = { picked: "", draft: new Draft({}, {}) };
  let hadTurn = false;

  /** Nothing is left over from the last picks, nor from the attacker's last turn. */
  function currentSituation() {
    const picked = JSON.stringify([picks.attackers, picks.defenders]);
    const hasTurn = picks.attackers.includes(session.table.turn.actor ?? "");
    if (picked !== situation.picked || (hadTurn && !hasTurn)) {
      situation = { picked, draft: new Draft({}, {}, { onChange: redraw }) };
    }
    hadTurn = hasTurn;
    situation.draft.shape = session.shapeInForce("attack");
    return situation;
  }

  function blow() {
    const { picked, draft } = currentSituation();
    const [attackers, defenders] = [picks.attackers, picks.defenders].map((ids) =>
      ids.flatMap((id) => session.sheet(id) ?? []),
    );
    const setRealDice = (/** @type {boolean} */ on) => Object.assign(session, { realDice: on });
    const realDice = session.trusted && labelled("Real dice", checkbox(session.realDice, setRealDice));
    if (!defenders.length) return h("div", { class: "more" }, guidance(session, picks), realDice);
    const facts = filledIn(draft.value);
    const setMovesOn = (/** @type {boolean} */ on) => Object.assign(session, { movesOn: on });
    const movesOn =
      hadTurn && attackers.length === 1 && labelled("Then next turn", checkbox(session.movesOn, setMovesOn));
    return [
      pairHeading(session, picks, [...attackers, ...defenders]),
      weaponButtons(session, { attackers, defenders, facts }, odds, picked),
      refusalNote(picked),
      session.isGm &&
        lacksASave(refusalIn(picked)) &&
        giveSavesButton(session, missingSaves(attackers, defenders), () => clearOldTrouble(picked)),
      h("div", { class: "more" }, situationFields(session, draft, picked), movesOn, realDice),
    ];
  }

  return () => {
    const [latest] = session.journal.told;
    return h(
      "section",
      { class: "attack", "aria-label": "Attack", tabindex: -1 },
      latest && h("a", { class: "latest", href: session.href("log") }, entrySummary(session, latest)),
      h("div", { class: "blow" }, blow()),
    );
  };
}

/**
 * @param {Session} session
 * @param {Picks} picks
 * @param {Sheet[]} everyone
 */
function pairHeading(session, picks, everyone) {
  const { attackers, defenders, gathering } = picks;
  const named = (/** @type {string[]} */ ids) => namesInBrief(ids.map((id) => session.nameOf(id)));
  const fallen = everyone.filter(isDown).map(({ name }) => name);
  /** @type {(label: string, sign: string, act: () => void) => HTMLElement} */
  const tool = (label, sign, act) =>
    button(label, act, { class: "quiet small", "data-focus": label, ...abbreviated(label, sign) });
  return h(
    "div",
    { class: "row pair" },
    h("h2", {}, named(attackers), h("i", {}, attackers.length > 1 ? " attack " : " attacks "), named(defenders)),
    fallen.length > 0 && h("span", { class: "tag bad" }, `Fallen: ${listed(fallen)}`),
    attacksLeft(session, attackers),
    passTurnsButton(session, attackers),
    !gathering &&
      attackers.length === 1 &&
      tool("More targets", "+", () => picks.choose(attackers, defenders, "defenders")),
    defenders.every((id) => session.controls(id)) && tool("Strike back", "⇄", () => picks.choose(defenders, attackers)),
    tool("Clear", "✕", () => picks.choose([], [])),
  );
}

/**
 * @param {Session} session
 * @param {string[]} attackers
 */
function attacksLeft(session, attackers) {
  const { actor, attacks_left: left } = session.table.turn;
  if (!left || attackers.join() !== actor || (left.length === 1 && !session.sheet(actor)?.routine?.length)) return null;
  return h("span", { class: "tag" }, left.length ? `Still to come: ${left.join(", ")}` : "No attack left this turn");
}

/**
 * The attacker's own manoeuvres stay in sight. The rest are folded away, under a list of those that are set.
 * @param {Session} session
 * @param {Draft} situation
 * @param {string} picked the fold closes when this changes
 */
function situationFields(session, situation, picked) {
  const { trusted, catalogue } = session;
  const isOwn = (/** @type {string} */ name) => catalogue.players_may_say.includes(name);
  const leftOut = [...CHOSEN_ELSEWHERE, ...FOR_TABLETOPS, ...(aimMatters(session) ? [] : ["location"])];
  const names = editable(situation.shape).filter((name) => !leftOut.includes(name) && (trusted || isOwn(name)));
  const manoeuvres = names.filter((name) => isOwn(name) && name !== "location");
  const rest = names.filter((name) => !manoeuvres.includes(name));
  const title = !trusted ? "Aim" : rest.includes("location") ? "Aim, modifiers and more" : "Modifiers and more";
  const applied = h("span", { class: "tags" }, factTags(situation.shape, filledIn(situation.value)));
  const fields = (/** @type {string[]} */ some) => h("div", { class: "fields" }, situation.boxes(some).map(kept));
  return h(
    "div",
    { class: "grow situation", "data-key": picked },
    manoeuvres.length > 0 && h("div", { class: "manoeuvres" }, fields(manoeuvres)),
    rest.length > 0 && fold([title, " ", applied], fields(rest)),
  );
}

/** @param {Session} session in d20, only Sacrifice and house rules read where a blow is aimed */
function aimMatters({ table, rulesInForce }) {
  return table.welcome.system !== "d20" || rulesInForce.some(({ id, house }) => id === "sacrifice" || house);
}

/**
 * @param {Shape} shape
 * @param {Settings} facts
 */
function factTags({ properties = {} }, facts) {
  return Object.entries(facts)
    .filter(([name, value]) => value !== properties[name]?.default)
    .map(([name, value]) => h("span", { class: "tag bad" }, inWords(name), value !== true && `: ${inWords(value)}`));
}

/**
 * What to do next, until there is a defender.
 * @param {Session} session
 * @param {Picks} picks
 */
function guidance(session, picks) {
  const { attackers, gathering } = picks;
  const names = namesInBrief(attackers.map((id) => session.nameOf(id)));
  /** @param {Child[]} content */
  const row = (...content) => h("div", { class: "row grow guide" }, content);
  /**
   * @param {string} lead
   * @param {string} rest
   */
  const advice = (lead, rest) => h("p", { class: "grow" }, h("b", {}, lead), " ", rest);
  const small = { class: "small", "data-focus": "several" };
  const clear = () => picks.choose([], []);
  if (!session.isGm && !attackers.length) return row("You are watching. The GM can give you a character.");
  if (!gathering && session.isGm && session.table.turn.tracked && beatenSide(session)) {
    return row(advice(`${beatenSide(session)}.`, "Tidy up with the buttons above, or play on."));
  }
  if (gathering === "attackers") {
    const settings = { done: clear, attributes: { class: "small" } };
    return row(
      advice(names || "Pick several.", "Pick allies, left to right for a line; then a foe, to attack together."),
      attackers.length > 1 && commandButton(session, "Form a line", { type: "form", line: attackers }, settings),
      attackers.length > 0 && button("Now the target", () => picks.choose(attackers, [], "defenders"), small),
      button("Clear", clear, { class: "quiet small" }),
    );
  }
  return row(
    attackers.length
      ? advice(`Whom ${attackers.length > 1 ? "do" : "does"} ${names} attack?`, "Pick a card.")
      : advice("Pick an attacker,", "then a defender, then a weapon."),
    gathering
      ? button("Clear", clear, { class: "quiet small" })
      : (session.isGm || session.table.controls.length > 1) &&
          button("Pick several", () => picks.choose(attackers, [], "attackers"), small),
  );
}
