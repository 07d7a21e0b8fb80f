/**
 * Talk between browsers, over Foundry's socket. Every browser hears all of it, so it carries only the party's view.
 */

import { link, PATIENCE_MS } from "./link.js";
import { refusal } from "./words.js";

/** @typedef {(data: any, sender: User.Implementation) => unknown} Listener */

const CHANNEL = "module.shieldwall";
const ROLL_CALL_MS = 2000;
/** A request may wait its turn behind others, and then take several commands. */
const REQUEST_MS = 6 * PATIENCE_MS;
/** One user may have several tabs open. */
const TAB = foundry.utils.randomID();

/** @type {Map<string, Listener>} */
const listeners = new Map();
/** @type {Map<string, (answer: any) => void>} */
const awaited = new Map();
/** @type {(request: Message, sender: User.Implementation) => Promise<Message>} */
let serve;

/** @param {typeof serve} server carries out a request, in the writer's browser */
export function openRelay(server) {
  serve = server;
  // Foundry's server adds the sender's id, so it cannot be forged as a field of the packet could.
  game.socket?.on(CHANNEL, (/** @type {Fields} */ packet, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender) listeners.get(packet.topic)?.(packet.data, sender);
  });
  hear("answer", ({ ticket, answer }, sender) => sender.isGM && awaited.get(ticket)?.(answer));
  hear("roll-call", ({ ticket }) => link.writes && announce("answer", { ticket, answer: TAB }));
  hear("request", async ({ ticket, writer, request }, sender) => {
    if (writer !== TAB) return;
    const reply = await serve(request, sender);
    announce("answer", { ticket, answer: reply.party ?? reply });
  });
}

/**
 * @param {string} topic
 * @param {Listener} listener
 */
export function hear(topic, listener) {
  listeners.set(topic, listener);
}

/**
 * Tell every other browser.
 * @param {string} topic
 * @param {unknown} [data]
 */
export function announce(topic, data) {
  game.socket?.emit(CHANNEL, { topic, data });
}

/** @returns {Promise<string | null>} the tab that is writing, if any is in touch with the bridge */
export async function findWriter() {
  if (link.writes) return TAB;
  const elsewhere = link.online || game.users.some((user) => user.isGM && user.active && !user.isSelf);
  return elsewhere ? exchange("roll-call", {}, ROLL_CALL_MS) : null;
}

/**
 * Have the writer do something. The code `offline` is a promise that nothing was done, or will be.
 * @param {Message} request
 * @returns {Promise<Message>}
 */
export async function askWriter(request) {
  const writer = await findWriter();
  if (!writer) return refusal("offline");
  if (writer === TAB) return serve(request, game.user);
  return (await exchange("request", { writer, request }, REQUEST_MS)) ?? refusal("silent");
}

/**
 * @param {string} topic
 * @param {Fields} data
 * @param {number} patienceMs
 * @returns {Promise<any>} the first answer, or null
 */
function exchange(topic, data, patienceMs) {
  const ticket = foundry.utils.randomID();
  return new Promise((resolve) => {
    awaited.set(ticket, resolve);
    setTimeout(resolve, patienceMs, null);
    announce(topic, { ...data, ticket });
  }).finally(() => awaited.delete(ticket));
}
