# How a consultation runs, and how its note reads. Nothing here moves the odds or the advice.
# Conditions may use those of rules.yaml and advice/. docs/knowledge.md describes the format.

# The screens, in order. A screen is passed by once it is answered, or while its `when` fails.
# After them comes any question that a warning or a step still hangs on.
# A screen with `ticks` is a tick list. A key is a digit or one of agjklorvxz, as the other letters are
# commands. `otherwise` says what "none of the others" means for a finding with options. The questions
# under `together` are typed as one reply, such as 72f. With no screens, each question is asked alone.
screens:
  imaging: {}
  needle_time:
    when: {thrombolysis_given: yes}
  thrombolytic:
    when: {needle_time: {at_least: 0}}
  destination:
    when: {departure_time: {at_least: 0}}
  # The rest of the scan's second line follows its site at once.
  occlusion_side:
    when: {occlusion_site: ica|m1|m2|other}
  aspects:
    when: {occlusion_site: ica|m1|m2}
  ich_volume_ml:
    when: {meets: ich_site_known}
  intraventricular_blood:
    when: {meets: ich_site_known}
  hours_since_last_well: {}
  glucose: {}
  blood_pressure: {}
  consciousness: {}

  signs:
    label: signs
    question: Which new signs are there? For a deficit that has cleared, tick what happened.
    ticks:
      1: {face_weakness: face weak}
      2: {arm_weakness: arm weak}
      3: {leg_weakness: leg weak}
      4: {sensory_loss: numbness}
      5: {aphasia: aphasia}
      6: {dysarthria: dysarthria}
      7: {neglect: neglect}
      8: {hemianopia: field loss}
      9: {gaze_deviation: gaze deviation}
      0: {brainstem_signs: brainstem}
      g: {gait_ataxia: gait ataxia}
      j: {pupils_abnormal: pupils abnormal}
      v: {monocular_visual_loss: one eye blind}
      l: {side=left: LEFT side}
      r: {side=right: RIGHT side}
      o: {side=both: both sides}
      z: {deficit_resolved: all CLEARED}

  bleed_signs:
    label: symptoms
    question: Any of these, at onset or since?
    ticks:
      1: {headache: headache}
      2: {thunderclap_headache: "thunderclap (peak in 5 min)"}
      3: {vomiting: vomiting}
      4: {seizure: seizure}
      5: {loss_of_consciousness: blackout at onset}
      6: {falling_consciousness: getting drowsier}
      7: {confusion: confusion}
      8: {neck_stiffness: stiff neck}
      9: {vertigo: vertigo}
      0: {anticoagulant: on an anticoagulant}

  side:
    when: {any: [{meets: weakness}, {sensory_loss: yes}]}
  forehead_weak:
    when: {meets: face_alone}
  limb_power:
    when:
      all:
        - any: [{arm_weakness: yes}, {leg_weakness: yes}]
        - not_known: {any: [{deficit_resolved: yes}, {nihss_left_arm: {at_least: 0}}]}
  gcs:
    when: {any: [{meets: not_alert}, {falling_consciousness: yes}, {imaging: ich}, {imaging: sah}]}
  nihss:  # asked here while a large vessel hangs on it, or for the call after a clear scan
    when:
      all:
        - any: [{limb_power: {at_most: 3}}, {meets: cortical_sign},
                {all: [{meets: not_alert}, {meets: weakness}]},
                {all: [{brainstem_signs: yes}, {imaging: no_bleed}]}]
        - any: [{imaging: no_bleed}, {not_known: {meets: large_vessel_signs}}]
        - not_known: {any: [{deficit_resolved: yes}, {meets: bleed_shown}, {meets: past_24_hours},
                            {meets: low_glucose}]}
  sensory_loss_in_two_parts:
    when: {all: [{sensory_loss: yes}, {not_known: {any: [{meets: weakness}, {meets: cortical_sign}]}}]}
  deficit_duration: {}
  spells:
    when: {meets: tia}
  disabling_deficit:
    when:
      all:
        - meets: deficit_recorded
        - not_known: {any: [{meets: bleed_shown}, {meets: past_24_hours}, {meets: low_glucose}]}
        - any: [{imaging: no_bleed}, {not_known: {meets: disabling_sign}}]
  disabling_on_review:
    when: {all: [{meets: mild_is_queried}, {not_known: {any: [{meets: bleed_shown}, {meets: too_late}]}}]}

  onset:
    label: onset
    question: How did it begin, and what came with it?
    ticks:
      1: {early_course=maximal_at_onset: worst at once}
      2: {early_course=gradual: steadily worse}
      3: {early_course=stepwise: worse in steps}
      4: {early_course=fluctuating: comes and goes}
      5: {onset_activity=on_waking: woke with it}
      6: {onset_activity=physical_stress: during exertion}
      7: {neck_or_chest_pain: neck or chest pain}
      8: {head_injury: recent head injury}
      9: {fever: fever}
      0: {sentinel_headache: earlier sudden headache}
      a: {spreading_symptoms: slowly spreading aura}
    otherwise: {onset_activity: ordinary_activity}

  hours_since_found:  # for an onset that nobody saw
    when:
      all:
        - any: [{meets: deficit_recorded}, {meets: not_alert}]
        - not_known:
            any: [{meets: in_window}, {meets: bleed_shown}, {meets: cleared_or_mild}, {meets: low_glucose},
                  {imaging: out_of_reach}, {thrombolysis_given: yes}, {hours_since_last_well: {above: 72}}]
        - any:
            - onset_activity: on_waking
            - not_known: {hours_since_last_well: {at_least: 0}}
            - not_known: {any: [{early_course: maximal_at_onset|stepwise}, {early_course: gradual|fluctuating},
                                {onset_activity: physical_stress}]}

  age_and_sex:
    label: age and sex
    question: Age and sex?
    together: [age, sex]
    example: 72f or 65m

  history:
    label: history
    question: Which of these are in the history?
    ticks:
      1: {hypertension: hypertension}
      2: {atrial_fibrillation: AF (known or on ECG)}
      3: {diabetes: diabetes}
      4: {prior_infarct: earlier infarct}
      5: {prior_tia: earlier TIA}
      6: {prior_hemorrhage: earlier brain bleed}
      7: {valve_disease: valve disease}
      8: {coronary_disease: coronary disease}
      9: {antiplatelet: on an antiplatelet}
      0: {prior_disability: needs daily help}
      k: {heart_failure: heart failure}
      g: {pregnancy: pregnant or postpartum}

  recent_mi:
    when: {all: [{coronary_disease: yes}, {imaging: no_bleed}]}
  inconsistent_signs:
    when: {meets: may_be_functional}
  anticoagulant_drug: {}
  hours_since_last_dose: {}
  inr:
    when: {meets: scanned}
  anticoagulant_worn_off:
    when:
      all:
        - all: [{meets: thrombolysis_open}, {meets: treatable}, {meets: anticoagulated}]
        - not_known: {any: [{anticoagulant_drug: warfarin}, {meets: dose_is_fresh}]}
  aortic_dissection_excluded:
    when: {imaging: no_bleed}
  sah_excluded:
    when: {all: [{imaging: no_bleed}, {meets: suspected_sah}, {meets: treatable}]}

  contraindications:
    label: contraindications to thrombolysis
    question: Any contraindication to thrombolysis?
    when:
      all:
        - all: [{meets: thrombolysis_open}, {meets: treatable}]
        - not_known: {any: [{meets: anticoagulated}, {meets: suspected_endocarditis}]}
    ticks:
      1: {recent_brain_surgery: "neurosurgery/head injury <14 d, cord <3 mo"}
      2: {recent_brain_event: "infarct/neurosurgery/head injury <3 mo"}
      3: {recent_surgery: "surgery <10 d, trauma <14 d"}
      4: {recent_bleed: "gut or urinary bleed <21 d"}
      5: {recent_puncture: "dural/arterial puncture <7 d"}
      6: {active_bleeding: active internal bleeding}
      7: {impaired_clotting: "platelets <100k, INR >1.7"}
      8: {brain_tumor: brain tumor}
      9: {endocarditis: endocarditis}
      0: {amyloid_therapy: amyloid antibody}
      x: {extensive_hypodensity: extensive hypodensity}

  reperfusion_declined:  # asked where only this decision holds the antiplatelet back
    when:
      all:
        - all: [{imaging: no_bleed}, {meets: reperfusion_open}, {meets: deficit_recorded}, {anticoagulant: no}]
        - any: [{meets: past_window}, {meets: contraindicated}]
        - not_known:
            any: [{meets: large_vessel_signs}, {meets: basilar_suspected}, {meets: minor},
                  {meets: antithrombotic_must_wait}, {meets: suspected_sah}]

  # The scan's second line is asked last, so that it delays no treatment. The angiogram is seldom back
  # with the scan, so `occlusion_site` is only offered, beside the step that waits for it.
  prior_mrs:
    when: {meets: occlusion_shown}
  ich_site:
    when: {imaging: ich}

# The items of the NIHSS, as its sheet shows them. `expected` gives the scores that fit the other
# answers, and any other score is queried. An item that may be 0 by it starts as 0.
nihss_items:
  nihss_alertness:
    number: 1a
    label: alertness
    expected: {0: {consciousness: alert}, 1-2: {consciousness: drowsy}, 2-3: {consciousness: coma}}
  nihss_questions: {number: 1b, label: questions}
  nihss_commands: {number: 1c, label: commands}
  nihss_gaze:
    number: 2
    label: gaze
    expected:
      0-1: {gaze_deviation: no}
      1-2: {all: [{gaze_deviation: yes}, {not_known: {deficit_resolved: yes}}]}
  nihss_visual:
    number: 3
    label: visual
    expected:
      0: {hemianopia: no}
      1-3: {all: [{hemianopia: yes}, {not_known: {deficit_resolved: yes}}]}
  nihss_face:
    number: 4
    label: face
    expected:
      0: {face_weakness: no}
      1-3: {all: [{face_weakness: yes}, {not_known: {deficit_resolved: yes}}]}
  nihss_left_arm:
    number: 5a
    label: left arm
    expected:
      0: {any: [{arm_weakness: no}, {side: right}]}
      1-4:
        all: [{arm_weakness: yes}, {not_known: {deficit_resolved: yes}},
              {any: [{side: left}, {all: [{nihss_right_arm: {at_most: 0}}, {not_known: {side: right}}]}]}]
  nihss_right_arm:
    number: 5b
    label: right arm
    expected:
      0: {any: [{arm_weakness: no}, {side: left}]}
      1-4:
        all: [{arm_weakness: yes}, {not_known: {deficit_resolved: yes}},
              {any: [{side: right}, {all: [{nihss_left_arm: {at_most: 0}}, {not_known: {side: left}}]}]}]
  nihss_left_leg:
    number: 6a
    label: left leg
    expected:
      0: {any: [{leg_weakness: no}, {side: right}]}
      1-4:
        all: [{leg_weakness: yes}, {not_known: {deficit_resolved: yes}},
              {any: [{side: left}, {all: [{nihss_right_leg: {at_most: 0}}, {not_known: {side: right}}]}]}]
  nihss_right_leg:
    number: 6b
    label: right leg
    expected:
      0: {any: [{leg_weakness: no}, {side: left}]}
      1-4:
        all: [{leg_weakness: yes}, {not_known: {deficit_resolved: yes}},
              {any: [{side: right}, {all: [{nihss_left_leg: {at_most: 0}}, {not_known: {side: left}}]}]}]
  nihss_ataxia:
    number: 7
    label: ataxia
    expected:
      0: {all: [{brainstem_signs: no}, {gait_ataxia: no}, {arm_weakness: no}, {leg_weakness: no}]}
  nihss_sensation:
    number: 8
    label: sensation
    expected:
      0: {sensory_loss: no}
      1-2: {all: [{sensory_loss: yes}, {not_known: {deficit_resolved: yes}}]}
  nihss_language:
    number: 9
    label: language
    expected:
      0: {aphasia: no}
      1-3: {all: [{aphasia: yes}, {not_known: {deficit_resolved: yes}}]}
  nihss_dysarthria:
    number: 10
    label: dysarthria
    expected:
      0: {all: [{dysarthria: no}, {aphasia: no}]}  # a mute patient scores 2
      1-2: {all: [{dysarthria: yes}, {not_known: {deficit_resolved: yes}}]}
  nihss_inattention:
    number: 11
    label: inattention
    expected:
      0: {neglect: no}
      1-2: {all: [{neglect: yes}, {not_known: {deficit_resolved: yes}}]}

# Before the offer to finish, at most so many questions are asked that could only change the type.
most_type_questions: 0

# Any finding may be given again, and each reading is kept with its time. These are offered for that.
# A tick list stands for each of its items. A reading that differs from the last makes the answers
# under `outdates` a thing of the past, `erases` those that must be asked again, and raises the
# questions under `afterwards`. A change of `worse_by` points or options is a worsening (estimates).
# A first grade shows no change by itself, so it only raises the questions.
# A changed `measurement` does not end the first examination. A sign that is found anew `ends_recovery`.
# The answers that meet `undoes` are erased too, and other answers to those questions stand.
repeatable:
  imaging:
    erases: [ich_volume_ml, aspects]
    afterwards:
      intraventricular_blood:
        when: {all: [{imaging: ich}, {intraventricular_blood: no}]}
      thrombolysis_given:
        when: {all: [{meets: scanned}, {not_known: {thrombolysis_given: yes}}]}
  blood_pressure: {measurement: yes}
  glucose: {measurement: yes}
  inr: {measurement: yes}
  consciousness:
    worse_by: 1
    erases: [gcs]
    afterwards:
      worsened:
        when: {all: [{newly: {meets: not_alert}}, {not_known: {meets: known_to_be_worse}}]}
      pupils_abnormal:
        when: {all: [{consciousness: coma}, {pupils_abnormal: no}]}
      falling_consciousness:
        when: {all: [{consciousness: alert}, {falling_consciousness: yes}]}
      nihss:
        when: {meets: low_nihss_is_stale}
      thrombolysis_given:
        when: {meets: may_have_been_thrombolysed}
  gcs:
    worse_by: -2
    afterwards:
      worsened:
        when: {all: [{newly: {gcs: {at_most: 14}}}, {not_known: {meets: known_to_be_worse}}]}
      nihss:
        when: {meets: low_nihss_is_stale}
  worsened:
    afterwards:
      nihss:
        when: {meets: low_nihss_is_stale}
  bedside_check:
    afterwards:
      consciousness:
        when: {bedside_check: drowsier}
      gcs:
        when: {bedside_check: drowsier}
      pupils_abnormal:
        when: {bedside_check: drowsier}
      nihss:
        when: {bedside_check: deficit}
  signs:
    worse_by: -1
    ends_recovery: yes
    erases: [disabling_deficit, disabling_on_review, reperfusion_declined]
    undoes: {no_thrombolysis_reason: mild|not_stroke}
    afterwards:
      deficit_resolved:
        when: {deficit_resolved: yes}
      worsened:  # a sign that was never looked for before shows no change by itself
        when:
          all: [{any: [{thrombolysis_given: yes}, {meets: punctured}, {meets: reversed}]},
                {not_known: {any: [{meets: known_to_be_worse}, {deficit_resolved: yes}]}}]
      nihss:
        when: {nihss: {at_least: 0}}
      thrombolysis_given:
        when: {meets: may_have_been_thrombolysed}
  bleed_signs:
    erases: [sah_excluded, brain_infection_excluded, venous_thrombosis_excluded, antithrombotic_agreed]
    afterwards:
      thrombolysis_given:
        when: {meets: may_have_been_thrombolysed}
      worsened:
        when: {all: [{meets: scanned}, {meets: new_sign_of_bleed}, {not_known: {meets: known_to_be_worse}}]}
      thunderclap_headache:
        when: {all: [{newly: {headache: yes}}, {thunderclap_headache: no}]}
  limb_power:
    worse_by: -2
    erases: [disabling_deficit, disabling_on_review, reperfusion_declined]
    undoes: {no_thrombolysis_reason: mild|not_stroke}
    afterwards:
      worsened:
        when: {all: [{newly: {limb_power: {at_most: 4}}}, {not_known: {meets: known_to_be_worse}}]}
      nihss:
        when: {meets: low_nihss_is_stale}
  nihss:
    worse_by: 4
    outdates: [limb_power]
    erases: [disabling_deficit, disabling_on_review, reperfusion_declined]
    undoes: {no_thrombolysis_reason: mild|not_stroke}
    afterwards:
      worsened:
        when:
          not_known: {any: [{nihss: {at_most: 0}}, {earlier: {nihss: {at_least: 0}}}, {meets: known_to_be_worse}]}
      deficit_resolved:
        when: {any: [{deficit_resolved: yes}, {nihss: {at_most: 0}}]}
      thrombolysis_given:
        when: {meets: may_have_been_thrombolysed}
  deficit_resolved:
    worse_by: 1
    outdates: [falling_consciousness]
    erases: [disabling_deficit, disabling_on_review, reperfusion_declined, nihss, limb_power,
             deficit_duration, spells]
    undoes: {no_thrombolysis_reason: mild|not_stroke|too_late}
    afterwards:
      consciousness:
        when: {meets: not_alert}
      confusion:
        when: {all: [{deficit_resolved: yes}, {confusion: yes}]}
      thrombolysis_given:
        when: {meets: may_have_been_thrombolysed}
      hours_since_last_well:
        when: {deficit_resolved: no}
        say: If it had cleared completely, the clock starts again from when the patient was last seen well.

# These cannot change during a stroke, so a second answer is a correction, without a query.
lasting: [age, sex, hypertension, diabetes, hyperlipidemia, smoking, alcohol, coronary_disease,
          recent_mi, heart_failure, valve_disease, atrial_fibrillation, peripheral_artery_disease,
          prior_tia, repeated_same_tia, known_stenosis, prior_infarct, prior_hemorrhage,
          anticoagulant, anticoagulant_drug, anticoagulant_worn_off, antiplatelet, prior_disability,
          pregnancy, hours_since_last_well, hours_since_found, hours_since_last_dose,
          seen_well_before_sleep, onset_activity, early_course, sentinel_headache,
          spreading_symptoms, deficit_duration, head_injury, glucose_was_low,
          aortic_dissection_excluded, recent_brain_surgery, recent_brain_event, recent_surgery,
          recent_bleed, recent_puncture, brain_tumor, amyloid_therapy, endocarditis,
          anticoagulant_level_safe, amyloid_excluded, prior_mrs, transferred_in, onset_in_hospital]

# Once one of these has been found, the warnings and the advice count it although it has passed.
# Only a correction takes it back.
still_count: [headache, thunderclap_headache, vomiting, seizure, neck_stiffness, neck_or_chest_pain,
              fever, active_bleeding, loss_of_consciousness]

timeline:
  # A time that is not `after` these is queried, and `diagnose` refuses it. One that is not `usually_after`
  # those is only queried. The findings under `with` are kept as part of the event.
  events:
    hours_since_found: {after: [hours_since_last_well]}
    arrival_time: {usually_after: [hours_since_last_well]}
    scan_time:
      after: [arrival_time]
      with: [imaging, occlusion_site, occlusion_side, aspects, ich_site, ich_volume_ml,
             intraventricular_blood, infratentorial]
    needle_time:
      after: [hours_since_last_well, hours_since_found, arrival_time, scan_time]
      with: [thrombolysis_given, thrombolytic, no_thrombolysis_reason]
    puncture_time: {after: [hours_since_last_well, arrival_time], usually_after: [scan_time, needle_time]}
    reversal_time: {after: [arrival_time]}
    departure_time:
      after: [arrival_time]
      usually_after: [scan_time, needle_time, reversal_time]
      with: [destination]
  # The intervals of care.yaml, which has their minutes. The screen shows the first whose event is still to
  # come, while its condition holds.
  targets:
    door_to_scan: {not_known: {any: [{meets: scanned}, {meets: no_scanner_here}, {thrombolysis_given: yes}]}}
    door_to_needle: {meets: needle_is_ahead}
    door_to_reversal: {all: [{meets: bleed_shown}, {meets: anticoagulated}]}
    door_to_puncture: {all: [{meets: occlusion_shown}, {meets: reperfusion_open}, {not_known: {meets: leaves_hospital}}]}
    door_in_door_out: {any: [{meets: leaves_hospital}, {imaging: unavailable}]}
  # The checks that follow a treatment, counted from each one. The schedule is the guideline's after
  # thrombolysis. After the other two it is an estimate. Any finding under `examination` counts as one.
  watch:
    after: [needle_time, puncture_time, reversal_time]
    when: {not_known: {meets: has_left_our_care}}
    schedule:
      - {every_minutes: 15, until_hours: 2}
      - {every_minutes: 30, until_hours: 8}
      - {every_minutes: 60, until_hours: 24}
    examination: [bedside_check, nihss, nihss_alertness]
    source: aha-ischemic-2026
  # What the timeline offers after the events. Each line has one key, for the first of its questions
  # whose `when` holds.
  menu:
    - bedside_check: {say: BP and check}
    - thrombolysis_given: {say: not given after all, when: {thrombolysis_given: yes}}
      no_thrombolysis_reason: {say: why no thrombolysis}
    - ich_site: {say: site of the bleed, when: {imaging: ich}}
      occlusion_site: {say: angiogram}
    - prior_mrs: {say: earlier mRS}
    - destination: {say: destination}

# A number typed without its unit is taken in the remembered unit only within these bounds, and
# queried otherwise. Meters stop near 33 mmol/L, and 20 to 33 mg/dL is a real emergency (estimates).
plausible:
  glucose_mg_dl: {at_least: 34}
  glucose_mmol_l: {below: 20}

# A pair whose values are closer than this is queried, as a first digit may be lost (an estimate).
least_gaps: {blood_pressure: 15}

# Places outside the brain. The first that holds is named, in place of any site below.
territories:
  - when: {meets: suspected_cord_lesion}
    say: spinal cord, or both anterior cerebral arteries
  - when: {all: [{monocular_visual_loss: yes}, {not_known: {meets: focal_sign}}]}
    say: retina, in the carotid territory

# The first phrase is said whose lesions or sites (see frequencies.yaml) are together `sure_at`
# percent likely. {hemisphere} is the first of `hemispheres` that holds, or nothing.
sites:
  # Where a pointer holds, the lesions that it does not point `to` keep only that percent of their
  # chance. This moves the site, and never the odds of the types.
  pointers:
    # An estimate. The tables allow these signs in 3-5% of hemisphere lesions, as trials record them.
    brainstem_signs: {when: {brainstem_signs: yes}, to: [brainstem, cerebellum], others_keep: 25}
    deep_bleed:
      when: {all: [{imaging: ich}, {ich_site: deep}]}
      to: [deep]
      others_keep: 0
    lobar_bleed:
      when: {all: [{imaging: ich}, {ich_site: lobar}]}
      to: [anterior_cortical, posterior_cerebral]
      others_keep: 0
    cerebellar_bleed:
      when: {all: [{imaging: ich}, {ich_site: cerebellum}]}
      to: [cerebellum]
      others_keep: 0
    brainstem_bleed:
      when: {all: [{imaging: ich}, {ich_site: brainstem}]}
      to: [brainstem]
      others_keep: 0
    infratentorial_bleed:
      when: {all: [{imaging: ich}, {infratentorial: yes}]}
      to: [brainstem, cerebellum]
      others_keep: 0
    supratentorial_bleed:
      when: {all: [{imaging: ich}, {infratentorial: no}]}
      to: [anterior_cortical, posterior_cerebral, deep]
      others_keep: 0
    anterior_occlusion:
      when: {all: [{meets: occlusion_shown}, {occlusion_site: ica|m1|m2}]}
      to: [anterior_cortical, large_deep]
      others_keep: 0
    basilar_occlusion:
      when: {all: [{meets: occlusion_shown}, {occlusion_site: basilar}]}
      to: [brainstem, cerebellum, pca, thalamus]
      others_keep: 0
  when:  # a report of an occlusion or of a bleed's site has said where it is
    all:
      - any: [{meets: focal_sign}, {gait_ataxia: yes}, {vertigo: yes}, {headache: yes}]
      - not_known:
          any: [{meets: occlusion_shown}, {ich_site: deep|lobar}, {ich_site: cerebellum|brainstem},
                {infratentorial: yes}]
  sure_at: 75
  hemispheres:
    - {when: {side: left}, say: right}
    - {when: {side: right}, say: left}
    # An NIHSS that is only partly scored gives no `side`.
    - when: {all: [{not_known: {side: both}},
                   {any: [{nihss_left_arm: {at_least: 1}}, {nihss_left_leg: {at_least: 1}}]}]}
      say: right
    - when: {all: [{not_known: {side: both}},
                   {any: [{nihss_right_arm: {at_least: 1}}, {nihss_right_leg: {at_least: 1}}]}]}
      say: left
    - {when: {all: [{not_known: {side: both}}, {aphasia: yes}]}, say: left}
    - {when: {all: [{not_known: {side: both}}, {neglect: yes}, {aphasia: no}]}, say: right}
  phrases:
    middle_cerebral:
      of: [whole_mca, front_mca, rear_mca_left, rear_mca_right, small_cortical]
      say: "{hemisphere} middle cerebral artery territory"
    anterior_cerebral: {of: [aca], say: "{hemisphere} anterior cerebral artery territory"}
    cortex:
      of: [whole_mca, front_mca, rear_mca_left, rear_mca_right, small_cortical, aca, large_lobar_ich,
           small_lobar_ich]
      say: "{hemisphere} frontal, parietal or temporal cortex"
    deep: {of: [deep], say: "{hemisphere} internal capsule, basal ganglia or thalamus"}
    occipital:
      of: [posterior_cerebral]
      say: "{hemisphere} occipital lobe (posterior cerebral artery)"
    brainstem: {of: [brainstem], say: brainstem}
    cerebellum: {of: [cerebellum], say: cerebellum}
    posterior_fossa: {of: [brainstem, cerebellum], say: brainstem or cerebellum}
    subarachnoid: {of: [subarachnoid], say: subarachnoid space}

# Each that holds is named, unless a scan shows a bleed or SAH is suspected. They are a model's
# estimates, and take nothing off the advice.
mimics:
  - when: {any: [{meets: low_glucose}, {all: [{glucose_was_low: yes}, {meets: cleared}]}]}
    say: hypoglycemia
  - when: {meets: very_high_glucose}
    say: hyperglycemia
  - when: {all: [{meets: suspected_pres}, {not_known: {meets: scanned}}]}
    say: PRES (hypertensive encephalopathy)
  - when: {all: [{seizure: yes}, {any: [{meets: focal_deficit}, {meets: not_alert}, {confusion: yes}]}]}
    say: a post-ictal deficit (Todd's paresis)
  - when:
      all:
        - not_known: {any: [{meets: not_alert}, {limb_power: {at_most: 3}}, {gaze_deviation: yes},
                            {meets: suspected_amyloid_spells}, {meets: suspected_pres}]}
        - any:
            - spreading_symptoms: yes
            - all: [{headache: yes}, {age: {below: 50}}, {any: [{hemianopia: yes}, {sensory_loss: yes}]},
                    {not_known: {any: [{meets: weakness}, {spreading_symptoms: no}]}}]
    say: migraine with aura
  - when: {all: [{vertigo: yes}, {not: {meets: focal_sign}}, {gait_ataxia: no}, {headache: no}]}
    say: inner-ear vertigo
  - when: {all: [{meets: face_alone}, {not_known: {any: [{forehead_weak: yes}, {forehead_weak: no}]}}]}
    say: Bell's palsy, if the forehead is weak too
  - when: {any: [{inconsistent_signs: yes}, {meets: may_be_functional}]}
    say: functional weakness
  - when: {all: [{loss_of_consciousness: yes}, {consciousness: alert}, {not: {meets: focal_sign}},
                 {headache: no}]}
    say: syncope or a seizure
  - when: {all: [{fever: yes}, {any: [{confusion: yes}, {meets: not_alert}]},
                 {not_known: {meets: suspected_brain_infection}}]}
    say: infection with delirium or encephalitis

note:
  # The headings, each with its findings in order. Any that no heading names ends the history.
  baseline: [prior_mrs, prior_disability, pregnancy]
  presentation: [onset_activity, early_course, thunderclap_headache, headache, sentinel_headache,
                 vomiting, seizure, loss_of_consciousness, falling_consciousness, vertigo,
                 spreading_symptoms, neck_or_chest_pain, head_injury, spells, onset_in_hospital,
                 transferred_in]
  observations: [consciousness, gcs, blood_pressure, glucose, fever]
  signs: [worsened, deficit_resolved, face_weakness, forehead_weak, arm_weakness, leg_weakness, limb_power,
          sensory_loss, aphasia, dysarthria, neglect, hemianopia, monocular_visual_loss,
          gaze_deviation, brainstem_signs, gait_ataxia, pupils_abnormal, bilateral_babinski, confusion,
          neck_stiffness, carotid_bruit, inconsistent_signs, angioedema, side, nihss,
          disabling_deficit, disabling_on_review]
  drugs: [anticoagulant, anticoagulant_drug, hours_since_last_dose, inr, anticoagulant_worn_off,
          anticoagulant_level_safe, antiplatelet, prior_hemorrhage, recent_brain_surgery,
          recent_brain_event, recent_surgery, recent_bleed, recent_puncture, active_bleeding,
          impaired_clotting, brain_tumor, endocarditis, amyloid_therapy, extensive_hypodensity]
  scan: [scan_time, imaging, occlusion_site, occlusion_side, aspects, ich_site, infratentorial,
         ich_volume_ml, intraventricular_blood, scanned_since_thrombolysis, sah_excluded,
         aortic_dissection_excluded, cord_lesion_excluded, venous_thrombosis_excluded, amyloid_excluded]
  treatment: [needle_time, thrombolysis_given, thrombolytic, no_thrombolysis_reason, puncture_time,
              reversal_time, reperfusion_declined, antithrombotic_agreed]
  destination: [destination, departure_time]
  history: [hypertension, atrial_fibrillation]
  # Only the chart has these.
  left_out: [seen_well_before_sleep, sensory_loss_in_two_parts, deficit_duration]
  # These are told as an episode once the deficit has cleared.
  episode: [face_weakness, arm_weakness, leg_weakness, sensory_loss, aphasia, dysarthria, neglect,
            hemianopia, monocular_visual_loss, gaze_deviation, brainstem_signs, gait_ataxia, side,
            limb_power, deficit_duration]
  # The side is told with these.
  sided: [face_weakness, arm_weakness, leg_weakness, sensory_loss, hemianopia]
  # A no is told for these, and for any finding on which a pinned step or a warning hangs.
  negatives: [prior_disability, headache, vomiting, seizure, neck_stiffness, anticoagulant,
              atrial_fibrillation, arm_weakness, aphasia, neglect, gaze_deviation, brainstem_signs,
              forehead_weak, disabling_deficit, disabling_on_review, recent_brain_surgery,
              intraventricular_blood]
  # For these a no goes without saying, unless it is a change.
  understood: [deficit_resolved, worsened, scanned_since_thrombolysis, infratentorial]
  # These are told in the handover too whatever the answer, and even while it is unknown.
  needed: [hours_since_last_well, imaging, anticoagulant, blood_pressure, glucose, nihss]
  # The handover names these parts of the history whenever they are present.
  spoken: [atrial_fibrillation]
  # Each of these changes what is said.
  situations:
    died: {destination: died}  # there is no plan, and no departure
    gone:  # nothing is told as "now", and nobody is asked to accept
      any: [{destination: died},
            {all: [{meets: departed}, {not_known: {destination: stroke_unit|intensive_care|ward}}]}]
    not_a_stroke: {no_thrombolysis_reason: not_stroke}  # a mimic is named without reserve
    proven_stroke: {meets: occlusion_shown}  # the likeliest type is named without an "if"
  # What each time is called, where its label would read badly.
  times:
    hours_since_last_well: last known well
    hours_since_found: woke or was found
    arrival_time: arrived
    scan_time: scan begun
    needle_time: thrombolysis begun
    puncture_time: artery punctured for thrombectomy
    reversal_time: reversal begun
    departure_time: departed
  # The pinned steps on these topics of the advice are left out of the handover.
  not_spoken: [clock]
  # So are the requests on these topics, once the patient has left.
  arranged: [call, scan]
  # A phrase stands in for the findings in its condition. {side} is the side of the body, and
  # any other finding's name gives its value.
  phrases:
    - when: {all: [{face_weakness: yes}, {arm_weakness: yes}, {leg_weakness: yes}]}
      say: "{side} weakness of face, arm and leg"
    - when: {all: [{arm_weakness: yes}, {leg_weakness: yes}]}
      say: "{side} arm and leg weakness"
    - when: {all: [{face_weakness: yes}, {arm_weakness: yes}]}
      say: "{side} face and arm weakness"
    - {when: {face_weakness: yes}, say: "{side} face weakness"}
    - {when: {arm_weakness: yes}, say: "{side} arm weakness"}
    - {when: {leg_weakness: yes}, say: "{side} leg weakness"}
    - when: {all: [{sensory_loss: yes}, {not_known: {meets: weakness}}]}
      say: "{side} sensory loss"
    - when: {all: [{hemianopia: yes}, {not_known: {meets: weakness}}]}
      say: "{side} hemianopia"
    - when: {all: [{thunderclap_headache: yes}, {headache: yes}]}
      say: thunderclap headache
    - {when: {imaging: pending}, say: not yet imaged}
    - {when: {imaging: unavailable}, say: no scanner here}
    - {when: {imaging: out_of_reach}, say: no scanner within reach}
    - {when: {imaging: no_bleed}, say: imaging shows no bleed}
    - {when: {any: [{imaging: ich}, {imaging: sah}]}, say: "imaging shows {imaging}"}
    - {when: {imaging: other_bleed}, say: imaging shows a bleed other than ICH or SAH}
    - when: {all: [{occlusion_site: ica|m1|m2}, {any: [{occlusion_side: left}, {occlusion_side: right}]}]}
      say: "{occlusion_side} {occlusion_site} occlusion"
    - {when: {all: [{ich_site: cerebellum}, {infratentorial: yes}]}, say: cerebellar bleed}
    - {when: {all: [{ich_site: brainstem}, {infratentorial: yes}]}, say: brainstem bleed}
    - {when: {all: [{ich_site: deep}, {infratentorial: no}]}, say: deep bleed}
    - {when: {all: [{ich_site: lobar}, {infratentorial: no}]}, say: lobar bleed}
    - when: {all: [{thrombolysis_given: yes}, {thrombolytic: alteplase|tenecteplase}]}
      say: "thrombolysis given with {thrombolytic}"
    - when: {all: [{prior_mrs: {at_least: 3}}, {prior_disability: yes}]}
      say: "needed daily help before (mRS {prior_mrs})"
    - when: {all: [{prior_mrs: {at_most: 2}}, {prior_disability: no}]}
      say: "independent before (mRS {prior_mrs})"
    - {when: {disabling_on_review: no}, say: still judged mild on a second look}
    - {when: {spells: {at_most: 1}}, say: no other spell in the past week}
    - {when: {spells: {at_least: 2}}, say: "{spells} spells in the past week"}
    - {when: {deficit_resolved: yes}, say: the deficit has cleared}
    - {when: {worsened: yes}, say: has worsened}
    - when: {all: [{deficit_resolved: no}, {not_known: {meets: deficit_recorded}}]}
      say: the symptoms have not cleared
    - {when: {deficit_resolved: no}, say: the deficit is present}
    - when:
        all: [{recent_brain_surgery: no}, {recent_brain_event: no}, {recent_surgery: no},
              {recent_bleed: no}, {recent_puncture: no}, {active_bleeding: no}, {impaired_clotting: no},
              {brain_tumor: no}, {endocarditis: no}, {amyloid_therapy: no}, {extensive_hypodensity: no}]
      say: none of the listed contraindications to thrombolysis
    - {when: {recent_brain_surgery: no}, say: no recent brain or spine surgery or injury}
  # The first that holds opens the impression, unless one of the `impressions` does.
  openings:
    - {when: {meets: occlusion_shown}, say: Ischemic stroke with an occlusion on angiography.}
    - when: {all: [{imaging: no_bleed}, {thrombolysis_given: yes}]}
      say: Treated as an ischemic stroke.
    - when:
        all: [{imaging: no_bleed}, {meets: deficit_recorded},
              {not_known: {any: [{meets: suspected_sah}, {meets: changed_since_scan}]}}]
      say: Probable ischemic stroke.
    - when: {all: [{meets: deficit_recorded}, {not_known: {meets: bleed_shown}}]}
      say: Suspected stroke.
  # Said in place of the leading type when its condition holds.
  impressions:
    - {when: {meets: may_bleed_from_thrombolysis}, say: Suspected bleed after thrombolysis.}
    - {when: {meets: low_glucose}, say: "No type can be judged until the glucose is up."}
    - when: {all: [{glucose_was_low: yes}, {meets: cleared}]}
      say: The deficit cleared once the glucose was corrected.
    - when: {all: [{any: [{thrombolysis_given: yes}, {meets: punctured}]}, {meets: cleared}]}
      say: A treated stroke that has recovered.
    - when: {all: [{no_thrombolysis_reason: not_stroke}, {pregnancy: yes}, {seizure: yes}]}
      say: Eclampsia until shown otherwise. Not thought to be a stroke.
    - {when: {no_thrombolysis_reason: not_stroke}, say: Not thought to be a stroke.}
    - {when: {all: [{pregnancy: yes}, {seizure: yes}]}, say: Eclampsia until shown otherwise.}
    - {when: {meets: suspected_brain_infection}, say: Possible encephalitis or meningitis.}
    - when: {all: [{meets: suspected_pres}, {imaging: no_bleed}]}
      say: Possible PRES or hypertensive encephalopathy.
    - {when: {meets: suspected_cord_lesion}, say: Possible lesion of the spinal cord or aorta.}
    - {when: {meets: suspected_amyloid_spells}, say: Possible amyloid spells or convexity SAH.}
    - {when: {meets: bells_palsy}, say: "Probable Bell's palsy."}
    - {when: {meets: forehead_untested}, say: Isolated facial weakness.}
    - {when: {all: [{meets: tia}, {meets: crescendo}]}, say: Possible crescendo TIA.}
    - {when: {meets: tia}, say: Possible TIA.}
    - {when: {meets: retina_alone}, say: Possible retinal ischemia.}
  # A score is given in the note while its condition holds.
  scores:
    abcd2: {all: [{meets: tia}, {not_known: {meets: suspected_amyloid_spells}}]}
    ich-score: {imaging: ich}
    wfns: {all: [{imaging: sah}, {gcs: {at_least: 3}}]}
