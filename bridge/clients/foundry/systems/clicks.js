/** Some game systems apply damage without saying which chat card it is from. It is the one that was just clicked. */

/** @type {Element | null} */
let clicked = null;

export function watchClicks() {
  const note = (/** @type {Event} */ { target }) => {
    if (target instanceof Element && !target.closest("#context-menu")) clicked = target;
  };
  for (const type of ["click", "contextmenu"]) document.addEventListener(type, note, { capture: true });
}

/**
 * @param {string} [part] a selector for where on the card the click must have been
 * @returns {any} the chat message, if any
 */
export function clickedCard(part = "*") {
  return game.messages.get(clicked?.closest(part)?.closest("[data-message-id]")?.getAttribute("data-message-id") ?? "");
}
