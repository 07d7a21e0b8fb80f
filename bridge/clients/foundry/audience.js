/** Who may see a roll, and so who may see what came of it. */

/** @type {Audience} */
export const EVERYONE = { whisper: [], blind: false };

const gms = () => game.users.filter((user) => user.isGM).map((user) => user.id);

/**
 * @param {ChatMessage.Implementation} message
 * @returns {Audience}
 */
export function audienceOf({ whisper, blind, author }) {
  const roller = whisper.length && !blind && author?.id ? [author.id] : [];
  return { whisper: [...new Set([.../** @type {string[]} */ (whisper), ...roller])], blind };
}

/** @returns {Audience} for a roll that has no message: as this user's chat is set */
export function chosenAudience() {
  const setting = /** @type {"rollMode"} */ (game.release.generation >= 14 ? "messageMode" : "rollMode");
  const mode = String(game.settings.get("core", setting)).replace(/roll$/, "");
  if (mode === "blind") return { whisper: gms(), blind: true };
  if (mode === "gm") return { whisper: [...new Set([...gms(), game.user.id])], blind: false };
  return mode === "self" ? { whisper: [game.user.id], blind: false } : EVERYONE;
}

/**
 * @param {Audience} one
 * @param {Audience} other
 * @returns {Audience} those who may see both rolls, or else the GMs
 */
export function narrowed(one, other) {
  if (!one.whisper.length) return other;
  const both = one.whisper.filter((id) => includes(other, id));
  return { whisper: both.length ? both : gms(), blind: one.blind || other.blind };
}

/**
 * @param {Audience} audience
 * @param {string} userId
 */
export function includes({ whisper }, userId) {
  return !whisper.length || whisper.includes(userId);
}
