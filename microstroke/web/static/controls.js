// The keypad, the focus, the room for the question, copying, printing and dropping a file.
import { getEntry, typeKey } from "./keys.js";

const FEWEST_STEPS = 2;
const isTouch = matchMedia("(pointer: coarse)").matches;

export function prepareControls() {
  document.body.classList.add("has-script");
  document.body.classList.toggle("has-keypad", isTouch);
  const entry = document.querySelector("[data-keypad]:not([inputmode])");
  if (entry && isTouch) entry.inputMode = "none";
}

export function focusScreen(inPlace) {
  const problem = document.getElementById("problem");
  const next = inPlace && (document.querySelector("[data-next] input:not([type=radio])") ?? document.querySelector("[data-next]"));
  const target = getEntry() ?? problem ?? document.querySelector("[data-enter]") ?? (next || document.querySelector("h1"));
  if (!target.matches("input, textarea, a, button")) target.tabIndex = -1;
  target.focus({ preventScroll: true });
  if (problem) getEntry()?.select(); // what is typed next must not be joined to a refused reply
  if (!inPlace) scrollTo(0, 0);
  const isReading = isTouch && document.querySelector(".bedside:not(.on-ask, .on-note) main");
  if (problem || inPlace || isReading) (problem ?? target.closest("[data-next]") ?? target).scrollIntoView({ block: "nearest" });
}

// While the question lacks room, folds away the odds and only then the least urgent steps.
export function fitSteps() {
  const steps = document.querySelector(".steps");
  if (!steps) return;
  const [status, button] = [steps.closest(".status"), steps.querySelector(".more")];
  const items = [...steps.querySelectorAll("li")];
  const isWhole = steps.hasAttribute("data-whole");
  const roomBelow = parseFloat(getComputedStyle(status).getPropertyValue("--room-below"));
  const odds = status.querySelector(".odds [data-chance]")?.closest(".odds");
  const foldable = [odds, ...items.slice(FEWEST_STEPS).reverse()].filter(Boolean);
  const findBottom = () => (status.querySelector(".odds:not(.unseen)") ?? steps).getBoundingClientRect().bottom;
  status.querySelectorAll(".odds, .steps li").forEach((part) => part.classList.remove("unseen"));
  button.hidden = !isWhole;
  button.textContent = "Show less";
  for (const part of isWhole ? [] : foldable) {
    if (!(findBottom() + scrollY + status.scrollTop + roomBelow > innerHeight)) break;
    part.classList.add("unseen");
    button.hidden = false;
    const cut = steps.querySelectorAll("li.unseen").length;
    const folded = [cut && `${cut} more urgent ${cut > 1 ? "steps" : "step"}`, odds && "the odds"];
    button.textContent = `Show ${folded.filter(Boolean).join(", and ")}`;
  }
}

// A phone draws no scroll bar, so a list that ends at the screen's edge would look whole.
export function markAnswersBelow() {
  const last = [...document.querySelectorAll(".on-ask .ask button")].findLast((button) => button.offsetHeight);
  const box = last?.getBoundingClientRect();
  const isBelow = !!box && box.top + box.height / 2 > last.closest("main").getBoundingClientRect().bottom;
  document.body.classList.toggle("has-answers-below", isBelow);
}

async function copy(button) {
  const label = button.querySelector("span");
  const text = document.getElementById(button.dataset.copy).dataset.text;
  label.textContent = await navigator.clipboard.writeText(text).then(() => "Copied", () => "Not copied");
  setTimeout(() => (label.textContent = "Copy"), 2000);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button]");
  if (!button) return;
  const { dataset } = button;
  if ("types" in dataset) {
    typeKey(dataset.types || "Backspace");
  } else if ("letters" in dataset) {
    getEntry().inputMode = "text";
    getEntry().blur();
    getEntry().focus();
  } else if (dataset.copy) {
    copy(button);
  } else if (dataset.print) {
    document.getElementById(dataset.print).classList.add("printed");
    print();
  } else if (button.matches(".more")) {
    button.parentNode.toggleAttribute("data-whole");
    fitSteps();
    markAnswersBelow();
  } else if (button.matches(".below")) {
    const main = document.querySelector("main");
    main.scrollBy(0, main.clientHeight / 2);
  }
});

addEventListener("afterprint", () => document.querySelector(".printed")?.classList.remove("printed"));

// A file that was mended and is chosen again must count as a change.
document.addEventListener("click", ({ target }) => target.type === "file" && (target.value = ""));

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-sends]")) target.form.requestSubmit();
  if (target.name === "file") sendFile(target);
});

function sendFile(field) {
  const isTooLarge = field.files[0]?.size > Number(field.dataset.mostBytes);
  field.setCustomValidity(isTooLarge ? "This file is too large for the page. Audit it at a terminal." : "");
  if (field.files.length) field.form.requestSubmit();
}

// A file dropped anywhere goes to the page's file field, and never replaces the page.
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  const field = document.querySelector("input[type=file]");
  if (!field) return;
  field.files = event.dataTransfer.files;
  sendFile(field);
});
