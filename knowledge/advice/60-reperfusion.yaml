# Reperfusion. A step with `needs_bleed_excluded` is never shown without a clear scan, after a change
# since that scan, or past a warning, whatever its conditions say.

items:
  thrombectomy_referral:
    topic: vessels
    when: {all: [{imaging: no_bleed}, {meets: reperfusion_open}]}
    unless:
      any: [{meets: low_glucose}, {meets: retina_alone}, {meets: may_bleed_from_thrombolysis},
            {meets: vessels_imaged}, {meets: punctured}]
    brief: "CT angiography now; refer any occlusion for thrombectomy."
    message: >-
      CT angiography now, without waiting for creatinine, and refer any large-vessel occlusion for
      thrombectomy. Up to 24 hours it needs no MRI or perfusion scan. Let it delay no other treatment.
    source: aha-ischemic-2026

  image_vessels_now:
    topic: vessels
    when: {all: [{meets: needs_vessels_imaged}, {any: [{meets: cleared_or_mild}, {meets: minor}]}]}
    unless:
      any: [{meets: bleed_shown}, {meets: no_scanner_here}, {meets: glucose_explains_it},
            {meets: suspected_amyloid_spells}, {hours_since_last_well: {above: 168}},
            {all: [{meets: vessels_imaged}, {not_known: {any: [{known_stenosis: yes}, {meets: crescendo}]}}]}]
    pinned: "CT angiography now: even a mild or cleared deficit of this kind can hide an occlusion."
    message: >-
      CT angiography now, from the arch up. A cortical or brainstem sign can come from an occlusion or a
      tight stenosis, however mild it is and even if it has cleared (the limit of a week is an estimate).
    source: aha-ischemic-2026
    wordings:
      stenosis:
        when:
          any:
            - known_stenosis: yes
            - meets: repeated_spells
            - all: [{meets: tia}, {meets: crescendo}]
        pinned: "CT angiography now, and vascular surgery today for a carotid stenosis on that side."
        message: >-
          Repeated spells, or a known stenosis, call for CT angiography now. Refer a carotid stenosis of
          50% or more on the side of the symptoms to vascular surgery today.
        source: aha-prevention-2021

  no_thrombolysis_if_mild:
    topic: thrombolysis
    when: {all: [{imaging: no_bleed}, {meets: mild}]}
    unless: {any: [{meets: cleared}, {meets: past_window}, {meets: suspected_sah},
                   {thrombolysis_given: yes}]}
    brief: "No thrombolysis while the deficit is not disabling."
    message: >-
      No thrombolysis while the deficit is not disabling: it does not help. Test gait, speech and
      fields before you call it that, and call again at once if it worsens.
    source: aha-ischemic-2026

  thrombolysis_stays_declined:
    settled_by: {needle_time: "given?", no_thrombolysis_reason: not given}
    topic: thrombolysis
    when:
      all: [{imaging: no_bleed}, {any: [{worsened: yes}, {meets: reason_has_passed}]},
            {no_thrombolysis_reason: anticoagulant|pressure|contraindication|refused|other}]
    unless: {any: [{meets: past_window}, {meets: cleared}]}
    pinned: "Thrombolysis was decided against: that stands, unless its reason no longer holds."
    message: >-
      Thrombolysis was decided against, and a change in the deficit does not by itself undo the reason. If the
      reason no longer holds, weigh it again with the stroke center at once.
    source: own-caution
    wordings:
      refused:
        when: {no_thrombolysis_reason: refused}
        pinned: "Thrombolysis was refused: that stands, unless the patient or family now decides otherwise."
        message: >-
          Thrombolysis was refused. Tell the patient or family of the change: the refusal stands unless they
          now decide otherwise.
      named:
        when: {meets: known_against_thrombolysis}
        names: known_against_thrombolysis
        pinned: "Thrombolysis was decided against, and this still counts against it: {findings}."
      reason_has_passed:
        when: {meets: reason_has_passed}
        pinned: >-
          The reason for giving no thrombolysis may no longer hold: weigh it again now, with the stroke center.
        message: >-
          Thrombolysis was decided against because of the pressure or an anticoagulant, and the latest answers
          no longer show that bar. Weigh it again now, with the stroke center.

  thrombolysis_waits_for_aorta:
    topic: thrombolysis
    when: {all: [{meets: thrombolysis_open}, {meets: suspected_dissection}]}
    unless: {meets: past_window}
    only_in_full: yes
    message: >-
      Thrombolysis is WITHHELD until the aorta is seen: have the CT angiogram take in the arch. A
      suspected arch dissection forbids it.
    source: aha-ischemic-2026

  no_thrombolysis_in_endocarditis:
    settled_by: {endocarditis: "is it?"}
    topic: thrombolysis
    when: {all: [{meets: thrombolysis_open}, {meets: suspected_endocarditis}]}
    unless: {meets: past_window}
    rests_on: [endocarditis]
    pinned: "No thrombolysis while this may be endocarditis."
    message: >-
      No thrombolysis: the findings fit endocarditis, which forbids it. If they do not, record
      `endocarditis` as no. Thrombectomy is still open.
    source: aha-ischemic-2026

  thrombolysis_contraindicated:
    topic: thrombolysis
    when: {all: [{meets: thrombolysis_open}, {meets: contraindicated}]}
    names: contraindicated
    pinned: "No thrombolysis: {findings}."
    message: "Thrombolysis is contraindicated: {findings}. Ask the stroke center about thrombectomy."
    source: aha-ischemic-2026

  caution_anticoagulant:
    settled_by: {anticoagulant_worn_off: "worn off?", anticoagulant_level_safe: "cleared?"}
    topic: thrombolysis
    when: {all: [{meets: thrombolysis_open}, {meets: anticoagulated}]}
    unless: {meets: past_window}
    pinned: "No thrombolysis unless the anticoagulant's last dose or a level allows it."
    rests_on: [anticoagulant_drug, hours_since_last_dose]
    message: >-
      ON AN ANTICOAGULANT: no thrombolysis unless the last dose or a level allows it. An INR over 1.7
      or a long aPTT forbids it, and a direct anticoagulant within 48 hours weighs against it.
      Earlier guidelines also forbade it within 24 hours of treatment-dose heparin. If it no longer acts,
      record `anticoagulant_worn_off`. Thrombectomy is still open.
    source: aha-ischemic-2026
    wordings:
      warfarin:
        when: {all: [{anticoagulant_drug: warfarin}, {not_known: {inr: {at_most: 1.7}}}]}
        rests_on: [inr]
        settled_by: {inr: INR}
        pinned: "On warfarin: no thrombolysis until the INR is known to be 1.7 or less."
      said_to_have_worn_off:
        when: {all: [{meets: dose_is_fresh}, {anticoagulant_worn_off: yes}]}
        rests_on: [anticoagulant_level_safe]
        pinned: >-
          Recorded as worn off, but the last dose of {anticoagulant_drug} was {hours_since_last_dose}
          ago. No thrombolysis unless a level or reversal shows it.
        message: >-
          ON AN ANTICOAGULANT, recorded as worn off, but its last dose was {hours_since_last_dose} ago.
          Only a level or reversal can show that so soon. If one does, record
          `anticoagulant_level_safe`. Thrombectomy is still open.
      direct:
        when: {all: [{meets: direct_anticoagulant}, {hours_since_last_dose: {at_most: 48}}]}
        pinned: >-
          Last dose of {anticoagulant_drug} {hours_since_last_dose} ago, within 48 h: no thrombolysis
          unless the stroke physician allows it, by a level or reversal.
        message: >-
          ON AN ANTICOAGULANT: the last dose of {anticoagulant_drug} was {hours_since_last_dose} ago.
          Within 48 hours that is a relative contraindication, which the stroke physician weighs with
          the renal function, a level and any reversal agent. If they allow it, record
          `anticoagulant_level_safe`. Thrombectomy is still open.
      heparin:
        when: {all: [{anticoagulant_drug: heparin}, {hours_since_last_dose: {at_most: 24}}]}
        pinned: >-
          Heparin {hours_since_last_dose} ago, within 24 h: no thrombolysis unless a test shows that it
          has gone.

  thrombolysis_waits_for_cord:
    settled_by: {cord_lesion_excluded: "excluded?"}
    topic: thrombolysis
    when: {all: [{meets: thrombolysis_open}, {meets: suspected_cord_lesion}]}
    unless: {meets: past_window}
    pinned: "No thrombolysis until the cord and the aorta are seen."
    message: >-
      No thrombolysis until the cord and the aorta are seen: a spinal bleed or a dissection forbids it.
    source: own-caution

  thrombolysis_waits_for_infection:
    settled_by: {brain_infection_excluded: "excluded?"}
    topic: thrombolysis
    when: {all: [{meets: thrombolysis_open}, {meets: suspected_brain_infection}]}
    unless: {meets: past_window}
    pinned: "No thrombolysis while a brain infection is suspected, unless imaging shows a stroke."
    message: >-
      No thrombolysis while a brain infection is suspected. If angiography, MRI or the specialist finds a
      stroke instead, record `brain_infection_excluded`. Thrombectomy is still open.
    source: own-caution

  thrombolysis_waits_for_sah:
    settled_by: {sah_excluded: "excluded?"}
    topic: thrombolysis
    when:
      all:
        - imaging: no_bleed
        - meets: suspected_sah
        - meets: deficit_recorded
        - meets: reperfusion_open
    unless: {any: [{meets: past_window}, {meets: low_glucose}, {meets: thrombolysis_settled}]}
    pinned: "No thrombolysis until SAH is excluded."
    message: >-
      No thrombolysis until SAH is excluded, by the expert read and angiography. Then record `sah_excluded`.
      Thrombectomy is still open.
    source: own-caution
    wordings:
      stiff_neck_alone:
        when: {headache: no}
        pinned: >-
          A stiff neck without headache seldom means SAH: thrombolysis waits only for the expert read.
        message: >-
          A stiff neck with no headache and a clear CT seldom means SAH, and is often arthritis. Get the
          expert read at once. If it finds no blood, record `sah_excluded`, which opens thrombolysis.

  thrombolysis_waits_for_scan:
    topic: thrombolysis
    when: {all: [{meets: thrombolysis_open}, {meets: changed_since_scan}]}
    unless: {meets: past_window}
    pinned: "Thrombolysis may be due as soon as the repeat scan is clear: have it ready."
    message: >-
      The earlier scan no longer excludes a bleed. Thrombolysis may be due as soon as the repeat scan is
      clear, so check its contraindications and have it ready meanwhile.
    source: own-caution
    wordings:
      weighed:
        when: {meets: known_against_thrombolysis}
        names: known_against_thrombolysis
        pinned: "Thrombolysis waits for the repeat scan. Meanwhile weigh this against it: {findings}."
        message: >-
          The earlier scan no longer excludes a bleed. Thrombolysis may be due as soon as the repeat scan is
          clear, so weigh this against it now, with the stroke center: {findings}.

  consider_thrombolysis:
    settled_by: {needle_time: "given?", no_thrombolysis_reason: not given}
    topic: thrombolysis
    needs_bleed_excluded: yes
    when: {all: [{meets: thrombolysis_open}, {meets: treatable}]}
    rests_on: [anticoagulant, blood_pressure, headache, thunderclap_headache, neck_stiffness,
               neck_or_chest_pain, onset_activity, prior_hemorrhage, prior_infarct, head_injury,
               fever, pregnancy]
    pinned: "Consider thrombolysis now, with the stroke center."
    message: >-
      Consider thrombolysis now, with the stroke center, unless a caution below forbids it: the deficit is
      disabling and inside the window. Give it as fast as possible. Do not wait for angiography, nor for
      clotting tests unless they are in doubt. The pressure must be under 185/110 before it, and under
      180/105 for 24 hours after. Follow the local protocol.
    source: aha-ischemic-2026
    wordings:
      gone:
        when: {meets: in_transfer}
        pinned: "Thrombolysis may still be due, and none is recorded: tell the receiving team now."

  caution_pressure:
    with: consider_thrombolysis
    topic: pressure
    when: {meets: over_reperfusion_limit}
    pinned: "BP {blood_pressure} is over the limit for thrombolysis: lower it to under 185/110 now."
    message: "Caution: {blood_pressure} is over the limit of 185/110, and must be lowered first."
    source: aha-ischemic-2026
    wordings:
      diastolic:
        when: {meets: only_diastolic_over}
        pinned: "BP {blood_pressure} is over the limit for thrombolysis: lower the diastolic to under 110 now."

  caution_anticoagulant_worn_off:
    with: consider_thrombolysis
    when: {anticoagulant: yes}
    pinned: >-
      The anticoagulant is recorded as no longer acting[, with a last dose {hours_since_last_dose} ago]:
      confirm that with the stroke center.
    message: >-
      Caution: ON AN ANTICOAGULANT, recorded as no longer acting. Check the last dose and the test with the
      stroke center.
    source: aha-ischemic-2026
    wordings:
      warfarin:
        when: {all: [{anticoagulant_drug: warfarin}, {inr: {at_most: 1.7}}]}
        pinned: "INR {inr} on warfarin allows thrombolysis."
        message: "Caution: ON WARFARIN, but an INR of {inr} is 1.7 or less, which allows it."
      direct:
        when: {all: [{meets: last_dose_has_worn_off}, {meets: direct_anticoagulant}]}
        pinned: >-
          Last dose of {anticoagulant_drug} {hours_since_last_dose} ago, over 48 h: check the renal
          function.
        message: >-
          Caution: the last dose of {anticoagulant_drug} was {hours_since_last_dose} ago. After 48 hours
          it is no bar, unless poor kidneys have kept it. Confirm the time, and check the renal
          function.
      heparin:
        when: {meets: last_dose_has_worn_off}
        pinned: "Heparin {hours_since_last_dose} ago, over 24 h: check the aPTT and platelets first."
        message: >-
          Caution: heparin was last given {hours_since_last_dose} ago. Check the aPTT and platelets
          first.

  caution_retina:
    with: consider_thrombolysis
    when: {meets: retina_alone}
    pinned: >-
      For a retinal artery occlusion its benefit is uncertain, and it is not for arteritis: eye
      examination first.
    message: >-
      Caution: in central retinal artery occlusion the benefit is uncertain. It may be weighed only once an
      eye examination has confirmed that, and only if it is not arteritis.
    source: aha-ischemic-2026

  caution_glucose:
    with: consider_thrombolysis
    when: {meets: very_high_glucose}
    brief: "Correct the glucose before thrombolysis."
    message: "Caution: correct the very high glucose first, and go on only if the deficit stays."
    source: aha-ischemic-2026

  caution_sah:
    with: consider_thrombolysis
    when: {meets: possible_sah}
    brief: "Expert read of the scan before thrombolysis."
    message: "Caution: the headache history hints at SAH. The scan's expert read comes first."
    source: own-caution

  caution_amyloid:
    with: consider_thrombolysis
    when: {meets: suspected_amyloid_spells}
    pinned: "These spells may come from a bleed that CT misses: ask about MRI before thrombolysis."
    message: >-
      Caution: spreading spells may come from amyloid angiopathy, with surface blood that CT misses. Tell the
      stroke center, and get a blood-sensitive MRI first if that can be done at once.
    source: own-caution

  caution_history:
    with: consider_thrombolysis
    when: {prior_hemorrhage: yes}
    pinned: "An earlier brain bleed weighs against thrombolysis."
    message: "Caution: the earlier brain bleed weighs against it."
    source: aha-ischemic-2026

  caution_recent_infarct:
    with: consider_thrombolysis
    when: {prior_infarct: yes}
    unless: {any: [{recent_brain_event: yes}, {recent_brain_event: no}]}
    brief: "An infarct within 3 months weighs against thrombolysis."
    message: "Caution: if the earlier infarct was within 3 months, it weighs against it."
    source: aha-ischemic-2026

  caution_head_injury:
    with: consider_thrombolysis
    when: {head_injury: yes}
    unless: {recent_brain_surgery: no}
    pinned: "A serious head injury within 14 days forbids thrombolysis."
    message: >-
      Caution: a moderate or severe head injury forbids it for 14 days, and weighs against it for 3
      months.
    source: aha-ischemic-2026

  caution_endocarditis:
    with: consider_thrombolysis
    when: {fever: yes}
    unless: {all: [{endocarditis: no}, {not_known: {valve_disease: yes}}]}
    pinned: "The fever may be endocarditis, which forbids thrombolysis."
    message: "Caution: the fever may be endocarditis, which forbids it."
    source: aha-ischemic-2026
    wordings:
      denied:
        when: {endocarditis: no}
        pinned: "Fever with valve disease, judged not to be endocarditis: tell the stroke center."
        message: "Caution: fever with valve disease, judged not to be endocarditis. Tell the stroke center."

  caution_pregnancy:
    with: consider_thrombolysis
    when: {pregnancy: yes}
    brief: "Thrombolysis only with obstetric advice."
    message: >-
      Caution: in pregnancy or just after, it is for a moderate or severe stroke, with obstetric
      advice.
    source: aha-ischemic-2026

  caution_relative:
    with: consider_thrombolysis
    when: {meets: weighs_against_thrombolysis}
    names: weighs_against_thrombolysis
    pinned: "To weigh against thrombolysis: {findings}."
    message: "Caution: weigh this against it, with the stroke center: {findings}."
    source: aha-ischemic-2026

  contraindications_not_checked:
    with: consider_thrombolysis
    rests_on: [recent_brain_surgery, brain_tumor, amyloid_therapy, impaired_clotting, active_bleeding,
               endocarditis, extensive_hypodensity, recent_brain_event, recent_surgery, recent_bleed,
               recent_puncture]
    only_while_unknown: yes
    pinned: "Its contraindications are not all checked."
    message: "Its contraindications are NOT all checked."
    source: aha-ischemic-2026

  eligibility_is_not_decided:
    with: consider_thrombolysis
    only_in_full: yes
    message: >-
      This list of contraindications is not complete, and clears nobody: the stroke physician
      decides. Active internal bleeding forbade it before 2026, and is taken to forbid it still.
    source: own-caution

  time_and_disability_unknown:
    topic: thrombolysis
    when: {meets: thrombolysis_open}
    unless: {any: [{meets: past_window}, {all: [{meets: found_lately}, {not_known: {meets: in_window}}]}]}
    rests_on: [hours_since_last_well, seen_well_before_sleep, disabling_deficit, glucose]
    pinned: "Thrombolysis is not assessed yet."
    message: "Thrombolysis is NOT ASSESSED, and its window may be open."
    source: aha-ischemic-2026
    wordings:
      severity:
        when: {meets: severity_in_doubt}
        pinned: "Thrombolysis may be due, if the deficit is disabling."
      disabling:
        when: {meets: disabling}
        rests_on: [hours_since_last_well, seen_well_before_sleep, glucose]

  late_window_imaging:
    topic: late_thrombolysis
    when: {meets: thrombolysis_open}
    unless:
      any: [{meets: in_window}, {meets: thrombolysis_barred}, {meets: minor}, {meets: retina_alone},
            {all: [{meets: no_sign_of_infarct}, {not_known: {meets: basilar_suspected}}]}]
    pinned: >-
      With an unknown onset, thrombolysis may still be possible by MRI or perfusion imaging: ask now.
    message: >-
      On waking or with an unknown onset, a disabling deficit can be thrombolysed within 4.5 hours of being
      found if MRI shows a DWI-FLAIR mismatch, or within 9 hours of mid-sleep if perfusion imaging shows
      tissue to save. Ask the stroke center now.
    source: aha-ischemic-2026
    wordings:
      found:
        when: {meets: found_lately}
        pinned: "Thrombolysis may still be possible by MRI or perfusion imaging: ask now."
        message: >-
          The deficit was found {hours_since_found} ago. Within 4.5 hours of that, a disabling one can
          be thrombolysed if MRI shows a DWI-FLAIR mismatch. Perfusion imaging can select the patient
          too, within 9 hours of mid-sleep. Ask the stroke center now.
      basilar:
        when: {all: [{meets: basilar_suspected}, {meets: past_window}]}
        pinned: "In basilar occlusion thrombolysis may still be possible, up to 24 h: ask now."
        message: >-
          In basilar occlusion the ESO's expert consensus allows thrombolysis up to 24 hours, unless the
          infarct is already large. The AHA/ASA asks for perfusion imaging or MRI first. Ask the stroke
          center now.
        source: eso-basilar-2024
      within_9_hours:
        when: {all: [{meets: past_window}, {hours_since_last_well: {at_most: 9}}]}
        pinned: "Thrombolysis may still be possible by perfusion imaging or MRI, up to 9 h: ask now."
        message: >-
          Up to 9 hours, a disabling deficit can be thrombolysed if perfusion imaging shows tissue
          to save, or within 4.5 hours of being found if MRI shows a DWI-FLAIR mismatch. Ask the stroke
          center now.
      woke:
        when: {onset_activity: on_waking}
        pinned: "Woke with it: thrombolysis may still be possible by MRI or perfusion imaging. Ask now."
      after_9_hours:
        when: {meets: past_window}
        pinned: >-
          For an occlusion that cannot have thrombectomy, thrombolysis may still be possible by
          perfusion imaging.
        message: >-
          Up to 24 hours, an expert may thrombolyse a large-vessel occlusion that cannot have
          thrombectomy, if perfusion imaging shows tissue to save. So may a deficit found within 4.5
          hours, if MRI shows a DWI-FLAIR mismatch. Ask the stroke center now.
