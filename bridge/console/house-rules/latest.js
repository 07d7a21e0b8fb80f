/** Asking the bridge about something that is still being typed. */

const PAUSE_MS = 150;

const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * However often the result is called, one question is under way at a time, and the last call is always asked.
 * @param {(isLatest: () => boolean) => Promise<unknown>} ask
 */
export function latestOnly(ask) {
  let [wanted, busy] = [false, false];
  return async () => {
    wanted = true;
    if (busy) return;
    busy = true;
    await pause(0); // One redraw may call it several times.
    while (wanted) {
      wanted = false;
      await ask(() => !wanted);
      await pause(PAUSE_MS);
    }
    busy = false;
  };
}
