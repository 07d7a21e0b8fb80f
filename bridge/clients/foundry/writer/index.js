/** The one browser that changes Foundry: when it takes the job on, and when it gives up on the bridge. */

import { ledger } from "../ledger.js";
import { changesRules, link, PATIENCE_MS } from "../link.js";
import { findWriter } from "../relay.js";
import { adapter } from "../systems/index.js";
import { succeeded } from "../words.js";
import { abandon, submit } from "./blows.js";
import { carryOut } from "./entries.js";
import { asWriter, inTurn } from "./queue.js";
import { notCarriedOut, onScene, reconcileAll } from "./roster.js";
import { carryOutUndo, isUndo } from "./undoing.js";

/** @type {ReturnType<typeof setTimeout> | undefined} */
let outage;
/** @type {Map<string, number | undefined>} Each combatant's hit points, as of the last message. */
const lastHitPoints = new Map();

export function startWriter() {
  link.onState.add(() => {
    clearTimeout(outage);
    if (link.online) asWriter(takeOver);
    else if (link.state !== "starting") outage = setTimeout(() => inTurn(giveUp), PATIENCE_MS);
  });
  link.onMessage.add((message) => {
    if (message.type === "welcome") noteLosses(message.combatants);
    if (message.type === "writer") asWriter(takeOver);
    if (message.type === "resolved" || message.type === "changed") {
      const losses = noteLosses(message.combatants);
      notCarriedOut.add(message);
      asWriter(() => carryOut(message, losses));
      inTurn(async () => notCarriedOut.delete(message));
    }
    if (changesRules(message)) asWriter(keepOptions);
  });
}

/**
 * @param {Protocol.Entry["combatants"]} sheets
 * @returns {[id: string, lost: number][]} those who have fewer hit points than they had
 */
function noteLosses(sheets) {
  return Object.entries(sheets).flatMap(([id, sheet]) => {
    const lost = Number(lastHitPoints.get(id)) - Number(sheet?.hp);
    lastHitPoints.set(id, sheet?.hp);
    return lost > 0 ? [/** @type {[string, number]} */ ([id, lost])] : [];
  });
}

/** A preset, or the console, may have switched on what the game system does for itself. */
async function keepOptions() {
  const { options = {} } = adapter();
  const differs = Object.entries(options).some(([name, value]) => link.table?.options[name] === !value);
  if (differs) succeeded(await link.ask({ type: "configure", options }));
}

/** Finish whatever was under way when the last writer, or the bridge, went away. */
async function takeOver() {
  const table = /** @type {NonNullable<typeof link.table>} */ (link.table);
  await ledger.open(table.welcome.campaign, table.seq);
  await keepOptions();
  for (const blow of ledger.inState("abandoned")) await link.ask({ type: "cancel", attack: blow.id });
  const history = await link.ask({ type: "history", limit: 200 });
  if (history.type === "error") return;
  const missed = history.entries.filter(({ seq }) => seq > ledger.seq).sort((one, other) => one.seq - other.seq);
  for (const entry of missed) if (entry.type === "changed" && isUndo(entry)) await carryOutUndo(entry);
  for (const blow of ledger.inState("abandoned")) {
    const late = history.entries.find((entry) => entry.attack === blow.id);
    await (late ? carryOut(late) : ledger.save({ ...blow, state: "dropped" }));
  }
  for (const blow of ledger.inState("pending")) {
    const status = await submit(blow);
    if (!("seq" in status)) continue;
    await (history.undone.includes(status.seq) ? ledger.save({ ...blow, state: "dropped" }) : carryOut(status));
  }
  await reconcileAll(onScene());
}

/** The bridge has stayed away, so the blows that wait for it fall as they are. */
async function giveUp() {
  const responsible = link.table ? link.table.isWriter : game.users.activeGM?.isSelf;
  if (link.online || !responsible || !ledger.inState("pending").length || (await findWriter())) return;
  for (const blow of ledger.inState("pending")) await abandon(blow);
}
