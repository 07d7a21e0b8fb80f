/** A game system that the module has no adapter for. It has sheets, and no rolls. */

export const build = ({ hp }) => ({ type: "character", system: { health: { value: hp, max: hp } } });
export const hitPoints = (actor) => actor.system.health.value;
