// Stands in for the server: answers the page's requests from Python, and stores each change
// before the page that shows it is drawn.
import { passOn } from "./sharing.js";
import { loadChanges, storeChanges } from "./storage.js";
import { readVersions, ROOT, takeTurn, VERSION, writeVersions } from "./versions.js";

export const device = { isPersistent: false };
const otherTabs = new BroadcastChannel(`microstroke ${ROOT}`);
// No tab goes on showing a patient whom another has erased.
otherTabs.onmessage = () => document.querySelector("[data-shows-cases], [data-live]") && dispatchEvent(new Event("outdated"));

export function answerRequests(python, routes) {
  const fetchFromHost = fetch;
  window.fetch = async (address, options = {}) => {
    const url = new URL(address, location.href).href;
    const isOurs = url.startsWith(ROOT) && routes.includes(url.slice(ROOT.length).split(/[/?#]/)[0]);
    if (!isOurs) return fetchFromHost(address, options);
    const response = await takeTurn(() => answer(python, url, options), options.signal);
    const name = response.headers.get("Save-As");
    if (!name) return response;
    // This is outside the turn, as a share sheet stays open for as long as the user likes.
    const file = new File([await response.blob()], name, { type: response.headers.get("Content-Type") });
    const outcome = await passOn(file, new URLSearchParams(options.body).get("way"));
    return fetch(`${ROOT}device/saved`, { method: "POST", body: new URLSearchParams({ outcome }) });
  };
}

async function answer(python, url, { method = "GET", headers = {}, body = "" }) {
  const { chosen, waiting } = await readVersions().catch(() => ({}));
  if (chosen && chosen.version !== VERSION) return startAgain(); // another tab changed it
  const isPulse = url === `${ROOT}pulse`;
  const isLoaded = !isPulse && await succeeds(loadChanges(python.FS));
  const store = async (options) => isLoaded && succeeds(storeAndTell(python.FS, options));
  const said = { ...headers, Device: JSON.stringify({ is_persistent: device.isPersistent, site: identify(chosen), update: identify(waiting) }) };
  const ask = (method, form) => python.answer(method, url.slice(ROOT.length).split("#")[0], said, form);

  let reply = ask(method, String(body));
  if (reply.headers["Save-As"]) return new Response(reply.body, reply);
  let isStored = await store({ onlyRemovals: reply.headers.Erased });
  let redirected = false;
  while (reply.headers.Location) {
    const next = new URL(reply.headers.Location, url);
    // What the device refused is not announced as done. A file does not need the device's store.
    if (!isStored && url !== `${ROOT}device/saved`) next.searchParams.delete("done");
    [url, redirected] = [next.href, true];
    reply = ask("GET", "");
  }
  if (redirected) isStored = await store();
  if (reply.headers["Use-Update"] && waiting && isStored) {
    await writeVersions({ chosen: waiting });
    return startAgain(ROOT);
  }
  const place = reply.headers["Content-Location"];
  if (place) reply.headers["Content-Location"] = new URL(place).href; // as the browser spells it
  const page = new TextDecoder().decode(reply.body);
  const text = isStored ? page : page.replace('id="unsaved" hidden', 'id="unsaved"');
  return Object.defineProperties(new Response(text || null, reply), { url: { value: url }, redirected: { value: redirected } });
}

async function storeAndTell(FS, options) {
  if (await storeChanges(FS, options)) otherTabs.postMessage("changed");
}

const identify = (site) => site && { version: site.version, date: site.date };
const succeeds = (promise) => promise.then(() => true, () => false);

function startAgain(url) {
  if (url) location.replace(url);
  else location.reload();
  throw new Error("another version is starting");
}
