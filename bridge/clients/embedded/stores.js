/** Where an embedded bridge keeps its campaign. */

import { base64Of } from "./base64.js";

const RECORDS = "records";
const COMPACT_ENTRIES = 200;
const RECORDS_IN_A_PART = 20;

/**
 * The whole campaign, in this browser.
 * @param {string} name
 * @returns {Embedded.Store}
 */
export function indexedDbStore(name) {
  /** @type {IDBDatabase} */
  let database;
  return {
    async load() {
      database?.close();
      const opening = indexedDB.open(`shieldwall/${name}`, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(RECORDS);
      database = await resultOf(opening);
      const records = database.transaction(RECORDS).objectStore(RECORDS);
      const [keys, values] = await Promise.all([resultOf(records.getAllKeys()), resultOf(records.getAll())]);
      return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
    },

    save(changes) {
      const transaction = database.transaction(RECORDS, "readwrite", { durability: "strict" });
      const records = transaction.objectStore(RECORDS);
      for (const [key, record] of Object.entries(changes)) {
        if (record === null) records.delete(key);
        else records.put(record, key);
      }
      return new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve();
        transaction.onabort = () => reject(transaction.error);
      });
    },
  };
}

/**
 * The campaign with only its latest entries, as one short text, wherever the tabletop keeps it. It holds the GM's secrets.
 * The text is a list of compressed parts, so that a save need compress only those that have changed.
 * @param {object} place
 * @param {() => Promise<string | null>} place.read null only if there is no campaign: it must reject on any failure
 * @param {(text: string) => Promise<unknown>} place.write
 * @returns {Embedded.Store}
 */
export function compactStore({ read, write }) {
  /** @type {Record<string, string>} */
  let records = {};
  /** @type {Record<string, string>} */
  let parts = {};
  /** @type {string | null} */
  let stored = null;
  return {
    entriesKept: COMPACT_ENTRIES,

    async load() {
      stored = await read();
      [records, parts] = [stored === null ? {} : await unpacked(stored), {}];
      return records;
    },

    async save(changes) {
      const kept = Object.entries({ ...records, ...changes }).filter(([, record]) => record !== null);
      const changed = new Set(Object.keys(changes).map(partOf));
      const packing = [...new Set(kept.map(([key]) => partOf(key)))].map(async (part) => {
        if (part in parts && !changed.has(part)) return [part, parts[part]];
        return [part, await packed(Object.fromEntries(kept.filter(([key]) => partOf(key) === part)))];
      });
      const [found, named] = await Promise.all([read(), Promise.all(packing)]);
      // A browser that has slept, or been cut off, may not have heard yet that another has taken over.
      if (found !== stored) throw new Error("another browser has saved it meanwhile");
      const text = JSON.stringify(named.map(([, part]) => part));
      await write(text);
      records = /** @type {typeof records} */ (Object.fromEntries(kept));
      [parts, stored] = [Object.fromEntries(named), text];
    },
  };
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {string} key such as `entry/41`, which goes with its neighbours */
function partOf(key) {
  const [kind, number] = key.split("/");
  return number ? `${kind}/${Math.floor(Number(number) / RECORDS_IN_A_PART)}` : "rest";
}

/** @param {object} records */
async function packed(records) {
  const zipped = new Blob([JSON.stringify(records)]).stream().pipeThrough(new CompressionStream("gzip"));
  return base64Of(await new Response(zipped).blob());
}

/**
 * @param {string} text
 * @returns {Promise<Record<string, string>>}
 */
async function unpacked(text) {
  const opened = (/** @type {string} */ part) => {
    const bytes = Uint8Array.from(atob(part), (character) => character.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  };
  try {
    return Object.assign({}, ...(await Promise.all(JSON.parse(text).map(opened))));
  } catch {
    throw new Error("what is stored is damaged, and has been left as it is");
  }
}
