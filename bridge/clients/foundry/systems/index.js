/** Which adapter is in use. */

import { link } from "../link.js";
import { dnd5e } from "./dnd5e.js";
import { generic } from "./generic.js";
import { gurps } from "./gurps.js";
import { ose } from "./ose.js";
import { swordsWizardry } from "./swords-wizardry.js";

/** @returns {Adapter} the one for the world's game system */
export function nativeAdapter() {
  /** @type {Record<string, Adapter>} */
  const adapters = { dnd5e, gurps, ose, "swords-wizardry": swordsWizardry };
  return adapters[game.system.id] ?? generic;
}

/** @returns {Adapter} the generic one, if the campaign plays by another system than the world's sheets do */
export function adapter() {
  const native = nativeAdapter();
  return native.system === link.table?.welcome.system ? native : generic;
}
