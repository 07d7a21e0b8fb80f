/** Standing orders: when a combatant wants to be asked, and when the rule may decide. */

import { fill, h, Memo } from "../../clients/shared/dom.js";
import { labelled, select } from "../kit/form.js";
import { emptyState, page } from "../kit/widgets.js";

/** @type {Record<string, string>} */
const ORDERS = { ask: "Always ask", "when-it-matters": "Ask only if the blow could fell", auto: "Decide by rule" };

/**
 * @param {Session} session
 * @returns {View}
 */
export function ordersPage(session) {
  const memo = new Memo();
  const list = h("div", { class: "stack" });

  function update() {
    const panels = session.sheets
      .filter(({ id }) => session.controls(id))
      .map((sheet) =>
        memo.draw(sheet.id, [sheet.name, JSON.stringify(sheet.orders), session.table.rulesets], () =>
          h("section", { class: "panel stack" }, h("h3", {}, sheet.name), ordersForm(session, sheet)),
        ),
      );
    fill(list, panels.length ? panels : emptyState("You have no character", "The GM can give you one."));
    memo.sweep();
  }

  return { element: page("Standing orders", "Say when you want to be asked. Changes apply at once.", list), update };
}

/**
 * @param {Session} session
 * @param {Sheet} sheet
 */
export function ordersForm(session, { id, orders, decide }) {
  const choices = session.rulesInForce.flatMap((ruleset) => Object.entries(ruleset.choices));
  /** @type {[string | null, string][]} */
  const options = [
    [null, decide ? `As usual: ${ORDERS[decide].toLowerCase()}` : "As usual"],
    ...Object.entries(ORDERS),
  ];
  const fields = choices.map(([choice, question]) => {
    /** @param {string | null} order */
    const give = (order) => session.run({ type: "orders", combatant: id, orders: { [choice]: order } });
    return labelled(question, select(options, orders[choice] ?? null, give, { "data-focus": `${id} ${choice}` }));
  });
  const usual = !decide && h("small", {}, "Usually the party is asked, and everyone else decides by rule.");
  return h(
    "div",
    { class: "stack" },
    fields.length ? [fields, usual] : "The rules that are on leave nothing to choose.",
  );
}
