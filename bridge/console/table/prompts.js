/** Questions that wait for an answer: large buttons, what each is worth, and the time that is left. */

import { button, fill, h, Memo } from "../../clients/shared/dom.js";
import { worthInWords } from "../../clients/shared/phrases.js";
import { capitalised, inWords } from "../../clients/shared/words.js";
import { attempt, form, labelled, refusal, typedNumber } from "../kit/form.js";
import { account } from "./entry.js";

const TICK_MS = 250;

/**
 * @param {Session} session
 * @returns {View}
 */
export function promptsView(session) {
  const memo = new Memo();
  const element = h("section", { class: "prompts", "aria-label": "Questions", "aria-live": "polite" });

  function update() {
    const open = [...session.table.prompts.values()];
    const cards = open.map((prompt) =>
      memo.draw(prompt.prompt, [prompt, prompt.type === "prompt" && session.trusted], () =>
        prompt.type === "prompt"
          ? promptCard(session, prompt)
          : h("p", { class: "waiting" }, `Waiting for ${session.nameOf(prompt.who)}…`),
      ),
    );
    const arrived = cards.find((card) => !card.parentNode);
    fill(element, cards);
    memo.sweep();
    for (const [index, card] of cards.entries()) showOdds(card, open[index]);
    // Someone who has just attacked or answered is led to the question; someone who is typing is left alone.
    if (document.activeElement?.matches("body, .weapon")) (arrived?.querySelector("input") ?? arrived)?.focus();
  }

  return { element, update };
}

/**
 * @param {Session} session
 * @param {Message} prompt
 */
function promptCard(session, prompt) {
  const name = session.nameOf(prompt.who);
  const card = h("article", { class: "prompt", tabindex: -1, "aria-label": `Question for ${name}` });
  /** @param {Settings} fields */
  const send = (fields) => session.send({ type: "answer", prompt: prompt.prompt, ...fields });
  /** @param {Settings} fields */
  const answer = (fields) => attempt(card, () => send(fields));
  const options = (prompt.options ?? []).map((/** @type {Settings} */ { value, label }) =>
    button(
      [h("b", {}, capitalised(label)), h("span", { class: "odds" })],
      () => answer({ choices: { [prompt.choice]: value } }),
      {
        class: "option",
      },
    ),
  );
  fill(
    card,
    h("header", {}, h("p", {}, name), prompt.deadline && countdown(prompt.deadline)),
    h("h2", {}, prompt.roll ? `Roll ${prompt.dice} for ${inWords(prompt.roll).toLowerCase()}` : prompt.text),
    account(session, prompt),
    prompt.roll ? rollForm(session, prompt, send) : h("div", { class: "options" }, options),
    h(
      "footer",
      { class: "row" },
      button(prompt.roll ? "Roll it for me" : "Decide for me", () => answer({ automatic: true }), { class: "small" }),
      session.isGm && button("Call it off", () => answer({ type: "cancel" }), { class: "quiet small" }),
    ),
  );
  return card;
}

/**
 * @param {Session} session
 * @param {Message} prompt
 * @param {(fields: Settings) => Promise<Message>} send
 */
function rollForm({ trusted }, { roll, dice }, send) {
  if (!trusted) return h("p", { class: "callout" }, "Roll, and tell the GM the total.");
  const total = h("input", { autocomplete: "off", inputmode: dice.includes("-") ? null : "numeric" });
  const path = `rolls.${roll}`;
  return form(labelled(`What ${dice} came to`, total, { path }), "Enter", async () => {
    const typed = typedNumber(total.value);
    return typed === null ? refusal(path, "Type the total.") : send({ rolls: { [roll]: typed } });
  });
}

/**
 * Odds follow their prompt. They go into the buttons that are there, so that no tap in progress is lost.
 * @param {HTMLElement} card
 * @param {Message} prompt
 */
function showOdds(card, { options, odds }) {
  for (const [index, place] of card.querySelectorAll(".odds").entries()) {
    const worth = odds?.find((/** @type {Settings} */ { value }) => value === options[index].value);
    const text = worth ? worthInWords(worth) : "";
    if (place.textContent !== text) place.textContent = text;
  }
}

/** @param {number} deadline */
function countdown(deadline) {
  const [left, fuse] = [h("span"), h("span", { class: "fuse" })];
  const element = h("p", { class: "countdown", role: "timer" }, left, fuse);
  const tick = () => {
    left.textContent = `${Math.max(0, Math.ceil((deadline - Date.now()) / 1000))} s`;
    setTimeout(() => element.isConnected && tick(), TICK_MS);
  };
  tick();
  fuse.animate({ scale: ["1 1", "0 1"] }, { duration: Math.max(0, deadline - Date.now()), fill: "forwards" });
  return element;
}
