# Antithrombotics.

items:
  no_antithrombotic_after_thrombolysis:
    topic: antithrombotic
    when: {meets: thrombolysed}
    pinned: "No antithrombotic for 24 hours, and until a repeat scan. If the patient worsens, scan at once."
    message: >-
      After thrombolysis an antithrombotic waits for 24 hours and a repeat scan. Any worsening may be a
      bleed that the first scan could not show, so stop an infusion and scan again at once.
    source: own-caution
    wordings:
      alarm:
        when: {meets: may_bleed_from_thrombolysis}
        pinned: "No antithrombotic."
        message: "No antithrombotic while a bleed is suspected, nor for 24 hours after thrombolysis."
      rescanned_a_day_later:
        when: {all: [{needle_time: {at_least: 24}}, {imaging: no_bleed}, {not_known: {meets: changed_since_scan}}]}
        pinned: >-
          An antithrombotic may be due: agree it with the stroke center, once a scan at about 24 hours
          after thrombolysis is clear.
        message: >-
          24 hours have passed, so an antithrombotic may be due. Agree it with the stroke
          center, once a scan at about 24 hours is clear. An earlier scan does not count.
      a_day_later:
        when: {needle_time: {at_least: 24}}
        pinned: "24 hours have passed since thrombolysis: repeat the scan now. No antithrombotic before it."
        message: "24 hours have passed since thrombolysis. Repeat the scan now, as an antithrombotic waits for it."
      rescanned:
        when: {all: [{imaging: no_bleed}, {meets: rescanned}]}
        pinned: "No antithrombotic until 24 hours after thrombolysis, and a clear scan at that time."

  avoid_aspirin:
    topic: antithrombotic
    when:
      all:
        - meets: no_scanner_here
        - any: [{meets: any_warning}, {meets: other_cause}, {meets: high_pressure}, {headache: yes},
                {vomiting: yes}, {meets: not_alert}, {prior_hemorrhage: yes}, {meets: very_high_glucose},
                {meets: severity_in_doubt}, {meets: no_sign_of_infarct},
                {all: [{meets: posterior_sign}, {not_known: {meets: cleared}}]},
                {meets: may_bleed_on_a_drug}, {confusion: yes}, {pupils_abnormal: yes}, {worsened: yes}]
    brief: "No antithrombotic without a scan."
    message: >-
      Do not give aspirin or any antithrombotic without a scan: the answers hold a sign of a bleed, a
      high pressure, or a cause other than a plain infarct.
    source: aspirin-before-a-scan

  no_aspirin_before_transfer:
    topic: antithrombotic
    when: {imaging: unavailable}
    only_in_full: yes
    message: >-
      Do not give aspirin or any antithrombotic before the scan: a bleed is not excluded, whatever the
      odds.
    source: aha-ischemic-2026

  clinicians_decision_without_scan:
    topic: antithrombotic
    when:
      all: [{imaging: out_of_reach}, {meets: past_window}, {meets: glucose_measured},
            {consciousness: alert}, {not: {meets: high_pressure}}, {headache: no}, {vomiting: no},
            {anticoagulant: no}, {neck_stiffness: no}, {seizure: no}, {prior_hemorrhage: no}]
    rests_on: [head_injury, fever, neck_or_chest_pain, pregnancy, sentinel_headache]
    brief: "With no scan to be had, aspirin is the clinician's decision; a bleed is not excluded."
    message: >-
      Where no scan can be had, aspirin is the clinician's decision, on weak evidence, whatever the
      odds: it rests on modelling, and a bleed is not excluded. No other antithrombotic.
    source: berkowitz-2014

  no_aspirin_yet:
    topic: antithrombotic
    when: {imaging: out_of_reach}
    rests_on: [hours_since_last_well, glucose, consciousness, blood_pressure, headache, vomiting,
               anticoagulant, neck_stiffness, seizure, prior_hemorrhage]
    brief: "No aspirin yet."
    message: >-
      Do not give aspirin yet: not in the first 4.5 hours, when a bleed may still declare itself, and
      not while a sign of bleeding is unknown.
    source: aspirin-before-a-scan

  no_antithrombotic_yet:
    topic: antithrombotic
    unless: {any: [{meets: scanned}, {thrombolysis_given: yes}]}
    only_in_full: yes
    message: "No antithrombotic or thrombolysis yet: a bleed is not excluded, whatever the odds."
    source: aha-ischemic-2026

  nice_differs_for_tia:
    when: {meets: tia}
    unless:
      any: [{meets: scanned}, {imaging: out_of_reach}, {meets: any_warning}, {meets: other_cause},
            {meets: high_pressure}, {headache: yes}, {vomiting: yes}, {prior_hemorrhage: yes},
            {meets: may_bleed_on_a_drug}, {confusion: yes}]
    brief: "NICE differs, and allows aspirin before the scan in a TIA like this: ask the stroke center."
    message: >-
      NICE and the UK guideline are less strict for a suspected TIA, with aspirin at once and no routine CT.
      These steps wait for the scan, as a small bleed can also clear. If the scan must wait, ask the stroke
      center which to follow.
    source: nice-tia
    wordings:
      by_transfer:
        when: {imaging: unavailable}
        pinned: >-
          NICE differs, and allows aspirin before the scan in a TIA like this: ask the stroke center.

  no_added_antiplatelet:
    topic: antithrombotic
    when: {all: [{imaging: no_bleed}, {meets: anticoagulated}]}
    unless: {any: [{meets: suspected_sah}, {meets: suspected_amyloid_spells}]}
    brief: "Add no antiplatelet."
    message: "Add no antiplatelet to the anticoagulant unless the specialist advises it."
    source: aha-ischemic-2026

  antithrombotic_waits:
    settled_by: {antithrombotic_agreed: "agreed?"}
    topic: antithrombotic
    when: {all: [{imaging: no_bleed}, {meets: antithrombotic_must_wait}]}
    unless: {meets: suspected_sah}
    brief: "No antithrombotic until the stroke center agrees; settle it today."
    message: >-
      No antithrombotic until the stroke center has agreed it: the answers leave open another cause, or
      a risk of bleeding or surgery. Settle this today, as an infarct or TIA needs one early. Then record
      what was excluded, or `antithrombotic_agreed`.
    source: own-caution
    wordings:
      outdated_scan:
        when: {meets: changed_since_scan}
        brief: "No antithrombotic until the repeat scan is clear."
        message: >-
          No antithrombotic until the repeat scan is clear: the earlier one no longer excludes a bleed.
      thrombolysis_in_doubt:
        when: {meets: thrombolysis_in_doubt}
        rests_on: [thrombolysis_given]
        brief: "No antithrombotic until it is known that no thrombolysis was given."
        message: >-
          The deficit has cleared since the scan. No antithrombotic until it is known that no
          thrombolysis was given.
      bells_palsy:
        when: {meets: bells_palsy}
        brief: "No antithrombotic for Bell's palsy."
        message: "Bell's palsy needs no antithrombotic."
      forehead_untested:
        when: {meets: forehead_untested}
        brief: "No antithrombotic until the forehead is tested."
        message: "No antithrombotic until the forehead is tested, as Bell's palsy needs none."
      named:
        when:
          all: [{meets: unnamed_reason_to_wait},
                {not_known: {any: [{meets: reperfusion_open}, {antithrombotic_agreed: yes}]}}]
        names: unnamed_reason_to_wait
        pinned: "No antithrombotic until the stroke center agrees: {findings}."
      after_thrombectomy:
        when: {all: [{meets: punctured}, {not_known: {antithrombotic_agreed: yes}}]}
        brief: "No antithrombotic until the thrombectomy team agrees, mostly after a repeat scan."
        message: >-
          No antithrombotic until the thrombectomy team agrees, mostly after a repeat scan. Then record
          `antithrombotic_agreed`.

  report_atrial_fibrillation:
    topic: fibrillation
    when:
      all: [{imaging: no_bleed}, {atrial_fibrillation: yes},
            {any: [{meets: antithrombotic_must_wait}, {thrombolysis_given: yes}]}]
    unless: {anticoagulant: yes}
    brief: "The atrial fibrillation needs a plan for later."
    message: "Report the atrial fibrillation: once it is safe, it calls for an anticoagulant."
    source: aha-prevention-2021

  anticoagulate_after_tia:
    unknowns_first: yes
    topic: antithrombotic
    needs_bleed_excluded: yes
    when: {all: [{meets: tia}, {atrial_fibrillation: yes}, {anticoagulant: no}]}
    rests_on: [blood_pressure, glucose, headache, neck_stiffness, prior_hemorrhage, head_injury,
               fever, neck_or_chest_pain, valve_disease, pregnancy]
    pinned: "TIA with AF: start anticoagulation today with the specialist."
    message: >-
      TIA with atrial fibrillation: start an anticoagulant today, with the specialist, in place of
      antiplatelets. A mechanical valve or moderate or severe mitral stenosis needs warfarin.
    source: aha-prevention-2021

  dual_antiplatelet:
    topic: antithrombotic
    needs_bleed_excluded: yes
    when:
      all: [{meets: two_drugs_fit}, {meets: minor_or_high_risk_tia},
            {any: [{meets: tia}, {nihss: {at_most: 3}}]}]
    unless: {meets: past_24_hours}
    rests_on: [hours_since_last_well, disabling_deficit, blood_pressure, glucose, headache,
               neck_stiffness, prior_hemorrhage, head_injury, fever, neck_or_chest_pain, pregnancy]
    unknowns_first: yes
    pinned: "Minor stroke, NIHSS {nihss}: start two antiplatelets now, for 21 days."
    message: >-
      Start two antiplatelets now, within 24 hours of onset: aspirin and clopidogrel with a loading dose,
      for 21 days and then one drug, by the local protocol. This is a minor stroke, NIHSS {nihss}, with no
      cardiac source or thrombolysis recorded.
    source: aha-ischemic-2026
    wordings:
      abcd2:
        when: {all: [{meets: tia}, {meets: abcd2_4_or_more}]}
        pinned: "High-risk TIA by its ABCD2: start two antiplatelets now, for 21 days."
        message: >-
          Start two antiplatelets now, within 24 hours of onset: aspirin and clopidogrel with a loading
          dose, for 21 days and then one drug, by the local protocol. This TIA has a high ABCD2, and no
          cardiac source or thrombolysis is recorded.
      repeated_or_stenosis:
        when: {meets: high_risk_tia}
        pinned: "High-risk TIA: start two antiplatelets now, for 21 days."
        message: >-
          Start two antiplatelets now, by the local protocol, for 21 days and then one drug. Repeated
          spells or a stenosis make this TIA a high risk, whatever its ABCD2. Tell any surgeon of both
          drugs.
        source: own-caution
      abcd2_unknown:
        when: {meets: tia}
        pinned: "TIA: start an antiplatelet now. Complete the ABCD2: from 4, it needs two antiplatelets."
        message: >-
          Start an antiplatelet now, by the local protocol. The ABCD2 is not complete. If it reaches 4,
          the TIA needs two antiplatelets within 24 hours of onset: aspirin and clopidogrel, for 21
          days.

  count_abcd2:
    with: dual_antiplatelet
    when: {meets: tia}
    only_in_full: yes
    message: >-
      ABCD2 counts 1 each for age 60 or over, a pressure of 140/90 or more, and diabetes; 2 for
      one-sided weakness, or else 1 for disturbed speech; and 2 for an hour or more, or 1 for 10-59
      minutes. It chooses the drugs, and never the urgency.
    source: abcd2

  antiplatelet_timing:
    settled_by: {reperfusion_declined: "declined?"}
    topic: antithrombotic
    needs_bleed_excluded: yes
    when: {meets: reperfusion_open}
    unless: {meets: punctured}
    rests_on: [anticoagulant, blood_pressure, headache, neck_stiffness, prior_hemorrhage]
    brief: "No antiplatelet while reperfusion is weighed; it is due once that is declined."
    message: >-
      No antiplatelet while reperfusion is weighed. After thrombolysis it waits for 24 hours and a
      repeat scan. Otherwise it is due at once: when the stroke center has decided against
      reperfusion, record `reperfusion_declined`.
    source: aha-ischemic-2026

  dual_antiplatelet_after_decision:
    settled_by: {reperfusion_declined: "declined?"}
    with: antiplatelet_timing
    when: {all: [{nihss: {at_most: 3}}, {meets: past_window}]}
    unless: {any: [{meets: paralysis_or_coma}, {meets: cardiac_source}, {meets: risk_of_bleeding}]}
    rests_on: [anticoagulant, atrial_fibrillation]
    pinned: "NIHSS {nihss}: two antiplatelets as soon as reperfusion is declined."
    message: >-
      This stroke is minor by its NIHSS. Get the decision on reperfusion now, so that aspirin with
      clopidogrel can follow within 24 hours of onset.
    source: aha-ischemic-2026

  start_antiplatelet:
    topic: antithrombotic
    needs_bleed_excluded: yes
    when: {anticoagulant: no}
    rests_on: [blood_pressure, glucose, headache, neck_stiffness, prior_hemorrhage, head_injury,
               fever, neck_or_chest_pain, pregnancy]
    unknowns_first: yes
    pinned: "Start an antiplatelet now, by the local protocol."
    message: >-
      Start an antiplatelet now by the local protocol, to prevent another stroke, unless thrombolysis
      was given in the past 24 hours or is still being weighed.
    source: aha-ischemic-2026
    wordings:
      heart_attack:
        when: {recent_mi: yes}
        pinned: >-
          Start an antiplatelet now if none is taken. After the heart attack, stop none without
          cardiology.
      until_anticoagulant:
        when: {atrial_fibrillation: yes}
        pinned: "Start one antiplatelet now, only until the anticoagulant begins."
      low_risk_tia:
        when: {meets: low_risk_tia}
        pinned: "TIA with a low ABCD2: start one antiplatelet now, by the local protocol."
      one:
        when: {meets: one_drug_only}
        pinned: "Start one antiplatelet now, by the local protocol."

  dual_antiplatelet_if_atherosclerotic:
    with: start_antiplatelet
    topic: second_drug
    when: {all: [{meets: two_drugs_fit}, {meets: minor_or_high_risk_tia}]}
    brief: "Consider two antiplatelets if atherosclerosis is the likely cause."
    message: >-
      Within 72 hours of onset, aspirin with clopidogrel for 21 days is reasonable if the cause is
      probably atherosclerosis, with NIHSS 5 or less or ABCD2 4 or more.
    source: aha-ischemic-2026
    wordings:
      stenosis:
        when: {known_stenosis: yes}
        pinned: "With the known stenosis, make it two antiplatelets, for 21 days."
      crescendo:
        when: {all: [{meets: tia}, {meets: crescendo}]}
        pinned: "With repeated spells, make it two antiplatelets, for 21 days."

  check_for_dual_antiplatelet:
    with: start_antiplatelet
    topic: second_drug
    unless: {meets: one_drug_only}
    rests_on: [atrial_fibrillation, nihss]
    brief: "A minor stroke or TIA may need two antiplatelets."
    message: >-
      A minor stroke or TIA that is not cardioembolic may need two antiplatelets, best within 24 hours
      of onset, and AF needs an anticoagulant instead.
    source: aha-ischemic-2026

  antiplatelet_not_assessed:
    topic: antithrombotic
    needs_bleed_excluded: yes
    rests_on: [anticoagulant, atrial_fibrillation, blood_pressure]
    pinned: "An antithrombotic is due today, but is not assessed yet."
    message: >-
      An infarct or TIA needs an antithrombotic today, but which one is NOT ASSESSED: one antiplatelet,
      two, or an anticoagulant.
    source: aha-ischemic-2026
    wordings:
      lapsed:
        when: {anticoagulant: yes}
        rests_on: [atrial_fibrillation, blood_pressure]
        pinned: >-
          Too little anticoagulant effect[, INR {inr}][, last dose {hours_since_last_dose} ago]: agree its
          next dose, or an antiplatelet, today.
        message: >-
          The anticoagulant is not protecting the patient. Agree with the specialist today when it goes on,
          and whether an antiplatelet should bridge the wait. Ask about missed doses.
        source: own-caution

  plan_anticoagulation:
    topic: fibrillation
    needs_bleed_excluded: yes
    when: {all: [{atrial_fibrillation: yes}, {not_known: {meets: cleared}}]}
    unless: {anticoagulant: yes}
    brief: >-
      Anticoagulation for AF, timed by the specialist: often within 4 days, later for a large infarct.
    message: >-
      After an infarct, atrial fibrillation needs an anticoagulant in place of antiplatelets. The specialist
      times it by the infarct's size: often within 4 days, and later if it is large or has bled.
    source: aha-ischemic-2026
    wordings:
      due:
        when: {meets: anticoagulant_is_due}
        pinned: >-
          AF, and a minor stroke {hours_since_last_well} ago: anticoagulation is due, so agree it today.
        message: >-
          After a minor infarct an early anticoagulant is reasonable, and trials began it within 4 days.
          That time has passed, so agree it with the specialist today, in place of antiplatelets.
      minor:
        when: {meets: low_nihss}
        brief: "Early anticoagulation for AF, within 4 days of onset: agree the day with the specialist."
        message: >-
          After a minor infarct an early anticoagulant is reasonable, in place of antiplatelets. In trials a
          start within 4 days prevented strokes, with no more bleeds. Agree the day with the specialist.
