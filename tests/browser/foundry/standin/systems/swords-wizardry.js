/**
 * Swords & Wizardry. Under Foundry 13 it is version 3.2, whose damage roll harms its targets as it is evaluated.
 * Under Foundry 14 it is the later one, whose items apply damage, by themselves or from the GM's buttons.
 */

const LATER = game.release.generation >= 14;
const CHANNEL = "system.swords-wizardry";

game.settings.register("swords-wizardry", "dmAppliesDamage", { scope: "world", default: false });

function run({ target, amount, newHP }) {
  const { actor } = canvas.tokens.get(target);
  actor.update({ system: { hp: { value: newHP ?? actor.system.hp.value - amount } } });
}

const rpc = (data) =>
  game.user.isGM ? run(data) : game.socket.emit(CHANNEL, { type: "rpc", recipient: "GM", ...data });
game.socket.on(CHANNEL, (data) => data.recipient === "GM" && game.user.isGM && run(data));

class DamageRoll extends Roll {
  async evaluate() {
    await super.evaluate();
    for (const { id } of LATER ? [] : game.user.targets) rpc({ operation: "damage", target: id, amount: this.total });
    return this;
  }
}
CONFIG.Dice.rolls.push(DamageRoll);

class LaterItem extends Item {
  async applyDamageAndEffects(target, rolled, action) {
    const amount = { none: 0, half: Math.floor(rolled / 2), double: 2 * rolled, heal: -rolled }[action] ?? rolled;
    const oldHP = target.actor.system.hp.value;
    await rpc({ operation: "apply-damage-and-effects", target: target.id, newHP: oldHP - amount });
    return { amount, action, oldHP, newHP: oldHP - amount, effects: [] };
  }
}
if (LATER) CONFIG.Item.documentClass = LaterItem;

export function build({ hp, shield, weapon, monster }) {
  return {
    type: monster ? "npc" : "character",
    system: { hp: { value: hp, max: hp }, tHAC0: 19, ac: { value: 4 }, aac: { value: 15 } },
    items: [
      { id: "weapon", name: weapon, type: "weapon", system: { damageFormula: "1d8", missile: false } },
      { id: "spell", name: "Magic Missile", type: "spell", system: { damageFormula: "1d8" } },
      ...(shield ? [{ id: "shield", name: shield, type: "armor", system: { effectOnAC: -1 } }] : []),
    ],
  };
}

export const hitPoints = (actor) => actor.system.hp.value;
export const armourClass = (actor) => actor.system.aac.value;

export async function attack(actor, _targets, itemId = "weapon") {
  const roll = await new Roll("d20").evaluate();
  const data = `data-actor-id="${actor.id}" data-item-id="${itemId}"`;
  const button = `<button class="damage-roll-button" ${data}>Damage</button>`;
  const speaker = ChatMessage.getSpeaker({ actor });
  await ChatMessage.create({ ...ChatMessage.privacy, speaker, rolls: [roll], content: (await roll.render()) + button });
  await rollDamage(game.actors.get(actor.id), itemId);
}

/** The system finds the attacker by actor id, so for an unlinked token this is the actor in the sidebar. */
async function rollDamage(actor, itemId) {
  const item = actor.items.get(itemId);
  const roll = await new DamageRoll(item.system.damageFormula, { actor, item }).evaluate();
  let buttons = "";
  for (const target of LATER ? game.user.targets : []) {
    const data = `data-actor-id="${actor.id}" data-item-id="${itemId}" data-target-id="${target.id}"`;
    const button = (action) => `<button class="apply-damage" data-action="${action}" ${data}>${action}</button>`;
    if (game.settings.get("swords-wizardry", "dmAppliesDamage"))
      buttons += ["damage", "double", "heal"].map(button).join("");
    else await item.applyDamageAndEffects(target, roll.total, null);
  }
  const message = { speaker: ChatMessage.getSpeaker({ actor }), content: (await roll.render()) + buttons };
  await ChatMessage.create({ ...ChatMessage.privacy, ...message, ...(LATER && { rolls: [roll] }) });
}

Hooks.on("renderChatMessageHTML", (message, html) => {
  for (const button of html.querySelectorAll(".apply-damage")) {
    const { action, actorId, itemId, targetId } = button.dataset;
    const item = game.actors.get(actorId).items.get(itemId);
    button.onclick = () => item.applyDamageAndEffects(canvas.tokens.get(targetId), message.rolls[0].total, action);
  }
});
