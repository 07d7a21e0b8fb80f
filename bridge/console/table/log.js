/** The log: a card for each entry or volley, newest first. */

import { button, h } from "../../clients/shared/dom.js";
import { capitalised } from "../../clients/shared/words.js";
import { pressButton } from "../kit/presses.js";
import { redraw, unlessSame, view } from "../kit/render.js";
import { emptyState, fold } from "../kit/widgets.js";
import { canRedo, canUndo, openRedoForm, undoButton } from "./corrections.js";
import { entrySummary, headline, rollList, stepList, verdict } from "./entry.js";
import { roundHeading, roundsBySeq } from "./rounds.js";
import { volleyCard } from "./volley.js";

const MOST_STEPS = 12;
const SETTLING_MS = 450;
const clock = new Intl.DateTimeFormat(undefined, { hour: "numeric", minute: "2-digit" });

/**
 * @param {Session} session
 * @returns {View}
 */
export function logView(session) {
  /** A new entry pushes the others down, so for a moment a press that was aimed at one must not land on another. */
  let newest = { seq: 0, isSettling: false };

  /** @param {number} seq */
  function settle(seq) {
    const arrival = { seq, isSettling: true };
    newest = arrival;
    setTimeout(() => {
      arrival.isSettling = false;
      redraw();
    }, SETTLING_MS);
  }

  /** @param {Protocol.Entry} entry */
  function inputsOf(entry) {
    const { journal, catalogue } = session;
    return [
      entry,
      journal.undone.has(entry.seq),
      journal.replayedBy(entry.seq),
      journal.versionsOf(entry)[0],
      catalogue,
    ];
  }

  return view(h("section", { class: "log", "aria-label": "Log" }), () => {
    const { told, hasEarlier } = session.journal;
    if (told.length && told[0].seq !== newest.seq) settle(told[0].seq);
    const groups = Map.groupBy(told, ({ volley, seq }) => (volley == null ? seq : `volley ${volley}`));
    const bySeq = roundsBySeq(session);
    const rounds = [...groups.values()].map((entries) => bySeq.get(entries[entries.length - 1].seq));
    const cards = [...groups].map(([key, entries], index) => {
      const heading = roundHeading(rounds, index);
      const each = entries.map((entry) => unlessSame(entry.seq, inputsOf(entry), () => entryCard(session, entry)));
      const inputs = entries.flatMap((entry) => [...inputsOf(entry), bySeq.get(entry.seq)]);
      const card =
        typeof key === "number" ? each : unlessSame(key, inputs, () => volleyCard(session, entries, each, bySeq));
      return [heading && h("h3", { class: "round" }, heading), card];
    });
    return [
      h("h2", {}, "Log"),
      h(
        "p",
        { class: "unseen", role: "status" },
        told.length > 0 && `Entry ${told[0].seq}. ${entrySummary(session, told[0])}`,
      ),
      told.length || hasEarlier
        ? h("div", { class: newest.isSettling ? "entries settling" : "entries" }, cards)
        : emptyState("Nothing has happened yet", "Every blow is told here, roll by roll and rule by rule."),
      hasEarlier && pressButton("Show earlier", () => session.readEarlier(), { key: "earlier" }),
    ];
  });
}

/**
 * @param {Session} session
 * @param {Protocol.Entry} entry
 */
function entryCard(session, entry) {
  const { seq, at, by, rolls } = entry;
  const [undone, replayedBy] = [session.journal.undone.has(seq), session.journal.replayedBy(seq)];
  const blow = entry.type === "resolved" ? entry : null;
  const steps = blow ? entry.steps.map((step) => withoutOpening(step, headline(session, blow))) : entry.steps;
  const [shown, rest] = [stepList(session, steps.slice(0, MOST_STEPS)), steps.slice(MOST_STEPS)];
  const sent = [by, at && clock.format(1000 * at)].filter(Boolean).join(" · ");
  const hasWhy = rolls.length > 0 || shown.querySelector(".citation");
  const details = hasWhy ? fold("Why", rollList(rolls), h("small", {}, sent)) : null;
  details?.classList.add("why");
  // "Why" shares the footer's line, which then has no room for who sent the entry, and when.
  const about = [`#${seq}`, undone && "undone", !hasWhy && sent].filter(Boolean).join(" · ");
  const [current] = session.journal.versionsOf(entry);
  const redo = { class: "quiet small", "data-focus": `redo ${seq}` };
  return h(
    "article",
    {
      class: `entry ${entry.type}`,
      "data-key": seq,
      "aria-label": `Entry ${seq}`,
      "data-outcome": blow?.outcome,
      "data-undone": undone,
      "data-replayed": !undone && Boolean(replayedBy),
    },
    blow && h("header", {}, h("h3", {}, headline(session, blow)), h("span", { class: "verdict" }, verdict(blow))),
    !undone && replayedBy && h("b", {}, `Played again in #${replayedBy}. At first:`),
    shown,
    rest.length > 0 && fold(`${rest.length} more`, stepList(session, rest)),
    details,
    session.isGm && !undone && addedBlows(session, entry),
    h(
      "footer",
      {},
      h("small", { title: about }, about),
      session.isGm &&
        !undone && [
          canRedo(entry, current) && button("Redo with…", () => openRedoForm(session, current), redo),
          canUndo(entry) && undoButton(session, "Undo", { seq }),
        ],
    ),
  );
}

/**
 * A blow that a correction added has no entry of its own, so it is corrected from the correction's.
 * @param {Session} session
 * @param {Protocol.Entry} entry
 */
function addedBlows(session, entry) {
  const added = (entry.type === "changed" && entry.revised?.filter(({ is_new }) => is_new)) || [];
  return added.map((blow) => {
    const current = () =>
      session.journal.versionsOf({ ...entry, seq: blow.seq }).find(({ part }) => part === blow.part);
    const redo = button("Redo with…", () => openRedoForm(session, current() ?? blow), { class: "quiet small" });
    const undo = undoButton(session, "Undo", { seq: blow.seq, part: blow.part });
    return h("div", { class: "row", role: "group", "aria-label": blow.title }, h("small", {}, blow.title), redo, undo);
  });
}

/**
 * Under the headline "Orc attacks Brand", a step need say only "With the axe: …".
 * @param {Protocol.Step} step
 * @param {string} opening
 */
function withoutOpening({ rule, text }, opening) {
  const rest = text.startsWith(opening) && /^(?:\. | (?=with ))(.+)/s.exec(text.slice(opening.length));
  return { rule, text: rest ? capitalised(rest[1]) : text };
}
