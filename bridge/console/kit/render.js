/**
 * Drawing from state. A view is a function that builds its whole part of the page afresh, and `render` changes the
 * page to match. Elements that are still wanted stay, and so keep the focus, their scroll and any press in progress.
 */

import { copyListeners, fill, keepingFocus, nodes } from "../../clients/shared/dom.js";

/** @type {Set<() => void>} */
const drawers = new Set();
/** @type {WeakMap<Node, Element>} The element that each placeholder from `kept` stands for. */
const placeholders = new WeakMap();
/** @type {WeakSet<Node>} */
const keptElements = new WeakSet();
/**
 * @typedef {{key: string | number, inputs: unknown[], draw: () => Element}} Part
 * @type {WeakMap<Node, Part>} For each placeholder from `unlessSame`, and for each element that was drawn for one.
 */
const parts = new WeakMap();
let isDue = false;

/** Call this after changing any state. Everything on the screen is drawn again, once for a whole batch of changes. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  // A timer, as animation frames stop in a background tab, whose title should still announce a question.
  setTimeout(() => {
    isDue = false;
    keepingFocus(() => {
      for (const draw of drawers) draw();
    });
  });
}

/** @param {() => void} draw called at every redraw */
export function onRedraw(draw) {
  drawers.add(draw);
}

/**
 * @param {HTMLElement} element
 * @param {() => Child} draw its children
 * @returns {Required<View>}
 */
export function view(element, draw) {
  return { element, update: () => render(element, draw()) };
}

/**
 * In a drawing, this stands for an element that looks after its own contents, such as a form.
 * @param {Element} element
 */
export function kept(element) {
  const placeholder = document.createComment("");
  placeholders.set(placeholder, element);
  keptElements.add(element);
  return placeholder;
}

/**
 * In a drawing, this stands for one of many like elements, such as a card. It is drawn only if its inputs have changed.
 * @param {Part["key"]} key what tells it from its siblings
 * @param {Part["inputs"]} inputs all that `draw` reads and that can change; they are compared by identity
 * @param {Part["draw"]} draw
 */
export function unlessSame(key, inputs, draw) {
  const placeholder = document.createComment("");
  parts.set(placeholder, { key, inputs, draw });
  return placeholder;
}

/**
 * A listener must find its element through the event, since the one that it was made with may be thrown away.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  const shown = [...parent.childNodes];
  const reusable = Map.groupBy(
    shown.filter((node) => !keptElements.has(node)),
    identity,
  );
  const wanted = nodes(children).map(
    (drawn) => placeholders.get(drawn) ?? matched(reusable.get(identity(drawn))?.shift(), drawn),
  );
  if (wanted.length !== shown.length || wanted.some((node, index) => node !== shown[index])) fill(parent, wanted);
}

/**
 * Siblings with the same identity are paired in order. Give `data-key` to those that come, go or move.
 * @param {Node} node
 */
function identity(node) {
  const part = parts.get(node);
  if (part) return `part ${part.key}`;
  if (!(node instanceof Element)) return node.nodeName;
  const key = node.getAttribute("data-key") ?? node.getAttribute("data-focus") ?? node.getAttribute("data-press");
  return `${node.nodeName} ${key ?? node.classList[0]}`;
}

/**
 * @param {Node | undefined} shown
 * @param {Node} drawn
 * @returns {Node} `shown`, changed to look and act like `drawn`; or `drawn`, if nothing is shown yet
 */
function matched(shown, drawn) {
  const part = parts.get(drawn);
  if (part) return matchedPart(shown, part);
  if (!shown) return withoutPlaceholders(drawn);
  if (!(shown instanceof Element && drawn instanceof Element)) {
    if (shown.nodeValue !== drawn.nodeValue) shown.nodeValue = drawn.nodeValue;
    return shown;
  }
  const chosen = drawn instanceof HTMLSelectElement ? drawn.selectedIndex : 0;
  copyAttributes(drawn, shown);
  copyListeners(drawn, shown);
  if (shown.firstChild || drawn.firstChild) render(shown, [...drawn.childNodes]);
  if (shown instanceof HTMLSelectElement && shown.selectedIndex !== chosen) shown.selectedIndex = chosen;
  if (shown instanceof HTMLInputElement && drawn instanceof HTMLInputElement) {
    shown.checked = drawn.checked;
    if (shown.value !== drawn.value) shown.value = drawn.value;
  }
  return shown;
}

/**
 * @param {Node | undefined} shown
 * @param {Part} part
 */
function matchedPart(shown, part) {
  const [before, now] = [shown && parts.get(shown)?.inputs, part.inputs];
  if (shown && before?.length === now.length && before.every((input, index) => input === now[index])) return shown;
  const element = matched(shown, part.draw());
  parts.set(element, part);
  return element;
}

/** @param {Node} drawn */
function withoutPlaceholders(drawn) {
  const comments = document.createNodeIterator(drawn, NodeFilter.SHOW_COMMENT);
  for (let comment = comments.nextNode(); comment; comment = comments.nextNode()) {
    const part = parts.get(comment);
    const element = part ? matchedPart(undefined, part) : placeholders.get(comment);
    if (element) comment.parentNode?.replaceChild(element, comment);
  }
  return drawn;
}

/**
 * @param {Element} drawn
 * @param {Element} shown
 */
function copyAttributes(drawn, shown) {
  // Whether a fold is open is the reader's choice.
  for (const name of shown.getAttributeNames()) {
    if (!drawn.hasAttribute(name) && name !== "open") shown.removeAttribute(name);
  }
  for (const name of drawn.getAttributeNames()) {
    const value = drawn.getAttribute(name) ?? "";
    if (shown.getAttribute(name) === value) continue;
    // The page's security policy forbids setting a style as an attribute.
    if (name === "style" && shown instanceof HTMLElement) shown.style.cssText = value;
    else shown.setAttribute(name, value);
  }
}
