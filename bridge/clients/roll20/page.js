/**
 * All that knows Roll20's markup: it passes requests from the chat to the worker, and types the worker's posts.
 * It never has the pairing. A content script cannot import, so this file stands alone.
 */
{
  const ID_ALPHABET = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";
  const NOT_SAID = ".by, .tstamp, .avatar, .spacer, .flyout";
  const OWN_VOICE = '#speakingas option[value^="player|"]';
  const RETRY_MS = 250;
  /** Keeps the worker awake while it waits for a bridge that is not running. */
  const HEARTBEAT_MS = 20_000;

  /** @type {Map<number, Heard>} Kept until the worker is done with them, in case it is stopped first. */
  const pending = new Map();
  /** @type {Set<string>} */
  const posted = new Set();
  let heardSoFar = 0;
  /** @type {chrome.runtime.Port | null} */
  let worker = null;

  /** @param {FromPage | {}} message */
  const tellWorker = (message) => worker?.postMessage(message);

  /** @param {string} id a message's, which starts with the time that it was sent */
  const sentAt = (id) => [...id.slice(0, 8)].reduce((time, digit) => 64 * time + ID_ALPHABET.indexOf(digit), 0);

  /** @param {Element} roll */
  const formulaOf = (roll) => {
    const tooltip = roll.getAttribute("original-title") || roll.getAttribute("title") || "";
    const { textContent } = new DOMParser().parseFromString(tooltip, "text/html").body;
    return /Rolling (.*?) =/s.exec(textContent)?.[1].trim() ?? "";
  };

  /**
   * @param {HTMLElement} message
   * @returns {Heard}
   */
  const read = (message) => {
    const said = /** @type {HTMLElement} */ (message.cloneNode(true));
    for (const part of said.querySelectorAll(NOT_SAID)) part.remove();
    const rolls = [...said.querySelectorAll(".inlinerollresult")].map((roll, index) => {
      roll.replaceWith(`$[[${index}]]`);
      return { formula: formulaOf(roll), total: Number(roll.textContent) };
    });
    // Roll20 heads a whisper "(To GM):" for its sender, and "(From Name):" for everyone else.
    const by = message.querySelector(":scope > .by")?.textContent.trim() ?? "";
    return {
      id: message.dataset.messageid ?? null,
      speaker: /^\(From (.*?)(?: \(GM\))?\):$/s.exec(by)?.[1] ?? "",
      own: message.classList.contains("you") || by.startsWith("(To "),
      text: said.textContent.trim(),
      rolls,
    };
  };

  /** @param {Node} node */
  const notice = (node) => {
    if (!(node instanceof HTMLElement && node.matches("#textchat .content > .message.whisper"))) return;
    // Cards start with people's names, and a card of ours must never pass for the GM's request.
    if (node.querySelector('[class*="sheet-rolltemplate-"]')) return;
    const heard = read(node);
    if (!heard.text.startsWith("shieldwall ")) return;
    if (heard.text.startsWith("shieldwall mod ")) node.style.display = "none";
    if (heard.id && sentAt(heard.id) < performance.timeOrigin) return;
    pending.set(++heardSoFar, heard);
    tellWorker({ heard, number: heardSoFar });
  };

  /** @param {string} line */
  const type = (line) => {
    const box = /** @type {HTMLTextAreaElement} */ (document.querySelector("#textchat-input textarea"));
    const speaker = /** @type {HTMLSelectElement} */ (document.querySelector("#speakingas"));
    const send = document.querySelector("#chatSendBtn") ?? document.querySelector("#textchat-input button");
    const [draft, speakingAs, focused] = [box.value, speaker.value, document.activeElement];
    const { selectionStart, selectionEnd } = box;
    box.value = line;
    speaker.value = /** @type {HTMLOptionElement} */ (document.querySelector(OWN_VOICE)).value;
    /** @type {HTMLElement} */ (send).click();
    box.value = draft;
    box.setSelectionRange(selectionStart, selectionEnd);
    speaker.value = speakingAs;
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  };

  /** @param {ToPage} message */
  const obey = (message) => {
    if ("done" in message) return void pending.delete(message.done);
    const { id, line } = message.post;
    if (!posted.has(id)) type(line);
    posted.add(id);
    tellWorker({ posted: id });
  };

  const connect = () => {
    const game = document.documentElement.dataset.shieldwallGame;
    if (!(game && document.querySelector(OWN_VOICE))) return void setTimeout(connect, RETRY_MS);
    worker = chrome.runtime.connect({ name: JSON.stringify({ id: game, title: document.title }) });
    worker.onMessage.addListener(obey);
    worker.onDisconnect.addListener(() => {
      worker = null;
      setTimeout(connect, RETRY_MS);
    });
    for (const [number, heard] of pending) tellWorker({ heard, number });
  };

  new MutationObserver((changes) => {
    for (const change of changes) change.addedNodes.forEach(notice);
  }).observe(document.body, { childList: true, subtree: true });
  setInterval(() => tellWorker({}), HEARTBEAT_MS);
  connect();
}
