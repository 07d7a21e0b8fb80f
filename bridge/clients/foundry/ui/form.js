/** Inputs for the simple fields of a catalogue schema. Lists and tables are left to the console. */

import { h } from "../../shared/dom.js";
import { editable, shapeOf } from "../../shared/schema.js";
import { inWords, prose } from "../../shared/words.js";

/** @typedef {import("../../shared/schema.js").Shape} Shape */

/**
 * @param {import("../../shared/schema.js").Schema} schema
 * @param {Fields} values
 * @param {(name: string, value: unknown) => void} onChange null: it was cleared
 * @param {(name: string) => boolean} [wanted]
 */
export function fields(schema, values, onChange, wanted = () => true) {
  const record = shapeOf(schema);
  return editable(record)
    .filter(wanted)
    .map((name) => {
      const shape = record.properties?.[name] ?? {};
      const input = inputFor(shape, values[name] ?? shape.default, (value) => onChange(name, value));
      return input && labelled(inWords(name), input, prose(shape.description ?? ""));
    });
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 * @param {string} [hint]
 */
export function labelled(label, input, hint) {
  return h("label", { class: "shieldwall-field", "data-tooltip-text": hint || null }, h("span", {}, label), input);
}

/**
 * @template T
 * @param {[value: T, label: string][]} options
 * @param {T} chosen
 * @param {(value: T) => void} onChange
 */
export function select(options, chosen, onChange) {
  const items = options.map(([value, label]) => h("option", { selected: value === chosen }, label));
  const element = h("select", { onchange: () => onChange(options[element.selectedIndex][0]) }, items);
  return element;
}

/**
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onChange
 */
export function checkbox(checked, onChange) {
  const element = h("input", { type: "checkbox", checked, onchange: () => onChange(element.checked) });
  return element;
}

/**
 * @param {Shape} shape
 * @param {any} value
 * @param {(value: unknown) => void} onChange
 * @returns {HTMLElement | null}
 */
export function inputFor({ type, enum: values, nullable }, value, onChange) {
  if (type === "boolean" && !nullable) return checkbox(Boolean(value), onChange);
  if (values || type === "boolean") {
    const choices = [...(nullable ? [null] : []), ...(values ?? [true, false])];
    return select(
      choices.map((choice) => [choice, choice === null ? "—" : inWords(choice)]),
      value ?? null,
      onChange,
    );
  }
  if (!["string", "integer", "number"].includes(type ?? "")) return null;
  const isText = type === "string";
  const read = () => (element.value === "" ? null : isText ? element.value : element.valueAsNumber);
  const element = h("input", {
    type: isText ? "text" : "number",
    step: "any",
    value,
    onchange: () => onChange(read()),
  });
  return element;
}
