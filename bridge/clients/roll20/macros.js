/** The macros that a GM pastes into Roll20. Each whispers one request to the GM, which `wishes.js` reads. */

/** @typedef {{name: string, text: string, about: string}} Macro */
/** @typedef {{attack: string, facts: string, damage: string, defence: string}} Dialect */

// Roll20 pastes a token's name in as it is, so names come last, where they cannot pass for other fields.
const BY = "--by @{selected|token_id} @{selected|token_name}";
const AT = "--at @{target|token_id} @{target|token_name}";
const MODIFIER = "--modifier ?{Modifier|0}";

/** @type {Dialect} The defence is chosen before damage is seen, so damage is left to the bridge. */
const GURPS = {
  attack: "--attack [[3d6]]",
  facts: "--arc ?{From|Front,front|Shield side,shield-side|Weapon side,weapon-side|Behind,back} --location ?{Aim at|}",
  damage: "",
  defence: `--kind ?{Defence|Block,block|Parry,parry|Dodge,dodge} --defence [[3d6]] ${MODIFIER}`,
};

/** @type {Dialect} */
const BRIDGE_ROLLS = { attack: "", facts: "", damage: "", defence: "" };

/**
 * @param {string} system
 * @param {Record<string, object>} rulesets those that are on
 * @returns {Macro[]}
 */
export function macrosFor(system, rulesets) {
  const { attack, facts, damage, defence } = dialect(system, rulesets);
  // A plain attack asks nothing, so it leaves dice that differ from weapon to weapon to the bridge.
  const usualAttack = attack.includes("?{") ? "" : attack;
  return [
    macro("Attack", "Select your token, then click the target. Strikes with your first weapon that is ready.", [
      "attack",
      usualAttack,
      BY,
      AT,
    ]),
    macro("Attack-With", `Like Attack, but asks for the weapon, a modifier${damage ? " and the damage dice" : ""}.`, [
      "attack",
      attack,
      damage,
      "--weapon ?{Weapon|}",
      MODIFIER,
      facts,
      BY,
      AT,
    ]),
    macro(
      "Defend",
      defence
        ? "Answers a blow with your own roll and a modifier, such as a retreat."
        : "Whispers the question that is waiting for you again.",
      ["defend", defence, BY],
    ),
    macro("Ready", "Readies your shield.", ["act --action ready", BY]),
    ...("shield-hardness" in rulesets ? [macro("Raise", "Raises your shield.", ["act --action raise", BY])] : []),
    macro("Shield", "Whispers the state of your shield, with a button for each thing that you can do.", ["shield", BY]),
    macro("Next-Turn", "For the GM: starts the selected token's turn.", ["turn", BY]),
    macro("End-Combat", "For the GM: ends the fight, and its once-a-turn limits.", ["end-combat"]),
    macro("Undo", "For the GM: takes back the latest blow or action.", ["undo"]),
    macro("Link", "For the GM: choose which combatant the selected token is.", ["link", BY]),
    macro("Whisper-To", "For the GM: who gets the selected token's questions, if Roll20 knows them by another name.", [
      "whisper --to ?{Player or character}",
      BY,
    ]),
  ];
}

/**
 * @param {string} system
 * @param {Record<string, object>} rulesets
 * @returns {Dialect}
 */
function dialect(system, rulesets) {
  /** @param {string} choiceComesFirst the ruleset that asks its question before damage is seen */
  const damageUnless = (choiceComesFirst) => (choiceComesFirst in rulesets ? "" : "--damage [[?{Damage dice|1d8}]]");
  switch (system) {
    case "d20":
      return { ...BRIDGE_ROLLS, attack: "--attack [[1d20]]", damage: damageUnless("sacrifice") };
    case "opposed":
      return { ...BRIDGE_ROLLS, attack: "--attack [[?{Attack dice|3d8}]]", damage: damageUnless("stamina-shields") };
    case "gurps3":
    case "gurps4":
      return GURPS;
    default:
      return BRIDGE_ROLLS;
  }
}

/**
 * @param {string} name
 * @param {string} about
 * @param {string[]} words
 * @returns {Macro}
 */
function macro(name, about, words) {
  return { name, about, text: ["/w gm shieldwall", ...words.filter(Boolean)].join(" ") };
}
