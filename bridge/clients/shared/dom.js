/** Building the page. Text only ever becomes a text node, so no name can become markup. */

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, any>} [attributes] `onclick` and the like are listeners; false and null are left out
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return withContents(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, any>} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return withContents(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child} label
 * @param {(event: Event) => unknown} onclick
 * @param {Record<string, any>} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

let ids = 0;

export function uniqueId() {
  return `id${++ids}`;
}

/**
 * Make these the children, moving as few as possible. If the focus was on an element with a `data-focus` name,
 * it passes to the one that takes its place.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-focus");
  const wanted = new Set(nodes(children));
  for (const child of [...parent.childNodes]) if (!wanted.has(child)) child.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
  if (focused && !parent.contains(document.activeElement)) {
    const heir = parent.querySelector(`[data-focus="${CSS.escape(focused)}"]`);
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  }
}

/**
 * A control that is moved loses the focus. One that is still on the page afterwards gets it back.
 * @param {() => void} redraw
 */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  redraw();
  const lost = focused !== document.body && document.activeElement === document.body && focused?.isConnected;
  if (lost && focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}

/**
 * Open the folds that were open in what this replaces.
 * @param {Element | undefined} earlier
 * @param {HTMLElement} element
 */
export function unfoldedAs(earlier, element) {
  const open = [...(earlier?.querySelectorAll("[open] > summary") ?? [])].map(({ textContent }) => textContent);
  for (const summary of open.length ? element.querySelectorAll("summary") : []) {
    if (open.includes(summary.textContent)) summary.parentElement?.setAttribute("open", "");
  }
  return element;
}

/** Keeps what has been drawn, so that a change to one combatant of hundreds draws one card. */
export class Memo {
  /** @type {Map<unknown, {inputs: unknown[], node: HTMLElement}>} */
  #drawn = new Map();

  /**
   * @param {unknown} key
   * @param {unknown[]} inputs it is drawn again when one of these is no longer the same
   * @param {(earlier?: HTMLElement) => HTMLElement} draw
   */
  draw(key, inputs, draw) {
    const earlier = this.#drawn.get(key);
    if (earlier?.inputs.every((input, index) => input === inputs[index])) return earlier.node;
    const node = unfoldedAs(earlier?.node, draw(earlier?.node));
    this.#drawn.set(key, { inputs, node });
    return node;
  }

  /** Forget whatever has left the page. */
  sweep() {
    for (const [key, { node }] of this.#drawn) if (!node.parentNode) this.#drawn.delete(key);
  }
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, any>} attributes
 * @param {Child[]} children
 */
function withContents(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) listen(element, name.slice(2), value);
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/** @type {WeakMap<EventTarget, Record<string, (event: Event) => unknown>>} The listeners given to `h`, by event. */
const listeners = new WeakMap();

/**
 * @param {Element} element
 * @param {string} type
 * @param {(event: Event) => unknown} listener it takes the place of any that the element had for this event
 */
function listen(element, type, listener) {
  listeners.set(element, { ...listeners.get(element), [type]: listener });
  element.addEventListener(type, callListener);
}

/** @param {Event} event */
function callListener(event) {
  if (event.currentTarget) listeners.get(event.currentTarget)?.[event.type]?.(event);
}

/**
 * @param {Element} from
 * @param {Element} to it loses those that it had
 */
export function copyListeners(from, to) {
  listeners.delete(to);
  for (const [type, listener] of Object.entries(listeners.get(from) ?? {})) listen(to, type, listener);
}

/**
 * @param {Child[]} children
 * @returns {Node[]}
 */
export function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child === false || child === "" || child == null) return [];
    return child instanceof Node ? child : document.createTextNode(String(child));
  });
}
