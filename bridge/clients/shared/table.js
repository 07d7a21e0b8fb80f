/** The clients' copy of the table, kept up to date from the bridge's messages. */

/** @typedef {Protocol.Prompt & {deadline?: number}} Question One with a clock has `deadline`, in ms. */

export class Table {
  /** @param {Protocol.Welcome} welcome */
  constructor(welcome) {
    this.welcome = welcome;
    this.title = welcome.title;
    this.seq = welcome.seq;
    this.options = welcome.options;
    this.rulesets = welcome.rulesets;
    this.turn = welcome.turn;
    this.round = welcome.round ?? 0;
    this.order = welcome.order ?? [];
    this.initiative = welcome.initiative ?? {};
    this.controls = welcome.controls ?? [];
    this.isWriter = welcome.writer ?? false;
    this.combatants = new Map(Object.entries(welcome.combatants ?? {}));
    /** With `party_view`: the combatants as the players see them. */
    this.partyCombatants = new Map(Object.entries(welcome.party_combatants ?? {}));
    /** @type {Map<string, Question | Protocol.Waiting>} */
    this.prompts = new Map();
    for (const message of [...(welcome.prompts ?? []), ...(welcome.waiting ?? [])]) this.apply(message);
  }

  /** @param {Protocol.Message} message */
  apply(message) {
    if ("closes" in message && message.closes) this.prompts.delete(message.closes);
    switch (message.type) {
      case "resolved":
      case "changed":
        if (message.seq > this.seq) this.#applyEntry(message);
        break;
      case "prompt":
        if (message.seconds != null) Object.assign(message, { deadline: Date.now() + 1000 * message.seconds });
        this.prompts.set(message.prompt, message);
        break;
      case "waiting":
        this.prompts.set(message.prompt, message);
        break;
      case "prompt-odds":
        this.#applyOdds(message);
        break;
      case "withdrawn":
        this.prompts.delete(message.prompt);
        break;
      case "sheets":
        this.combatants = new Map(Object.entries(message.combatants));
        this.controls = message.controls;
        this.turn = message.turn;
        break;
      case "party-sheets":
        this.partyCombatants = new Map(Object.entries(message.combatants));
        break;
      case "renamed":
        this.title = message.title;
        break;
      case "writer":
        this.isWriter = true;
    }
  }

  /** @param {Protocol.Entry} entry */
  #applyEntry(entry) {
    this.seq = entry.seq;
    update(this.combatants, entry.combatants);
    update(this.partyCombatants, entry.party?.combatants ?? {});
    this.turn = entry.turn ?? this.turn;
    this.round = entry.round ?? this.round;
    this.order = entry.order ?? this.order;
    this.initiative = entry.initiative ?? this.initiative;
    if (entry.type !== "changed") return;
    this.options = entry.options ?? this.options;
    this.rulesets = entry.rulesets ?? this.rulesets;
  }

  /** @param {Protocol.PromptOdds} message */
  #applyOdds(message) {
    const prompt = this.prompts.get(message.prompt);
    if (prompt?.type !== "prompt") return;
    prompt.odds = message.odds;
    if (prompt.party?.type === "prompt" && message.party) prompt.party.odds = message.party.odds;
  }
}

/**
 * @param {Map<string, Protocol.Sheet>} combatants
 * @param {Record<string, Protocol.Sheet | null>} changed null for one that is gone
 */
function update(combatants, changed) {
  for (const [id, state] of Object.entries(changed)) {
    if (state) combatants.set(id, state);
    else combatants.delete(id);
  }
}
