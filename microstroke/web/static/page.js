// Sends links and forms without leaving the page, keeps it current, and says when it is not.
// Every word about a patient comes from the server. All but the keypad, copying and printing
// works without this script.
import { noteChecks, ringIfDue } from "./checks.js";
import { redraw } from "./redraw.js";
import { fitSteps, focusScreen, markAnswersBelow, prepareControls } from "./controls.js";
import { holdKeys, prepareKeys, releaseKeys } from "./keys.js";

const PULSE_MS = 1000;
const REFRESH_MS = 10000;
const PATIENCE_MS = 3000;
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 30;

const getPage = () => document.getElementById("page");
const queries = new Map(); // the searches and audits that Back can repeat; no address may hold them
let queue = Promise.resolve();
let sentCount = 0;
let drawnAt = Date.now();
let isLeavingScreen = false;
let lastTap = { time: -Infinity };
let editedForm = null;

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

// What is typed for the registry is saved within a pulse, and before the page is left.
function saveDraft() {
  if (!editedForm) return;
  const [url, body] = [editedForm.dataset.draft, new URLSearchParams(new FormData(editedForm))];
  editedForm = null;
  queue = queue.then(() => fetch(url, { method: "POST", body }).catch(() => {
    document.getElementById("lost").hidden = false;
  }));
}

// Requests go one after another, so that quick ticks arrive in their order.
function send(url, options = {}, { anchor = null, isHistory = false, inPlace = false, isQuery = false } = {}) {
  const number = ++sentCount;
  saveDraft();
  isLeavingScreen ||= !anchor;
  if (!anchor) holdKeys();
  getPage().setAttribute("aria-busy", "true");
  queue = queue.then(async () => {
    try {
      const { response, fresh, page } = await fetchPage(url, options).catch((error) => {
        if (isHistory && options.body) return fetchPage(location.href); // its file has changed since
        throw error;
      });
      const isReply = options.body && !response.redirected;
      const address = response.headers.get("Content-Location") ?? (isReply ? location.href : response.url);
      const isSamePlace = !isHistory && (!response.redirected || page.dataset.identity);
      const query = isQuery ? Math.random() : null;
      if (isQuery) queries.set(query, [url, options]);
      if (!isHistory && (address !== location.href || query !== history.state)) history.pushState(query, "", address);
      document.title = fresh.title;
      // A later tick must not hide the loss of an earlier one.
      if (!anchor) document.getElementById("lost").hidden = true;
      show(page, anchor, options.body && isSamePlace, inPlace);
    } catch {
      // This outlasts the next pulse, which may well be answered.
      if (options.body) document.getElementById("lost").hidden = false;
      setGone(true);
    }
    if (!anchor) {
      isLeavingScreen = false;
      releaseKeys();
    }
    if (number === sentCount) getPage().removeAttribute("aria-busy");
    else getPage().setAttribute("aria-busy", "true");
  });
}

function sendAgain() {
  const [url, options] = queries.get(history.state) ?? [location.href, {}];
  send(url, options, { isHistory: true });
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
  prepareKeys();
  noteChecks();
  fitSteps();
  markAnswersBelow();
}

// Shows a dead server within a second, and keeps the clock and the time left current.
async function checkPulse(isDue = false) {
  const { live } = getPage().dataset;
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const age = Math.abs(Date.now() - drawnAt);
  const isBusy = getPage().hasAttribute("aria-busy");
  try {
    if (live && !isBusy && (isDue || getPage().inert || age > REFRESH_MS)) {
      await refresh(live, signal);
    } else {
      const { ok } = await fetch(document.body.dataset.pulse, { signal });
      setGone(!ok || (!!live && age > 2 * REFRESH_MS));
    }
  } catch {
    setGone(true);
  }
}

async function refresh(url, signal) {
  const sentBefore = sentCount;
  const { page } = await fetchPage(url, { signal });
  if (sentBefore !== sentCount) return;
  const main = document.querySelector("main");
  redraw(getPage(), page, { isRefresh: true });
  // A finger on its way must not answer a question that has only just appeared.
  if (!main.isConnected) lastTap = { time: performance.now(), isAnywhere: true };
  settle();
}

async function keepPulse() {
  saveDraft();
  ringIfDue();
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
  } else if (control.type !== "button" || control.matches(".below")) {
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
  const { target: form, submitter } = event;
  const inPlace = form.hasAttribute("data-in-place");
  if (isLeavingScreen && !inPlace) return;
  const fields = new FormData(form);
  if (submitter?.name) fields.append(submitter.name, submitter.value); // older browsers leave it out
  if (submitter?.value === "registry") fields.delete("file");
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  // A tick stays where it is, and so does a choice that the arrow keys are passing through.
  const anchor = submitter?.hasAttribute("data-stays") ? submitter : form.querySelector("[type=radio][data-sends]:focus-visible");
  const headers = { "Drawn-In-Place": "yes" };
  send(form.action, { method: "POST", body, headers }, { anchor, inPlace, isQuery: form.hasAttribute("data-query") });
});

document.addEventListener("input", ({ target }) => target.form?.dataset.draft && (editedForm = target.form));
addEventListener("popstate", sendAgain);
addEventListener("pageshow", (event) => event.persisted && checkPulse(true));
addEventListener("resize", fitSteps);
addEventListener("resize", markAnswersBelow);
for (const type of ["scroll", "toggle"]) addEventListener(type, markAnswersBelow, true);
document.addEventListener("visibilitychange", () => document.hidden || checkPulse(true));
// The pocket edition sends this when another tab has changed or erased a case.
addEventListener("outdated", () => {
  if (!getPage().dataset.live) sendAgain();
  else if (!document.hidden) checkPulse(true);
});

export function takeOver() {
  settle();
  document.querySelector(".entry input")?.focus();
  setTimeout(keepPulse, PULSE_MS);
}

// The pocket edition's first page is busy until it has drawn the real one.
if (!getPage().hasAttribute("aria-busy")) takeOver();
