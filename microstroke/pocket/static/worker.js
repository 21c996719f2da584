// Serves the site from the version that this device has chosen, with or without a network.
// A browser replaces this file whenever it likes, so it must go on serving every older version.

const ROOT = registration.scope;
const HEADERS = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": "frame-ancestors 'none'" };

async function serve(request) {
  const path = request.url.slice(ROOT.length).split(/[?#]/)[0].replace(/^index\.html$/, "");
  const versions = await caches.match(`${ROOT}versions`, { cacheName: `microstroke ${ROOT}` });
  const { chosen } = (await versions?.json()) ?? {};
  const find = (name) => chosen && caches.match(ROOT + name, { cacheName: `microstroke ${ROOT} ${chosen.version}` });
  const isPage = request.mode === "navigate" && chosen?.routes.includes(path.split("/")[0]);
  const found = await find(isPage ? "index.html" : path);
  if (!found) return isPage && path ? Response.redirect(ROOT) : fetch(request);
  if (!isPage) return found;
  // The one page stands at every address, so its relative addresses are made whole.
  return new Response((await found.text()).replaceAll('="./', `="${ROOT}`), { headers: HEADERS });
}

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => {
  const { request } = event;
  const isDownload = request.cache === "no-store" && request.mode !== "navigate";
  if (request.method === "GET" && request.url.startsWith(ROOT) && !isDownload) event.respondWith(serve(request));
});
