# Next steps. Compiled from guideline summaries, with no clinical review.
# The order of urgency is that of the files' names, and then that of the steps in each file.
# A step is shown if its `when` holds (or it has none) and its `unless` does not.
# Of the steps on one `topic` only the first that applies is shown, so they cannot disagree.
# `pinned` stays on the screen, `brief` stands in the note, and `message` is the step in full.
# The odds reach these files only through the joint warning. docs/knowledge.md describes the format.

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
  only_diastolic_over: {all: [{systolic_bp: {below: 185}}, {diastolic_bp: {at_least: 110}}]}
  severe_in_pregnancy:
    all: [{pregnancy: yes}, {any: [{systolic_bp: {at_least: 160}}, {diastolic_bp: {at_least: 110}}]}]
  extreme_pressure: {any: [{systolic_bp: {at_least: 220}}, {diastolic_bp: {at_least: 120}}]}

  # Since the scan. The first five signs are the AHA/ASA's; the rest, and the limits, are estimates.
  rescanned: {scanned_since_thrombolysis: yes}
  new_sign_of_bleed:
    any:
      - worsened: yes
      - newly: {headache: yes}
      - newly: {vomiting: yes}
      - newly: {meets: over_reperfusion_limit}
      - newly: {active_bleeding: yes}
      - newly: {systolic_bp: {at_least: 200}}
      - newly: {meets: extreme_pressure}
      - newly: {thunderclap_headache: yes}
      - newly: {neck_stiffness: yes}
      - newly: {meets: not_alert}
      - newly: {consciousness: coma}
      - newly: {falling_consciousness: yes}
      - newly: {pupils_abnormal: yes}
      - newly: {seizure: yes}
      - newly: {confusion: yes}
      - newly: {loss_of_consciousness: yes}
  grave_sign:
    any: [{consciousness: coma}, {falling_consciousness: yes}, {pupils_abnormal: yes}, {meets: low_pressure}]
  may_bleed_from_thrombolysis: {all: [{thrombolysis_given: yes}, {meets: new_sign_of_bleed}]}
  known_to_be_worse: {any: [{worsened: yes}, {meets: may_bleed_from_thrombolysis}]}
  thrombolysed_since_scan: {all: [{thrombolysis_given: yes}, {not_known: {meets: rescanned}}]}
  # While this holds a clear scan excludes nothing: not for the odds, the note or any treatment.
  changed_since_scan: {any: [{meets: known_to_be_worse}, {meets: thrombolysed_since_scan}]}

  # A low score may be older than the signs, so it counts only while they do not belie it.
  paralysis_or_coma: {any: [{limb_power: {at_most: 1}}, {consciousness: coma}]}
  low_nihss: {all: [{nihss: {at_most: 5}}, {not_known: {meets: paralysis_or_coma}}]}

  # The clock
  past_24_hours: {hours_since_last_well: {above: 24}}
  past_window: {hours_since_last_well: {above: 4.5}}
  # MRI can select a patient whose deficit was noticed this lately, however long ago last well.
  found_lately: {hours_since_found: {at_most: 4.5}}
  too_late: {all: [{meets: past_24_hours}, {not_known: {meets: found_lately}}]}
  # A short time in a patient who woke with the deficit is usually the time of waking.
  time_in_doubt:
    all: [{onset_activity: on_waking}, {not: {meets: past_window}},
          {not_known: {seen_well_before_sleep: yes}}]
  in_window: {all: [{not: {meets: past_window}}, {not_known: {meets: time_in_doubt}}]}

  # The signs
  limb_weakness: {any: [{arm_weakness: yes}, {leg_weakness: yes}]}
  # Arm weakness with a cortical sign is the VAN screen. The NIHSS limits are Turc's (2016).
  large_vessel_signs:
    any:
      - all: [{any: [{arm_weakness: yes}, {limb_power: {at_most: 3}}]}, {meets: cortical_sign}]
      - all: [{gaze_deviation: yes}, {any: [{meets: weakness}, {meets: higher_cortical_sign}]}]
      - nihss: {at_least: 10}
      - all: [{nihss: {at_least: 6}}, {not_known: {not: {meets: cortical_sign}}}]
  occlusion_shown: {all: [{occlusion_site: ica|m1|m2|basilar|other}, {not_known: {meets: bleed_shown}}]}
  # An angiogram speaks for its own moment, as the scan does.
  no_occlusion: {all: [{occlusion_site: none}, {not_known: {worsened: yes}}]}
  vessels_imaged: {any: [{meets: occlusion_shown}, {meets: no_occlusion}]}
  ich_site_known: {all: [{imaging: ich}, {any: [{ich_site: deep|lobar}, {ich_site: cerebellum|brainstem}]}]}
  posterior_sign: {any: [{brainstem_signs: yes}, {vertigo: yes}, {gait_ataxia: yes}]}
  # Both legs are weak, and nothing points above the neck.
  cord_signs:
    all:
      - all: [{side: both}, {leg_weakness: yes}]
      - any: [{not_known: {arm_weakness: yes}}, {face_weakness: no}]
      - not_known:
          any: [{face_weakness: yes}, {dysarthria: yes}, {meets: cortical_sign}, {brainstem_signs: yes},
                {vertigo: yes}, {pupils_abnormal: yes}, {meets: not_alert}]
  # Coma, or posterior signs that are severe, worsening or on both sides (an estimate).
  basilar_signs:
    all:
      - any:
          - consciousness: coma
          - all: [{any: [{meets: posterior_sign}, {bilateral_babinski: yes}]}, {meets: not_alert}]
          - all:
              - any: [{brainstem_signs: yes}, {vertigo: yes}, {bilateral_babinski: yes}]
              - any: [{side: both}, {nihss: {at_least: 6}}, {pupils_abnormal: yes},
                      {all: [{meets: two_parts_weak}, {not_known: {meets: low_nihss}}]}]
          - all:
              - brainstem_signs: yes
              - any: [{early_course: stepwise|gradual|fluctuating}, {worsened: yes},
                      {falling_consciousness: yes}, {bilateral_babinski: yes},
                      {all: [{disabling_deficit: yes}, {not_known: {meets: low_nihss}}]}]
          - all: [{side: both}, {arm_weakness: yes}, {leg_weakness: yes}]
      - not_known:
          all: [{meets: cord_signs}, {any: [{not_known: {arm_weakness: yes}}, {brainstem_signs: no}]}]
      - not_known: {all: [{meets: higher_cortical_sign}, {meets: large_vessel_signs}]}
  may_swell:
    any: [{nihss: {at_least: 15}}, {brainstem_signs: yes},
          {all: [{gait_ataxia: yes}, {not_known: {meets: limb_weakness}}]},
          {all: [{meets: not_alert}, {meets: focal_deficit}]}]
  retina_alone:
    all:
      - monocular_visual_loss: yes
      - not_known:
          any: [{meets: focal_sign}, {meets: posterior_sign}, {meets: not_alert}, {nihss: {above: 3}},
                {limb_power: {at_most: 4}}]

  # How bad it is. Items that score 2 are the AHA/ASA's examples of a disabling deficit.
  severe_deficit:
    any: [{consciousness: coma}, {nihss: {above: 5}}, {limb_power: {at_most: 3}},
          {nihss_visual: {at_least: 2}}, {nihss_language: {at_least: 2}},
          {nihss_inattention: {at_least: 2}}, {nihss_left_arm: {at_least: 2}},
          {nihss_right_arm: {at_least: 2}}, {nihss_left_leg: {at_least: 2}},
          {nihss_right_leg: {at_least: 2}}, {all: [{meets: not_alert}, {meets: limb_weakness}]}]
  # These are disabling as a rule, even at a low NIHSS. Speech, ataxia and one eye are estimates.
  disabling_sign:
    any:
      - all: [{aphasia: yes}, {not_known: {nihss_language: {at_most: 1}}}]
      - all: [{hemianopia: yes}, {not_known: {nihss_visual: {at_most: 1}}}]
      - any: [{gaze_deviation: yes}, {neglect: yes}, {gait_ataxia: yes}, {meets: not_alert}]
      - any: [{nihss_dysarthria: {at_least: 2}}, {nihss_ataxia: {at_least: 2}}, {monocular_visual_loss: yes}]
      - all: [{arm_weakness: yes}, {meets: cortical_sign}, {not_known: {nihss: {at_most: 3}}}]
      - any: [{meets: severe_deficit}, {meets: basilar_signs}]
  low_nihss_is_stale: {all: [{worsened: yes}, {nihss: {at_most: 5}}]}  # it would still say "minor"
  mild_is_queried:
    all: [{disabling_deficit: no}, {not_known: {deficit_resolved: yes}}, {meets: disabling_sign}]
  disabling:
    any:
      - disabling_deficit: yes
      - all: [{meets: mild_is_queried}, {disabling_on_review: yes}]
      - all: [{meets: severe_deficit},
              {not_known: {any: [{disabling_deficit: no}, {deficit_resolved: yes}]}}]
  # The signs of a deficit that has cleared describe what happened, so they raise no doubt.
  severity_in_doubt:
    any:
      - all: [{deficit_resolved: yes},
              {any: [{disabling_deficit: yes}, {meets: not_alert}, {nihss: {above: 0}},
                     {limb_power: {at_most: 4}}, {falling_consciousness: yes}]}]
      - all: [{meets: mild_is_queried}, {not_known: {disabling_on_review: yes}},
              {any: [{not_known: {disabling_on_review: no}}, {meets: not_alert}, {nihss: {at_least: 10}}]}]
  cleared: {all: [{deficit_resolved: yes}, {not_known: {meets: severity_in_doubt}}]}
  mild:
    all: [{disabling_deficit: no}, {not_known: {any: [{meets: severity_in_doubt}, {meets: disabling}]}}]
  cleared_or_mild: {any: [{meets: cleared}, {meets: mild}]}
  deficit_recorded: {any: [{meets: focal_deficit}, {disabling_deficit: yes}]}
  basilar_suspected:
    all:
      - any: [{meets: basilar_signs}, {occlusion_site: basilar}]
      - not_known:
          any: [{meets: low_glucose}, {meets: cleared_or_mild}, {reperfusion_declined: yes},
                {meets: no_occlusion}, {occlusion_site: ica|m1|m2}]
      - any: [{not_known: {hours_since_last_well: {above: 72}}}, {falling_consciousness: yes},
              {worsened: yes}]

  # Other causes. Each suspicion that holds a drug back has an answer that ends it.
  suspected_sah:
    all:
      - any: [{thunderclap_headache: yes}, {neck_stiffness: yes},
              {all: [{sentinel_headache: yes}, {headache: yes}]}]
      - not_known: {meets: sah_ruled_out}
  # A deficit explains an ordinary headache, but not one with these.
  possible_sah:
    all:
      - any:
          - all: [{meets: hint_of_sah}, {not_known: {meets: deficit_recorded}}]
          - sentinel_headache: yes
          - all: [{headache: yes},
                  {any: [{loss_of_consciousness: yes}, {onset_activity: physical_stress}]}]
      - not_known: {meets: sah_ruled_out}
  sah_without_deficit:
    all:
      - meets: suspected_sah
      - not_known: {any: [{meets: deficit_recorded}, {meets: not_alert}]}
      - any: [{nihss: {at_most: 0}}, {not: {meets: major_deficit}}]
  thunderclap_alone:
    all: [{thunderclap_headache: yes}, {any: [{nihss: {at_most: 0}}, {not: {meets: focal_sign}}]},
          {not_known: {any: [{meets: deficit_recorded}, {meets: posterior_sign}, {meets: not_alert}]}}]
  cerebellar_bleed_signs:
    all:
      - not_known: {any: [{meets: cleared}, {meets: higher_cortical_sign}]}
      - any:
          - all: [{any: [{brainstem_signs: yes}, {gait_ataxia: yes}]},
                  {any: [{headache: yes}, {vomiting: yes}, {meets: high_pressure}, {anticoagulant: yes}]}]
          - all: [{vertigo: yes}, {headache: yes}, {any: [{vomiting: yes}, {meets: high_pressure}]}]
  suspected_dissection:
    any:
      - all: [{meets: low_pressure}, {not_known: {aortic_dissection_excluded: yes}}]
      - all: [{neck_or_chest_pain: yes}, {not_known: {aortic_dissection_excluded: yes|neck_only}}]
  suspected_cord_lesion:
    all: [{meets: cord_signs}, {not_known: {any: [{cord_lesion_excluded: yes}, {meets: bleed_shown}]}}]
  suspected_endocarditis:
    any: [{endocarditis: yes}, {all: [{fever: yes}, {valve_disease: yes}, {not_known: {endocarditis: no}}]}]
  encephalitis_signs: {any: [{meets: not_alert}, {seizure: yes}, {confusion: yes}, {aphasia: yes}]}
  suspected_brain_infection:
    all: [{fever: yes}, {any: [{seizure: yes}, {confusion: yes}, {neck_stiffness: yes}]},
          {not_known: {brain_infection_excluded: yes}}]
  # The ages here and below are estimates.
  suspected_venous_thrombosis:
    all:
      - any:
          - pregnancy: yes
          - all:
              - headache: yes
              - some:
                  at_least: 2
                  of:
                    - age: {below: 55}
                    - seizure: yes
                    - all: [{early_course: gradual|stepwise}, {not_known: {spreading_symptoms: yes}},
                            {any: [{meets: deficit_recorded}, {meets: not_alert}, {seizure: yes}]}]
              - not_known:
                  any: [{imaging: sah}, {thrombolysis_given: yes}, {all: [{fever: yes}, {neck_stiffness: yes}]}]
      - not_known: {venous_thrombosis_excluded: yes}
  repeated_spells:
    any: [{spells: {at_least: 2}}, {repeated_same_tia: yes}]
  suspected_amyloid_spells:
    all:
      - all: [{spreading_symptoms: yes}, {not_known: {age: {below: 55}}}]
      - any: [{meets: repeated_spells}, {all: [{not_known: {age: {below: 65}}}, {meets: cleared_or_mild}]}]
      - not_known: {any: [{amyloid_excluded: yes}, {meets: bleed_shown}, {thrombolysis_given: yes}]}
  suspected_pres:
    all:
      - any: [{meets: high_pressure}, {meets: severe_in_pregnancy}]
      - any: [{seizure: yes}, {confusion: yes}]
      - some:
          at_least: 2
          of: [{seizure: yes}, {confusion: yes}, {headache: yes}, {hemianopia: yes},
               {meets: extreme_pressure}]
      - not_known: {any: [{meets: two_parts_weak}, {meets: bleed_shown}, {thrombolysis_given: yes}]}
  face_alone:
    all:
      - face_weakness: yes
      - any: [{arm_weakness: no}, {nihss: {at_most: 3}}]
      - not_known:
          any: [{meets: limb_weakness}, {meets: cortical_sign}, {sensory_loss: yes},
                {meets: posterior_sign}, {meets: not_alert}, {deficit_resolved: yes},
                {nihss: {above: 4}}, {meets: bleed_shown}, {thrombolysis_given: yes}]
  bells_palsy: {all: [{meets: face_alone}, {forehead_weak: yes}]}
  forehead_untested:
    all: [{meets: face_alone}, {any: [{arm_weakness: no}, {age: {below: 50}}]},
          {not_known: {any: [{forehead_weak: yes}, {forehead_weak: no}, {dysarthria: yes}]}}]
  may_be_functional:
    all:
      - all: [{meets: limb_weakness}, {age: {below: 45}}]
      - not_known:
          any: [{face_weakness: yes}, {meets: cortical_sign}, {brainstem_signs: yes}, {meets: not_alert},
                {deficit_resolved: yes}, {seizure: yes}, {meets: bleed_shown}, {inconsistent_signs: no}]
  glucose_explains_it:
    any:
      - meets: low_glucose
      - all: [{meets: cleared}, {any: [{glucose_was_low: yes}, {meets: very_high_glucose}]}]
  # The physician's own judgment, while nothing speaks against it.
  judged_a_mimic:
    all:
      - no_thrombolysis_reason: not_stroke
      - not_known:
          any: [{meets: occlusion_shown}, {meets: large_vessel_signs}, {meets: basilar_suspected}, {worsened: yes}]
  # Only its own answer ends one of these.
  cause_to_exclude:
    any: [{meets: low_glucose}, {meets: possible_sah}, {meets: suspected_dissection},
          {meets: suspected_cord_lesion}, {meets: suspected_endocarditis},
          {meets: suspected_brain_infection}, {meets: suspected_venous_thrombosis},
          {meets: suspected_amyloid_spells}, {meets: bells_palsy}, {meets: forehead_untested}]
  other_cause:
    any: [{meets: cause_to_exclude}, {meets: glucose_explains_it}, {head_injury: yes}, {fever: yes},
          {pregnancy: yes}, {meets: suspected_pres}, {inconsistent_signs: yes}, {meets: judged_a_mimic}]
  no_sign_of_infarct:
    all:
      - not_known: {meets: deficit_recorded}
      - any: [{headache: yes}, {vertigo: yes}, {seizure: yes}, {loss_of_consciousness: yes},
              {meets: not_alert}, {all: [{not: {meets: focal_sign}}, {not_known: {meets: cleared}}]}]

  # A deficit that has cleared
  punctured: {puncture_time: {at_least: 0}}
  tia:
    all:
      - meets: cleared
      - not_known:
          any: [{meets: bleed_shown}, {meets: suspected_sah}, {meets: glucose_explains_it},
                {thrombolysis_given: yes}, {meets: punctured}]
  crescendo:
    any: [{spells: {at_least: 2}},
          {all: [{any: [{repeated_same_tia: yes}, {early_course: fluctuating}]},
                 {not_known: {spells: {at_most: 1}}}]}]
  one_side_weak: {all: [{meets: weakness}, {not_known: {side: both}}]}
  abcd2_4_or_more:  # a point for each line
    some:
      at_least: 4
      of:
        - age: {at_least: 60}
        - any: [{systolic_bp: {at_least: 140}}, {diastolic_bp: {at_least: 90}}]
        - any: [{meets: one_side_weak}, {aphasia: yes}, {dysarthria: yes}]
        - meets: one_side_weak
        - not: {deficit_duration: under_10_minutes}
        - deficit_duration: an_hour_or_more
        - diabetes: yes
  high_risk_tia:
    all:
      - meets: tia
      - any: [{meets: abcd2_4_or_more}, {meets: crescendo}, {known_stenosis: yes}]
  # With no symptom recorded, the answers may be those of the normal examination after the spell.
  low_risk_tia:
    all: [{meets: tia}, {meets: deficit_recorded}, {not: {meets: abcd2_4_or_more}},
          {not_known: {meets: high_risk_tia}}]

  # Drugs already taken, and risks of bleeding
  direct_anticoagulant: {anticoagulant_drug: apixaban|rivaroxaban|edoxaban|dabigatran}
  last_dose_has_worn_off:
    all:
      - any: [{all: [{meets: direct_anticoagulant}, {hours_since_last_dose: {above: 48}}]},
              {all: [{anticoagulant_drug: heparin}, {hours_since_last_dose: {above: 24}}]}]
      - not_known: {any: [{anticoagulant_worn_off: no}, {anticoagulant_level_safe: no}]}
  # So soon after a dose (12 hours is an estimate), only a level or reversal can show that it is gone.
  dose_is_fresh:
    all: [{any: [{meets: direct_anticoagulant}, {anticoagulant_drug: heparin}]},
          {hours_since_last_dose: {at_most: 12}}]
  anticoagulant_has_worn_off:
    any:
      - any: [{meets: last_dose_has_worn_off}, {anticoagulant_level_safe: yes}]
      - all: [{anticoagulant_drug: warfarin}, {inr: {at_most: 1.7}},
              {not_known: {anticoagulant_worn_off: no}}]
      - all: [{anticoagulant_worn_off: yes},
              {not_known: {any: [{meets: dose_is_fresh}, {anticoagulant_level_safe: no}, {inr: {above: 1.7}},
                                 {anticoagulant_drug: warfarin}]}}]
  anticoagulated: {all: [{anticoagulant: yes}, {not_known: {meets: anticoagulant_has_worn_off}}]}
  nothing_left_to_reverse:
    any: [{all: [{anticoagulant_drug: warfarin}, {inr: {below: 1.3}}]},
          {all: [{meets: last_dose_has_worn_off}, {not_known: {inr: {at_least: 1.3}}}]}]
  reversed: {reversal_time: {at_least: 0}}
  clotting_defect: {any: [{impaired_clotting: yes}, {inr: {above: 1.7}}]}
  contraindicated:
    any: [{recent_brain_surgery: yes}, {brain_tumor: yes}, {amyloid_therapy: yes},
          {meets: clotting_defect}, {active_bleeding: yes},
          # A scan after the drug shows the infarct that has grown since.
          {all: [{extensive_hypodensity: yes}, {not_known: {meets: rescanned}}]}]
  weighs_against_thrombolysis:
    any: [{recent_brain_event: yes}, {recent_surgery: yes}, {recent_bleed: yes},
          {recent_puncture: yes}, {recent_mi: yes}, {prior_disability: yes}]
  may_bleed_on_a_drug:
    any: [{recent_brain_surgery: yes}, {meets: clotting_defect}, {active_bleeding: yes},
          {recent_bleed: yes}, {amyloid_therapy: yes}, {brain_tumor: yes}]
  risk_of_bleeding: {any: [{meets: may_bleed_on_a_drug}, {prior_hemorrhage: yes}, {head_injury: yes}]}

  # Reperfusion
  thrombolysis_declined:
    any: [{no_thrombolysis_reason: too_late|mild|anticoagulant|pressure},
          {no_thrombolysis_reason: contraindication|refused|not_stroke|other}]
  departed: {departure_time: {at_least: 0}}
  # What kept thrombolysis back has since been put right.
  reason_has_passed:
    any: [{all: [{no_thrombolysis_reason: pressure}, {not: {meets: over_reperfusion_limit}}]},
          {all: [{no_thrombolysis_reason: anticoagulant}, {meets: anticoagulant_has_worn_off}]}]
  thrombolysis_settled: {any: [{thrombolysis_given: yes}, {meets: thrombolysis_declined}, {meets: punctured}]}
  # Past 9 hours it needs a large vessel, unless the deficit was only just found.
  late_and_small:
    all:
      - all: [{hours_since_last_well: {above: 9}}, {meets: low_nihss}, {not: {meets: cortical_sign}}]
      - not_known: {meets: occlusion_shown}
      - not_known:
          any: [{meets: posterior_sign}, {meets: basilar_signs}, {meets: not_alert}, {meets: found_lately}]
      - any:  # after waking, the 9 hours run from mid-sleep
          - not_known: {onset_activity: on_waking}
          - hours_since_found: {above: 9}
          - all: [{not: {meets: found_lately}}, {hours_since_last_well: {above: 13.5}}]
  # Nothing that is known rules reperfusion out.
  reperfusion_open:
    not_known:
      any: [{meets: bleed_shown}, {meets: too_late}, {meets: cleared_or_mild},
            {meets: sah_without_deficit}, {imaging: out_of_reach}, {reperfusion_declined: yes},
            {meets: thunderclap_alone},
            {meets: late_and_small}, {all: [{meets: retina_alone}, {meets: past_window}]},
            {all: [{meets: thrombolysis_declined}, {meets: no_occlusion}]},
            {all: [{meets: bells_palsy}, {not_known: {disabling_deficit: yes}}]}]
  thrombolysis_open:
    all: [{imaging: no_bleed}, {meets: reperfusion_open},
          {not_known: {any: [{meets: suspected_sah}, {meets: low_glucose}, {meets: thrombolysis_settled}]}}]
  thrombectomy_unlikely:
    all:
      - any: [{no_thrombolysis_reason: not_stroke}, {meets: retina_alone}]
      - not_known: {any: [{meets: occlusion_shown}, {meets: large_vessel_signs}, {meets: basilar_suspected}]}
  thrombolysis_barred:
    any: [{meets: suspected_sah}, {meets: suspected_dissection}, {meets: suspected_cord_lesion},
          {meets: suspected_endocarditis}, {meets: suspected_brain_infection}, {meets: anticoagulated},
          {meets: contraindicated}]
  needle_is_ahead:
    all: [{meets: thrombolysis_open}, {not_known: {any: [{meets: past_window}, {meets: thrombolysis_barred}]}}]
  leaves_hospital: {destination: thrombectomy_center|neurosurgery|other_hospital}
  in_transfer: {all: [{meets: departed}, {meets: leaves_hospital}]}
  died: {destination: died}  # no step is shown while this holds
  has_left_our_care:
    any: [{meets: died}, {meets: in_transfer}, {all: [{meets: departed}, {destination: home}]}]
  may_have_been_thrombolysed: {all: [{imaging: no_bleed}, {not_known: {thrombolysis_given: yes}}]}
  thrombolysed: {all: [{thrombolysis_given: yes}, {not_known: {meets: bleed_shown}}]}
  thrombolysed_late:
    all: [{meets: thrombolysed}, {hours_since_last_well: {above: 4.5, counted_from: needle_time}}]
  reason_to_stop_thrombolysis: {any: [{meets: low_pressure}, {meets: thrombolysis_barred}]}
  known_against_thrombolysis:
    any: [{meets: thrombolysis_barred}, {meets: weighs_against_thrombolysis}, {prior_hemorrhage: yes}]
  treatable:
    all: [{meets: in_window}, {meets: disabling}, {meets: glucose_measured},
          {not_known: {deficit_resolved: yes}}]
  needs_vessels_imaged:
    any: [{meets: cortical_sign}, {meets: repeated_spells}, {known_stenosis: yes},
          {all: [{meets: tia}, {meets: crescendo}]}, {brainstem_signs: yes}]

  # Antithrombotics
  # The stroke center's agreement ends any of these.
  reason_to_wait:
    any: [{meets: other_cause}, {prior_hemorrhage: yes}, {meets: extreme_pressure},
          {meets: very_high_glucose}, {meets: may_bleed_on_a_drug}, {falling_consciousness: yes},
          {meets: punctured}, {meets: no_sign_of_infarct}, {all: [{meets: not_alert}, {meets: past_window}]},
          {all: [{meets: basilar_suspected}, {not_known: {meets: reperfusion_open}}]}]
  # The reasons to wait that no other pinned step names.
  unnamed_reason_to_wait:
    any: [{meets: risk_of_bleeding}, {fever: yes}]
  # A deficit that was there at the scan has since eased, perhaps under a drug that nobody recorded.
  thrombolysis_in_doubt:
    all: [{meets: deficit_recorded}, {not_known: {newly: {meets: deficit_recorded}}},
          {newly: {meets: cleared}}, {not_known: {thrombolysis_given: no}}]
  antithrombotic_must_wait:
    any:
      - any: [{meets: cause_to_exclude}, {meets: severity_in_doubt}, {meets: changed_since_scan},
              {meets: thrombolysis_in_doubt}]
      - all: [{headache: yes}, {not_known: {any: [{thunderclap_headache: no}, {meets: sah_ruled_out}]}}]
      - all: [{meets: reason_to_wait}, {not_known: {antithrombotic_agreed: yes}}]
  # Minor, and not going to be thrombolysed.
  minor:
    any:
      - all: [{meets: low_nihss}, {not_known: {any: [{meets: reperfusion_open}, {meets: cleared}]}}]
      - all: [{nihss: {at_most: 3}}, {meets: past_window},
              {not_known: {any: [{meets: disabling}, {meets: disabling_sign}, {meets: found_lately},
                                 {meets: cleared}]}}]
  minor_or_high_risk_tia:
    any: [{meets: minor}, {all: [{meets: tia}, {not_known: {meets: low_risk_tia}}]}]
  cardiac_source: {any: [{atrial_fibrillation: yes}, {valve_disease: yes}, {recent_mi: yes}]}
  one_drug_only:
    any: [{meets: cardiac_source}, {nihss: {above: 5}}, {meets: paralysis_or_coma}, {meets: not_alert},
          {meets: low_risk_tia}, {hours_since_last_well: {above: 72}}, {meets: risk_of_bleeding}]
  two_drugs_fit:
    all: [{anticoagulant: no}, {atrial_fibrillation: no}, {not_known: {meets: one_drug_only}}]
  anticoagulant_is_due:
    all: [{atrial_fibrillation: yes}, {meets: low_nihss}, {hours_since_last_well: {above: 96}}]
