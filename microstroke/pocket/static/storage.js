// Mirrors Python's data folder in IndexedDB. Every tab has a copy of its own, which it brings up
// to date before a request and stores after it, all in one turn.
//
// A stored file has a stamp, which is also its copy's time of change. So a copy with any other
// time has been written since.
import { ROOT } from "./versions.js";

export const HOME = "/data";
const REGISTRY = "registry.sqlite";
// The site file and the learned tables are not here, because they come with each version.
const STORED = [REGISTRY, "microstroke.used", "settings.yaml", "handed-over.json", "handed-over.txt"];
const UNFINISHED = "unfinished";
const STAMPS = "/stamps";
const DAY_MS = 86400000;

let known = {}; // each file's stamp, when this tab last agreed with the store

const finish = (request) => new Promise((resolve, reject) => {
  request.onsuccess = request.oncomplete = () => resolve(request.result);
  request.onerror = request.onabort = () => reject(request.error);
});

// Opens the database each time, because a phone's browser drops connections during sleep.
async function transact(mode, work) {
  const opening = indexedDB.open(`microstroke ${ROOT}`);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await finish(opening);
  try {
    const transaction = database.transaction("files", mode, { durability: "strict" });
    const working = work(transaction.objectStore("files")).catch((error) => {
      transaction.abort();
      throw error;
    });
    return (await Promise.all([working, finish(transaction)]))[0];
  } finally {
    database.close();
  }
}

function listCopies(FS) {
  FS.mkdirTree(`${HOME}/${UNFINISHED}`);
  const unfinished = FS.readdir(`${HOME}/${UNFINISHED}`).filter((name) => name.endsWith(".sqlite"));
  const names = [...FS.readdir(HOME).filter((name) => STORED.includes(name)), ...unfinished.map((name) => `${UNFINISHED}/${name}`)];
  return Object.fromEntries(names.map((name) => [name, FS.stat(`${HOME}/${name}`).mtime.getTime()]));
}

const listDifferences = (one, other) => Object.keys({ ...one, ...other }).filter((name) => one[name] !== other[name]);

export async function loadChanges(FS) {
  const copies = listCopies(FS);
  const unsaved = listDifferences(copies, known);
  const [stamps, files] = await transact("readonly", async (store) => {
    const [listed, present] = await Promise.all([finish(store.get(STAMPS)), finish(store.getAllKeys())]);
    const stamps = Object.fromEntries(Object.entries(listed ?? {}).filter(([name]) => present.includes(name)));
    let names = listDifferences(stamps, known);
    // What the store refused earlier never goes over another tab's work, nor does a part of it.
    if (names.some((name) => unsaved.includes(name))) names = listDifferences(stamps, copies);
    return [stamps, await Promise.all(names.map(async (name) => [name, await finish(store.get(name))]))];
  });
  for (const [name, content] of files) {
    if (content) {
      FS.writeFile(`${HOME}/${name}`, content);
      FS.utime(`${HOME}/${name}`, stamps[name], stamps[name]);
    } else if (name in copies) {
      FS.unlink(`${HOME}/${name}`);
    }
  }
  known = stamps;
}

// All or nothing, so a kept case and the end of its consultation are stored together.
// Returns whether the registry changed or a file was removed.
export async function storeChanges(FS, { onlyRemovals = false } = {}) {
  const copies = listCopies(FS);
  const stamps = onlyRemovals ? Object.fromEntries(Object.entries(known).filter(([name]) => name in copies)) : copies;
  const changed = listDifferences(stamps, known);
  if (!changed.length) return false;
  const stamp = Math.max(Date.now() - DAY_MS, ...Object.values(known)) + 1;
  const written = changed.filter((name) => name in stamps);
  written.forEach((name) => (stamps[name] = stamp));
  await transact("readwrite", async (store) => {
    for (const name of changed) {
      if (name in stamps) store.put(FS.readFile(`${HOME}/${name}`), name);
      else store.delete(name);
    }
    // A full device still lets files be removed, if nothing at all is written.
    if (written.length) store.put(stamps, STAMPS);
  });
  written.forEach((name) => FS.utime(`${HOME}/${name}`, stamp, stamp));
  known = stamps;
  return changed.includes(REGISTRY) || written.length < changed.length;
}
