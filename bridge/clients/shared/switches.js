/** Following the needs and exclusions that the catalogue declares. The bridge still has the last word. */

/**
 * @param {{id: string, needs: string[], excludes: string[]}[]} rulesets all that are installed
 * @param {string[]} enabled
 * @param {string} id
 * @param {boolean} on
 * @returns {Record<string, boolean>} this switch, and every other that must move with it
 */
export function switchesFor(rulesets, enabled, id, on) {
  const switches = new Map([[id, on]]);
  /**
   * @param {string} other
   * @param {boolean} state
   */
  const demand = (other, state) => {
    if (!switches.has(other) && enabled.includes(other) !== state) switches.set(other, state);
  };
  // A map's iterator also visits what is added on the way.
  for (const [moved, state] of switches) {
    for (const ruleset of rulesets) {
      if (state && ruleset.id === moved) for (const needed of ruleset.needs) demand(needed, true);
      if ((state ? ruleset.excludes : ruleset.needs).includes(moved)) demand(ruleset.id, false);
    }
  }
  return Object.fromEntries(switches);
}
