/** A campaign's screen: its tabs, with the prompts and the log beside whichever is open. */

import { fill, h } from "../clients/shared/dom.js";
import { emptyState } from "./kit/widgets.js";
import { masthead, outageBanner } from "./masthead.js";
import { comparePage } from "./pages/compare.js";
import { connectPage } from "./pages/connect.js";
import { ordersPage } from "./pages/orders.js";
import { playersPage } from "./pages/players.js";
import { rulesPage } from "./pages/rules.js";
import { forgetToken, nameSeat, routeTo, tokenFor } from "./seats.js";
import { Session } from "./session.js";
import { acceptDroppedFiles } from "./table/importing.js";
import { logView } from "./table/log.js";
import { promptsView } from "./table/prompts.js";
import { tablePage } from "./table/table.js";

/** @typedef {Record<string, (session: Session) => View>} Tabs */

/** On a wide screen the log is always in sight, so its tab is for narrow ones. */
const SHARED_TABS = { table: tablePage, log: tablePage };
/** @type {Tabs} */
const GM_TABS = { ...SHARED_TABS, rules: rulesPage, compare: comparePage, players: playersPage, connect: connectPage };
/** @type {Tabs} */
const PLAYER_TABS = { ...SHARED_TABS, orders: ordersPage };

/**
 * @param {import("./seats.js").Seat} seat
 * @returns {import("./main.js").Screen}
 */
export function openCampaign(seat) {
  const token = tokenFor(seat) ?? "";
  const element = h("div", { class: "screen" }, notice("Opening…", "Asking the bridge for the table."));
  const outage = outageBanner();
  element.append(outage.element);
  const session = new Session(seat, token, drawSoon);
  /** @type {ReturnType<typeof frame> | undefined} */
  let drawn;
  let tab = "table";
  let due = false;

  function drawSoon() {
    // A timer, as animation frames stop in a background tab, whose title should still announce a prompt.
    if (!due) setTimeout(draw);
    due = true;
  }

  function draw() {
    due = false;
    const { status, refusal } = session.connection;
    if (status === "closed") return;
    outage.show(status);
    if (refusal) {
      if (refusal.code === "forbidden") forgetToken(seat, token);
      fill(element, notice("This table is closed to you", refusal.message, " ", h("a", { href: "#/" }, "Front page")));
    } else if (session.ready) {
      if (!drawn) {
        drawn = frame(session);
        nameSeat(seat, session.table.welcome.title);
        fill(element, drawn.masthead, outage.element, drawn.body);
        if (session.isGm) acceptDroppedFiles(element, session);
      }
      drawn.update(tab);
    }
  }

  return {
    element,
    close: () => session.connection.close(),
    show(wanted) {
      tab = wanted;
      draw();
    },
  };
}

/**
 * @param {string} title
 * @param {Child[]} text
 */
function notice(title, ...text) {
  return [masthead(h("h1", {}, "Shieldwall")), h("main", { class: "page" }, emptyState(title, text))];
}

/** @param {Session} session */
function frame(session) {
  const tabs = session.isGm ? GM_TABS : PLAYER_TABS;
  /** @type {Map<Tabs[string], View>} Pages are kept, so that a look at another tab loses nothing half done. */
  const pages = new Map();
  const links = Object.keys(tabs).map((name) => h("a", { href: routeTo(session.seat, name), "data-tab": name }, name));
  const [title, main, prompts, log] = [h("h1"), h("main"), promptsView(session), logView(session)];
  const body = h("div", { class: "campaign" }, main, h("aside", {}, prompts.element, log.element));

  /** @param {string} wanted */
  function update(wanted) {
    const tab = Object.hasOwn(tabs, wanted) ? wanted : "table";
    const page = pages.get(tabs[tab]) ?? tabs[tab](session);
    pages.set(tabs[tab], page);
    body.dataset.tab = tab;
    for (const link of links) link.ariaCurrent = link.dataset.tab === tab ? "page" : null;
    fill(main, page.element);
    for (const view of [page, prompts, log]) view.update?.();
    const asked = [...session.table.prompts.values()].some(({ type }) => type === "prompt");
    title.textContent = session.table.welcome.title;
    document.title = `${asked ? "● Your call · " : ""}${title.textContent} · Shieldwall`;
  }

  return { masthead: masthead(title, h("nav", { "aria-label": "Campaign" }, links)), body, update };
}
