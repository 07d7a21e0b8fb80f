/** Forms drawn from schemas, so that a plug-in's options, state and actions need nothing from the console. */

import { button, fill, h, uniqueId } from "../../clients/shared/dom.js";
import { editable } from "../../clients/shared/schema.js";
import { capitalised, inWords, prose } from "../../clients/shared/words.js";
import { checkbox, labelled, select, typedNumber } from "../kit/form.js";
import { fold } from "../kit/widgets.js";

/**
 * @typedef {import("../../clients/shared/schema.js").Shape} Shape
 *
 * @typedef {object} Help What the schema cannot say, by field name.
 * @property {Record<string, Record<string, () => Settings>>} [stock] ready-made records to add
 * @property {Record<string, string[]>} [suggestions]
 *
 * @typedef {object} Slot A value being edited.
 * @property {string} name
 * @property {string} path as a refusal would name it
 * @property {Shape} shape
 * @property {any} value
 * @property {(value: any) => void} set
 * @property {Help} help
 */

/** A record being edited. `value` is always a whole new object, and fields that were never touched stay as given. */
export class Draft {
  /**
   * @param {Shape} shape
   * @param {Settings} value
   * @param {{path?: string, help?: Help, onChange?: (value: Settings) => void}} [settings]
   */
  constructor(shape, value, { path = "", help = {}, onChange } = {}) {
    this.shape = shape;
    this.value = value;
    this.path = path;
    this.help = help;
    this.onChange = onChange;
  }

  /** @param {string[]} [names] */
  fields(names = editable(this.shape)) {
    const fields = names.map((name) =>
      field({
        name,
        path: this.path ? `${this.path}.${name}` : name,
        shape: this.shape.properties?.[name] ?? {},
        value: this.value[name],
        help: this.help,
        set: (value) => {
          this.value = { ...this.value, [name]: value };
          this.onChange?.(this.value);
        },
      }),
    );
    return h("div", { class: "fields" }, fields);
  }
}

/**
 * @param {Slot} slot
 * @returns {HTMLElement}
 */
function field(slot) {
  const { shape } = slot;
  if (shape.properties) return shape.nullable ? optionalRecord(slot) : group(slot, recordFields(slot));
  if (shape.type === "object") return mapping(slot);
  if (shape.items?.properties) return recordList(slot);
  if (shape.items?.enum) return tickList(slot);
  return labelled(inWords(slot.name), control(slot), { hint: shape.description, path: slot.path });
}

/** @param {Slot} slot */
function control(slot) {
  const { shape, value, set } = slot;
  if (shape.type === "boolean" && !shape.nullable) return checkbox(value ?? shape.default ?? false, set);
  const values = shape.type === "boolean" ? [true, false] : shape.enum;
  if (!values) return textBox(slot);
  /** @type {[unknown, string][]} */
  const options = values.map((one) => [one, inWords(one)]);
  if (shape.default == null || shape.nullable) options.unshift([null, "Unset"]);
  return select(options, value === undefined ? shape.default : value, set);
}

/** @param {Slot} slot */
function textBox({ name, shape, value, set, help }) {
  const suggestions = help.suggestions?.[name] ?? [];
  const list = h("datalist", { id: uniqueId() }, ...suggestions.map((one) => h("option", { value: one })));
  const input = h("input", {
    value: asText(value),
    placeholder: asText(shape.default),
    autocomplete: "off",
    // A phone's number pad has no minus sign.
    inputmode: shape.type === "integer" && (shape.minimum ?? -1) >= 0 && "numeric",
    list: suggestions.length > 0 && list.id,
    oninput: () => set(parsed(input.value, shape)),
  });
  if (suggestions.length) input.append(list);
  return input;
}

/** @param {unknown} value */
function asText(value) {
  return Array.isArray(value) ? value.join(", ") : String(value ?? "");
}

/**
 * @param {string} text
 * @param {Shape} shape
 * @returns {unknown} null for a blank, which the bridge reads as the default
 */
function parsed(text, { type, items }) {
  if (!text.trim()) return null;
  if (type === "array") return text.split(",").flatMap((part) => parsed(part, items ?? {}) ?? []);
  return type === "string" ? text.trim() : typedNumber(text);
}

/**
 * @param {Slot} slot
 * @param {Child[]} content
 */
function group({ name, path, shape }, ...content) {
  const hint = shape.description && h("small", { class: "hint" }, prose(shape.description));
  return h("fieldset", { "data-path": path }, h("legend", {}, inWords(name)), hint, content);
}

/** @param {Slot} slot */
function recordFields({ shape, value, path, help, set }) {
  const draft = new Draft(shape, value ?? {}, { path, help, onChange: set });
  return draft.fields(editable(shape).filter((name) => name !== "id"));
}

/**
 * One thing of several, folded down to its name.
 * @param {string} title
 * @param {Child} content
 * @param {() => void} remove
 * @param {boolean} open
 */
function removable(title, content, remove, open) {
  const details = fold(capitalised(title), content);
  details.open = open;
  const removal = button("Remove", remove, { class: "quiet small", "aria-label": `Remove ${title}` });
  return h("div", { class: "removable" }, details, removal);
}

/**
 * @param {Slot} slot
 * @param {(record: Settings, custom: boolean) => void} add
 */
function adder({ name, help }, add) {
  const label = `Add ${inWords(name).toLowerCase()}`;
  const stock = help.stock?.[name];
  if (!stock) return button(label, () => add({}, true), { class: "small", "data-focus": "add" });
  /** @type {[string, string][]} */
  const options = Object.keys(stock).map((one) => [one, capitalised(one)]);
  /** @param {string} one */
  const pick = (one) => add(stock[one](), one === CUSTOM);
  return select([["", `${label}…`], ...options], "", pick, { "aria-label": label, "data-focus": "add" });
}

/** The stock entry that starts blank, and so is added unfolded. */
export const CUSTOM = "something else";

/** @param {Slot} slot */
function optionalRecord(slot) {
  const body = h("div");
  /**
   * @param {Settings | null} value
   * @param {boolean} [open]
   */
  const draw = (value, open = false) => {
    const title = value?.name ?? inWords(slot.name);
    const fields = value && recordFields({ ...slot, value });
    fill(body, fields ? removable(title, fields, () => replace(null), open) : adder(slot, replace));
  };
  /** @type {typeof draw} */
  const replace = (value, open) => {
    slot.set(value);
    draw(value, open);
  };
  draw(slot.value);
  return group(slot, body);
}

/** @param {Slot} slot */
function recordList(slot) {
  const body = h("div");
  /** @type {Settings[]} */
  let records = slot.value ?? [];
  /** @param {Settings[]} now */
  const keep = (now) => {
    records = now;
    slot.set(now);
  };
  const draw = (openLast = false) => {
    const rows = records.map((value, index) => {
      const set = (/** @type {Settings} */ edited) => keep(records.with(index, edited));
      const fields = recordFields({
        ...slot,
        path: `${slot.path}[${index}]`,
        shape: slot.shape.items ?? {},
        value,
        set,
      });
      const remove = () => {
        keep(records.toSpliced(index, 1));
        draw();
      };
      return removable(value.name ?? `Number ${index + 1}`, fields, remove, openLast && index === records.length - 1);
    });
    const add = adder(slot, (record, custom) => {
      keep([...records, record]);
      draw(custom);
    });
    fill(body, rows, add);
  };
  draw();
  return group(slot, body);
}

/** @param {Slot} slot */
function tickList(slot) {
  const ticked = new Set(slot.value ?? slot.shape.default);
  const boxes = (slot.shape.items?.enum ?? []).map((one) => {
    const box = checkbox(ticked.has(one), (on) => {
      ticked[on ? "add" : "delete"](one);
      slot.set([...ticked]);
    });
    return labelled(inWords(one), box);
  });
  return group(slot, h("div", { class: "ticks" }, boxes));
}

/**
 * An object whose keys are a fixed few, or whatever the GM calls them.
 * @param {Slot} slot
 */
function mapping(slot) {
  const values = slot.shape.additionalProperties || {};
  const keys = slot.shape.propertyNames?.enum;
  if (keys) {
    const properties = Object.fromEntries(keys.map((key) => [key, values]));
    return group(slot, recordFields({ ...slot, shape: { properties } }));
  }
  const body = h("div");
  /** @type {Map<string, unknown>} */
  const entries = new Map(Object.entries(slot.value ?? {}));
  const save = () => slot.set(Object.fromEntries(entries));
  const key = h("input", { placeholder: "Name", "aria-label": `New name in ${inWords(slot.name)}` });
  /** @param {string} name */
  const row = (name) => {
    const set = (/** @type {unknown} */ value) => entries.set(name, value) && save();
    const one = { ...slot, name, path: `${slot.path}.${name}`, shape: values, value: entries.get(name), set };
    const remove = () => {
      entries.delete(name);
      save();
      element.remove();
    };
    const element = removable(name, values.properties ? recordFields(one) : field(one), remove, key.value !== "");
    return element;
  };
  const add = () => {
    const name = key.value.trim();
    if (!name || entries.has(name)) return key.focus();
    entries.set(name, values.properties ? {} : null);
    save();
    body.append(row(name));
    key.value = "";
  };
  fill(body, [...entries.keys()].map(row));
  return group(slot, body, h("div", { class: "row" }, key, button("Add", add)));
}
