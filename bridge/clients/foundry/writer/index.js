/** The one browser that changes Foundry. It does one thing at a time, so that no two changes cross. */

import { ledger } from "../ledger.js";
import { link, PATIENCE_MS } from "../link.js";
import { findWriter } from "../relay.js";
import { t, warn } from "../words.js";
import { abandon, submit } from "./blows.js";
import { carryOut, restore } from "./entries.js";
import { onScene, reconcileAll } from "./roster.js";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let outage;

/**
 * @template T
 * @param {() => Promise<T>} task
 * @returns {Promise<T>}
 */
export function inTurn(task) {
  const result = queue.then(task);
  queue = result.catch((error) => {
    console.error(error);
    warn(t("fault", { error }));
  });
  return result;
}

/**
 * @param {() => Promise<unknown>} task skipped unless this browser is the writer, both now and when its turn comes
 */
export function asWriter(task) {
  if (link.writes) inTurn(async () => link.writes && task());
}

export function startWriter() {
  link.onState.add(() => {
    clearTimeout(outage);
    if (link.online) asWriter(takeOver);
    else outage = setTimeout(() => inTurn(giveUp), PATIENCE_MS);
  });
  link.onMessage.add((message) => {
    if (message.type === "writer") asWriter(takeOver);
    if (message.type === "resolved" || message.type === "changed") asWriter(() => carryOut(message));
  });
}

/** Finish whatever was under way when the last writer, or the bridge, went away. */
async function takeOver() {
  const table = /** @type {NonNullable<typeof link.table>} */ (link.table);
  await ledger.open(table.welcome.campaign, table.seq);
  for (const blow of ledger.inState("abandoned")) await link.ask({ type: "cancel", attack: blow.id });
  const history = await link.ask({ type: "history", limit: 200 });
  if (history.type === "error") return;
  await restore(history.undone);
  for (const blow of ledger.inState("abandoned")) {
    const late = history.entries.find((/** @type {Message} */ entry) => entry.attack === blow.id);
    await (late ? carryOut(late) : ledger.save({ ...blow, state: "dropped" }));
  }
  for (const blow of ledger.inState("pending")) {
    const status = await submit(blow);
    if (history.undone.includes(status.seq)) await ledger.save({ ...blow, state: "dropped" });
    else if (status.seq) await carryOut(status);
  }
  await reconcileAll(onScene());
}

/** The bridge has stayed away, so the blows that wait for it fall as they are. */
async function giveUp() {
  const responsible = link.table ? link.table.isWriter : game.users.activeGM?.isSelf;
  if (link.online || !responsible || !ledger.inState("pending").length || (await findWriter())) return;
  for (const blow of ledger.inState("pending")) await abandon(blow);
}
