/** The sets of rules that can be compared, and which of them are ticked. */

import { fill, h } from "../../clients/shared/dom.js";
import { checkbox } from "../../clients/shared/inputs.js";
import { labelled } from "../kit/form.js";
import { toast } from "../kit/toasts.js";
import { fileButton, fold } from "../kit/widgets.js";

const [TICKED_AT_FIRST, MOST_TICKED] = [4, 8];

/**
 * @typedef {object} Contender
 * @property {string} name
 * @property {string | Settings} preset as the `compare` command takes it
 * @property {boolean} [adds] it is played on top of the campaign's rules
 */

export class Contenders {
  /** @type {Map<Contender, HTMLInputElement>} */
  #boxes = new Map();
  #ticks = h("div", { class: "ticks" });
  #count = h("span");
  #changed;
  /** @type {Contender | undefined} */
  #unsaved;

  /**
   * @param {Session} session
   * @param {() => void} changed
   * @param {number} tickedAtFirst how many, from the top of the list
   */
  constructor(session, changed, tickedAtFirst = TICKED_AT_FIRST) {
    this.#changed = changed;
    const shipped = session.catalogue.presets.map(({ id, name, adds }) => ({ name, preset: id, adds }));
    shipped.sort((one, other) => Number(one.adds) - Number(other.adds));
    const all = [
      { name: "This campaign's rules", preset: "current" },
      { name: "No shield rules", preset: "none" },
      ...shipped,
    ];
    for (const one of all) this.#add(one, this.#boxes.size < tickedAtFirst);
    const file = fileButton("Add a preset file…", ".toml", (chosen) => this.#addFile(chosen));
    this.element = fold(
      ["Rules to compare ", this.#count],
      h("div", { class: "stack" }, this.#ticks, h("div", {}, file)),
    );
  }

  get ticked() {
    return [...this.#boxes].filter(([, box]) => box.checked).map(([contender]) => contender);
  }

  /** @param {Settings} preset a house rule that is being written, which takes the place of the last such */
  pitAgainstCurrent(preset) {
    if (this.#unsaved) this.#boxes.delete(this.#unsaved);
    for (const [contender, box] of this.#boxes) box.checked = contender.preset === "current";
    this.#unsaved = { name: preset.name, preset, adds: true };
    this.#add(this.#unsaved, true);
  }

  /** @param {File} file */
  #addFile(file) {
    const reader = new FileReader();
    reader.onerror = () => toast(`${file.name} cannot be read.`, "trouble");
    reader.onload = () => {
      for (const earlier of this.#boxes.keys()) if (earlier.name === file.name) this.#boxes.delete(earlier);
      this.#add({ name: file.name, preset: { text: String(reader.result) } }, this.ticked.length < MOST_TICKED);
      this.#changed();
    };
    reader.readAsText(file);
  }

  /**
   * @param {Contender} contender
   * @param {boolean} ticked
   */
  #add(contender, ticked) {
    const change = () => {
      this.#limit();
      this.#changed();
    };
    this.#boxes.set(contender, checkbox(ticked, change));
    fill(
      this.#ticks,
      [...this.#boxes].map(([{ name }, box]) => labelled(name, box)),
    );
    this.#limit();
  }

  /** From one to as many as the chart can tell apart. */
  #limit() {
    const { length } = this.ticked;
    for (const box of this.#boxes.values()) box.disabled = length === (box.checked ? 1 : MOST_TICKED);
    this.#count.textContent = `(${length} of ${this.#boxes.size})`;
  }
}
