type Message = import("../shared/connection.js").Message;
type Fields = Record<string, any>;

/** An actor whose `system` data belongs to a game system that has no typings. */
type Fighter = Actor.Implementation & { system: any };

/** Who may see a roll. No `whisper` means everyone. */
interface Audience {
  whisper: string[];
  blind: boolean;
}

/** A shield as a game system's sheet has it. The other fields are the bridge's. */
interface SheetShield extends Fields {
  id: string;
  name: string;
  equipped: boolean;
}

/** All that the module knows about one game system. */
interface Adapter {
  /** The bridge's system that its rolls are played under. */
  system: string | null;
  /** The paths of the numbers that damage comes off. The first is hit points. */
  pools(): string[];
  /** The combatant's own fields, with the bonus of `shield` taken out. */
  scores(actor: Fighter, shield: Fields | null): Fields;
  shields(actor: Fighter): SheetShield[];
  /** Make the sheet count `shield`, or stop counting it. */
  showShield(actor: Fighter, shield: Fields, counts: boolean): Promise<void>;
  /** Hand damage to the game system. `entry` is missing if no rule has seen the blow. */
  harm(actor: Fighter, damage: number, blow: Blow, entry?: Message): Promise<unknown>;
  /** Start watching the system's rolls, in every user's browser. */
  listen(): void;
  /** Whether the defences on the sheet have the shield's bonus in them, where that varies. */
  includesDb?(actor: Fighter, shield: Fields): boolean;
  /** It takes damage before armour, and leaves the injury to a dialog of its own. */
  appliesArmour?: boolean;
  /** A player's roll reaches its target without the GM applying it. */
  playersAttack?: boolean;
}

/** An attack, from when the writer takes it on. */
interface Blow {
  /** The `attack` command's id. */
  id: string;
  /** What in Foundry it came from. One source strikes once, unless that is undone. */
  source: string;
  attacker: string | null;
  defender: string;
  audience: Audience;
  state: "pending" | "landed" | "abandoned" | "dropped" | "undone";
  command?: Message;
  /** What the game system would have applied by itself. */
  damage?: number;
  /** More damage that comes with it, such as poison, which no shield stops. */
  unshielded?: number;
  /** GURPS Game Aid's description of the damage roll. */
  payload?: Fields;
  seq?: number;
  /** What came off each pool. */
  lost?: number[];
}

interface AssumeHookRan {
  ready: true;
}

interface SettingConfig {
  "shieldwall.pairings": Record<string, string>;
  "shieldwall.hitPoints": string;
  "shieldwall.ledger": { campaign: string; seq: number; blows: Blow[] };
}

interface FlagConfig {
  Actor: { shieldwall: { equipped?: string; benched?: number; dbIncluded?: boolean } };
  ChatMessage: { shieldwall: { campaign?: string; seq?: number; undone?: boolean } };
}

declare const GURPS: any;
