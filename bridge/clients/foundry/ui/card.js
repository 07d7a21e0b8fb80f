/** The chat card. What is stored is the party's view; a GM's browser adds the rest as it draws. */

import { button, fill, h } from "../../shared/dom.js";
import { counted } from "../../shared/words.js";
import { link } from "../link.js";
import { succeeded, t } from "../words.js";
import { rollList, shieldLine, stepList } from "./telling.js";

/**
 * @param {Message} entry
 * @param {Audience} audience
 * @param {number} [unshielded] damage that came with the blow, and that the bridge never saw
 */
export async function postCard(entry, audience, unshielded = 0) {
  // Players may not even know that it happened.
  const secret = !entry.party.steps.length;
  const card = h("div", { class: "shieldwall-card" }, secret ? t("card.secret") : account(entry.party));
  if (unshielded) card.append(h("p", {}, t("card.unshielded")));
  await ChatMessage.create({
    ...audience,
    ...(secret && { whisper: game.users.filter((user) => user.isGM).map((user) => user.id) }),
    speaker: { alias: t("title") },
    // Foundry and GURPS Game Aid turn text in square brackets into rolls and links, so a name gets look-alikes.
    content: card.outerHTML.replaceAll("[", "［").replaceAll("]", "］"),
    flags: { shieldwall: { campaign: link.table?.welcome.campaign, seq: entry.seq } },
  });
}

/** @param {number[]} seqs */
export async function markUndone(seqs) {
  for (const message of game.messages.contents) {
    const { campaign, seq = 0, undone } = message.flags.shieldwall ?? {};
    if (isOurs(campaign) && seqs.includes(seq) && !undone) await message.setFlag("shieldwall", "undone", true);
  }
}

/**
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} element
 */
export function addGmTools(message, element) {
  const { campaign, seq, undone } = message.flags.shieldwall ?? {};
  const card = element.querySelector(".shieldwall-card");
  if (!card || !seq || !message.author?.isGM) return;
  card.classList.toggle("shieldwall-undone", Boolean(undone));
  if (undone) card.append(h("p", { class: "shieldwall-stamp" }, t("card.undone")));
  if (!game.user.isGM) return;

  const detail = h("div");
  const reveal = async () => {
    const entry = isOurs(campaign) && (await entryAt(seq));
    fill(detail, entry ? account(entry, true) : t("card.noDetail"));
  };
  const takeBack = () => (isOurs(campaign) ? undo(seq) : succeeded({ type: "error", message: t("card.noDetail") }));
  const tools = [h("details", { ontoggle: reveal }, h("summary", {}, t("card.detail")), detail)];
  card.append(h("footer", {}, tools, !undone && button(t("card.undo"), takeBack)));
}

/** @param {string | undefined} campaign */
const isOurs = (campaign) => campaign === link.table?.welcome.campaign;

/**
 * @param {Message} entry
 * @param {boolean} [citing] name the rule behind each step
 */
function account({ outcome, rolls, steps, combatants, defender }, citing = false) {
  const cited = (/** @type {Fields} */ step) => ({ text: [step.text, " ", h("small", {}, step.rule)] });
  const shown = defender ? [combatants[defender]] : Object.values(combatants);
  return [
    outcome && !citing && h("h4", {}, t(`outcome.${outcome}`)),
    rollList(rolls),
    stepList(citing ? steps.map(cited) : steps),
    shown.map(shieldLine),
  ];
}

/**
 * @param {number} seq
 * @returns {Promise<Message | undefined>}
 */
async function entryAt(seq) {
  return (await link.ask({ type: "history", before: seq + 1, limit: 1 })).entries?.[0];
}

/** @param {number} seq */
async function undo(seq) {
  const reply = await link.ask({ type: "undo", seq });
  if (!reply.entries?.length) return succeeded(reply);
  // Our own sheet syncs stand in the way too, and are made afresh afterwards.
  const later = (await Promise.all(reply.entries.map(entryAt))).filter((entry) => entry?.kind !== "put");
  const question = h("p", {}, t("undo.cascade", { results: counted(later.length, t("undo.result")) }));
  const dialog = { window: { title: t("card.undo") }, content: question.outerHTML };
  if (later.length && !(await foundry.applications.api.DialogV2.confirm(dialog))) return false;
  return succeeded(await link.ask({ type: "undo", seq, cascade: true }));
}
