# Next steps, in order of urgency. Compiled from guideline summaries, with no clinical review.
# An item is shown if its `when` holds (or it has none) and its `unless` does not.
# Of the items on one `topic` only the first that applies is shown, so they cannot disagree.
# `pinned` stays on the screen, `brief` stands in the note, and `message` is the step in full.
# The odds reach this file only through the joint warning. docs/knowledge.md describes the format.
#
# Contents: 1 keep alive; 2 a bleed on the scan; 3 whom to call, and the clock; 4 getting a scan;
# 5 other causes; 6 reperfusion; 7 pressure; 8 antithrombotics; 9 care, and the cause.

# Those of rules.yaml can be used too, and so can `any_warning`: some hemorrhage warning fires.
conditions:
  bleed_shown: {any: [{imaging: ich}, {imaging: sah}, {imaging: other_bleed}]}
  scanned: {any: [{meets: bleed_shown}, {imaging: no_bleed}]}
  no_scanner_here: {any: [{imaging: unavailable}, {imaging: out_of_reach}]}
  not_alert: {consciousness: drowsy|coma}
  very_high_glucose:
    any: [{glucose_mg_dl: {above: 400}}, {glucose_mmol_l: {above: 22.2}}, {glucose_reads_hi: yes}]
  glucose_measured:
    any: [{meets: low_glucose}, {glucose_mg_dl: {at_least: 60}}, {glucose_mmol_l: {at_least: 3.3}},
          {glucose_reads_hi: yes}]
  low_pressure: {systolic_bp: {below: 90}}
  over_reperfusion_limit: {any: [{systolic_bp: {at_least: 185}}, {diastolic_bp: {at_least: 110}}]}
  severe_in_pregnancy:
    all: [{pregnancy: yes}, {any: [{systolic_bp: {at_least: 160}}, {diastolic_bp: {at_least: 110}}]}]
  extreme_pressure: {any: [{systolic_bp: {at_least: 220}}, {diastolic_bp: {at_least: 120}}]}

  # The clock
  past_24_hours: {hours_since_last_well: {above: 24}}
  past_window: {hours_since_last_well: {above: 4.5}}
  # A short time in a patient who woke with the deficit is usually the time of waking.
  time_in_doubt:
    all: [{onset_activity: on_waking}, {not: {meets: past_window}},
          {not_known: {seen_well_before_sleep: yes}}]
  in_window: {all: [{not: {meets: past_window}}, {not_known: {meets: time_in_doubt}}]}

  # The deficit
  # These are disabling as a rule, even at a low NIHSS.
  disabling_sign:
    any:
      - any: [{meets: not_alert}, {nihss: {above: 5}}, {gaze_deviation: yes}, {neglect: yes},
              {gait_ataxia: yes}, {limb_power: {at_most: 3}}]
      - all: [{arm_weakness: yes}, {meets: cortical_sign}, {not_known: {nihss: {at_most: 3}}}]
  # The signs of a deficit that has cleared describe what happened, so they raise no doubt.
  severity_in_doubt:
    any:
      - all: [{deficit_resolved: yes},
              {any: [{disabling_deficit: yes}, {meets: not_alert}, {nihss: {above: 0}},
                     {limb_power: {at_most: 4}}, {falling_consciousness: yes}]}]
      - all: [{disabling_deficit: no}, {not_known: {deficit_resolved: yes}}, {meets: disabling_sign}]
  cleared: {all: [{deficit_resolved: yes}, {not_known: {meets: severity_in_doubt}}]}
  mild: {all: [{disabling_deficit: no}, {not_known: {meets: severity_in_doubt}}]}
  cleared_or_mild: {any: [{meets: cleared}, {meets: mild}]}
  deficit_recorded: {any: [{meets: focal_deficit}, {disabling_deficit: yes}]}
  # Arm weakness with a cortical sign is the VAN screen. The NIHSS limits are Turc's (2016).
  large_vessel_signs:
    any:
      - all: [{any: [{arm_weakness: yes}, {limb_power: {at_most: 3}}]}, {meets: cortical_sign}]
      - all: [{gaze_deviation: yes}, {any: [{meets: weakness}, {meets: higher_cortical_sign}]}]
      - nihss: {at_least: 10}
      - all: [{nihss: {at_least: 6}}, {not_known: {not: {meets: cortical_sign}}}]
  posterior_sign: {any: [{brainstem_signs: yes}, {vertigo: yes}, {gait_ataxia: yes}]}
  basilar_signs:
    any:
      - any: [{consciousness: coma}, {brainstem_signs: yes}]
      - all: [{any: [{meets: posterior_sign}, {bilateral_babinski: yes}]},
              {any: [{meets: not_alert}, {meets: two_parts_weak}]}]
  may_swell:
    any: [{nihss: {at_least: 15}}, {gait_ataxia: yes}, {brainstem_signs: yes},
          {all: [{meets: not_alert}, {meets: focal_deficit}]}]

  # Other causes
  suspected_sah:
    any: [{thunderclap_headache: yes}, {neck_stiffness: yes},
          {all: [{sentinel_headache: yes}, {headache: yes}]}]
  # A deficit explains an ordinary headache, but not one with these.
  possible_sah:
    any:
      - all: [{meets: hint_of_sah}, {not_known: {meets: deficit_recorded}}]
      - sentinel_headache: yes
      - all: [{headache: yes}, {any: [{loss_of_consciousness: yes}, {onset_activity: physical_stress}]}]
  sah_without_deficit:
    all:
      - meets: suspected_sah
      - not_known: {any: [{meets: deficit_recorded}, {meets: not_alert}]}
      - any: [{nihss: {at_most: 0}}, {not: {meets: major_deficit}}]
  suspected_dissection:
    any:
      - all: [{meets: low_pressure}, {not_known: {aortic_dissection_excluded: yes}}]
      - all: [{neck_or_chest_pain: yes}, {not_known: {aortic_dissection_excluded: yes|neck_only}}]
  suspected_endocarditis: {any: [{endocarditis: yes}, {all: [{fever: yes}, {valve_disease: yes}]}]}
  glucose_explains_it:
    any:
      - meets: low_glucose
      - all: [{meets: cleared}, {any: [{glucose_was_low: yes}, {meets: very_high_glucose}]}]
  other_cause:
    any: [{meets: glucose_explains_it}, {meets: possible_sah}, {meets: suspected_dissection},
          {head_injury: yes}, {fever: yes}, {endocarditis: yes}, {pregnancy: yes}]
  no_sign_of_infarct:
    all:
      - not_known: {meets: deficit_recorded}
      - any: [{headache: yes}, {vertigo: yes}, {seizure: yes}, {loss_of_consciousness: yes},
              {meets: not_alert}, {all: [{not: {meets: focal_sign}}, {not_known: {meets: cleared}}]}]
  tia:
    all: [{meets: cleared},
          {not_known: {any: [{meets: bleed_shown}, {meets: suspected_sah}, {meets: glucose_explains_it}]}}]

  # Treatment
  direct_anticoagulant: {anticoagulant_drug: apixaban|rivaroxaban|edoxaban|dabigatran}
  anticoagulated: {all: [{anticoagulant: yes}, {not_known: {anticoagulant_worn_off: yes}}]}
  contraindicated:
    any: [{recent_brain_surgery: yes}, {brain_tumor: yes}, {amyloid_therapy: yes},
          {impaired_clotting: yes}, {active_bleeding: yes}, {extensive_hypodensity: yes}]
  weighs_against_thrombolysis:
    any: [{recent_brain_event: yes}, {recent_surgery: yes}, {recent_bleed: yes},
          {recent_puncture: yes}, {prior_disability: yes}]
  may_bleed_on_a_drug:
    any: [{recent_brain_surgery: yes}, {impaired_clotting: yes}, {active_bleeding: yes},
          {recent_bleed: yes}, {amyloid_therapy: yes}]
  # Nothing that is known rules reperfusion out.
  reperfusion_open:
    not_known:
      any: [{meets: bleed_shown}, {meets: past_24_hours}, {meets: cleared_or_mild},
            {meets: sah_without_deficit}, {imaging: out_of_reach}]
  thrombolysis_open:
    all: [{imaging: no_bleed}, {meets: reperfusion_open},
          {not_known: {any: [{meets: suspected_sah}, {meets: low_glucose}, {thrombolysis_given: yes}]}}]
  may_have_been_thrombolysed: {all: [{meets: scanned}, {not_known: {thrombolysis_given: yes}}]}
  thrombolysed: {all: [{thrombolysis_given: yes}, {not_known: {meets: bleed_shown}}]}
  treatable:
    all: [{meets: in_window}, {disabling_deficit: yes}, {meets: glucose_measured},
          {not_known: {deficit_resolved: yes}}]
  # Minor, and not going to be thrombolysed.
  minor:
    any:
      - all: [{nihss: {at_most: 5}}, {any: [{meets: mild}, {meets: past_24_hours}]}]
      - all: [{nihss: {at_most: 3}}, {meets: past_window},
              {not_known: {any: [{disabling_deficit: yes}, {meets: disabling_sign}]}}]
  two_drugs_fit:
    all: [{anticoagulant: no}, {atrial_fibrillation: no},
          {not_known: {any: [{valve_disease: yes}, {hours_since_last_well: {above: 72}}]}}]

items:
  # 1. Keep alive
  protect_airway:
    any_age: yes
    topic: airway
    when: {meets: not_alert}
    pinned: "Protect the airway: consciousness is reduced."
    message: "Airway first: reduced consciousness risks obstruction and aspiration."
    source: aha-ischemic-2026

  deteriorating:
    any_age: yes
    when: {any: [{falling_consciousness: yes}, {all: [{pupils_abnormal: yes}, {meets: not_alert}]}]}
    unless: {meets: low_glucose}
    pinned: "Brain compression? Watch the airway, and tell neurosurgery now."
    message: >-
      Falling consciousness, or abnormal pupils in a patient who is not alert, may be a growing bleed,
      swelling or hydrocephalus. Watch the airway, tell neurosurgery now, and scan again if the patient
      has worsened since a scan.
    calls: neurosurgery
    source: own-caution

  treat_hypoglycemia:
    topic: glucose
    when: {meets: low_glucose}
    only_in_full: yes
    message: "Treat the low glucose now, then re-examine: it mimics stroke."
    source: aha-ischemic-2026

  treat_hypotension:
    topic: pressure
    when: {meets: low_pressure}
    pinned: "Very low pressure: treat it now, and look for its cause."
    message: >-
      Treat the low pressure now (the limit of 90 is an estimate). A stroke seldom causes it: look
      for aortic dissection, a heart attack, bleeding or sepsis.
    source: aha-ischemic-2026

  measure_glucose:
    topic: glucose
    unless: {meets: glucose_measured}
    only_in_full: yes
    message: "Measure glucose now: a low one mimics stroke, and worsens any."
    source: aha-ischemic-2026

  scan_again:
    when: {all: [{worsened: yes}, {meets: scanned}]}
    unless: {any: [{meets: low_glucose}, {meets: thrombolysed}]}
    pinned: "The patient has worsened: call again, and repeat the scan unless it came afterwards."
    message: >-
      The patient has worsened. Tell the specialist now, and repeat the scan unless it was taken
      afterwards: it cannot show a later bleed, swelling or occlusion.
    source: own-caution

  treat_hyperglycemia:
    topic: glucose
    when: {meets: very_high_glucose}
    pinned: "Very high glucose: treat it now, then re-examine."
    message: >-
      Treat the very high glucose now, then re-examine: it can mimic stroke. Check ketones and
      osmolality (these, and the limit of 400 mg/dL, are estimates).
    source: aha-ischemic-2026

  reexamine_after_hypoglycemia:
    when: {glucose_was_low: yes}
    unless: {meets: low_glucose}
    brief: "Re-examine, and keep checking the glucose."
    message: >-
      The glucose was low: re-examine, and keep checking it. A deficit that outlasts its correction
      is a stroke until shown otherwise.
    source: aha-ischemic-2026

  # 2. A bleed on the scan
  # An "other bleed" may lie in an infarct, which the ICH guideline does not cover.
  agree_reversal:
    any_age: yes
    topic: anticoagulant
    when: {all: [{imaging: other_bleed}, {anticoagulant: yes}]}
    pinned: "Stop the anticoagulant, and agree its reversal now."
    message: >-
      Stop the anticoagulant, and find the agent, last dose and INR. Reverse it at once for subdural
      or epidural blood. For blood in an infarct, or from venous thrombosis, the specialist decides:
      there anticoagulation may even go on.
    source: own-caution

  reverse_anticoagulant:
    any_age: yes
    topic: anticoagulant
    when: {all: [{meets: bleed_shown}, {anticoagulant: yes}]}
    pinned: "Stop and reverse the anticoagulant now."
    message: >-
      Stop and reverse the anticoagulant at once, by the local protocol; find the agent, last dose
      and INR. Warfarin: four-factor PCC and IV vitamin K. Dabigatran: idarucizumab. A factor Xa
      inhibitor: PCC, or andexanet where it is sold. Heparin: protamine.
    source: aha-ich-2022

  reverse_warfarin:
    with: reverse_anticoagulant
    when: {anticoagulant_drug: warfarin}
    pinned: "For warfarin: four-factor PCC and IV vitamin K."
    message: "This patient takes warfarin: four-factor PCC, then IV vitamin K, and repeat the INR."
    source: aha-ich-2022

  reverse_dabigatran:
    with: reverse_anticoagulant
    when: {anticoagulant_drug: dabigatran}
    pinned: "For dabigatran: idarucizumab, or PCC without it."
    message: "This patient takes dabigatran: idarucizumab, or PCC without it."
    source: aha-ich-2022

  reverse_xa_inhibitor:
    with: reverse_anticoagulant
    when: {anticoagulant_drug: apixaban|rivaroxaban|edoxaban}
    pinned: "For a factor Xa inhibitor: PCC, or andexanet where it is sold."
    message: "This patient takes a factor Xa inhibitor: PCC, or andexanet where it is sold."
    source: aha-ich-2022

  reverse_heparin:
    with: reverse_anticoagulant
    when: {anticoagulant_drug: heparin}
    pinned: "For heparin: protamine."
    message: "This patient is on heparin: protamine, which reverses a low-molecular-weight one in part."
    source: aha-ich-2022

  venous_bleed_exception:
    with: reverse_anticoagulant
    when: {imaging: ich}
    brief: "If venous thrombosis is likely, ask the specialist before reversing."
    message: >-
      The exception is a bleed that is probably from venous thrombosis: ask the specialist first, as
      that is treated with heparin.
    source: aha-venous-2024

  ask_anticoagulant_in_bleed:
    any_age: yes
    topic: anticoagulant
    when: {meets: bleed_shown}
    unless: {anticoagulant: no}
    pinned: "Find out now whether an anticoagulant is taken: it may need reversal."
    message: >-
      Find out now whether an anticoagulant is taken, and check the INR: it may need reversal at
      once, as the bleed may keep growing.
    source: aha-ich-2022

  bleed_after_thrombolysis:
    when: {all: [{thrombolysis_given: yes}, {meets: bleed_shown}]}
    pinned: "A bleed after thrombolysis: stop it, and reverse it by the local protocol now."
    message: A bleed after thrombolysis. Stop any infusion, and reverse it by the local protocol now.
    source: own-caution

  control_extreme_pressure_ich:
    topic: pressure
    when: {all: [{imaging: ich}, {systolic_bp: {above: 220}}]}
    pinned: "Lower the pressure now, smoothly, to a target agreed with the specialist."
    message: >-
      Start lowering the pressure now, smoothly and without swings. Above 220 systolic the usual
      target of 140 is unproven: agree the target with the specialist.
    source: aha-ich-2022

  hold_pressure_ich:
    topic: pressure
    when: {all: [{imaging: ich}, {systolic_bp: {below: 150}}]}
    brief: "Keep the systolic pressure at 130-150."
    message: >-
      Measure the pressure often. Lower it if the systolic reaches 150, and never to under 130.
    source: aha-ich-2022

  control_pressure_ich:
    topic: pressure
    when: {imaging: ich}
    pinned: "Lower the systolic pressure, if over 150, smoothly to 140 within the hour."
    message: >-
      Lower a systolic pressure of 150-220 smoothly to 140 within the hour, to limit growth, and
      never to under 130 (AHA/ACC 2025 is reported to aim at 130-140). In a large bleed, agree the
      target with the specialist.
    source: aha-ich-2022

  control_pressure:
    topic: pressure
    when: {imaging: sah}
    unless: {meets: severe_in_pregnancy}
    pinned: "Keep the pressure steady, at a target agreed with neurosurgery."
    message: >-
      Keep the pressure steady with short-acting drugs, at a target agreed with neurosurgery:
      extremes and swings do harm.
    source: aha-sah-2023

  control_pressure_other_bleed:
    topic: pressure
    when: {imaging: other_bleed}
    unless: {meets: severe_in_pregnancy}
    pinned: "Agree a pressure target with the specialist."
    message: "Agree a pressure target with the specialist, and avoid both swings and a low pressure."
    source: own-caution

  refer_other_bleed:
    any_age: yes
    topic: call
    when: {imaging: other_bleed}
    pinned: "Call neurosurgery now. No thrombolysis or antithrombotic."
    calls: neurosurgery
    message: >-
      Call neurosurgery now, and the stroke center for blood in an infarct. No thrombolysis, and no
      antithrombotic unless they advise one.
    source: own-caution

  neurosurgical_referral:
    any_age: yes
    topic: call
    when: {meets: bleed_shown}
    pinned: "Call neurosurgery now. No thrombolysis or antithrombotic."
    calls: neurosurgery
    message: >-
      Call neurosurgery now: hydrocephalus, a cerebellar bleed or an aneurysm needs urgent treatment.
      No thrombolysis, and stop any antithrombotic.
    source: aha-ich-2022

  sah_after_injury:
    topic: aneurysm
    when: {all: [{imaging: sah}, {head_injury: yes}]}
    pinned: "Ask neurosurgery about angiography: an aneurysm can cause a fall."
    message: >-
      After a head injury the SAH may be traumatic, but a ruptured aneurysm can also cause a fall.
      Ask neurosurgery whether angiography is needed.
    source: own-caution

  secure_aneurysm:
    topic: aneurysm
    when: {imaging: sah}
    pinned: "Angiography now: an aneurysm must be secured within 24 hours."
    message: >-
      Angiography, to find and secure an aneurysm within 24 hours before it bleeds again. For an
      aneurysmal bleed start enteral nimodipine by the local protocol, unless the pressure is low.
    source: aha-sah-2023

  treat_seizure_in_bleed:
    any_age: yes
    topic: seizure
    when: {all: [{meets: bleed_shown}, {seizure: yes}]}
    unless: {pregnancy: yes}
    pinned: "Treat the seizure."
    message: "Treat the seizure with an antiseizure drug, by the local protocol."
    source: aha-ich-2022

  angiography_in_bleed:
    when:
      all:
        - any: [{imaging: ich}, {imaging: other_bleed}]
        - any: [{meets: suspected_sah}, {sentinel_headache: yes}]
    brief: "CT angiography now, for an aneurysm."
    message: "The history fits a ruptured aneurysm too: ask for CT angiography now."
    source: own-caution

  angiography_in_young_ich:
    when: {all: [{imaging: ich}, {age: {below: 70}}]}
    unless: {any: [{meets: suspected_sah}, {sentinel_headache: yes}]}
    brief: "CT angiography if lobar, under 45 or not hypertensive."
    message: >-
      Ask for CT angiography if the bleed is lobar, and for any bleed under 45 or without known
      hypertension: it may have a vascular cause.
    source: aha-ich-2022

  no_platelets:
    when: {all: [{imaging: ich}, {antiplatelet: yes}]}
    brief: "No platelet transfusion unless for surgery."
    message: "Do not transfuse platelets for aspirin: that harms, unless emergency surgery is planned."
    source: aha-ich-2022

  # 3. Whom to call, and the clock
  call_for_advice:
    topic: call
    when: {imaging: out_of_reach}
    unless: {meets: tia}
    pinned: "Call the stroke center for advice, and ask about any way to transfer."
    calls: stroke_center
    message: "Call the stroke center for advice now, and ask whether there is any way to transfer."
    source: own-caution

  occlusion_out_of_reach:
    with: call_for_advice
    when: {any: [{meets: large_vessel_signs}, {meets: basilar_signs}]}
    unless: {any: [{meets: past_24_hours}, {meets: low_glucose}]}
    brief: "The signs fit a large-vessel or basilar occlusion, or a bleed."
    message: >-
      The signs fit a large-vessel or basilar occlusion, or a bleed. A thrombectomy center could treat
      an occlusion up to 24 hours from last known well.
    source: aha-ischemic-2026

  basilar_occlusion:
    topic: call
    when: {all: [{imaging: no_bleed}, {meets: basilar_signs}]}
    unless: {any: [{meets: low_glucose}, {meets: cleared}]}
    pinned: "Basilar occlusion? CT angiography, and call a thrombectomy center now."
    calls: thrombectomy_center
    message: >-
      Coma or posterior signs with a clear CT is basilar occlusion until shown otherwise. Get CT
      angiography and call a thrombectomy center now, whatever the time.
    source: own-caution

  basilar_occlusion_before_scan:
    topic: call
    when: {meets: basilar_signs}
    unless: {any: [{meets: low_glucose}, {meets: cleared}]}
    pinned: "Basilar occlusion or a bleed? Call a thrombectomy center now."
    calls: thrombectomy_center
    message: >-
      Coma or posterior signs may be basilar occlusion, or a bleed. Call a center with thrombectomy
      and neurosurgery now, whatever the time: it takes CT with angiography to tell.
    source: own-caution

  large_vessel_suspected:
    topic: call
    when: {all: [{meets: large_vessel_signs}, {meets: reperfusion_open}]}
    unless: {meets: low_glucose}
    pinned: "Large-vessel occlusion suspected: call a thrombectomy center now."
    calls: thrombectomy_center
    message: >-
      The signs suggest a large-vessel occlusion. Call a thrombectomy center now, and let no test
      delay the call: thrombectomy helps up to 24 hours, also after waking or with an unknown onset.
    source: aha-ischemic-2026

  large_vessel_or_bleed:
    with: large_vessel_suspected
    unless: {meets: scanned}
    brief: "The large-vessel signs may be a bleed: CT with angiography."
    message: "A bleed gives the same signs: it takes CT with angiography to tell."
    source: aha-ischemic-2026

  consider_tia:
    topic: call
    when: {meets: tia}
    pinned: "Possible TIA: call the stroke center now, for a specialist today."
    calls: stroke_center
    message: >-
      The deficit has cleared: this may be a TIA, and the risk of stroke is highest in the first
      days. Call the stroke center now, for a specialist within 24 hours of onset, or as soon as
      possible if that has passed. If it returns, it is an acute stroke.
    source: nice-tia

  call_for_sah:
    topic: call
    when: {meets: suspected_sah}
    unless: {meets: deficit_recorded}
    pinned: "Call the stroke center or neurosurgery now."
    calls: stroke_center
    message: "Call the stroke center or neurosurgery now: an aneurysm can bleed again at any time."
    source: aha-sah-2023

  late_presentation:
    topic: call
    when: {meets: past_24_hours}
    pinned: "Call the stroke center: over 24 hours since last known well."
    calls: stroke_center
    message: >-
      Call the stroke center. It is over 24 hours since last known well, but a deficit that was only
      just found, or is worsening, may still be treatable.
    source: aha-ischemic-2026

  call_about_minor_deficit:
    topic: call
    when: {meets: cleared_or_mild}
    pinned: "Call the stroke center now, and re-examine often."
    calls: stroke_center
    message: >-
      Call the stroke center now, and re-examine often: a deficit that worsens or returns may need
      reperfusion.
    source: aha-ischemic-2026

  call_stroke_center:
    topic: call
    pinned: "Call the stroke center now: it may still be treatable."
    calls: stroke_center
    message: >-
      Call the stroke center now, and let no test delay the call: it may still be treatable within 24
      hours, also after waking or with an unknown onset.
    source: aha-ischemic-2026

  confirm_last_well:
    topic: clock
    when: {all: [{meets: time_in_doubt}, {meets: reperfusion_open}]}
    pinned: "Woke with it: is the time given when the patient was found?"
    message: >-
      The patient woke with the deficit. Is the time given when the patient woke or was found? The
      windows run from when the patient was last known well, before sleep: confirm or correct it.
    source: aha-ischemic-2026

  time_left:
    topic: clock
    when: {all: [{not: {meets: past_24_hours}}, {meets: reperfusion_open}]}
    pinned: "Time left: thrombolysis window {left of 4.5}, thrombectomy {left of 24}."
    message: >-
      Time left in the usual thrombolysis window: {left of 4.5}; in the thrombectomy window:
      {left of 24}.
    source: aha-ischemic-2026

  swelling_suspected:
    topic: swelling
    when:
      all: [{imaging: no_bleed}, {meets: not_alert}, {meets: may_swell},
            {hours_since_last_well: {above: 12}}]
    unless: {meets: low_glucose}
    pinned: "Swelling? Call neurosurgery now, and scan again if consciousness has fallen."
    calls: neurosurgery
    message: >-
      Reduced consciousness this long after onset (12 hours is an estimate) may be swelling of a large
      or cerebellar infarct. Call neurosurgery now, and scan again if it has fallen since the last scan.
    source: aha-ischemic-2026

  check_severity:
    when: {meets: severity_in_doubt}
    unless: {meets: bleed_shown}
    pinned: "The answers on severity disagree: re-examine now, and correct them."
    message: >-
      The deficit is recorded as cleared or not disabling, but the NIHSS, the level of consciousness or
      a sign says otherwise. Re-examine now, and correct the answer that does not hold. Until then treat
      it as a disabling stroke.
    source: own-caution

  # 4. Getting a scan
  transfer_for_thrombectomy:
    topic: scan
    when:
      all:
        - imaging: unavailable
        - any:
            - all: [{meets: large_vessel_signs}, {meets: reperfusion_open}]
            - all: [{meets: basilar_signs}, {not_known: {meets: cleared}}]
    unless: {meets: low_glucose}
    pinned: "Transfer now, to a thrombectomy center if it agrees. No aspirin."
    message: >-
      Transfer urgently. Agree with the thrombectomy center whether to go straight there, or first to
      a nearer hospital with CT: only imaging excludes a bleed.
    source: own-caution

  transfer:
    topic: scan
    when: {imaging: unavailable}
    pinned: "Transfer urgently to a hospital with CT. No aspirin."
    calls: scanner
    message: "Transfer urgently to a hospital with CT: only imaging excludes a bleed."
    source: aha-ischemic-2026

  support_without_scan:
    topic: scan
    when: {imaging: out_of_reach}
    brief: "Supportive care; transfer if that becomes possible."
    message: >-
      Without a scan there is no thrombolysis or thrombectomy, so transfer if that becomes possible.
      Support glucose, temperature and fluids, treat seizures, and prevent aspiration and leg clots.
    source: berkowitz-2016

  urgent_imaging:
    topic: scan
    unless: {meets: scanned}
    pinned: "CT or MRI now. No antithrombotic or thrombolysis before it."
    message: "CT or MRI now, within 25 minutes of arrival: only imaging excludes a bleed."
    source: aha-ischemic-2026

  review_anticoagulant:
    topic: anticoagulant
    when: {all: [{anticoagulant: yes}, {imaging: no_bleed}, {meets: tia}]}
    unless: {meets: other_cause}
    pinned: "On an anticoagulant: check doses and INR, and agree the next dose today."
    message: >-
      Find the anticoagulant's name, last dose and INR, and ask about missed doses. Agree the next
      dose with the specialist today: after a TIA with a clear scan it usually goes on.
    source: own-caution

  hold_anticoagulant:
    topic: anticoagulant
    when: {anticoagulant: yes}
    pinned: "Hold the anticoagulant, and check clotting."
    message: >-
      Hold the anticoagulant until the specialist has decided; find the agent, last dose and INR.
    source: own-caution

  prepare_reversal:
    with: hold_anticoagulant
    unless: {meets: scanned}
    brief: "Have reversal ready."
    message: "Have reversal ready in case it is a bleed, which would keep growing."
    source: aha-ich-2022

  # 5. Other causes
  exclude_sah:
    when: {meets: suspected_sah}
    unless: {meets: bleed_shown}
    brief: "No thrombolysis or antithrombotic while SAH is suspected."
    message: >-
      SAH is suspected: give no thrombolysis or antithrombotic. A clear CT excludes it only within 6
      hours of onset, with no deficit and an expert read.
    source: aha-sah-2023

  scan_before_puncture:
    with: exclude_sah
    unless: {meets: scanned}
    brief: "No lumbar puncture before a scan."
    message: "No lumbar puncture before a scan."
    source: aha-sah-2023

  angiography_for_sah:
    with: exclude_sah
    when: {imaging: no_bleed}
    pinned: "SAH is still suspected: expert read and CT angiography. No antithrombotic."
    message: "Have the scan read by an expert now, and ask for CT angiography."
    source: aha-sah-2023

  no_lumbar_puncture:
    with: exclude_sah
    topic: puncture
    when:
      all:
        - imaging: no_bleed
        - any: [{anticoagulant: yes}, {meets: not_alert}, {meets: deficit_recorded}]
    brief: "No lumbar puncture unless a specialist agrees."
    message: >-
      No lumbar puncture unless a specialist agrees: an anticoagulant, a deficit or reduced
      consciousness can make it dangerous.
    source: own-caution

  lumbar_puncture:
    with: exclude_sah
    topic: puncture
    when: {imaging: no_bleed}
    rests_on: [consciousness, anticoagulant]
    brief: "If CT does not exclude SAH, lumbar puncture 12 hours or more after onset, if safe."
    message: >-
      If that CT does not exclude it, lumbar puncture: for SAH at least 12 hours after onset, and
      never with signs of raised pressure in the skull or with impaired clotting.
    source: nice-sah

  ask_how_fast_the_headache_peaked:
    when: {headache: yes}
    unless: {any: [{meets: bleed_shown}, {meets: suspected_sah}, {thunderclap_headache: no}]}
    brief: "Ask how fast the headache peaked, before any thrombolysis or antithrombotic."
    message: >-
      Ask how fast the headache peaked, before any thrombolysis or antithrombotic: within 5 minutes
      is SAH until shown otherwise, even after a clear CT.
    source: nice-sah

  reconsider_sah:
    when: {all: [{imaging: no_bleed}, {meets: possible_sah}]}
    unless: {meets: suspected_sah}
    pinned: "The headache history hints at SAH: have the scan read by an expert now."
    message: >-
      The headache history hints at SAH, which CT can miss. Have the scan read by an expert now, and
      tell the stroke center: any severe headache of acute onset is investigated as SAH.
    source: own-caution

  consider_dissection:
    when: {meets: suspected_dissection}
    unless: {meets: bleed_shown}
    pinned: "Aortic dissection? Image the aorta. No thrombolysis until it is excluded."
    message: >-
      Neck or chest pain, or a low pressure, may be an aortic dissection. Compare the arms' pulses,
      and image the aorta and neck vessels now. No thrombolysis or antithrombotic until it is
      excluded; a dissection of a neck artery alone forbids neither.
    source: aha-ischemic-2026

  consider_dissection_in_bleed:
    when: {all: [{meets: bleed_shown}, {neck_or_chest_pain: yes}]}
    brief: "ECG; ask whether angiography should cover the neck and aorta."
    message: "Neck or chest pain: record an ECG, and ask whether angiography should cover the neck and aorta."
    source: own-caution

  consider_neck_dissection:
    when: {neck_or_chest_pain: yes}
    unless: {any: [{meets: bleed_shown}, {meets: suspected_dissection}]}
    brief: "Image the neck vessels."
    message: >-
      The pain may be a dissection of a neck artery, which does not forbid thrombolysis: image the
      neck vessels. For chest pain, record an ECG and measure troponin.
    source: aha-ischemic-2026

  treat_meningitis:
    any_age: yes
    topic: infection
    when:
      all:
        - fever: yes
        - any: [{neck_stiffness: yes}, {headache: yes}, {meets: not_alert}, {seizure: yes}]
    unless: {meets: bleed_shown}
    pinned: "Meningitis? Blood cultures, and antibiotics within the hour."
    message: >-
      Fever with these signs may be meningitis or encephalitis, which the odds leave out. Take blood
      cultures, and if it is suspected give antibiotics within the hour, without waiting for a test.
      Treat the fever.
    source: nice-meningitis

  treat_encephalitis:
    with: treat_meningitis
    when: {any: [{meets: not_alert}, {seizure: yes}, {aphasia: yes}]}
    brief: "Add aciclovir if encephalitis is possible."
    message: "If encephalitis is possible, add aciclovir by the local protocol without waiting for proof."
    source: recalled-practice

  consider_infection:
    topic: infection
    when: {fever: yes}
    brief: "Treat the fever; blood cultures."
    message: >-
      Treat the fever and find its source. Take blood cultures: endocarditis causes both infarcts and
      bleeds.
    source: aha-ischemic-2026

  consider_venous_thrombosis:
    any_age: yes
    when: {pregnancy: yes}
    pinned: "Pregnant or just delivered: call obstetrics now."
    message: >-
      Pregnancy or puerperium: call obstetrics now, and delay no imaging. This may be eclampsia or
      venous thrombosis, so the scan should include venography. Venous thrombosis is treated with
      heparin by the specialist, even with a bleed.
    source: aha-venous-2024

  treat_eclampsia:
    any_age: yes
    topic: seizure
    when: {all: [{pregnancy: yes}, {seizure: yes}]}
    pinned: "Treat the seizure as eclampsia, by the obstetric protocol."
    message: >-
      A seizure in pregnancy or the puerperium is eclampsia until shown otherwise: treat it now, with
      magnesium by the obstetric protocol.
    source: recalled-practice

  treat_pressure_in_pregnancy:
    topic: pressure
    when: {meets: severe_in_pregnancy}
    pinned: "Severe hypertension in pregnancy: treat it within 30-60 minutes."
    message: >-
      In pregnancy or the puerperium, a systolic pressure of 160 or a diastolic of 110 that lasts 15
      minutes is treated within 30-60 minutes, by the obstetric protocol.
    source: acog-767

  consider_subdural:
    topic: injury
    when: {head_injury: yes}
    unless: {meets: scanned}
    brief: "Head injury: consider a subdural bleed."
    message: "Head injury: this may be a subdural or other traumatic bleed, which the odds leave out."
    source: nice-head-injury

  report_head_injury:
    topic: injury
    when: {head_injury: yes}
    brief: "Report the head injury, and check the neck."
    message: >-
      Tell the specialist and the radiologist of the head injury, and check the neck: it changes how
      the scan is read and what can be given.
    source: own-caution

  # 6. Reperfusion. `needs_bleed_excluded` items are never shown without a clear scan, or past a
  # warning, whatever their conditions say.
  thrombectomy_referral:
    when: {all: [{imaging: no_bleed}, {meets: reperfusion_open}]}
    unless: {meets: low_glucose}
    brief: "CT angiography now; refer any occlusion for thrombectomy."
    message: >-
      CT angiography now, without waiting for creatinine, and refer any large-vessel occlusion for
      thrombectomy. Up to 24 hours it needs no MRI or perfusion scan. Let it delay no other treatment.
    source: aha-ischemic-2026

  no_thrombolysis_if_mild:
    topic: thrombolysis
    when: {all: [{imaging: no_bleed}, {meets: mild}]}
    unless: {any: [{meets: cleared}, {meets: past_window}, {meets: suspected_sah}]}
    brief: "No thrombolysis while the deficit is not disabling."
    message: >-
      No thrombolysis while the deficit is not disabling: it does not help. Test gait, speech and
      fields before you call it that, and call again at once if it worsens.
    source: aha-ischemic-2026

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
    topic: thrombolysis
    when: {all: [{meets: thrombolysis_open}, {meets: suspected_endocarditis}]}
    unless: {meets: past_window}
    pinned: "No thrombolysis: this may be endocarditis."
    message: >-
      No thrombolysis: the findings fit endocarditis, which forbids it. Thrombectomy is still open.
    source: aha-ischemic-2026

  thrombolysis_contraindicated:
    topic: thrombolysis
    when: {all: [{meets: thrombolysis_open}, {meets: contraindicated}]}
    names: contraindicated
    pinned: "No thrombolysis: {findings}."
    message: "Thrombolysis is contraindicated: {findings}. Ask the stroke center about thrombectomy."
    source: aha-ischemic-2026

  caution_anticoagulant:
    topic: thrombolysis
    when: {all: [{meets: thrombolysis_open}, {meets: anticoagulated}]}
    unless: {meets: past_window}
    pinned: "No thrombolysis unless the anticoagulant's last dose or a level allows it."
    rests_on: [inr]
    message: >-
      ON AN ANTICOAGULANT: no thrombolysis unless the last dose or a level allows it. An INR over 1.7
      or a long aPTT forbids it, and a direct anticoagulant within 48 hours weighs against it.
      Earlier guidelines also forbade it within 24 hours of treatment-dose heparin.
      Thrombectomy is still open.
    source: aha-ischemic-2026

  consider_thrombolysis:
    topic: thrombolysis
    needs_bleed_excluded: yes
    when: {all: [{meets: thrombolysis_open}, {meets: treatable}]}
    rests_on: [anticoagulant, blood_pressure, headache, thunderclap_headache, neck_stiffness,
               neck_or_chest_pain, onset_activity, prior_hemorrhage, prior_infarct, head_injury,
               fever, pregnancy]
    pinned: "Consider thrombolysis with the stroke center."
    message: >-
      Consider thrombolysis with the stroke center, unless a caution below forbids it: the deficit is
      disabling and inside the window. The pressure must be under 185/110 before it, and under
      180/105 for 24 hours after. Follow the local protocol.
    source: aha-ischemic-2026

  caution_pressure:
    with: consider_thrombolysis
    topic: pressure
    when: {meets: over_reperfusion_limit}
    pinned: "For thrombolysis the pressure must first be under 185/110."
    message: "Caution: the pressure is over the limit, and must be lowered first."
    source: aha-ischemic-2026

  caution_anticoagulant_worn_off:
    with: consider_thrombolysis
    when: {anticoagulant: yes}
    brief: "Confirm with the stroke center that the anticoagulant has worn off."
    message: >-
      Caution: ON AN ANTICOAGULANT, recorded as worn off. Check the last dose and the test with the
      stroke center.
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
    pinned: "A serious head injury within 14 days forbids thrombolysis."
    message: >-
      Caution: a moderate or severe head injury forbids it for 14 days, and weighs against it for 3
      months.
    source: aha-ischemic-2026

  caution_endocarditis:
    with: consider_thrombolysis
    when: {fever: yes}
    pinned: "The fever may be endocarditis, which forbids thrombolysis."
    message: "Caution: the fever may be endocarditis, which forbids it."
    source: aha-ischemic-2026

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
    brief: "Eligibility for thrombolysis is the stroke physician's decision."
    message: >-
      This list of contraindications is not complete, and clears nobody: the stroke physician
      decides. Active internal bleeding forbade it before 2026, and is taken to forbid it still.
    source: own-caution

  time_and_disability_unknown:
    topic: thrombolysis
    when: {meets: thrombolysis_open}
    unless: {meets: past_window}
    rests_on: [hours_since_last_well, seen_well_before_sleep, disabling_deficit, glucose]
    pinned: "Thrombolysis is not assessed yet."
    message: "Thrombolysis is NOT ASSESSED, and its window may be open."
    source: aha-ischemic-2026

  late_window_imaging:
    when: {meets: thrombolysis_open}
    unless:
      any: [{meets: in_window}, {meets: suspected_dissection}, {meets: suspected_endocarditis},
            {meets: anticoagulated}, {meets: contraindicated}]
    brief: "Late or unknown onset: thrombolysis only by MRI or perfusion imaging."
    message: >-
      After 4.5 hours, on waking or with an unknown onset, a disabling deficit can be thrombolysed
      only if MRI (DWI-FLAIR mismatch) or CT perfusion shows tissue to save. Ask the stroke center
      now.
    source: aha-ischemic-2026

  # 7. Pressure, where nothing above has settled it
  pressure_after_thrombolysis:
    topic: pressure
    when: {meets: thrombolysed}
    pinned: "After thrombolysis: keep the pressure under 180/105 for 24 hours."
    message: After thrombolysis, keep the pressure under 180/105 for at least 24 hours.
    source: aha-pressure-2025

  pressure_with_other_cause:
    topic: pressure
    when:
      all: [{meets: high_pressure}, {any: [{meets: suspected_sah}, {meets: suspected_dissection}]}]
    pinned: "High pressure: agree a target with the specialist now."
    message: >-
      Agree a pressure target with the specialist now: with SAH or an aortic dissection it is lowered
      early, and with an infarct it mostly is not.
    source: own-caution

  extreme_pressure_before_scan:
    topic: pressure
    when: {meets: extreme_pressure}
    unless: {meets: scanned}
    pinned: "Very high pressure: agree a target now, and never lower it abruptly."
    message: >-
      The pressure is very high. Measure it again, and agree a target with the stroke center now.
      While the type is unknown, lower it only gently (about 15%, as for an infarct), and use no
      nitrate patch.
    source: own-caution

  pressure_before_scan:
    topic: pressure
    when: {meets: high_pressure}
    unless: {meets: scanned}
    brief: "Do not lower the pressure routinely before a scan."
    message: >-
      Do not lower the pressure routinely without a scan, and use no nitrate patch. Treat it early
      only for heart failure, a coronary event, aortic dissection or pre-eclampsia.
    source: aha-ischemic-2026

  pressure_for_reperfusion:
    topic: pressure
    when: {all: [{meets: high_pressure}, {meets: reperfusion_open}]}
    pinned: "High pressure: reperfusion needs under 185/110 before, and 180/105 after."
    message: >-
      If reperfusion is planned, the pressure must be under 185/110 first, and under 180/105 for 24
      hours after. If not, leave it below 220/120, and above that consider lowering it by about 15% in
      24 hours.
    source: aha-pressure-2025

  extreme_pressure_in_infarct:
    topic: pressure
    when: {meets: extreme_pressure}
    pinned: "Very high pressure: consider lowering it gently, by about 15% in 24 hours."
    message: >-
      At 220/120 or more, lowering the pressure by about 15% in 24 hours may be considered; the
      benefit is uncertain.
    source: aha-pressure-2025

  pressure_in_infarct:
    topic: pressure
    when: {meets: high_pressure}
    unless: {meets: cleared}
    brief: "Leave a pressure under 220/120."
    message: >-
      Without reperfusion or another reason to treat, lowering a pressure under 220/120 does not help
      in the first days.
    source: aha-ischemic-2026

  pressure_after_tia:
    topic: pressure
    when: {meets: high_pressure}
    brief: "Repeat the pressure, and agree its treatment today."
    message: "Measure the pressure again, and agree its treatment with the specialist today."
    source: own-caution

  # 8. Antithrombotics
  no_antithrombotic_after_thrombolysis:
    topic: antithrombotic
    when: {meets: thrombolysed}
    pinned: "No antithrombotic for 24 hours, and until a repeat scan. If the patient worsens, scan at once."
    message: >-
      After thrombolysis an antithrombotic waits for 24 hours and a repeat scan. Any worsening may be a
      bleed that the first scan could not show, so stop an infusion and scan again at once.
    source: own-caution

  avoid_aspirin:
    topic: antithrombotic
    when:
      all:
        - meets: no_scanner_here
        - any: [{meets: any_warning}, {meets: other_cause}, {meets: high_pressure}, {headache: yes},
                {vomiting: yes}, {meets: not_alert}, {prior_hemorrhage: yes}, {meets: very_high_glucose},
                {meets: severity_in_doubt}, {meets: no_sign_of_infarct}, {meets: posterior_sign},
                {meets: may_bleed_on_a_drug}, {confusion: yes}, {pupils_abnormal: yes}]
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
    unless: {meets: scanned}
    only_in_full: yes
    message: "No antithrombotic or thrombolysis yet: a bleed is not excluded, whatever the odds."
    source: aha-ischemic-2026

  nice_differs_for_tia:
    when: {meets: tia}
    unless:
      any: [{meets: scanned}, {imaging: out_of_reach}, {meets: any_warning}, {meets: other_cause},
            {meets: high_pressure}, {headache: yes}, {vomiting: yes}, {prior_hemorrhage: yes}]
    only_in_full: yes
    message: >-
      NICE is less strict for a suspected TIA, with aspirin at once and no routine CT. These steps wait
      for the scan, as a small bleed can also clear: do not let the scan wait.
    source: nice-tia

  no_added_antiplatelet:
    topic: antithrombotic
    when: {all: [{imaging: no_bleed}, {anticoagulant: yes}]}
    unless: {meets: suspected_sah}
    brief: "Add no antiplatelet."
    message: "Add no antiplatelet to the anticoagulant unless the specialist advises it."
    source: aha-ischemic-2026

  antithrombotic_waits:
    topic: antithrombotic
    when:
      all:
        - imaging: no_bleed
        - any: [{meets: other_cause}, {meets: severity_in_doubt}, {prior_hemorrhage: yes},
                {meets: extreme_pressure}, {meets: very_high_glucose}, {meets: may_bleed_on_a_drug},
                {falling_consciousness: yes}, {worsened: yes},
                {all: [{headache: yes}, {not_known: {thunderclap_headache: no}}]},
                {meets: no_sign_of_infarct}, {all: [{meets: not_alert}, {meets: past_window}]}]
    unless: {meets: suspected_sah}
    brief: "No antithrombotic until the stroke center agrees; settle it today."
    message: >-
      No antithrombotic until the stroke center has agreed it: the answers leave open another cause, or
      a risk of bleeding or surgery. Settle this today, as an infarct or TIA needs one early.
    source: own-caution

  report_atrial_fibrillation:
    with: antithrombotic_waits
    topic: fibrillation
    when: {atrial_fibrillation: yes}
    brief: "Report the atrial fibrillation."
    message: "Tell them of the atrial fibrillation: after an infarct or TIA it calls for an anticoagulant."
    source: aha-prevention-2021

  anticoagulate_after_tia:
    unknowns_first: yes
    topic: antithrombotic
    needs_bleed_excluded: yes
    when: {all: [{meets: tia}, {atrial_fibrillation: yes}, {anticoagulant: no}]}
    rests_on: [blood_pressure, glucose, headache, neck_stiffness, prior_hemorrhage, head_injury,
               fever, neck_or_chest_pain, valve_disease, pregnancy]
    pinned: "TIA with AF: start anticoagulation today with the specialist, unless thrombolysed."
    message: >-
      TIA with atrial fibrillation: start an anticoagulant today, with the specialist, in place of
      antiplatelets. A mechanical valve or moderate or severe mitral stenosis needs warfarin.
    source: aha-prevention-2021

  dual_antiplatelet:
    topic: antithrombotic
    needs_bleed_excluded: yes
    when:
      all:
        - meets: two_drugs_fit
        - any: [{meets: tia}, {all: [{meets: minor}, {nihss: {at_most: 3}}]}]
    unless: {meets: past_24_hours}
    rests_on: [hours_since_last_well, disabling_deficit, blood_pressure, glucose, headache,
               neck_stiffness, prior_hemorrhage, head_injury, fever, neck_or_chest_pain, pregnancy]
    unknowns_first: yes
    pinned: "Start antiplatelets now, unless thrombolysed: two for a minor stroke, or a TIA with ABCD2 4 or more."
    message: >-
      Start dual antiplatelet therapy now, within 24 hours of onset: aspirin and clopidogrel with a
      loading dose, for 21 days and then one drug, by the local protocol. It is for a stroke with
      NIHSS 3 or less, or a TIA with ABCD2 4 or more, that is not cardioembolic and was not
      thrombolysed. Any other TIA gets one drug now.
    source: aha-ischemic-2026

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
    topic: antithrombotic
    needs_bleed_excluded: yes
    when: {meets: reperfusion_open}
    rests_on: [anticoagulant, blood_pressure, headache, neck_stiffness, prior_hemorrhage]
    brief: >-
      No antiplatelet while reperfusion is weighed, or for 24 hours after thrombolysis;
      otherwise start one.
    message: >-
      No antiplatelet while reperfusion is weighed. After thrombolysis it waits for 24 hours and a
      repeat scan. Otherwise an infarct gets one within 48 hours by the local protocol, and a minor
      stroke or TIA that is not cardioembolic gets two within 24.
    source: aha-ischemic-2026

  dual_antiplatelet_after_decision:
    with: antiplatelet_timing
    when: {all: [{nihss: {at_most: 3}}, {meets: past_window}]}
    unless: {any: [{atrial_fibrillation: yes}, {valve_disease: yes}]}
    rests_on: [anticoagulant, atrial_fibrillation]
    pinned: "NIHSS 3 or less: two antiplatelets as soon as reperfusion is declined."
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
    pinned: "Start an antiplatelet now by the local protocol, unless thrombolysed."
    message: >-
      Start an antiplatelet now by the local protocol, to prevent another stroke, unless thrombolysis
      was given in the past 24 hours or is still being weighed.
    source: aha-ischemic-2026

  dual_antiplatelet_if_atherosclerotic:
    with: start_antiplatelet
    topic: second_drug
    when: {all: [{meets: two_drugs_fit}, {any: [{meets: tia}, {meets: minor}]}]}
    brief: "Consider two antiplatelets if atherosclerosis is the likely cause."
    message: >-
      Within 72 hours of onset, aspirin with clopidogrel for 21 days is reasonable if the cause is
      probably atherosclerosis, with NIHSS 5 or less or ABCD2 4 or more.
    source: aha-ischemic-2026

  check_for_dual_antiplatelet:
    with: start_antiplatelet
    topic: second_drug
    unless:
      any: [{atrial_fibrillation: yes}, {valve_disease: yes}, {nihss: {above: 5}}, {meets: not_alert},
            {hours_since_last_well: {above: 72}}]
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

  plan_anticoagulation:
    topic: fibrillation
    needs_bleed_excluded: yes
    when: {all: [{atrial_fibrillation: yes}, {not_known: {meets: cleared}}]}
    unless: {anticoagulant: yes}
    brief: "Anticoagulation for AF later, timed by the specialist."
    message: >-
      After an infarct, atrial fibrillation needs an anticoagulant in place of antiplatelets, but not
      today: the specialist times it by the infarct's size, usually within 2 weeks.
    source: aha-prevention-2021

  # 9. Care, and the cause
  watch_airway:
    topic: airway
    when: {brainstem_signs: yes}
    unless: {meets: cleared}
    brief: "Watch the airway."
    message: "Watch the airway: bulbar weakness can obstruct it even in an alert patient."
    source: aha-ischemic-2026

  swallow_screen:
    unless: {meets: cleared}
    brief: "Nothing by mouth until a swallow screen."
    message: >-
      Nothing by mouth until a swallow screen: aspiration causes pneumonia. Oxygen only if hypoxic,
      to above 94%.
    source: aha-ischemic-2026

  control_glucose:
    topic: glucose
    when: {any: [{glucose_mg_dl: {above: 180}}, {glucose_mmol_l: {above: 10}}]}
    brief: "Aim for a glucose of 140-180 mg/dL (7.8-10 mmol/L)."
    message: "If the glucose stays high, aim for 140-180 mg/dL (7.8-10 mmol/L), and no lower."
    source: aha-ischemic-2026

  watch_for_swelling:
    topic: swelling
    when: {all: [{imaging: no_bleed}, {meets: may_swell}]}
    unless: {any: [{meets: cleared}, {meets: low_glucose}]}
    brief: "Watch for swelling."
    message: >-
      A large or cerebellar infarct can swell. Check consciousness often, and transfer early to where
      there is neurosurgery (these signs of one are an estimate).
    source: aha-ischemic-2026

  consider_arteritis:
    when: {all: [{monocular_visual_loss: yes}, {not_known: {age: {below: 50}}}]}
    pinned: "Loss of vision in one eye: check ESR and CRP now for giant cell arteritis."
    message: >-
      Loss of vision in one eye over the age of 50 may be giant cell arteritis, which can blind the
      other eye: check ESR and CRP now, and have the eye examined today.
    source: recalled-practice

  consider_seizure:
    topic: seizure
    when: {seizure: yes}
    brief: "Treat a seizure that goes on or recurs."
    message: >-
      Treat a seizure that goes on or recurs. A deficit after one may be post-ictal, but a stroke can
      cause a seizure: manage it as a stroke until shown otherwise.
    source: recalled-practice

  consider_posterior_stroke:
    when: {any: [{vertigo: yes}, {gait_ataxia: yes}]}
    unless: {any: [{meets: bleed_shown}, {brainstem_signs: yes}]}
    pinned: Vertigo or unsteady gait may be a posterior stroke, even with a clear CT.
    message: >-
      Vertigo or unsteady gait may be a posterior stroke: neither a low ROSIER nor a clear CT
      excludes it.
    source: grace-3

  examine_vertigo:
    with: consider_posterior_stroke
    topic: vertigo
    when: {vertigo: yes}
    unless: {any: [{meets: deficit_recorded}, {meets: cleared}, {meets: not_alert}]}
    brief: "HINTS by a trained examiner."
    message: >-
      With nystagmus, a trained examiner does HINTS first; without it, grade the gait. A central or
      unclear result, or no such examiner, is managed as a stroke.
    source: grace-3

  mri_for_posterior_stroke:
    with: consider_posterior_stroke
    when: {imaging: no_bleed}
    brief: "MRI if a stroke is still possible."
    message: "If a stroke is still possible, ask for MRI with angiography, and let it delay no treatment."
    source: grace-3

  ask_vertigo_and_gait:
    unless:
      any: [{meets: bleed_shown}, {meets: not_alert}, {meets: deficit_recorded}, {vertigo: yes},
            {all: [{vertigo: no}, {gait_ataxia: no}]}]
    brief: "Ask about vertigo, and test gait."
    message: "Ask about vertigo and test gait: a low ROSIER and a clear CT both miss posterior strokes."
    source: grace-3

  find_the_cause:
    when: {imaging: no_bleed}
    unless: {meets: sah_without_deficit}
    brief: "ECG, troponin, rhythm monitoring and carotid imaging."
    message: >-
      For an infarct or TIA, whichever type leads: ECG, troponin and rhythm monitoring, and carotid
      imaging within 48 hours if it may be anterior. The cause decides prevention.
    source: aha-prevention-2021

  examine_the_valve:
    with: find_the_cause
    when: {valve_disease: yes}
    brief: "Echocardiography."
    message: >-
      Valve disease: ask for echocardiography. A mechanical valve, or moderate or severe mitral
      stenosis with AF, needs warfarin, which the specialist times.
    source: aha-prevention-2021
