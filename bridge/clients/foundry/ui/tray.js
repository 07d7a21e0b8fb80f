/** The strip at the top of the screen: the GM's status light, and the questions that are open. */

import { button, fill, h } from "../../shared/dom.js";
import { link } from "../link.js";
import { t } from "../words.js";

const light = h("span");
const chips = h("span");
const tray = h("aside", { id: "shieldwall-tray" }, light, chips);

/** @param {() => void} onClick */
export function showLight(onClick) {
  const draw = () => {
    const label = t(`state.${link.state}`);
    const attributes = {
      class: `shieldwall-light shieldwall-${link.state}`,
      "aria-label": t("notice", { text: label }),
    };
    fill(light, button(link.online ? t("title") : t("notice", { text: label }), onClick, attributes));
  };
  link.onState.add(draw);
  document.body.append(tray);
}

/** @param {HTMLElement[]} buttons */
export function showChips(buttons) {
  fill(chips, buttons);
  if (!tray.isConnected) document.body.append(tray);
}
