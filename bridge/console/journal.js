/** The stretch of the journal that the log shows: the latest entries, and as many earlier pages as were asked for. */

const PAGE = 40;

export class Journal {
  /** @type {Message[]} Newest first. */
  entries = [];
  /** @type {Set<number>} */
  undone = new Set();
  #room = PAGE;

  get hasEarlier() {
    return (this.entries.at(-1)?.seq ?? 1) > 1;
  }

  /** @returns {Message} the command that fetches the page before these */
  nextPage() {
    this.#room = this.entries.length + PAGE;
    return { type: "history", before: this.entries.at(-1)?.seq, limit: PAGE };
  }

  /**
   * @param {Message[]} entries
   * @param {number[]} [undone]
   */
  add(entries, undone = []) {
    for (const seq of [...undone, ...entries.flatMap((entry) => entry.undoes ?? [])]) this.undone.add(seq);
    const bySeq = new Map([...entries, ...this.entries].map((entry) => [entry.seq, entry]));
    this.entries = [...bySeq.values()].sort((a, b) => b.seq - a.seq).slice(0, this.#room);
  }
}
