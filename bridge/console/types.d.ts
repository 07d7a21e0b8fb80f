/** The parts of the protocol that the console reads. `/asyncapi.json` describes the whole of it. */

type Message = import("../clients/shared/connection.js").Message;
type Session = import("./session.js").Session;
type Settings = import("../clients/shared/schema.js").Settings;
type Schema = import("../clients/shared/schema.js").Schema;
type Child = import("../clients/shared/dom.js").Child;

/** A part of the page that follows the table. `update` is called after every batch of messages. */
interface View {
  element: HTMLElement;
  update?: () => void;
}

interface Item {
  name: string | null;
  carry: string;
  condition: string;
  [field: string]: any;
}

/** Of a sheet that is not the party's, a player is sent only `id`, `name` and what the eye would see. */
interface Sheet {
  id: string;
  name: string;
  shield: Item | null;
  weapons: Item[];
  hp?: number;
  max_hp?: number;
  spares?: Item[];
  notes?: string[];
  actions?: string[];
  gauges?: Record<string, { value: number; max: number }>;
  [field: string]: any;
}

interface Roll {
  name: string;
  natural: number;
  dice?: string;
  who?: string;
  total?: number;
  target?: number | null;
  modifiers?: { rule: string; value: number; label: string }[];
}

interface Action {
  name: string;
  label: string;
  rule: string;
  gm_only: boolean;
  details: Schema;
}

interface Ruleset {
  id: string;
  title: string;
  summary: string;
  source: { title: string; author: string; url: string | null } | null;
  needs: string[];
  excludes: string[];
  options: Settings;
  options_schema: Schema;
  state_schema: Schema | null;
  rules: { id: string; summary: string; rulings: string[]; essential: boolean }[];
  choices: Record<string, string>;
  actions: Action[];
}

interface Catalogue {
  system: Ruleset;
  rulesets: Ruleset[];
  schemas: Record<"combatant" | "shield" | "weapon" | "attack", Schema>;
  players_may_say: string[];
  stock: Record<"shields" | "weapons" | "combatants", Record<string, Settings>>;
  presets: { id: string; name: string; description: string }[];
}
