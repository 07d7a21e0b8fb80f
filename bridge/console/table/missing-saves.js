/** Which saves an attack calls for that its targets' sheets lack. */

/** @typedef {{id: string, name: string, kind: string}} MissingSave */

/** @param {Protocol.Failure | undefined} error */
export function lacksASave(error) {
  return error?.field === "defender.saves";
}

/**
 * @param {Sheet[]} attackers
 * @param {Sheet[]} defenders
 * @returns {MissingSave[]}
 */
export function missingSaves(attackers, defenders) {
  const weapons = attackers.flatMap((sheet) => sheet.weapons);
  const kinds = weapons.flatMap(({ save, dc, kind, inflicts }) =>
    save ? dc == null && kind : inflicts?.dc == null && inflicts?.save,
  );
  return defenders.flatMap(({ id, name, saves = {} }) =>
    [...new Set(kinds)].flatMap((kind) => (kind && !(kind in saves) ? { id, name, kind } : [])),
  );
}
