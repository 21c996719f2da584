// Rings when a patient's check falls due, also while another patient or another tab is in front.

const MARK = "Check due · ";
const dueTimes = new Map(); // by patient, as each was last drawn
const rungFor = new Set();

export function noteChecks() {
  if (document.querySelector("[data-lists-all]")) dueTimes.clear();
  for (const { dataset } of document.querySelectorAll("[data-due]")) dueTimes.set(dataset.patient, dataset.due);
  ringIfDue();
}

export function ringIfDue() {
  const due = [...dueTimes].filter(([, time]) => Date.parse(time) <= Date.now());
  const here = document.getElementById("page").dataset.patient;
  document.title = (due.length ? MARK : "") + document.title.replace(MARK, "");
  document.body.classList.toggle("has-other-due", due.some(([patient]) => patient !== here));
  // A browser lets a page ring only after it has been touched.
  if (!navigator.userActivation?.hasBeenActive || due.every((check) => rungFor.has(`${check}`))) return;
  due.forEach((check) => rungFor.add(`${check}`));
  navigator.vibrate?.([300, 150, 300]);
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 880 });
  tone.connect(new GainNode(audio, { gain: 0.2 })).connect(audio.destination);
  tone.onended = () => audio.close();
  tone.start();
  tone.stop(0.6);
}
