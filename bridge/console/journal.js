/** The stretch of the journal that the log shows: the latest entries, and as many earlier pages as were asked for. */

const PAGE = 40;
/** Entries that arrive live push out older ones only past this. */
const KEPT = 120;

export class Journal {
  /** @type {Protocol.Entry[]} Newest first. */
  entries = [];
  hasEarlier = false;
  /** @type {Set<number>} */
  undone = new Set();
  #room = KEPT;
  /** @type {string | null | undefined} The volley that the oldest page may have begun in the middle of. */
  #partlyRead;

  /** The entries that have something to say to this seat. A volley that may be only partly read would add up wrongly. */
  get told() {
    return this.entries.filter(({ steps, volley }) => steps.length && (volley == null || volley !== this.#partlyRead));
  }

  /** The change of turn that was the last thing to happen, if one was. It has no card to undo it from. */
  get lastTurn() {
    const last = this.entries.find(({ seq, kind }) => !this.undone.has(seq) && kind !== "undo");
    return last?.kind === "turn" && !last.volley ? last : undefined;
  }

  /**
   * @param {number} seq
   * @returns {number | undefined} the latest correction that still stands and played that entry again
   */
  replayedBy(seq) {
    const standing = this.entries.filter((entry) => entry.seq > seq && !this.undone.has(entry.seq));
    return standing.find((entry) => entry.type === "changed" && entry.replayed?.includes(seq))?.seq;
  }

  /**
   * An entry's rolls and choices as they now stand, and then those of each blow that corrections have added beside it.
   * @param {Protocol.Entry} entry
   * @returns {Protocol.Revised[]}
   */
  versionsOf(entry) {
    const standing = this.entries.filter(({ seq }) => seq > entry.seq && !this.undone.has(seq)).reverse();
    const revisions = standing.flatMap((later) => (later.type === "changed" && later.revised) || []);
    /** @type {Map<string | null | undefined, Protocol.Revised>} */
    const latest = new Map([[undefined, entry]]);
    for (const revised of revisions) if (revised.seq === entry.seq) latest.set(revised.part, revised);
    return [...latest.values()];
  }

  /** @returns {{type: "history", before?: number, limit: number}} the command that fetches the page before these */
  nextPage() {
    return { type: "history", before: this.entries.at(-1)?.seq, limit: PAGE };
  }

  /** @param {Protocol.History} page */
  addPage({ entries, undone, more }) {
    for (const seq of undone) this.undone.add(seq);
    this.#merge(entries);
    this.#room = Math.max(this.#room, this.entries.length + PAGE);
    this.hasEarlier = more;
    this.#partlyRead = more ? this.entries.at(-1)?.volley : null;
  }

  /** @param {Protocol.Entry} entry */
  add(entry) {
    if (entry.type === "changed") {
      for (const seq of entry.undoes ?? []) this.undone.add(seq);
      for (const seq of entry.reinstates ?? []) this.undone.delete(seq);
    }
    this.#merge([entry]);
    // A volley is kept whole, however long it is.
    const straddling = this.entries[this.#room - 1]?.volley;
    const end = straddling == null ? this.#room : 1 + this.entries.findLastIndex(({ volley }) => volley === straddling);
    this.hasEarlier ||= this.entries.length > end;
    this.entries = this.entries.slice(0, end);
  }

  /** @param {Protocol.Entry[]} entries */
  #merge(entries) {
    const bySeq = new Map([...entries.map(withoutRepeats), ...this.entries].map((entry) => [entry.seq, entry]));
    this.entries = [...bySeq.values()].sort((a, b) => b.seq - a.seq);
  }
}

/**
 * The table shows whose turn it is, and an import's summary says what its other steps do, so the log leaves those out.
 * @param {Protocol.Entry} entry
 */
function withoutRepeats(entry) {
  const repeats = ["table.turn"];
  if (entry.steps.some(({ rule }) => rule === "table.put")) repeats.push("table.imported");
  return { ...entry, steps: entry.steps.filter(({ rule }) => !repeats.includes(rule)) };
}
