/** Reads `shieldwall VERB WORDS --field value ... --by TOKEN --at TOKEN`, as macros and buttons write it. */

/** Something that the sender can put right. The message is whispered to them. */
export class Misstep extends Error {}

const ROLLS = ["attack", "damage", "defence"];
const INLINE_ROLL = /\$\[\[(\d+)\]\]/;

/**
 * @param {Heard & {id: string}} heard
 * @param {Wish["from"]} from
 * @returns {Wish}
 */
export function readWish({ id, speaker, text, rolls }, from) {
  // Everything after `--by` is tokens' names, which are never read as fields.
  const [, head, by, at] = /^(.*?)(?: --by (.*?)(?: --at (.*))?)?$/.exec(text.replace(/\s+/g, " ")) ?? [];
  const [opening, ...fields] = head.split(/ --(?=[a-z])/);
  const [, verb = "", ...words] = opening.split(" ");
  /** @type {Wish} */
  const wish = { id: `roll20:${id}`, speaker, from, verb, words, fields: {}, rolls: {}, dice: {} };
  for (const field of fields) {
    const [name, ...rest] = field.split(" ");
    const value = rest.join(" ").trim();
    const roll = rolls[Number(INLINE_ROLL.exec(value)?.[1])];
    if (!value) continue;
    if (!ROLLS.includes(name)) wish.fields[name] = roll ? String(roll.total) : value;
    else if (roll?.formula && /^\S+$/.test(value)) [wish.rolls[name], wish.dice[name]] = [roll.total, roll.formula];
    else if (from === "gm" && !roll) wish.rolls[name] = wholeNumber(value, name);
    else throw new Misstep(`--${name} needs one inline roll, as the macro from the console has.`);
  }
  return { ...wish, by: token(by), at: token(at) };
}

/**
 * @param {string | undefined} text
 * @param {string} name
 */
export function wholeNumber(text, name) {
  if (/^[+-]?\d+$/.test(text ?? "")) return Number(text);
  throw new Misstep(`The ${name} must be a whole number, such as 2${text ? `, and not “${text}”` : ""}.`);
}

/**
 * @param {string | undefined} text
 * @returns {Token | undefined}
 */
function token(text = "") {
  const found = /^([\w-]+)(?: (.*))?$/.exec(text);
  return found ? { id: found[1], name: found[2] ?? "" } : undefined;
}
