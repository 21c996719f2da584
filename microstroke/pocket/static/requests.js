// Stands in for the server: answers the page's requests from Python, and stores each change
// before the page that shows it is drawn.
import { loadChanges, storeChanges } from "./storage.js";
import { readVersions, ROOT, takeTurn, VERSION, writeVersions } from "./versions.js";

export const device = { isPersistent: false };

export function answerRequests(python, routes) {
  const fetchFromHost = fetch;
  window.fetch = (address, options = {}) => {
    const url = new URL(address, location.href).href;
    const isOurs = url.startsWith(ROOT) && routes.includes(url.slice(ROOT.length).split(/[/?#]/)[0]);
    if (!isOurs) return fetchFromHost(address, options);
    return takeTurn(() => answer(python, url, options), options.signal);
  };
}

async function answer(python, url, { method = "GET", headers = {}, body = "" }) {
  const { chosen, waiting } = await readVersions().catch(() => ({}));
  if (chosen && chosen.version !== VERSION) return startAgain(); // another tab changed it
  const isPulse = url === `${ROOT}pulse`;
  let isStored = !isPulse && await succeeds(loadChanges(python.FS));
  const said = { ...headers, Device: [device.isPersistent && "persistent", waiting && "update"].filter(Boolean).join(" ") };
  const ask = (method, form) => python.answer(method, url.slice(ROOT.length).split("#")[0], said, form);

  let reply = ask(method, String(body));
  let redirected = false;
  while (reply.headers.Location) {
    if (reply.headers["Save-As"]) saveFile(reply.headers["Save-As"], reply.body);
    [url, redirected] = [new URL(reply.headers.Location, url).href, true];
    reply = ask("GET", "");
  }
  isStored &&= await succeeds(storeChanges(python.FS));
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

const succeeds = (promise) => promise.then(() => true, () => false);

function startAgain(url) {
  if (url) location.replace(url);
  else location.reload();
  throw new Error("another version is starting");
}

function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
