/** The token's shield button, and its window: the shield's state, its actions, and an attack on the target. */

import { button, h } from "../../shared/dom.js";
import { filledIn } from "../../shared/schema.js";
import { inWords } from "../../shared/words.js";
import { act, attack } from "../api.js";
import { link } from "../link.js";
import { askWriter } from "../relay.js";
import { refusal, t } from "../words.js";
import { overviewOf } from "../writer/requests.js";
import { fields, inputFor, labelled, select } from "./form.js";
import { GearWindow } from "./gear.js";
import { Panel } from "./panel.js";
import { shieldLine } from "./telling.js";

/** Fields of `attack` that say nothing about the situation. */
const NOT_SITUATION = ["type", "id", "attacker", "defender", "weapon", "result", "counted"];

/**
 * @param {any} hud
 * @param {HTMLElement} element
 */
export function addHudButton(hud, element) {
  const actor = hud.document.actor;
  const attributes = { class: "control-icon", "data-tooltip-text": t("title"), "aria-label": t("title") };
  const open = () => new TokenWindow(actor).render({ force: true });
  if (actor)
    element
      .querySelector(".col.right")
      ?.append(button(h("i", { class: "fa-solid fa-shield-halved" }), open, attributes));
}

class TokenWindow extends Panel {
  #actor;
  /** @type {Fields} */
  #situation = {};

  /** @param {Fighter} actor */
  constructor(actor) {
    super();
    this.#actor = actor;
  }

  /** @override */
  get title() {
    return this.#actor.token?.name ?? this.#actor.name;
  }

  /** @override */
  async draw() {
    const catalogue = await link.catalogue();
    const overview = await this.#overview(catalogue);
    if (overview.type === "error") return h("p", {}, overview.message);
    const { combatant, actions } = overview;
    const edit = () => new GearWindow(this.#actor, () => this.render()).render({ force: true });
    return [
      shieldLine(combatant) ?? h("p", {}, t("token.noShield")),
      combatant.notes.map((/** @type {string} */ note) => h("p", { class: "hint" }, note)),
      h("div", { class: "shieldwall-row" }, actions.map(this.#action, this)),
      game.user.isGM && button(t("gear.open"), edit),
      this.#attackForm(combatant, game.user.isGM ? catalogue : null),
    ];
  }

  /** @param {Fields} action */
  #action({ name, label, details: schema }) {
    /** @type {Fields} */
    const details = {};
    const take = button(label, () => act(name, this.#actor, filledIn(details)).then(() => this.render()));
    const inputs = fields(schema, details, (field, value) => (details[field] = value));
    return inputs.some(Boolean) ? h("div", { class: "shieldwall-action" }, take, inputs) : take;
  }

  /** @param {Message} catalogue */
  async #overview(catalogue) {
    if (game.user.isGM && catalogue.type === "error") return refusal("offline");
    const reply = await askWriter({ type: "overview", actor: this.#actor.uuid });
    return game.user.isGM && reply.type !== "error" ? overviewOf(this.#actor.uuid, catalogue, game.user) : reply;
  }

  /**
   * @param {Fields} combatant
   * @param {Message | null} catalogue for a GM, who may use any weapon and say how things stand
   */
  #attackForm(combatant, catalogue) {
    /** @type {[Fields | string, string][]} */
    const weapons = combatant.weapons
      .filter((/** @type {Fields} */ { damage, mode }) => damage || mode)
      .map((/** @type {Fields} */ { name }) => [name, name]);
    for (const [name, stock] of Object.entries(catalogue?.stock.weapons ?? {})) {
      weapons.push([{ name, ...stock }, t("token.stockWeapon", { name: inWords(name) })]);
    }
    if (!weapons.length) return null;
    let weapon = weapons[0][0];
    /** @type {unknown} */
    let damage = null;
    const strike = async () => {
      const named = typeof weapon === "string" ? { name: weapon } : weapon;
      const blow = damage === null ? { weapon } : { weapon: { ...named, damage }, result: "hit" };
      if (await attack({ attacker: this.#actor, ...filledIn(this.#situation), ...blow })) this.close();
    };
    const note = (/** @type {string} */ name, /** @type {unknown} */ value) => (this.#situation[name] = value);
    const byHand = /** @type {HTMLElement} */ (inputFor({ type: "integer" }, null, (value) => (damage = value)));
    return [
      h("h4", {}, t("token.attack")),
      labelled(
        t("token.weapon"),
        select(weapons, weapon, (chosen) => (weapon = chosen)),
      ),
      catalogue && fields(catalogue.schemas.attack, this.#situation, note, (name) => !NOT_SITUATION.includes(name)),
      catalogue && labelled(t("token.byHand"), byHand, t("token.byHandHint")),
      button(t("token.strike"), strike),
    ];
  }
}
