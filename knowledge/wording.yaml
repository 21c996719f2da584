# The sentences that findings are put into. Any may be reworded, as long as it keeps its {slots}.
# The sentences that guard against false comfort are part of the program, and cannot be edited.

forms:
  sentence: "{words}."
  either: "{first} or {last}"
  denied: no {label}
  valued: "{label} {value}"
  unknown: "{label} unknown"
  ago: "{span} ago"
  timed_title: "{title}, {time}"
  range: "{low} to {high} (items unknown)"

findings:
  person: "{age}-year-old {person}"
  person_of_unknown_age: "{person}, age unknown"
  nobody: age and sex unknown
  child: child, age given as {age}
  female: woman
  male: man
  patient: patient
  left: left
  right: right
  both: bilateral
  denied: no {findings}
  gone: "no longer present: {findings}"
  no_deficit: no deficit is recorded
  not_recorded: not recorded
  time: "{time} ({span} ago)"
  time_just_now: "{time}"
  time_on_chart: "{time} ({span} before the note)"
  time_in_table: "{span} earlier, by the stored answer"
  time_unknown: unknown
  interval: "{interval} {minutes} min"
  before: by {time}
  measured: "{finding} at {time}"
  untimed: time not recorded

titles:
  written: Note written
  patient: Patient
  times: Times
  presentation: Presentation
  episode: Deficit, now cleared
  earlier_episode: Earlier attack, which cleared
  history: History
  drugs: Drugs and cautions
  examination: Examination
  at_first: At first
  items: NIHSS by item
  course: Course
  now: Now
  last_examined: Last examined
  not_rechecked: Earlier findings
  not_rechecked_since: Earlier findings, last checked {time}
  scan: Scan
  treatment: Treatment
  unknown: Not known
  impression: Impression
  plan: Plan
  request: Request
  destination: Destination
  corrected: As recorded at thrombolysis, and corrected since
  late: Learned only later
  other: Also recorded
  case: Case
  label: Label
  reference: Reference
  site: Site
  admitted: Admitted
  recorded: Recorded
  remark: Remark
  diagnosis: Diagnosis
  changes: Changes
  warnings_before: Warnings before the scan
  warnings_after: Warnings after the scan
  odds_before: Odds before the scan
  prediction: First prediction
  made_with: Made with
  unchecked: Unknown, and could rule its use out
  telling: Unknown, and could move the odds
  later_steps: Then
  unknown_for_safety: Unknown, and needed for safety

impression:
  warning: WARNING, {types}
  warned: "WARNING: the findings suggest {types}."
  syndrome: "Syndrome: {syndrome}."
  territory: "Likely site: {territory}."
  mimics: Could be {mimics}, but treat as a stroke until shown otherwise.
  mimics_alone: Could be {mimics}.
  odds_if_proven: "Likeliest type: {type} ({chance})."
  odds: If a stroke, likeliest {type} ({chance}).
  odds_and_bleed: If a stroke, likeliest {type} ({chance}; a bleed {bleed}).

steps:
  find_out: "{step} Find out first: {unknowns}."
  find_out_before: "Find out first: {unknowns}. Only then: {step}"
  unchecked: "{step} Still to be checked: {unknowns}."
  unchecked_before: "Only after checking {unknowns}: {step}"
  many_unchecked: "{step} The checks for this are not complete."
  many_unchecked_before: "Only when the checks for it are complete: {step}"

note:
  title: STROKE ASSESSMENT
  written: written {time}
  not_treated: No thrombolysis is recorded.
  no_destination: not yet decided
  signature: "Author: ____________________  Role: ____________  Signed at: ________"
  made_with: "Decision support only: microstroke {version}, knowledge {knowledge}, {case_mix}."
  made_by: "Decision support only: microstroke {version}."
  rebuilt_title: "STROKE CASE {case}: REBUILT NOTE"
  rebuilt: >-
    No note was kept with this case, so this one is rebuilt from its findings as they now stand.
    When it was assessed and what was planned are not known.
  addendum: ADDENDUM
  not_revised: The impression and the plan above were written before that, and are not revised.

chart:
  change: "{time}, {kind}: {changes}."
  change_with_reason: "{time}, {kind}: {changes} ({reason})."
  imported: none; the case was imported
  no_warning: none, which excluded nothing
  no_warning_stored: none were stored
  warning: "{warning} ({time})"
  withdrawn_warning: "{warning} ({time}, until an answer changed)"
  made_with: "{prior} case mix, knowledge {knowledge} ({hash})"
  bleed_shown: imaging showed {bleed}
  unranked: SAH suspected, no infarct ranked
  with_bleed: "{leader}, bleed {chance}"

replay:
  then: "Then: {made_with}"
  today: "Today: {made_with}"
  changed: These are the answers as given; `registry show` lists what changed.
  answer_column: answer
  then_column: then
  today_column: today
  shared_column: then and today
  same: the same
  folded: "Left out: {count} that moved no chance by {points} points. More: --all"

why:
  for: For {type}
  against: Against {type}
  multiplied: "{findings}: odds multiplied by {ratio}"
  divided: "{findings}: odds divided by {ratio}"
  cited: "{step} [{number}]"
  source: "[{number}] {source}"
  unmoved: No answer has moved the odds much from the usual ones.
  where: "Where the lesion may lie: {sites}."
  site: "{site} {chance}"

sites:
  anterior_cortical: frontal, parietal or temporal cortex
  deep: deep in a hemisphere
  posterior_cerebral: occipital lobe
  brainstem: brainstem
  cerebellum: cerebellum
  subarachnoid: subarachnoid space

timers:
  onset: Last well {span} ago
  minutes: "{minutes} min"
  door: Door +{span}
  target: Door +{span} ({event} target {minutes})
  over_target: Door +{span}, OVER {event} target {minutes}
  left: Left at {time}
  treated: "{event} {span} ago"
  after_door: "{treated} (door +{minutes} min)"
  pressure: BP
  examination: Examination
  both: BP and examination
  due: "{what} due at {time}"
  overdue: "{what} DUE since {time}"
  untimed: Give the needle's time, for the checks that follow it
  stamp: Stamp {event}
  check: Check
  give: Give it

screens:
  case_mix: "{prior} case mix ({share} bleeds)"
  learned: "{case_mix}, learned tables {version}"
  no_odds_yet: The odds come with the first findings.
  no_odds_after_scan: Imaging shows no bleed. No odds yet.
  none_ticked: none
  some_unknown: "{count} unknown"
  glucose: Finger-stick glucose, in {unit}?
  child: Is the patient a child (age {age})?
  label: Bed or cubicle?
  label_example: such as ED 7, or else the patient in one line
  label_help: It tells your open patients apart, and heads the note. Use a bed, and never a name.
  glucose_example: a number, with its unit if that is another; LO or HI
  timeline: "Timeline: what has happened?"
  timeline_help: >-
    An event is stamped as of now, unless you give its time. One that has a time is opened to be
    corrected, and unknown takes the time away.
  all_known: That is all that the warnings and the next steps need.
  all_asked: All that the warnings and the next steps need has been asked.
  none_left: No questions are left.
  type_could_change: More could still change the type.
  more: more questions

odds:
  ich: ICH
  sah: SAH
  other_bleed: a bleed other than ICH or SAH
  no_bleed: no bleed
  scan: Imaging shows {result}.
  replaced: That replaces the odds.
  outdated: The first odds no longer apply.
  among_infarcts: Odds among infarcts.
  occluded: not with an occlusion
  bleed: "Chance of a bleed: {chance}"

scores:
  span: "{low} to {high}"
  points: "{score} {points}"
  meaning: "{points}: {meaning}"
  not_for: "{score}: no score. {reason}"

sheet:
  help: Score what the patient does at the first attempt, in the printed order.
  carried: "{total}; {count} carried over"
  scored_before: "{total} (last scored at {time})"
  item: "{number} {label} {score}"
  untestable_item: "{number} {label} untestable ({reason})"
  is_it_new: "{total}: is this a new examination?"
  but: but you recorded {findings}
  clash: Item {number}, {label}, is {score}, {but}.
  which_holds: Which holds?
  repeat: new, as of now
  correction: a correction
  same: only looked at
  scale_corrects: "the scale: the earlier answer was wrong"
  scale_is_new: "the scale: the patient has changed"
  scale: the scale
  both: both

line:
  ask: What do you know, or what is new, in one line?
  example: such as 78F AF on Eliquis, R hemiplegia + aphasia, LKW 14:10, BP 164/92, no HA, BM 6.2
  help: >-
    A line may be shorthand or whole sentences. You see what was read before it counts, what it
    does not mention stays unknown, and its own words are never stored.
  check: Is this right? Strike what is not.
  read: Read
  denied: Denied
  time: "{label} {time}, {span} ago"
  accept: accept
  discard: discard
  counts_as_new: This counts as new, as of now.
  counts_as_correction: This counts as a correction of the last answers.
  make_new: it is new
  make_correction: it is a correction

# A query is named after the meanings that it offers.
queries:
  repeat_correction: "{answer}: is this new, or a correction of the last answer?"
  repeat_correction_arrival: "{answer}: is this new, or a correction of the last or the first?"
  repeat_arrival: "{answer}: is this new, or was it so on arrival?"
  repeat_same: "{answer}: is this new or worse, or the same as before?"
  same_correction: "{answer}: it is recorded as given. Does that stand, or was it a mistake?"
  same_repeat: "{answer}: is this the same scan, or a new one?"
  repeat: new, as of now
  correction: a correction
  arrival: so on arrival
  same: the same as before
  before_drug: "{answer}: new since the thrombolysis, or there before it?"
  since_drug: new, or not known
  already: there before it
  unit: "{answer}: in which unit?"
  unit_is_remembered: The unit is remembered from now on.
  unusual: "{number} would be unusual in {unit}."
  is_it_right: "{answer}: is that right?"
  too_close: The two values are unusually close.
  which_time: Which time do you mean?
  which_scan: "{answer}: is this a new scan, or the time of the last one?"
  new_scan: a new scan
  last_scan: the time of the last scan
  before_first_scan: That is before the first scan.
  too_early: That is before {event} {time}.
  too_late: That is after {event} {time}.

notices:
  clock: >-
    This computer's clock was set back or forward, so this time is unknown again. Check the clock,
    or give the time as hours ago.
  optional: "Optional: this could only change which type leads."
  skipped: "Needed for safety, and unknown: {questions}."
  stays: "What was recorded stays: {findings}."
  time: "{event} {time}."
  label: That is taken as the bed's label, and not as a finding.
  no_earlier: There is no earlier answer.
  taken_back: "Took back: {findings}."
  went_back: Went back one step.
  removed: "Removed, as it no longer fits: {findings}."
  new: "Kept as new: {findings}."
  earlier_bleed: An earlier scan showed a bleed. That counts until it is corrected.
  line: "Answers recorded from the line: {count}."
  amended: The kept case was changed meanwhile, and this follows it.
