// Sends links and forms without leaving the page, keeps it current, and says when it is not.
// Every word about a patient comes from the server. All but the keypad, copying and printing
// works without this script.
import { redraw } from "./redraw.js";
import { fitSteps, focusScreen, holdKeys, prepareControls } from "./controls.js";

const PULSE_MS = 1000;
const REFRESH_MS = 10000;
const PATIENCE_MS = 3000;
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 30;

const getPage = () => document.getElementById("page");
let queue = Promise.resolve();
let sentCount = 0;
let drawnAt = Date.now();
let isLeavingScreen = false;
let lastTap = { time: -Infinity };

function setGone(isGone) {
  document.getElementById("gone").hidden = !isGone;
  getPage().inert = isGone;
}

async function fetchPage(url, options) {
  const response = await fetch(url, options);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!fresh.getElementById("page")) throw new Error("not one of our pages");
  return { response, fresh, page: fresh.getElementById("page") };
}

// Requests go one after another, so that quick ticks arrive in their order.
function send(url, options = {}, { anchor = null, isHistory = false, inPlace = false } = {}) {
  sentCount++;
  isLeavingScreen ||= !anchor;
  if (!anchor) holdKeys();
  getPage().setAttribute("aria-busy", "true");
  queue = queue.then(async () => {
    try {
      const { response, fresh, page } = await fetchPage(url, options);
      const address = options.body && !response.redirected ? location.href : response.url;
      const isSamePlace = !response.redirected || page.dataset.identity;
      if (address !== location.href && !isHistory) history.pushState(null, "", address);
      document.title = fresh.title;
      show(page, anchor, options.body && isSamePlace, inPlace);
    } catch {
      setGone(true);
    }
    if (!anchor) isLeavingScreen = false;
    getPage().removeAttribute("aria-busy");
    holdKeys(false);
  });
}

function show(page, anchor, isSamePlace, inPlace) {
  const top = anchor?.getBoundingClientRect().top;
  const main = document.querySelector("main");
  if (isSamePlace) redraw(getPage(), page);
  else getPage().replaceWith(page);
  settle();
  if (anchor?.isConnected) {
    // A new warning takes room above the list, and the list must not move under the thumb.
    const shift = anchor.getBoundingClientRect().top - top;
    (main.scrollHeight > main.clientHeight ? main : window).scrollBy(0, shift);
    document.getElementById("problem")?.scrollIntoView({ block: "nearest" });
  } else {
    focusScreen(inPlace);
  }
}

function settle() {
  drawnAt = Date.now();
  setGone(false);
  prepareControls();
  fitSteps();
}

// Shows a dead server within a second, and keeps the clock and the time left current.
async function checkPulse(isDue = false) {
  const { live } = getPage().dataset;
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const sentBefore = sentCount;
  try {
    if (live && (isDue || getPage().inert || Math.abs(Date.now() - drawnAt) > REFRESH_MS)) {
      if (getPage().hasAttribute("aria-busy")) throw await waitForQueue();
      const { page } = await fetchPage(live, { signal });
      if (sentBefore !== sentCount) return;
      const main = document.querySelector("main");
      redraw(getPage(), page, { isRefresh: true });
      // A finger on its way must not answer a question that has only just appeared.
      if (!main.isConnected) lastTap = { time: performance.now(), isAnywhere: true };
      settle();
    } else {
      setGone(!(await fetch(document.body.dataset.pulse, { signal })).ok);
    }
  } catch (error) {
    if (error !== "answered") setGone(true);
  }
}

function waitForQueue() {
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, "late"));
  return Promise.race([queue.then(() => "answered"), late]);
}

async function keepPulse() {
  if (!document.hidden) await checkPulse();
  setTimeout(keepPulse, PULSE_MS);
}

// The second half of a double tap would untick an item, or answer the next question unseen.
document.addEventListener("click", (event) => {
  const control = event.target.closest("button, a");
  if (!control || !event.detail) return;
  const distance = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y);
  const isNear = lastTap.isAnywhere || distance < DOUBLE_TAP_PIXELS;
  if (isNear && event.timeStamp - lastTap.time < DOUBLE_TAP_MS) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (control.type !== "button") {
    lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
  }
}, true);

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target], [download], [href^='#'])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  send(link.href, {}, { inPlace: link.hasAttribute("data-in-place") });
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (isLeavingScreen) return;
  const { target: form, submitter } = event;
  const fields = new FormData(form, submitter);
  if (submitter?.value === "registry") fields.delete("file");
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  const anchor = submitter?.hasAttribute("data-stays") ? submitter : null;
  send(form.action, { method: "POST", body }, { anchor, inPlace: form.hasAttribute("data-in-place") });
});

addEventListener("popstate", () => send(location.href, {}, { isHistory: true }));
addEventListener("pageshow", (event) => event.persisted && checkPulse(true));
addEventListener("resize", fitSteps);
document.addEventListener("visibilitychange", () => document.hidden || checkPulse(true));
settle();
document.querySelector(".entry input")?.focus();
setTimeout(keepPulse, PULSE_MS);
