/** The popup: pairs the open game with a campaign, and says how the connection is. */

import { diagnose } from "../shared/diagnosis.js";

const NOT_RUNNING = "The bridge is not answering. Start it with “shieldwall serve”, and leave its window open.";

/** @type {Record<Exclude<import("../shared/diagnosis.js").Finding, "ok">, string>} */
const PROBLEMS = {
  "not-a-pairing": "That is not a pairing string. Copy the whole of it from the console: it starts with ws.",
  "not-running": NOT_RUNNING,
  "needs-wss": "The browser reaches another computer only over wss. Run the bridge on this one.",
  blocked: "The bridge is running, but its socket was blocked. Check your firewall, proxy or ad blocker.",
  "wrong-token": "The bridge does not accept this pairing string. Make a new one in the console.",
  refused: "The bridge turned the extension away. Download the extension from the console again.",
};

/** @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {GameState | undefined} */
let game;
/** @type {chrome.runtime.Port} */
let worker;

function connect() {
  worker = chrome.runtime.connect();
  worker.onMessage.addListener(({ state }) => show(state));
  worker.onDisconnect.addListener(connect);
}

/** @param {GameState | undefined} state */
function show(state) {
  game = state;
  element("game").textContent = state?.title ?? "";
  element("status").textContent = inWords(state);
  element("status").dataset.status = state?.status;
  element("pair").hidden = !state || ["online", "connecting"].includes(state.status);
  element("paired").hidden = !state || state.status === "unpaired";
  element("mod").value = String(state?.modBar ?? "");
  const mod = state?.modAnswered
    ? "The script has answered."
    : "The script has not answered. Is it in this game's Mods?";
  element("mod-status").textContent = state?.modBar ? mod : "";
}

/** @param {GameState | undefined} state */
function inWords(state) {
  switch (state?.status) {
    case undefined:
      return "Open your game in Roll20, then come back here. If it is open already, reload it.";
    case "unpaired":
      return "This game is not paired with a campaign yet.";
    case "online":
      return `Connected to ${state.campaign}.${state.standingBy ? " Another browser is running its chat for now." : ""}`;
    case "offline":
      return `${NOT_RUNNING} This reconnects by itself.`;
    case "refused":
      return `The bridge turned this game away. ${state.refusal}`;
    default:
      return "Connecting…";
  }
}

/** @param {string} pairing */
async function problemWith(pairing) {
  const { finding, message } = await diagnose(pairing);
  if (finding !== "ok") return PROBLEMS[finding];
  return message?.role === "gm" ? "" : "That is a player's token. Use the pairing string for Roll20.";
}

element("pair").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [id, pairing, button] = [game?.id, element("pairing").value, event.submitter];
  button?.toggleAttribute("disabled", true);
  const problem = await problemWith(pairing);
  button?.toggleAttribute("disabled", false);
  element("problem").textContent = problem;
  if (problem) return;
  element("pairing").value = "";
  worker.postMessage({ game: id, pairing });
});
element("unpair").addEventListener("click", () => worker.postMessage({ game: game?.id, pairing: null }));
element("mod").addEventListener("change", () => {
  worker.postMessage({ game: game?.id, modBar: Number(element("mod").value) || null });
});
connect();
