/** Rulesets as switches, with their options and single rules; presets; and the campaign's own options. */

import { button, fill, h, Memo } from "../../clients/shared/dom.js";
import { changedFields, editable, shapeOf } from "../../clients/shared/schema.js";
import { switchesFor } from "../../clients/shared/switches.js";
import { inWords, listed, prose, slug } from "../../clients/shared/words.js";
import { Draft } from "../forms/fields.js";
import { confirmed, toast } from "../kit/dialogs.js";
import { checkbox, form, labelled } from "../kit/form.js";
import { fileButton, fold, outsideLink, page } from "../kit/widgets.js";

/**
 * @param {Session} session
 * @returns {View}
 */
export function rulesPage(session) {
  const memo = new Memo();
  const list = h("div", { class: "stack" });

  function update() {
    const { catalogue, table } = session;
    const on = Object.keys(table.rulesets).join();
    fill(
      list,
      catalogue.rulesets.map((ruleset) =>
        memo.draw(ruleset.id, [JSON.stringify(table.rulesets[ruleset.id]), on], (earlier) =>
          unfoldedAs(earlier, rulesetPanel(session, ruleset)),
        ),
      ),
      memo.draw("", [JSON.stringify(table.options)], (earlier) => unfoldedAs(earlier, systemPanel(session))),
    );
  }

  const lede = "Switch on what your table plays by. Changes apply at once, and can be undone in the log.";
  return { element: page("Rules", lede, presets(session), list), update };
}

/**
 * @param {HTMLElement | undefined} earlier
 * @param {HTMLElement} panel
 */
function unfoldedAs(earlier, panel) {
  const summaries = (/** @type {HTMLElement | undefined} */ within) => [...(within?.querySelectorAll("summary") ?? [])];
  const open = summaries(earlier).filter((summary) => summary.closest("details")?.open);
  for (const summary of summaries(panel)) {
    if (open.some(({ textContent }) => textContent === summary.textContent))
      summary.parentElement?.setAttribute("open", "");
  }
  return panel;
}

/** @param {Session} session */
function presets(session) {
  /** @param {Settings} which */
  const load = async (which) => (await session.run({ type: "load-preset", ...which })) && toast("Preset loaded.");
  const save = async () => {
    const reply = await session.run({ type: "save-preset" });
    if (!reply) return;
    const href = `data:application/toml;charset=utf-8,${encodeURIComponent(reply.text)}`;
    h("a", { href, download: `${slug(session.table.welcome.title)}.toml` }).click();
  };
  const shipped = session.catalogue.presets.map(({ id, name, description }) =>
    h(
      "li",
      { class: "row" },
      h("div", { class: "grow" }, h("b", {}, name), h("small", {}, description)),
      button("Load", () => load({ name: id }), { class: "small", "aria-label": `Load ${name}` }),
    ),
  );
  const files = [
    fileButton("Load a file…", ".toml", async (file) => load({ text: await file.text() })),
    button("Save these rules as a file", save),
  ];
  const content = [
    h("small", {}, "A preset switches on its own rulesets and switches off the rest."),
    h("ul", { class: "stack" }, shipped),
    h("div", { class: "row" }, files),
  ];
  return h("div", { class: "panel" }, fold("Presets", h("div", { class: "stack" }, content)));
}

/**
 * @param {Session} session
 * @param {Ruleset} ruleset
 */
function rulesetPanel(session, ruleset) {
  const { id, title, summary, source, needs, excludes } = ruleset;
  const options = session.table.rulesets[id];
  const box = checkbox(Boolean(options), flip, { role: "switch", "data-focus": id });
  /** @param {boolean} on */
  async function flip(on) {
    if (!(await switchRuleset(session, ruleset, on))) box.checked = !on;
  }
  /** @param {Settings} changes */
  const configure = (changes) => ({ type: "configure", rulesets: { [id]: changes } });
  const shape = shapeOf(ruleset.options_schema);
  return h(
    "section",
    { class: "panel ruleset", "aria-label": title, "data-on": Boolean(options) },
    labelled(title, box),
    h("p", {}, prose(summary)),
    source && h("small", {}, "From ", outsideLink(source.url ?? "", source.title), `, by ${source.author}.`),
    h(
      "p",
      { class: "tags" },
      needs.length > 0 && h("span", { class: "tag" }, `Needs ${titles(session, needs)}`),
      excludes.length > 0 && h("span", { class: "tag" }, `Not with ${titles(session, excludes)}`),
    ),
    options && optionsFold(session, "Options", new Draft(shape, options, { path: `rulesets.${id}` }), configure),
    rulesFold(ruleset, options?.off, (off) => session.run(configure({ off }))),
  );
}

/** @param {Session} session */
function systemPanel(session) {
  const { system, schemas } = session.catalogue;
  const shape = shapeOf(system.options_schema);
  for (const option of Object.values(shape.properties ?? {})) {
    if (option.format === "shields") option.additionalProperties = shapeOf(schemas.shield);
  }
  const draft = new Draft(shape, session.table.options, { path: "options" });
  return h(
    "section",
    { class: "panel ruleset", "aria-label": system.title },
    h("h3", {}, system.title, " ", h("span", { class: "tag" }, "Always on")),
    h("p", {}, prose(system.summary)),
    optionsFold(session, "Campaign options", draft, (options) => ({ type: "configure", options })),
    rulesFold(system),
  );
}

/**
 * @param {Session} session
 * @param {string} title
 * @param {Draft} draft
 * @param {(changes: Settings) => Message} command
 */
function optionsFold(session, title, draft, command) {
  const before = draft.value;
  const names = editable(draft.shape).filter((name) => name !== "off");
  const save = () => session.send(command(changedFields(before, draft.value)));
  const beside = h("small", { class: "grow" }, "A blank returns to its default.");
  return (
    names.length > 0 && fold(title, form(draft.fields(names), "Save", save, { beside, done: () => toast("Saved.") }))
  );
}

/**
 * @param {Ruleset} ruleset
 * @param {string[]} [off] the rules that are left out; unset where none can be switched
 * @param {(off: string[]) => Promise<unknown>} [leaveOut]
 */
function rulesFold(ruleset, off, leaveOut) {
  const items = ruleset.rules.map(({ id, summary, rulings, essential }) => {
    const name = id.slice(ruleset.id.length + 1);
    const hint = [summary, ...rulings, off && essential ? "The rest depend on this one." : ""].join(" ");
    if (!off) return h("li", {}, h("b", {}, inWords(name)), h("small", {}, prose(hint)));
    const box = checkbox(!off.includes(name), flip, { disabled: essential, "data-focus": id });
    /** @param {boolean} on */
    async function flip(on) {
      const others = (off ?? []).filter((other) => other !== name);
      if (!(await leaveOut?.(on ? others : [...others, name]))) box.checked = !on;
    }
    return h("li", {}, labelled(inWords(name), box, { hint }));
  });
  return fold(`Its rules (${items.length})`, h("ul", { class: "stack" }, items));
}

/**
 * Switch a ruleset, after asking about any others that must change with it.
 * @param {Session} session
 * @param {Ruleset} ruleset
 * @param {boolean} on
 */
async function switchRuleset(session, { id, title }, on) {
  const rulesets = switchesFor(session.catalogue.rulesets, Object.keys(session.table.rulesets), id, on);
  const others = (/** @type {boolean} */ state) =>
    titles(
      session,
      Object.keys(rulesets).filter((other) => other !== id && rulesets[other] === state),
    );
  const reasons = [
    others(true) && `It needs ${others(true)}, which will be switched on too.`,
    others(false) && `${others(false)} cannot be played ${on ? "with" : "without"} it, and will be switched off.`,
  ].filter(Boolean);
  const verb = on ? "Switch on" : "Switch off";
  if (reasons.length && !(await confirmed(`${verb} ${title}?`, reasons.join(" "), verb))) return;
  return session.run({ type: "configure", rulesets });
}

/**
 * @param {Session} session
 * @param {string[]} ids
 */
function titles({ catalogue }, ids) {
  return listed(ids.map((id) => `“${catalogue.rulesets.find((ruleset) => ruleset.id === id)?.title ?? id}”`));
}
