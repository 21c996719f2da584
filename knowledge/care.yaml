# The care measures: what each one times, and whom each scheme counts against which target.
# `audit --care` and the bedside's door clock both read this file. docs/care.md explains it.

# An interval that is longer than `longest_minutes` is taken for a mistake. Those limits are estimates.
intervals:
  door_to_scan: {label: door to scan, start: arrival_time, end: scan_time, longest_minutes: 1440}
  door_to_needle: {label: door to needle, start: arrival_time, end: needle_time, longest_minutes: 1440}
  door_to_puncture: {label: door to puncture, start: arrival_time, end: puncture_time, longest_minutes: 1440}
  door_to_reversal: {label: door to reversal, start: arrival_time, end: reversal_time, longest_minutes: 1440}
  door_in_door_out: {label: door in to door out, start: arrival_time, end: departure_time, longest_minutes: 1440}

# Those whom a scheme may leave out. A condition tests findings and the `diagnosis`, and a patient of
# whom it is not known stays in.
groups:
  bleed: {say: with a bleed, when: {any: [{diagnosis: ich|sah}, {imaging: ich}, {imaging: sah}, {imaging: other_bleed}]}}
  no_stroke: {say: "without a stroke (TIA, mimic or other)", when: {diagnosis: tia|mimic|other}}
  untreated_bleed: {say: with a bleed, when: {all: [{meets: bleed}, {not_known: {thrombolysis_given: yes}}]}}
  untreated_no_stroke:
    say: without a stroke (TIA, mimic or other)
    when: {all: [{meets: no_stroke}, {not_known: {thrombolysis_given: yes}}]}
  no_ich: {say: without an ICH, when: {not: {diagnosis: ich}}}
  transferred_in: {say: transferred in, when: {transferred_in: yes}}
  in_hospital: {say: with a stroke in hospital, when: {onset_in_hospital: yes}}
  not_transferred:
    say: not sent to another hospital
    when: {destination: stroke_unit|intensive_care|ward|home|died}

# The first scheme is the default, and a site file's `care_scheme` chooses another. A scheme takes from
# the first any measure or target that it lacks. The first of the `minutes` is the target, which a time
# may equal. With `counts_untimed`, whoever has no time has missed it. Times under `shortest_minutes`
# are left out. What is only recalled has the basis `estimated`.
schemes:
  plain:
    title: plain (everyone with both times)
    door_to_scan: {minutes: [25], source: aha-target-stroke, basis: published}
    door_to_needle: {minutes: [60], source: aha-target-stroke, basis: published}
    # The AHA's 90 minutes run to the first pass, so this is the stricter of the ESO's two limits.
    door_to_puncture: {minutes: [90], source: eso-angels, basis: published}
    door_to_reversal: {minutes: [90], source: aha-target-stroke, basis: published}
    door_in_door_out: {minutes: [120], leaves_out: [not_transferred], source: aha-target-stroke, basis: published}
    # Whoever was thrombolysed counts, whatever the diagnosis.
    thrombolysis: {leaves_out: [untreated_bleed, untreated_no_stroke], source: eso-angels, basis: published}

  angels:
    title: ESO Angels (criteria of 2020 to 2023)
    door_to_scan:
      source: eso-angels
      basis: published
      how: Unlike RES-Q's, this median keeps times from 400 minutes.
    door_to_needle:
      minutes: [60, 45]
      leaves_out: [bleed, no_stroke, transferred_in, in_hospital]
      shortest_minutes: 1
      source: eso-angels
      basis: published
      how: Unlike RES-Q's, this median keeps times over 400 minutes.
    door_to_puncture:
      minutes: [120, 90]
      leaves_out: [bleed, no_stroke, transferred_in, in_hospital]
      shortest_minutes: 1
      source: eso-angels
      basis: published
      how: Unlike RES-Q's, this median keeps times over 700 minutes.
    door_in_door_out:
      leaves_out: [not_transferred]
      shortest_minutes: 1
      source: eso-angels
      basis: published
      how: All transfers count, and not only those for thrombectomy.
    thrombolysis:
      leaves_out: [bleed, no_stroke]
      source: eso-angels
      basis: published
      how: Unlike the award's, this rate omits thrombectomy.

  aha:
    title: "AHA (Get With The Guidelines and Target: Stroke)"
    door_to_scan: {minutes: [25], source: aha-target-stroke, basis: published}
    door_to_needle:
      minutes: [60, 45, 30]
      leaves_out: [bleed, no_stroke, transferred_in, in_hospital]
      source: aha-target-stroke
      basis: estimated
      how: >-
        The exclusions are recalled. The AHA also leaves out children, trials, treatment after 4.5 hours and
        delays with a medical reason, which count here.
    door_to_reversal:
      minutes: [90]
      leaves_out: [no_ich, transferred_in]
      source: aha-target-stroke
      basis: published
      how: The AHA counts only arrivals within 24 hours of the onset. Here later ones count too.
    door_in_door_out:
      minutes: [120]
      leaves_out: [not_transferred, no_stroke]
      source: aha-target-stroke
      basis: published

  ssnap:
    title: SSNAP (England, Wales and Northern Ireland)
    door_to_scan:
      minutes: [20, 60, 720]
      leaves_out: [no_stroke]
      counts_untimed: yes
      source: ssnap-indicators
      basis: published
    door_to_needle: {minutes: [60], leaves_out: [no_stroke], source: ssnap-indicators, basis: published}
    door_to_puncture: {leaves_out: [no_stroke], source: ssnap-indicators, basis: published}
    door_to_reversal:
      minutes: [60]
      leaves_out: [no_ich]
      source: ssnap-indicators
      basis: estimated
      how: The hour is recalled from the indicators of 2024, which also accept an antihypertensive.
    thrombolysis:
      leaves_out: [no_stroke]
      source: ssnap-indicators
      basis: published
      how: All strokes count, bleeds too.
