/** Asking the bridge about something that is still being typed. */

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
    while (wanted) {
      await new Promise((resolve) => setTimeout(resolve)); // One redraw may call it several times.
      wanted = false;
      await ask(() => !wanted);
    }
    busy = false;
  };
}
