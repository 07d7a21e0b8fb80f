/** From the bridge's combatants to Foundry's actors. An actor's UUID is the id, so each unlinked token has its own. */

/**
 * @param {string | null | undefined} id
 * @returns {Fighter | null} null for a combatant that was made elsewhere, or whose token has gone
 */
export function actorOf(id) {
  return id && /^(Actor|Scene)\./.test(id) ? /** @type {any} */ (fromUuidSync(id)) : null;
}

/**
 * @param {User.Implementation} user
 * @param {string | null | undefined} id
 */
export function controls(user, id) {
  return user.isGM || Boolean(actorOf(id)?.testUserPermission(user, "OWNER"));
}

/**
 * @param {ChatMessage.Implementation} message
 * @returns {Fighter | null}
 */
export function speakerOf(message) {
  return ChatMessage.getSpeakerActor(message.speaker);
}

/** @returns {string[]} whom this user has targeted */
export function targeted() {
  return [...game.user.targets].flatMap((token) => token.actor?.uuid ?? []);
}

/**
 * @param {Fighter} actor
 * @param {string} path
 */
export function numberAt(actor, path) {
  return Number.parseInt(String(foundry.utils.getProperty(actor, path)), 10);
}

/**
 * @param {Fighter} actor
 * @param {string} path of hit points
 * @returns {number} NaN if there is no `max` beside them
 */
export function maximumAt(actor, path) {
  return numberAt(actor, path.replace(/\w+$/, "max"));
}
