/** A window that draws itself from elements, so that no name ever passes through HTML. */

import { h } from "../../shared/dom.js";

export class Panel extends foundry.applications.api.ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["shieldwall"],
    position: { width: 440 },
    window: { icon: "fa-solid fa-shield-halved" },
  };

  /** @returns {Promise<import("../../shared/dom.js").Child>} */
  async draw() {
    return [];
  }

  /** @override */
  async _renderHTML() {
    return h("div", { class: "shieldwall-panel" }, await this.draw());
  }

  /**
   * @override
   * @param {any} drawn
   * @param {HTMLElement} content
   */
  _replaceHTML(drawn, content) {
    content.replaceChildren(drawn);
  }
}
