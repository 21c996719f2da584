# Next steps, in order of urgency. Compiled from guideline summaries, with no clinical review.
# An item is shown if its `when` holds (or it has none) and its `unless` does not.
# It never looks at the odds. docs/knowledge.md describes the format.

# Asked only when the user goes on to next steps.
questions: [hours_since_last_well, deficit_resolved, disabling_deficit, glucose, consciousness,
            blood_pressure, anticoagulant, prior_hemorrhage, prior_infarct, sentinel_headache,
            seizure, loss_of_consciousness, face_weakness, arm_weakness, leg_weakness, aphasia,
            dysarthria, hemianopia, vertigo, gait_ataxia, head_injury, fever, neck_or_chest_pain,
            pregnancy]

# Those of rules.yaml can be used too, and so can `any_warning`: some hemorrhage warning fires.
conditions:
  bleed_shown: {any: [{imaging: ich}, {imaging: sah}, {imaging: other_bleed}]}
  scanned: {any: [{meets: bleed_shown}, {imaging: no_bleed}]}
  glucose_measured:
    any: [{meets: low_glucose}, {glucose_mg_dl: {at_least: 60}}, {glucose_mmol_l: {at_least: 3.3}}]
  past_24_hours: {hours_since_last_well: {above: 24}}
  suspected_sah:
    any: [{thunderclap_headache: yes}, {neck_stiffness: yes},
          {all: [{sentinel_headache: yes}, {headache: yes}]}]
  sah_without_deficit: {all: [{meets: suspected_sah}, {not: {meets: focal_deficit}}]}
  hint_of_sah:
    any:
      - sentinel_headache: yes
      - all:
          - headache: yes
          - any: [{loss_of_consciousness: yes}, {onset_activity: physical_stress}]
      - all: [{meets: headache_without_hemiparesis}, {early_course: maximal_at_onset}]
  other_cause:
    any: [{meets: low_glucose}, {meets: hint_of_sah}, {head_injury: yes}, {fever: yes},
          {neck_or_chest_pain: yes}, {pregnancy: yes}]
  no_aspirin:
    any: [{meets: any_warning}, {meets: other_cause}, {headache: yes}, {vomiting: yes},
          {consciousness: drowsy|coma}]
  treatable:
    all:
      - hours_since_last_well: {at_most: 4.5}
      - disabling_deficit: yes
      - meets: glucose_measured

items:
  protect_airway:
    when: {consciousness: drowsy|coma}
    message: "Airway first: reduced consciousness risks obstruction and aspiration."
    source: aha-recalled

  treat_hypoglycemia:
    when: {meets: low_glucose}
    message: "Treat the low glucose now, then re-examine: it mimics stroke."
    source: aha-ischemic-2026

  treat_hypotension:
    when: {systolic_bp: {below: 90}}
    pinned: "Very low pressure: treat it now, and look for its cause."
    message: >-
      Treat the low pressure now. A stroke seldom causes it: look for aortic dissection, a heart
      attack, bleeding or sepsis.
    source: aha-recalled

  measure_glucose:
    unless: {meets: glucose_measured}
    message: "Measure glucose now: a low one mimics stroke."
    source: aha-ischemic-2026

  reexamine_after_hypoglycemia:
    when: {glucose_was_low: yes}
    unless: {meets: low_glucose}
    message: >-
      The glucose was low: re-examine, and keep checking it. A deficit that outlasts its correction
      is a stroke until shown otherwise.
    source: aha-ischemic-2026

  treat_hyperglycemia:
    when: {any: [{glucose_mg_dl: {above: 400}}, {glucose_mmol_l: {above: 22.2}}]}
    pinned: "Very high glucose: it can mimic stroke."
    message: >-
      Treat the very high glucose, and check ketones and osmolality: it can mimic stroke.
    source: aha-recalled

  call_stroke_center:
    unless: {any: [{meets: bleed_shown}, {meets: past_24_hours}]}
    pinned: "Call the stroke center now: it may still be treatable."
    message: >-
      Call the stroke center now, and let no test delay the call: it may still be treatable within 24
      hours, also after waking or with an unknown onset.
    source: aha-ischemic-2026

  late_presentation:
    when: {meets: past_24_hours}
    unless: {meets: bleed_shown}
    message: >-
      Discuss with the stroke center. It is over 24 hours since last known well, but after waking or
      with an unknown onset it may still be treatable.
    source: aha-ischemic-2026

  time_left:
    when: {not: {meets: past_24_hours}}
    unless: {any: [{meets: bleed_shown}, {meets: sah_without_deficit}]}
    pinned: "Time left: thrombolysis window {left of 4.5}, thrombectomy {left of 24}."
    message: >-
      Time left in the usual thrombolysis window: {left of 4.5}; in the thrombectomy window:
      {left of 24}. Late treatment depends on what MRI or CT perfusion shows.
    source: aha-ischemic-2026

  urgent_imaging:
    unless: {any: [{meets: scanned}, {imaging: unavailable}]}
    message: "CT or MRI now, within 25 minutes of arrival: only imaging excludes a bleed."
    source: aha-ischemic-2026

  transfer:
    when: {imaging: unavailable}
    message: >-
      Transfer urgently to a hospital with CT: only imaging excludes a bleed. Meanwhile support
      glucose, temperature and fluids, treat seizures, and prevent aspiration and leg clots.
    source: berkowitz-2016

  hold_anticoagulant:
    when: {anticoagulant: yes}
    unless: {meets: bleed_shown}
    pinned: "On an anticoagulant: hold it, and find the agent, last dose and INR."
    message: "Hold the anticoagulant; find the agent, last dose and INR: they decide the treatment."
    source: aha-ich-2022

  prepare_reversal:
    with: hold_anticoagulant
    unless: {meets: scanned}
    message: "Prepare reversal until a bleed is excluded, as a bleed would keep growing."
    source: aha-ich-2022

  reverse_anticoagulant:
    when: {meets: bleed_shown}
    unless: {anticoagulant: no}
    message: >-
      Stop and reverse any anticoagulant at once, by the local protocol: the bleed may keep growing.
      Find the agent, last dose and INR. Give no antithrombotic.
    source: aha-ich-2022

  neurosurgical_referral:
    when: {meets: bleed_shown}
    message: >-
      Call neurosurgery now and give no antithrombotic: hydrocephalus, a cerebellar bleed or an
      aneurysm needs urgent treatment.
    source: aha-ich-2022

  control_pressure_ich:
    when: {imaging: ich}
    message: >-
      With a systolic pressure of 150-220, lower it smoothly to 140 (not under 130) within the hour,
      to limit growth. Above 220, or in a large bleed, agree the target with the specialist.
    source: aha-ich-2022

  control_pressure:
    when: {any: [{imaging: sah}, {imaging: other_bleed}]}
    message: >-
      Keep the pressure steady with short-acting drugs, at a target agreed with neurosurgery:
      extremes and swings do harm.
    source: aha-sah-2023

  secure_aneurysm:
    when: {imaging: sah}
    message: >-
      Angiography, to find and secure an aneurysm within 24 hours before it bleeds again. Start
      nimodipine by the local protocol.
    source: aha-sah-2023

  exclude_sah:
    when: {meets: suspected_sah}
    unless: {meets: bleed_shown}
    message: >-
      SAH is suspected: give no thrombolysis or antithrombotic. CT excludes it only within 6 hours,
      with no deficit and an expert read; otherwise lumbar puncture or angiography.
    source: aha-sah-2023

  reconsider_sah:
    when: {all: [{imaging: no_bleed}, {meets: hint_of_sah}]}
    unless: {meets: suspected_sah}
    message: >-
      The headache history hints at SAH, which CT can miss. Have the scan read by an expert, with
      angiography, before any thrombolysis or antithrombotic.
    source: aha-sah-2023

  ask_how_fast_the_headache_peaked:
    when: {headache: yes}
    unless: {any: [{meets: bleed_shown}, {meets: suspected_sah}, {thunderclap_headache: no}]}
    message: >-
      Ask how fast the headache peaked, before any thrombolysis or antithrombotic: within a minute
      is SAH until shown otherwise, even after a clear CT.
    source: aha-sah-2023

  # Causes outside the five types.
  consider_dissection:
    when: {neck_or_chest_pain: yes}
    message: >-
      Neck or chest pain: image the neck vessels and aorta for dissection. An aortic one forbids
      thrombolysis.
    source: aha-ischemic-2026

  consider_subdural:
    when: {head_injury: yes}
    message: "Head injury: this may be a subdural or other traumatic bleed, which the odds leave out."
    source: aha-recalled

  consider_infection:
    when: {fever: yes}
    message: >-
      Fever: this may be meningitis, encephalitis or endocarditis, which the odds leave out. Take
      blood cultures, and do not delay antibiotics for meningitis.
    source: aha-recalled

  consider_venous_thrombosis:
    when: {pregnancy: yes}
    message: >-
      Pregnancy or puerperium: this may be eclampsia or venous thrombosis, which the odds leave out.
      Call obstetrics now: a seizure or a pressure of 160/110 needs treating at once. Ask for
      venography.
    source: aha-recalled

  consider_posterior_stroke:
    when: {any: [{vertigo: yes}, {gait_ataxia: yes}]}
    unless: {meets: bleed_shown}
    pinned: Vertigo or unsteady gait may be a posterior stroke, even with a clear CT.
    message: >-
      Vertigo or unsteady gait may be a posterior stroke: neither a low ROSIER nor a clear CT
      excludes it. Ask for MRI with vessel imaging.
    source: aha-recalled

  basilar_occlusion:
    when: {all: [{imaging: no_bleed}, {any: [{consciousness: coma}, {brainstem_signs: yes}]}]}
    message: >-
      Coma or brainstem signs with a clear CT is basilar occlusion until shown otherwise: CT
      angiography now.
    source: aha-ischemic-2026

  time_and_disability_unknown:
    when: {imaging: no_bleed}
    unless:
      any: [{meets: treatable}, {not: {meets: treatable}}, {deficit_resolved: yes},
            {meets: low_glucose}, {meets: suspected_sah}]
    pinned: "Thrombolysis is not assessed yet: press s for its questions."
    message: >-
      Thrombolysis is NOT ASSESSED: that needs the time last known well, whether the deficit is
      disabling, and the glucose. Find out now.
    source: aha-ischemic-2026

  # `needs_bleed_excluded` items are never shown without a clear scan, or past a warning.
  consider_thrombolysis:
    needs_bleed_excluded: yes
    when: {meets: treatable}
    unless: {any: [{meets: low_glucose}, {deficit_resolved: yes}]}
    message: >-
      Consider thrombolysis with the stroke center, unless a caution below forbids it: the deficit is
      disabling and inside the window. Pressure must be under 185/110. Follow the local protocol.
    source: aha-ischemic-2026

  caution_pressure:
    with: consider_thrombolysis
    when: {any: [{systolic_bp: {at_least: 185}}, {diastolic_bp: {at_least: 110}}]}
    message: "Caution: the pressure is over the limit, and must be lowered first."
    source: aha-ischemic-2026

  caution_anticoagulant:
    with: consider_thrombolysis
    when: {anticoagulant: yes}
    message: >-
      Caution: ON AN ANTICOAGULANT. An INR over 1.7 forbids thrombolysis; a direct anticoagulant
      within 48 hours weighs against it.
    source: aha-ischemic-2026

  caution_anticoagulant_unknown:
    with: consider_thrombolysis
    unless: {any: [{anticoagulant: yes}, {anticoagulant: no}]}
    message: "Caution: it is not known whether an anticoagulant is taken, which may forbid it."
    source: aha-ischemic-2026

  caution_sah_not_asked:
    with: consider_thrombolysis
    unless: {not: {meets: suspected_sah}}
    message: "Caution: the headache history or neck stiffness is unknown, and CT can miss SAH."
    source: aha-sah-2023

  caution_history:
    with: consider_thrombolysis
    when: {any: [{prior_hemorrhage: yes}, {prior_infarct: yes}]}
    message: "Caution: an earlier brain bleed, or an infarct within 3 months, weighs against it."
    source: aha-ischemic-2026

  caution_history_unknown:
    with: consider_thrombolysis
    unless:
      any: [{prior_hemorrhage: yes}, {prior_infarct: yes},
            {all: [{prior_hemorrhage: no}, {prior_infarct: no}]}]
    message: "Caution: it is not known whether there was an earlier brain bleed or a recent infarct."
    source: aha-ischemic-2026

  caution_head_injury:
    with: consider_thrombolysis
    when: {head_injury: yes}
    message: "Caution: a moderate or severe head injury within 14 days forbids it."
    source: aha-ischemic-2026

  caution_endocarditis:
    with: consider_thrombolysis
    when: {fever: yes}
    message: "Caution: the fever may be endocarditis, which forbids it."
    source: aha-ischemic-2026

  caution_pregnancy:
    with: consider_thrombolysis
    when: {pregnancy: yes}
    message: "Caution: pregnancy or recent delivery weighs against it."
    source: aha-ischemic-2026

  contraindications_not_checked:
    with: consider_thrombolysis
    message: >-
      Absolute contraindications are NOT CHECKED here: extensive hypodensity; serious head injury,
      or brain or spinal surgery, within 14 days; spinal cord injury within 3 months; intra-axial
      tumor; endocarditis; aortic arch dissection; amyloid immunotherapy; platelets under 100,000;
      INR over 1.7 or a long aPTT or PT.
    source: aha-ischemic-2026

  late_window_imaging:
    when: {all: [{imaging: no_bleed}, {hours_since_last_well: {above: 4.5, at_most: 24}}]}
    unless: {any: [{deficit_resolved: yes}, {disabling_deficit: no}, {meets: suspected_sah}]}
    message: >-
      Ask now for MRI (DWI-FLAIR mismatch) or CT perfusion: after 4.5 hours, and on waking, they
      decide whether the stroke center can still treat.
    source: aha-ischemic-2026

  thrombectomy_referral:
    when: {imaging: no_bleed}
    unless: {any: [{meets: past_24_hours}, {deficit_resolved: yes}, {meets: sah_without_deficit}]}
    message: >-
      CT angiography now, for a large-vessel occlusion or an aneurysm. Refer an occlusion for
      thrombectomy: it helps up to 24 hours. Let it delay no other treatment.
    source: aha-ischemic-2026

  pressure_in_infarct:
    when: {all: [{imaging: no_bleed}, {meets: high_pressure}]}
    unless: {any: [{meets: suspected_sah}, {pregnancy: yes}, {neck_or_chest_pain: yes}]}
    message: >-
      Without reperfusion or another reason to treat, lowering a pressure under 220/120 does not help
      in the first days. Above that, lowering by about 15% in 24 hours may be considered.
    source: aha-ischemic-2026

  no_antithrombotic_yet:
    unless: {any: [{meets: scanned}, {imaging: unavailable}]}
    message: "No antithrombotic or thrombolysis yet: a bleed is not excluded, whatever the odds."
    source: aha-ischemic-2026

  avoid_aspirin:
    when: {all: [{imaging: unavailable}, {meets: no_aspirin}]}
    message: >-
      Do not give aspirin or any antithrombotic: the answers warn of a bleed, or of a cause other
      than a plain infarct.
    source: berkowitz-recalled

  clinicians_decision_without_scan:
    when: {imaging: unavailable}
    unless: {meets: no_aspirin}
    message: >-
      Aspirin without a scan is the clinician's decision, on weak evidence, whatever the odds: it
      rests on modelling, and a bleed is not excluded. No other antithrombotic.
    source: berkowitz-2014

  swallow_screen:
    message: "Nothing by mouth until a swallow screen: aspiration causes pneumonia."
    source: aha-ischemic-2026

  consider_seizure:
    when: {seizure: yes}
    unless: {any: [{meets: bleed_shown}, {pregnancy: yes}]}
    message: >-
      Seizure at onset: the deficit may be post-ictal, but a stroke can cause a seizure. Manage it as
      a stroke until shown otherwise.
    source: aha-recalled

  consider_tia:
    when: {deficit_resolved: yes}
    unless: {any: [{meets: bleed_shown}, {meets: suspected_sah}, {meets: low_glucose},
                   {glucose_was_low: yes}]}
    message: >-
      The deficit has cleared: this may be a TIA, with a high early risk of stroke. Specialist review
      within 24 hours, and at once if it returns.
    source: nice-tia

  ask_vertigo_and_gait:
    unless:
      any: [{meets: bleed_shown}, {consciousness: drowsy|coma}, {vertigo: yes}, {gait_ataxia: yes},
            {all: [{vertigo: no}, {gait_ataxia: no}]}]
    message: "Ask about vertigo and test gait: a low ROSIER and a clear CT both miss posterior strokes."
    source: aha-recalled

  antiplatelet_timing:
    needs_bleed_excluded: yes
    unless: {any: [{anticoagulant: yes}, {meets: other_cause}]}
    message: >-
      If this is an infarct or TIA, start an antiplatelet within 48 hours by the local protocol, to
      prevent another. Wait while thrombolysis is weighed: for 24 hours after it, safety is uncertain.
    source: aha-ischemic-2026

  find_the_cause:
    when: {imaging: no_bleed}
    unless: {meets: sah_without_deficit}
    message: >-
      If this is an infarct, get an ECG, rhythm monitoring and vessel imaging, whichever type leads:
      the cause decides prevention.
    source: aha-recalled
