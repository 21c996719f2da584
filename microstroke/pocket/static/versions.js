// Downloads a version of the site whole, and records which one is chosen and which one waits.

export const ROOT = new URL("..", import.meta.url).href;
export const VERSION = document.querySelector("meta[name=version]").content;
const NAME = `microstroke ${ROOT}`;

// Tabs take turns at whatever is stored.
export const takeTurn = (work, signal) => navigator.locks.request(NAME, { signal }, work);
export const openVersion = (version) => caches.open(`${NAME} ${version}`);

export async function readVersions() {
  return (await caches.match(`${ROOT}versions`, { cacheName: NAME }))?.json() ?? {};
}

export async function writeVersions(versions) {
  await (await caches.open(NAME)).put(`${ROOT}versions`, new Response(JSON.stringify(versions)));
}

// Fetches the host's version. It is chosen at once, or else waits until the user asks for it.
export function fetchVersion({ isChosen = false, onProgress = () => {} } = {}) {
  return navigator.locks.request(`${NAME} download`, async () => {
    const offered = await (await fetch(`${ROOT}microstroke.json`, { cache: "no-store" })).json();
    const { chosen, waiting } = await readVersions();
    const isHere = [chosen?.version, waiting?.version].includes(offered.version);
    if (isChosen || !isHere) await download(offered, isChosen ? null : chosen, onProgress);
    await takeTurn(async () => {
      const inUse = isChosen ? offered : (await readVersions()).chosen;
      await writeVersions({ chosen: inUse, waiting: offered.version === inUse.version ? null : offered });
      const wanted = [inUse, offered].map(({ version }) => `${NAME} ${version}`);
      for (const name of await caches.keys()) {
        if (name.startsWith(`${NAME} `) && !wanted.includes(name)) await caches.delete(name);
      }
    });
  });
}

// The browser checks each file's hash, so a site that is half uploaded is never taken.
async function download({ version, files }, earlier, onProgress) {
  const cache = await openVersion(version);
  const total = Object.values(files).reduce((sum, { bytes }) => sum + bytes, 0);
  let done = 0;
  await cache.delete(`${ROOT}compiled`);
  await Promise.all(Object.entries(files).map(async ([name, { stored, type, bytes, integrity }]) => {
    const isSame = earlier?.files[name]?.integrity === integrity;
    const held = isSame && await (await openVersion(earlier.version)).match(ROOT + name);
    const response = held || await fetch(ROOT + stored, { cache: "no-store", integrity });
    const headers = { "Content-Type": type ?? response.headers.get("Content-Type") };
    await cache.put(ROOT + name, new Response(await response.blob(), { headers }));
    onProgress((done += bytes) / total);
  }));
}
