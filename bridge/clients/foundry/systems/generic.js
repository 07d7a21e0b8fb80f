/** Any other game system. Foundry gives hit points, and the rest of the sheet lives in the bridge. */

import { numberAt } from "../actors.js";

const hitPointsPath = () => game.settings.get("shieldwall", "hitPoints");

/** @type {Adapter} */
export const generic = {
  system: null,
  pools: () => [hitPointsPath()],
  scores: () => ({}),
  shields: () => [],
  showShield: async () => {},
  harm: (actor, damage) => actor.update({ [hitPointsPath()]: numberAt(actor, hitPointsPath()) - damage }),
  listen() {},
};
