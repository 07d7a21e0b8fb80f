/** Whatever appears over the page: dialogs, questions and passing remarks. */

import { button, h, uniqueId } from "../../clients/shared/dom.js";
import { prose } from "../../clients/shared/words.js";
import { form } from "./form.js";

const TOAST_MS = { news: 3500, trouble: 10_000 };
const toasts = /** @type {HTMLElement} */ (document.getElementById("toasts"));

export function closeDialog() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * It takes the place of any that is open.
 * @param {string} title
 * @param {(close: () => void) => Child} content
 */
export function openDialog(title, content) {
  closeDialog();
  const id = uniqueId();
  const dialog = h("dialog", { "aria-labelledby": id, onclose: () => dialog.remove() });
  const close = () => dialog.close();
  dialog.append(
    h("h2", { id }, title),
    h("div", { class: "dialog-body" }, content(close)),
    button("×", close, { class: "quiet dismiss", "aria-label": "Close" }),
  );
  document.body.append(dialog);
  dialog.showModal();
  // Showing it afresh lifts it above the dialog.
  toasts.hidePopover();
  toasts.showPopover();
  return dialog;
}

/**
 * A form that closes once the bridge has accepted it.
 * @param {string} title
 * @param {Child} fields
 * @param {string} verb
 * @param {() => Promise<Message | undefined>} submit
 */
export function openForm(title, fields, verb, submit) {
  openDialog(title, (close) => form(fields, verb, submit, { done: close, beside: button("Cancel", close) }));
}

/**
 * @param {string} question
 * @param {Child} consequences
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequences, verb) {
  return new Promise((resolve) => {
    const dialog = openDialog(question, (close) => [
      h("div", {}, consequences),
      h(
        "div",
        { class: "form-end" },
        button("Cancel", close),
        button(verb, () => dialog.close("yes"), { class: "primary" }),
      ),
    ]);
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/**
 * @param {string} text
 * @param {"news" | "trouble"} [tone]
 */
export function toast(text, tone = "news") {
  const remark = h("p", { class: `toast ${tone}`, onclick: () => remark.remove() }, text);
  toasts.append(remark);
  setTimeout(() => remark.remove(), TOAST_MS[tone]);
}

/**
 * For a command that has no form to show its refusal in.
 * @param {Message} reply
 */
export function accepted(reply) {
  if (reply.type === "error" && reply.code !== "closed") toast(prose(reply.message), "trouble");
  return reply.type !== "error";
}
