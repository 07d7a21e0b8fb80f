/** The GM's window: pairing, the connection test, and the campaign's rulesets. */

import { diagnose } from "../../shared/diagnosis.js";
import { button, h } from "../../shared/dom.js";
import { switchesFor } from "../../shared/switches.js";
import { link } from "../link.js";
import { adapter, nativeAdapter } from "../systems/index.js";
import { succeeded, t } from "../words.js";
import { checkbox, fields } from "./form.js";
import { Panel } from "./panel.js";

export class SetupWindow extends Panel {
  /** @override */
  static DEFAULT_OPTIONS = { ...Panel.DEFAULT_OPTIONS, position: { width: 520 } };

  // A password field, as GMs share their screens.
  #pairing = h("input", { type: "password", autocomplete: "off", "aria-label": t("setup.pairing") });
  #finding = h("p", { role: "status" });
  /** @type {Set<string>} The rulesets whose options are unfolded. */
  #unfolded = new Set();

  constructor() {
    super();
    this.#pairing.value = link.pairing;
    link.onState.add(this.#follow);
    link.onMessage.add(this.#follow);
  }

  /** @param {Message} [message] */
  #follow = (message) => {
    if (!message || message.rulesets) this.render();
  };

  /** @override */
  _onClose() {
    link.onState.delete(this.#follow);
    link.onMessage.delete(this.#follow);
  }

  /** @override */
  get title() {
    return t("setup.title");
  }

  /** @override */
  async draw() {
    const catalogue = await link.catalogue();
    const forget = () => {
      this.#pairing.value = this.#finding.textContent = "";
      link.pair("");
    };
    const connect = button(t("setup.connect"), () => this.#connect());
    return [
      h("p", { class: `shieldwall-light shieldwall-${link.state}` }, this.#state()),
      h("p", { class: "hint" }, t("setup.how")),
      h("div", { class: "shieldwall-row" }, this.#pairing, connect, link.pairing && button(t("setup.forget"), forget)),
      this.#finding,
      link.online && adapter().system === null && h("p", { class: "hint" }, this.#whyGeneric()),
      link.online &&
        catalogue.type === "catalogue" && [
          h("h4", {}, t("setup.rulesets")),
          catalogue.rulesets.map((/** @type {Fields} */ ruleset) => this.#ruleset(ruleset, catalogue)),
        ],
    ];
  }

  #state() {
    return link.online ? t("setup.connected", { campaign: link.table?.welcome.title }) : t(`state.${link.state}`);
  }

  #whyGeneric() {
    const [wanted, system] = [nativeAdapter().system, link.table?.welcome.system];
    return wanted ? t("setup.otherSystem", { wanted, system }) : t("setup.noAdapter");
  }

  async #connect() {
    this.#finding.textContent = t("setup.testing");
    const text = this.#pairing.value.trim();
    const { finding, message } = await diagnose(text);
    const byPlayer = finding === "ok" && message?.role !== "gm";
    this.#finding.textContent = t(`finding.${byPlayer ? "player" : finding}`, { reason: message?.message });
    if (finding === "ok" && !byPlayer && !(link.online && text === link.pairing)) await link.pair(text);
  }

  /**
   * @param {Fields} ruleset
   * @param {Message} catalogue
   */
  #ruleset({ id, title, summary, options_schema }, catalogue) {
    const enabled = Object.keys(link.table?.rulesets ?? {});
    const options = link.table?.rulesets[id];
    const toggle = checkbox(Boolean(options), (on) =>
      this.#configure(switchesFor(catalogue.rulesets, enabled, id, on)),
    );
    const inputs =
      options && fields(options_schema, options, (name, value) => this.#configure({ [id]: { [name]: value } }));
    const ontoggle = () => (details.open ? this.#unfolded.add(id) : this.#unfolded.delete(id));
    const details = h(
      "details",
      { open: this.#unfolded.has(id), ontoggle },
      h("summary", {}, t("setup.options")),
      inputs,
    );
    return h(
      "section",
      { class: "shieldwall-ruleset" },
      h("label", {}, toggle, h("b", {}, title)),
      h("p", { class: "hint" }, summary),
      inputs?.some(Boolean) && details,
    );
  }

  /** @param {Fields} rulesets */
  async #configure(rulesets) {
    if (!succeeded(await link.ask({ type: "configure", rulesets }))) this.render();
  }
}
