/** The front page: the host's campaigns and sample fights, or the way in for a guest. */

import { Connection } from "../../clients/shared/connection.js";
import { button, fill, h } from "../../clients/shared/dom.js";
import { counted } from "../../clients/shared/words.js";
import { accepted, confirmed, openForm } from "../kit/dialogs.js";
import { form, labelled, refusal, select } from "../kit/form.js";
import { masthead, outageBanner } from "../masthead.js";
import { forgetToken, invitations, routeTo, socketUrl, takeSeat, tokenFor } from "../seats.js";
import { drawShield } from "../table/heraldry.js";

/**
 * @typedef {{id: string, title: string, summary: string, sample: string}} System
 * @typedef {{id: string, name: string, system: string, combatants: number}} Campaign
 */

/** @type {import("../seats.js").Seat} */
const HOST = { role: "host", campaign: "" };
/** A bearer's id decides the colours. */
const WALL = [
  ["b", "normal", "intact"],
  ["o", "tower", "damaged"],
  ["ab", "light", "intact"],
  ["s", "normal", "destroyed"],
  ["z", "light", "damaged"],
  ["d", "tower", "intact"],
  ["k", "normal", "intact"],
];

/** @returns {import("../main.js").Screen} */
export function openFrontPage() {
  document.title = "Shieldwall";
  const [content, outage, token] = [h("div", { class: "stack wide" }), outageBanner(), tokenFor(HOST)];
  const main = h("main", { class: "page front" }, hero(), content);
  const element = h("div", { class: "screen" }, masthead(h("h1", {}, "Shieldwall")), outage.element, main);
  if (!token) {
    fill(content, invitationList(), wayIn());
    return { element, close() {} };
  }
  const host = new Connection(
    { url: socketUrl(), token },
    {
      onMessage: ({ campaigns }) => campaigns && fill(content, hostSections(host, campaigns)),
      onStatus(status) {
        outage.show(status);
        if (!host.refusal) return;
        forgetToken(HOST, token);
        fill(content, h("p", { class: "error", role: "alert" }, host.refusal.message), invitationList(), wayIn());
      },
    },
  );
  return { element, close: () => host.close() };
}

function hero() {
  const shields = WALL.map(([id, size, condition]) =>
    drawShield({ id, name: id, weapons: [], shield: { name: null, carry: "ready", size, condition } }, true),
  );
  return h(
    "div",
    { class: "hero" },
    h("div", { class: "wall" }, shields),
    h("h2", {}, "Shields that look after themselves"),
    h(
      "p",
      { class: "lede" },
      "They block, wear and splinter by the rules you choose. You are asked only when it is a real choice.",
    ),
  );
}

/**
 * @param {Connection} host
 * @param {Campaign[]} campaigns
 */
function hostSections(host, campaigns) {
  /** @type {{systems: System[], notices: string[]}} */
  const { systems, notices } = /** @type {any} */ (host.table).welcome;
  const heading = (/** @type {string} */ title) =>
    h(
      "div",
      { class: "row spread" },
      h("h2", {}, title),
      button("New campaign", () => openCreateForm(host, systems)),
    );
  const rows = campaigns.map((campaign) => campaignRow(host, campaign, systems));
  const samples = h("div", { class: "tiles" }, ...systems.map((system) => sampleTile(host, system)));
  return [
    notices.map((text) => h("p", { class: "callout" }, text)),
    rows.length > 0 && h("section", { class: "stack" }, heading("Your campaigns"), rows),
    h(
      "section",
      { class: "stack" },
      rows.length ? h("h2", {}, "Try a sample fight") : heading("Try a sample fight"),
      samples,
    ),
  ];
}

/**
 * @param {Connection} host
 * @param {System} system
 */
function sampleTile(host, { id, title, summary, sample }) {
  const play = button("Play this fight", start, { class: "primary", "aria-label": `Play this fight: ${title}` });
  async function start() {
    play.disabled = true;
    const reply = await host.send({ type: "create-campaign", system: id, sample: true });
    play.disabled = false;
    if (!accepted(reply)) return;
    sessionStorage.setItem(`tip/${reply.campaign}`, sample);
    enter(reply);
  }
  return h("article", { class: "panel tile" }, h("h3", {}, title), h("p", {}, sample), h("small", {}, summary), play);
}

/**
 * @param {Connection} host
 * @param {System[]} systems
 */
function openCreateForm(host, systems) {
  const name = h("input", { autocomplete: "off" });
  const summary = h("small", {}, systems[0].summary);
  /** @type {[System, string][]} */
  const options = systems.map((system) => [system, system.title]);
  const system = select(options, systems[0], (chosen) => fill(summary, chosen.summary));
  const fields = [labelled("Name", name, { path: "name" }), labelled("System", system, { path: "system" }), summary];
  openForm("New campaign", fields, "Create", async () => {
    if (!name.value.trim()) return refusal("name", "Give it a name.");
    const reply = await host.send({
      type: "create-campaign",
      name: name.value.trim(),
      system: systems[system.selectedIndex].id,
    });
    if (reply.type === "created") enter(reply);
    return reply;
  });
}

/** @param {Message} created */
function enter({ campaign }) {
  location.hash = routeTo({ role: "host", campaign });
}

/**
 * @param {Connection} host
 * @param {Campaign} campaign
 * @param {System[]} systems
 */
function campaignRow(host, { id: campaign, name, system, combatants }, systems) {
  const rename = () => {
    const input = h("input", { value: name, autocomplete: "off" });
    openForm(`Rename ${name}`, labelled("Name", input, { path: "name" }), "Rename", () =>
      host.send({ type: "rename-campaign", campaign, name: input.value.trim() }),
    );
  };
  const remove = async () => {
    if (await confirmed(`Delete ${name}?`, "Its combatants, log and invitations go for good.", "Delete for good")) {
      accepted(await host.send({ type: "delete-campaign", campaign }));
    }
  };
  const about = `${systems.find(({ id }) => id === system)?.title ?? system} · ${counted(combatants, "combatant")}`;
  return listing(name, about, routeTo({ role: "host", campaign }), [
    button("Rename", rename, { class: "quiet small" }),
    button("Delete", remove, { class: "quiet small danger" }),
  ]);
}

function invitationList() {
  return invitations().map(({ title, ...seat }) =>
    listing(title, seat.role === "gm" ? "As a GM" : "As a player", routeTo(/** @type {typeof HOST} */ (seat))),
  );
}

/**
 * @param {string} name
 * @param {string} about
 * @param {string} href
 * @param {Child} [controls]
 */
function listing(name, about, href, controls) {
  const title = h("div", { class: "grow" }, h("h3", {}, h("a", { href }, name)), h("small", {}, about));
  return h("article", { class: "panel row", "aria-label": name }, title, h("div", { class: "row" }, controls));
}

function wayIn() {
  const link = h("input", { autocomplete: "off" });
  const hint = "Players get a link from their GM. The host’s is printed when the bridge starts.";
  const join = async () => {
    const seat = takeSeat(link.value);
    if (!seat) return refusal("link", "That is no Shieldwall link. Paste all of it, with the part after the #.");
    location.hash = routeTo(seat);
    location.reload();
  };
  const field = labelled("Link or pairing string", link, { hint, path: "link" });
  return h("section", { class: "panel stack" }, h("h2", {}, "Join a table"), form(field, "Open", join));
}
