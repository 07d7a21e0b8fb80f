/** Shieldwall for Foundry VTT. The rules are all in the bridge: this carries rolls there, and results back. */

import * as api from "./api.js";
import { link } from "./link.js";
import { startPrompts } from "./prompts.js";
import { openRelay } from "./relay.js";
import { nativeAdapter } from "./systems/index.js";
import { addGmTools } from "./ui/card.js";
import { SetupWindow } from "./ui/setup.js";
import { addHudButton } from "./ui/token.js";
import { showLight } from "./ui/tray.js";
import { asWriter, startWriter } from "./writer/index.js";
import { serve } from "./writer/requests.js";
import { onScene, reconcileAll, STATUSES } from "./writer/roster.js";
import { watchFoundry } from "./writer/watching.js";

Hooks.once("init", () => {
  const native = nativeAdapter();
  game.settings.register("shieldwall", "pairings", { scope: "client", config: false, type: Object, default: {} });
  game.settings.register("shieldwall", "ledger", {
    scope: "world",
    config: false,
    type: Object,
    default: { campaign: "", seq: 0, blows: [] },
  });
  game.settings.register("shieldwall", "hitPoints", {
    name: "SHIELDWALL.settings.hitPoints",
    hint: "SHIELDWALL.settings.hitPointsHint",
    scope: "world",
    config: true,
    type: String,
    default: native.system ? native.pools()[0] : "system.attributes.hp.value",
    onChange: () => asWriter(() => reconcileAll(onScene())),
  });
  game.settings.registerMenu("shieldwall", "setup", {
    name: "SHIELDWALL.setup.title",
    label: "SHIELDWALL.settings.open",
    hint: "SHIELDWALL.settings.openHint",
    icon: "fa-solid fa-shield-halved",
    type: SetupWindow,
    restricted: true,
  });
  Object.assign(/** @type {object} */ (game.modules.get("shieldwall")), { api });
});

Hooks.on("renderChatMessageHTML", addGmTools);
Hooks.on("renderTokenHUD", addHudButton);

Hooks.once("ready", () => {
  // Not before now, as some game systems replace the whole list.
  for (const status of Object.values(STATUSES)) {
    if (game.release.generation >= 14) Object.assign(CONFIG.statusEffects, { [status.id]: status });
    else CONFIG.statusEffects.push(status);
  }
  openRelay(serve);
  startPrompts();
  if (game.user.isGM) {
    startWriter();
    watchFoundry();
    showLight(() => new SetupWindow().render({ force: true }));
    link.connect();
  }
  nativeAdapter().listen();
});
