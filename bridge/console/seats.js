/** Who this browser is: the links that carry tokens, where tokens are kept, and the addresses that carry none. */

import { parsePairing } from "../clients/shared/connection.js";

/** @typedef {{role: "host" | "gm" | "player", campaign: string}} Seat */

const ROLES = /** @type {const} */ (["host", "gm", "player"]);
/** @type {Seat} The front page. */
export const HOST = { role: "host", campaign: "" };
const ROOT = new URL(".", location.href).href;

/**
 * @param {Seat} seat
 * @param {string} [tab]
 */
export function routeTo({ role, campaign }, tab = "table") {
  return campaign ? `#/${role}/${campaign}/${tab}` : "#/";
}

/** @returns {{seat: Seat, tab: string}} */
export function currentRoute() {
  const [, named, campaign, tab = ""] = location.hash.split("/");
  const role = ROLES.find((role) => role === named);
  return { seat: role && campaign ? { role, campaign } : HOST, tab };
}

/**
 * The token is in the fragment, which a browser sends to no server.
 * @param {Seat} seat
 * @param {string} token
 * @param {string} root where the guest will find the bridge
 */
export function linkTo({ role, campaign }, token, root) {
  return `${root}#${new URLSearchParams({ campaign, [role]: token })}`;
}

/**
 * @param {string} text a link or a pairing string
 * @returns {{seat: Seat, token: string} | null}
 */
export function readLink(text) {
  const pairing = parsePairing(text);
  const fields = new URLSearchParams(
    pairing ? { gm: pairing.token, campaign: pairing.url.split("/").at(-1) ?? "" } : text.trim().split("#")[1],
  );
  const role = ROLES.find((role) => fields.get(role));
  return role ? { seat: { role, campaign: fields.get("campaign") ?? "" }, token: fields.get(role) ?? "" } : null;
}

/**
 * @param {Seat} seat
 * @param {string} token one that the bridge has accepted
 */
export function keepToken(seat, token) {
  // The tab's own copy lets two players share a browser; the other outlives the tab.
  for (const store of [sessionStorage, localStorage]) store.setItem(keyOf(seat), token);
}

/** @param {Seat} seat */
export function tokenFor(seat) {
  return sessionStorage.getItem(keyOf(seat)) ?? localStorage.getItem(keyOf(seat)) ?? "";
}

/**
 * @param {Seat} seat
 * @param {string} token one that has been refused: a newer one, from another tab, stays
 */
export function forgetToken(seat, token) {
  for (const store of [sessionStorage, localStorage]) {
    if (store.getItem(keyOf(seat)) === token) store.removeItem(keyOf(seat));
  }
}

/**
 * @param {Seat} seat
 * @param {string} title
 */
export function nameSeat(seat, title) {
  localStorage.setItem(`title/${seat.campaign}`, title);
}

/** @returns {(Seat & {title: string})[]} the campaigns that this browser has been invited to */
export function invitations() {
  return Object.keys(localStorage).flatMap((key) => {
    const [kind, role, campaign] = key.split("/");
    const title = localStorage.getItem(`title/${campaign}`) ?? campaign;
    return kind === "token" && (role === "gm" || role === "player") ? [{ role, campaign, title }] : [];
  });
}

/**
 * @param {string} [campaign] unset: the host's socket
 * @param {string} [root]
 */
export function socketUrl(campaign, root = ROOT) {
  return new URL(campaign ? `ws/${campaign}` : "host", root).href.replace(/^http/, "ws");
}

/** Where this browser found the bridge. */
export function ownRoot() {
  return ROOT;
}

/**
 * @param {string[]} addresses from the bridge's welcome
 * @returns {string[]} where another device could find the bridge
 */
export function sharedRoots(addresses) {
  const local = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  return local ? addresses.map((address) => `${address}/`) : [ROOT];
}

/** @param {Seat} seat */
function keyOf({ role, campaign }) {
  return role === "host" ? "token/host" : `token/${role}/${campaign}`;
}
