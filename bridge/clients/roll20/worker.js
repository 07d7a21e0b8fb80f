/** The service worker: it keeps a seat for each game that is open, and tells the popup about them. */

import { Seat } from "./seat.js";

/** @type {Map<string, Seat>} By Roll20's id for the game. */
const seats = new Map();
/** @type {Set<chrome.runtime.Port>} */
const popups = new Set();

chrome.runtime.onConnect.addListener((port) =>
  (port.sender?.origin === location.origin ? attendPopup : attendTab)(port),
);

/** @param {chrome.runtime.Port} tab */
function attendTab(tab) {
  const about = JSON.parse(tab.name);
  const seat = seats.get(about.id) ?? new Seat(about, tellPopups);
  seats.set(about.id, seat);
  seat.join(tab);
  tab.onDisconnect.addListener(() => {
    if (seat.tabs.length === 1) seats.delete(about.id);
    seat.leave(tab);
  });
}

/** @param {chrome.runtime.Port} popup */
function attendPopup(popup) {
  popups.add(popup);
  popup.onDisconnect.addListener(() => popups.delete(popup));
  popup.onMessage.addListener((/** @type {FromPopup} */ message) => {
    if ("pairing" in message) seats.get(message.game)?.pair(message.pairing);
    else seats.get(message.game)?.useMod(message.modBar);
  });
  tellPopups();
}

/** A popup is about the game in the tab behind it, or else the one that was opened last. */
async function tellPopups() {
  if (!popups.size) return;
  const [active] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  const open = [...seats.values()];
  const seat = open.find(({ tabs }) => tabs.some((tab) => tab.sender?.tab?.id === active?.id)) ?? open.at(-1);
  for (const popup of popups) popup.postMessage({ state: seat?.state });
}
