/** Playing all the foes' turns by rule: at one press, or from one form of real dice. */

import { button, h } from "../../clients/shared/dom.js";
import { select, textBox, typedNumber } from "../../clients/shared/inputs.js";
import { filledIn } from "../../clients/shared/schema.js";
import { capitalised, prose } from "../../clients/shared/words.js";
import { openForm } from "../kit/dialogs.js";
import { refusal } from "../kit/form.js";
import { pressButton } from "../kit/presses.js";
import { toast } from "../kit/toasts.js";
import { canAct, canStrike } from "./conditions.js";
import { namesInBrief } from "./entry.js";
import { lacksASave, missingSaves } from "./missing-saves.js";
import { openSavesForm } from "./saves-form.js";

const LABEL = "Play the foes’ turns";

/** @param {Session} session */
export function foesTurnsButton(session) {
  const attributes = { class: "primary", "data-focus": "foes' turns" };
  if (session.realDice) return button(`${LABEL}…`, () => openDiceForm(session), attributes);
  const play = async () => session.rollStillAwaited() ?? session.send({ type: "auto-turn" });
  const explain = (/** @type {Protocol.Failure} */ error) => {
    const missing = lacksASave(error) ? missingSaves(session.foes, session.party) : [];
    if (missing.length) openSavesForm(session, missing);
    return missing.length > 0;
  };
  const done = (/** @type {Protocol.Answer} */ reply) => sayWhoWasPassedOver(session, reply);
  return pressButton(LABEL, play, { key: LABEL, done, explain, attributes });
}

/**
 * @param {Session} session
 * @param {Protocol.Answer} reply
 */
export function sayWhoWasPassedOver(session, reply) {
  if (reply.type !== "volley" || !reply.skipped.length) return;
  const [first = ""] = Object.values(reply.reasons);
  // One who still has the turn has not been passed over.
  const names = reply.skipped.filter((id) => id !== session.table.turn.actor).map((id) => session.nameOf(id));
  toast(names.length ? `Passed over: ${namesInBrief(names)}. ${prose(first)}` : prose(first), "trouble");
}

/** @param {Sheet} sheet a breath or the like, which the bridge uses in place of the routine */
export function specialWeapon({ weapons, routine = [] }) {
  return weapons.find((one) => (one.uses || one.recharge) && canStrike(one) && !routine.includes(one.name ?? ""));
}

/** @param {Session} session */
function openDiceForm(session) {
  /** @type {Record<string, Settings>} What has been typed for each blow, by its key in `rolls_for`. */
  const typed = {};
  /** @type {Settings} */
  const targets = {};
  /** @type {[string | null, string][]} */
  const party = session.party.filter(({ fallen }) => !fallen).map(({ id, name }) => [id, name]);

  /** @type {(foe: Sheet, blow: {key: string, weapon: Protocol.Weapon}, index: number) => HTMLElement} */
  function row(foe, { key, weapon }, index) {
    const nth = key === foe.id ? "" : `, attack ${key.split("#").at(-1)}`;
    /** @param {string} roll */
    const box = (roll) => {
      const set = (/** @type {string} */ text) =>
        Object.assign(typed, { [key]: { ...typed[key], [roll]: typedNumber(text) } });
      return textBox("", set, { size: 4, inputmode: "numeric", "aria-label": `${foe.name}${nth}: ${roll} roll` });
    };
    const aim = (/** @type {string | null} */ id) => Object.assign(targets, { [foe.id]: id });
    const target = select([[null, "By rule"], ...party], null, aim, { "aria-label": `${foe.name}’s target` });
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        foe.name,
        h("small", {}, `${capitalised(weapon.name ?? "weapon")} ${weapon.damage ?? ""}`),
      ),
      h("td", {}, !weapon.save && box("attack")),
      h("td", {}, weapon.damage && box("damage")),
      h("td", {}, index === 0 && target),
    );
  }

  async function play() {
    const rolls = Object.fromEntries(Object.entries(typed).map(([key, one]) => [key, filledIn(one)]));
    const wrong = Object.values(rolls)
      .flatMap(Object.values)
      .find((total) => !Number.isInteger(total));
    if (wrong !== undefined) return refusal("", `“${wrong}” is no total. Type a whole number, or leave it blank.`);
    const command = { rolls_for: rolls, targets: filledIn(targets), ...session.dice };
    return session.rollStillAwaited() ?? session.send({ type: "auto-turn", ...command });
  }

  const rows = foesUpNext(session).flatMap((foe) => blowsOf(session, foe).map((blow, index) => row(foe, blow, index)));
  const headings = ["Foe", "Attack", "Damage", "Target"].map((text) => h("th", { scope: "col" }, text));
  const fields = [
    h(
      "small",
      {},
      "Type what the dice show, with no attack bonus. Damage is the whole total. You are asked later for any blank that is needed.",
    ),
    h("table", { class: "dice-form" }, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows)),
  ];
  openForm("The foes’ rolls", fields, "Play", play, (reply) => sayWhoWasPassedOver(session, reply));
}

/**
 * @param {Session} session
 * @returns {Sheet[]} those who come before the next party member
 */
function foesUpNext(session) {
  const { order, turn } = session.table;
  const now = Math.max(0, order.indexOf(turn.actor ?? ""));
  const coming = [...order.slice(now), ...order.slice(0, now)].flatMap((id) => session.sheet(id) ?? []).filter(canAct);
  const end = coming.findIndex(({ id }) => session.inParty(id));
  return end < 0 ? coming : coming.slice(0, end);
}

/**
 * @param {Session} session
 * @param {Sheet} foe
 */
function blowsOf({ table }, foe) {
  const { id, weapons, routine = [] } = foe;
  const listed = routine.flatMap((name) => weapons.find((weapon) => weapon.name === name) ?? []);
  const usual = listed.some(canStrike) ? listed : weapons.filter(canStrike).slice(0, 1);
  const special = specialWeapon(foe);
  const left = (table.turn.actor === id && table.turn.attacks_left) || usual;
  const made = Math.max(0, usual.length - left.length);
  const blows = (special && !made ? [special] : usual).map((weapon, index) => ({
    key: index ? `${id}#${index + 1}` : id,
    weapon,
  }));
  return blows.slice(made);
}
