/** Labelled controls, and forms that show a refusal beside the field that caused it. */

import { h, uniqueId } from "../../clients/shared/dom.js";
import { prose } from "../../clients/shared/words.js";

/**
 * @param {Child} fields
 * @param {string} verb
 * @param {() => Promise<Message | undefined>} submit
 * @param {{done?: (reply: Message) => void, beside?: Child}} [more]
 */
export function form(fields, verb, submit, { done, beside } = {}) {
  const end = h("div", { class: "form-end" }, beside, h("button", { class: "primary" }, verb));
  const element = h("form", { novalidate: true }, fields, end);
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    const reply = await attempt(element, submit);
    if (reply) done?.(reply);
  });
  return element;
}

/**
 * Send once, however often the button is pressed meanwhile, and show any refusal within `container`.
 * @param {HTMLElement} container
 * @param {() => Promise<Message | undefined>} submit
 * @returns {Promise<Message | undefined>} the reply, unless it is a refusal
 */
export async function attempt(container, submit) {
  if (container.ariaBusy) return;
  container.ariaBusy = "true";
  clearErrors(container);
  const reply = await submit().finally(() => {
    container.ariaBusy = null;
  });
  if (reply?.type !== "error") return reply;
  showError(container, reply);
}

/**
 * A refusal that the console can make for itself.
 * @param {string} field
 * @param {string} message
 * @returns {Message}
 */
export function refusal(field, message) {
  return { type: "error", field, message };
}

/** @param {HTMLElement} container */
export function clearErrors(container) {
  for (const error of container.querySelectorAll(".error")) error.remove();
  for (const control of container.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
}

/**
 * @param {HTMLElement} container
 * @param {Message} error
 */
function showError(container, { field, message }) {
  const note = h("p", { class: "error", role: "alert" }, prose(message));
  const owner = ownerOf(container, field ?? "");
  if (!owner) return container.insertBefore(note, container.querySelector(":scope > .form-end"));
  owner.append(note);
  for (let fold = owner.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
    fold.open = true;
  }
  const control = owner.querySelector("input, select");
  if (control instanceof HTMLElement) {
    control.ariaInvalid = "true";
    control.focus();
  }
  note.scrollIntoView({ block: "nearest" });
}

/**
 * @param {HTMLElement} container
 * @param {string} path such as `combatant.weapons[0].damage`
 * @returns {Element | null} that field, or else the nearest that holds it
 */
function ownerOf(container, path) {
  if (!path) return null;
  const found = container.querySelector(`[data-path="${CSS.escape(path)}"]`);
  return found ?? ownerOf(container, path.slice(0, Math.max(0, path.lastIndexOf("."), path.lastIndexOf("["))));
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {{hint?: string, path?: string}} [about] `path` is the field as a refusal names it
 */
export function labelled(label, control, { hint, path } = {}) {
  control.id = uniqueId();
  const help = hint && h("small", { id: uniqueId() }, prose(hint));
  if (help) control.setAttribute("aria-describedby", help.id);
  const caption = h("label", { for: control.id }, label);
  return control.matches("[type=checkbox], [type=radio]")
    ? h("div", { class: "field tick", "data-path": path }, control, caption, help)
    : h("div", { class: "field", "data-path": path }, caption, control, help);
}

/**
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} [change]
 * @param {Record<string, any>} [attributes]
 */
export function checkbox(checked, change, attributes = {}) {
  const box = h("input", { type: "checkbox", checked, ...attributes });
  box.addEventListener("change", () => change?.(box.checked));
  return box;
}

/**
 * @template T
 * @param {[T, string][]} options each value, with its label
 * @param {T} chosen
 * @param {(value: T) => unknown} change
 * @param {Record<string, any>} [attributes]
 */
export function select(options, chosen, change, attributes = {}) {
  const items = options.map(([value, label]) => h("option", { selected: value === chosen }, label));
  const element = h("select", attributes, items);
  element.addEventListener("change", () => change(options[element.selectedIndex][0]));
  return element;
}

/**
 * @param {string} text
 * @returns {number | string | null} what is no number stays text, for the bridge to refuse in its own words
 */
export function typedNumber(text) {
  const typed = text.trim().replace("−", "-");
  return typed === "" ? null : /^[+-]?(\d+\.?\d*|\.\d+)$/.test(typed) ? Number(typed) : typed;
}
