/** A chat message that begins with `shieldwall`. In `text`, `$[[n]]` stands for `rolls[n]`. */
interface Heard {
  id: string | null;
  speaker: string;
  /** This browser's user sent it. */
  own: boolean;
  text: string;
  rolls: { formula: string; total: number }[];
}

interface Token {
  id: string;
  name: string;
}

/** What someone asks for. It is plain data, as it may be stored behind a button. */
interface Wish {
  /** The id of the bridge's command, so that no wish is carried out twice. */
  id: string;
  speaker: string;
  /** A `controller` is known to control the token `by`. A `player` could be anyone at the table. */
  from: "gm" | "controller" | "player";
  verb: string;
  words: string[];
  fields: Record<string, string>;
  rolls: Record<string, number>;
  dice: Record<string, string>;
  by?: Token;
  at?: Token;
}

/** What a whispered button does: sends a command, or links a token and goes on with the wish that needed it. */
type Deed = { command: import("../shared/connection.js").Message } | { link: Link; wish?: Wish };

/** The buttons of one card. Its code is their password, and works once. */
interface Offer {
  code: string;
  deeds: Deed[];
  gmOnly: boolean;
  /** It lapses when this prompt closes. */
  prompt?: string;
}

interface Link {
  token: string;
  combatant: string;
}

interface Post {
  id: string;
  line: string;
}

/** All that is kept about a paired game. It is saved whole, so a stopped worker never leaves half of a step. */
interface Memory {
  pairing: string;
  /** Which bar the Mod script writes injury to, or null if the game does not run it. */
  modBar: number | null;
  modKey: string;
  /** The latest entry that has been told. */
  seq?: number;
  handled: string[];
  outbox: Post[];
  offers: Offer[];
  /** The prompts that have been whispered. */
  asked: { prompt: string; withOdds: boolean }[];
  /** The most recently used come last. */
  links: Link[];
  listeners: { combatant: string; name: string }[];
  hitPoints: [combatant: string, hp: number][];
  barMoves: { seq: number; token: string; by: number }[];
}

type FromPage = { heard: Heard; number: number } | { posted: string };
type ToPage = { post: Post } | { done: number };

interface GameState {
  id: string;
  title: string;
  status: import("../shared/connection.js").Status | "unpaired";
  campaign?: string;
  refusal?: string;
  standingBy: boolean;
  modBar: number | null;
  modAnswered: boolean;
}

type FromPopup = { game: string } & ({ pairing: string | null } | { modBar: number | null });

/** Roll20's own, in the page. */
declare const campaign_id: number | string | undefined;

/** The Mod sandbox. */
declare const state: { Shieldwall?: { key: string; gm: string; moved: string[] } };
declare function on(event: "chat:message", handler: (message: ModMessage) => void): void;
declare function sendChat(as: string, text: string, callback: null, options: { noarchive: boolean }): void;
declare function playerIsGM(playerId: string): boolean;
declare function getObj(type: "graphic" | "character", id: string): ModObject | undefined;

interface ModObject {
  get(property: string): string;
  set(property: string, value: string): void;
}

interface ModMessage {
  type: string;
  who: string;
  playerid: string;
  content: string;
  target?: string;
  rolltemplate?: string;
  inlinerolls?: { expression: string; results: { total: number } }[];
}
