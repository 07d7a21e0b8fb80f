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

const HISTORY_PAGE = 200;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let outage;

export function startWriter() {
  link.onState.add(() => {
    clearTimeout(outage);
    if (link.online) asWriter(takeOver);
    else if (link.state !== "starting") outage = setTimeout(() => inTurn(giveUp), PATIENCE_MS);
  });
  link.onMessage.add((message) => {
    if (message.type === "writer") asWriter(takeOver);
    if (message.type === "resolved" || message.type === "changed") {
      notCarriedOut.add(message);
      asWriter(() => carryOut(message));
      inTurn(async () => notCarriedOut.delete(message));
    }
    if (changesRules(message)) asWriter(keepOptions);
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
  const missed = await entriesAfter(ledger.seq);
  if (!missed) return;
  for (const entry of missed) await carryOut(entry);
  for (const blow of ledger.inState("abandoned")) await ledger.save({ ...blow, state: "dropped" });
  for (const blow of ledger.inState("pending")) {
    const status = await submit(blow);
    const endedLongAgo = "seq" in status && status.seq <= ledger.seq;
    if (endedLongAgo) await ledger.save({ ...blow, state: "dropped" });
  }
  await reconcileAll(onScene());
}

/**
 * @param {number} seq
 * @returns {Promise<Protocol.Entry[] | null>} oldest first, or null if the bridge has gone again
 */
async function entriesAfter(seq) {
  /** @type {Protocol.Entry[]} */
  const entries = [];
  for (let more = true; more; ) {
    const page = await link.ask({ type: "history", before: entries[0]?.seq, limit: HISTORY_PAGE });
    if (page.type === "error") return null;
    entries.unshift(...page.entries);
    more = page.more && (entries[0]?.seq ?? 0) > seq + 1;
  }
  return entries.filter((entry) => entry.seq > seq);
}

/** The bridge has stayed away, so the blows that wait for it fall as they are. */
async function giveUp() {
  const responsible = link.table ? link.table.isWriter : game.users.activeGM?.isSelf;
  if (link.online || !responsible || !ledger.inState("pending").length || (await findWriter())) return;
  for (const blow of ledger.inState("pending")) await abandon(blow);
}
