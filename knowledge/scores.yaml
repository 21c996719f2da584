# Published point scores, for `microstroke score`. docs/knowledge.md describes the format.
# An item takes the points of its first level that holds, or so many per unit of a number.
# A score says in words when to `use` it, and may also have these keys:
#   `not_for`             It is refused for a patient who meets a `when`, and says why under `because`.
#   `constant`            This is added to the total.
#   `bands`               Each says what a total `up_to` some number `means`, from the lowest up.
#   `bleed_above`         A higher total calls a bleed. Every audit compares the odds with such a score.
#   `in_audits`           In an audit, these items replace those of the same name.
#   `present_infarct_is`  When a kept case is scored, its own infarct counts as this finding.

# Findings that only scores use, written as in findings.yaml.
findings:
  thromboembolism:
    label: systemic embolism
    question: Any earlier embolism to a limb or organ?
    help: An arterial embolism outside the brain.
  aortic_plaque:
    label: aortic plaque
    question: Aortic plaque on any imaging?
    help: As seen on echocardiography, CT or MRI. If nobody has looked, leave it unknown.
  neck_pain:
    label: neck pain
    question: Neck pain or a feeling of stiffness?
    help: As the patient reports it; limited flexion is asked separately.
  known_headache_cause:
    label: aneurysm, tumor or recurrent headache
    question: A known aneurysm or brain tumor, or three like headaches over six months or more?
    help: The Ottawa rule was not tested in such patients.
  gcs_eyes:
    label: GCS eyes
    question: Eyes open?
    grades: {4: unprompted, 3: to voice, 2: to pain, 1: never}
    help: If the eyes are swollen shut, leave it unknown.
    range: {from: 1, to: 4, whole: yes}
  gcs_voice:
    label: GCS voice
    also: [gcs verbal]
    question: Voice?
    grades: {5: oriented, 4: confused, 3: words, 2: sounds, 1: "none"}
    help: With a tube in the airway, leave it unknown.
    range: {from: 1, to: 5, whole: yes}
  gcs_movement:
    label: GCS movement
    also: [gcs motor]
    question: Best movement?
    grades: {6: obeys, 5: localizes, 4: withdraws, 3: abnormal flexion, 2: extension, 1: "none"}
    help: Score the better side, not the weak one.
    range: {from: 1, to: 6, whole: yes}
  race_face:
    label: RACE face
    question: Face?
    grades: {0: symmetrical, 1: slightly uneven, 2: wholly uneven}
    help: Ask the patient to show the teeth.
    range: {from: 0, to: 2, whole: yes}
  race_arm:
    label: RACE arm
    question: Weaker arm?
    grades: {0: held up for 10 s, 1: held for less, 2: "cannot be raised, or drops at once"}
    help: An arm that drifts but stays up scores 0.
    range: {from: 0, to: 2, whole: yes}
  race_leg:
    label: RACE leg
    question: Weaker leg?
    grades: {0: held up for 5 s, 1: held for less, 2: cannot be raised}
    help: A leg that drifts but stays up scores 0, and one that lifts and then falls scores 1.
    range: {from: 0, to: 2, whole: yes}
  race_side:
    label: weak side
    question: Which side is weak?
    help: It chooses the last item, which is agnosia for the left side and otherwise aphasia.
    options: {left: {}, right: {}, neither: {}, both: {}}
  race_agnosia:
    label: RACE agnosia
    question: "Knows the left arm as their own, and knows that it is weak?"
    grades: {0: both, 1: one, 2: neither}
    help: Show the arm and ask whose it is. Then ask whether it moves well.
    range: {from: 0, to: 2, whole: yes}
  tia_symptoms:
    label: symptoms of the spell
    question: During the spell, was there weakness of one side, or disturbed speech?
    help: Go by the account of the spell, not by the examination now.
    options:
      weakness: {label: one-sided weakness}
      speech: {label: disturbed speech without weakness}
      neither: {}

# What the bedside's answers already say of those findings, written as in findings.yaml.
implications:
  - {when: {nihss_face: {at_least: 2}}, usually: {race_face: 2}}
  - {when: {nihss_face: {at_least: 1}}, usually: {race_face: 1}}
  - {when: {face_weakness: no}, usually: {race_face: 0}}
  # No source that was read gives the NIHSS's match for a limb's grades 1 and 2, so they are asked.
  - when: {any: [{arm_weakness: no}, {all: [{nihss_left_arm: {at_most: 1}}, {nihss_right_arm: {at_most: 1}}]}]}
    usually: {race_arm: 0}
  - when: {any: [{leg_weakness: no}, {all: [{nihss_left_leg: {at_most: 1}}, {nihss_right_leg: {at_most: 1}}]}]}
    usually: {race_leg: 0}
  - when: {all: [{face_weakness: no}, {arm_weakness: no}, {leg_weakness: no}]}
    usually: {race_side: neither}
  - {when: {side: left}, usually: {race_side: left}}
  - {when: {side: right}, usually: {race_side: right}}
  - {when: {side: both}, usually: {race_side: both}}
  - {when: {neglect: no}, usually: {race_agnosia: 0}}
  - when:
      all: [{any: [{aphasia: yes}, {dysarthria: yes}]},
            {any: [{side: both}, {all: [{face_weakness: no}, {arm_weakness: no}, {leg_weakness: no}]}]}]
    usually: {tia_symptoms: speech}
  - {when: {side: both}, usually: {tia_symptoms: speech|neither}}
  - when: {any: [{face_weakness: yes}, {arm_weakness: yes}, {leg_weakness: yes}]}
    usually: {tia_symptoms: weakness}
  # With no symptom at all, the answers may be those of the normal examination after the spell.
  - when:
      all: [{face_weakness: no}, {arm_weakness: no}, {leg_weakness: no}, {aphasia: no}, {dysarthria: no},
            {any: [{sensory_loss: yes}, {hemianopia: yes}, {monocular_visual_loss: yes},
                   {brainstem_signs: yes}, {gait_ataxia: yes}]}]
    usually: {tia_symptoms: neither}

scores:
  nihss:
    label: NIH Stroke Scale
    source: nihss
    use: >-
      Severity of a stroke. A low score can still be disabling, and understates posterior strokes.
      Under 6 it missed 13% of large-vessel occlusions in one study, and no total excludes a bleed.
      An amputated limb, or dysarthria in an intubated patient, adds nothing. On 1b an intubated
      patient scores 1, and an aphasic one 2.
    items:
      1a alertness: {finding: nihss_alertness, points: 1}
      1b questions: {finding: nihss_questions, points: 1}
      1c commands: {finding: nihss_commands, points: 1}
      2 gaze: {finding: nihss_gaze, points: 1}
      3 visual: {finding: nihss_visual, points: 1}
      4 face: {finding: nihss_face, points: 1}
      5a left arm: {finding: nihss_left_arm, points: 1}
      5b right arm: {finding: nihss_right_arm, points: 1}
      6a left leg: {finding: nihss_left_leg, points: 1}
      6b right leg: {finding: nihss_right_leg, points: 1}
      7 ataxia: {finding: nihss_ataxia, points: 1}
      # Coma scores 2 on item 8, and 3 on item 9.
      8 sensation:
        - {when: {any: [{nihss_alertness: {at_least: 3}}, {nihss_sensation: {at_least: 2}}]}, points: 2}
        - {when: {nihss_sensation: {at_least: 1}}, points: 1}
        - {when: {nihss_sensation: {at_most: 0}}, points: 0}
      9 language:
        - {when: {any: [{nihss_alertness: {at_least: 3}}, {nihss_language: {at_least: 3}}]}, points: 3}
        - {when: {nihss_language: {at_least: 2}}, points: 2}
        - {when: {nihss_language: {at_least: 1}}, points: 1}
        - {when: {nihss_language: {at_most: 0}}, points: 0}
      10 dysarthria: {finding: nihss_dysarthria, points: 1}
      11 inattention: {finding: nihss_inattention, points: 1}
    bands:
      - {up_to: 0, means: "no scored deficit, which does not exclude a stroke"}
      - {up_to: 4, means: minor}
      - {up_to: 15, means: moderate}
      - {up_to: 20, means: moderate to severe}
      - {means: severe}

  gcs:
    label: GCS
    source: gcs
    use: >-
      Level of consciousness, from 3 to 15. Report the three parts, and repeat it: a fall is urgent at
      any total. Aphasia lowers it in a patient who is wide awake. Leave a part that cannot be tested
      unknown. A total of 15 excludes neither a stroke nor a bleed.
    items:
      eyes: {finding: gcs_eyes, points: 1}
      voice: {finding: gcs_voice, points: 1}
      movement: {finding: gcs_movement, points: 1}
    bands:
      - {up_to: 8, means: "coma; protect the airway"}
      - {up_to: 12, means: moderately impaired}
      - {up_to: 14, means: mildly impaired}
      - {means: "fully conscious, which excludes no stroke"}

  race:
    label: RACE
    source: race
    use: >-
      It screens for a large-vessel occlusion, from 0 to 9. A positive scale does not exclude a bleed:
      34 of 52 bleeds scored 5 or more in its own study. There 5 or more found 85% of occlusions, but in
      later comparisons only 50 to 71%. It has no item for the brainstem.
    not_for:
      - when: {race_side: both}
        because: >-
          It is made for weakness of one side. Weakness of both may be a basilar occlusion: call the
          stroke center now.
      - when: {any: [{imaging: ich}, {imaging: sah}, {imaging: other_bleed}]}
        because: Imaging shows a bleed.
    items:
      face: {finding: race_face, points: 1}
      arm: {finding: race_arm, points: 1}
      leg: {finding: race_leg, points: 1}
      head and gaze deviation: {when: {gaze_deviation: yes}, points: 1}
      # Only one of the two is ever scored.
      agnosia (left side weak) or else aphasia:
        - {when: {all: [{race_side: left}, {race_agnosia: {at_least: 2}}]}, points: 2}
        - {when: {all: [{race_side: left}, {race_agnosia: {at_least: 1}}]}, points: 1}
        - {when: {all: [{race_side: left}, {race_agnosia: {at_most: 0}}]}, points: 0}
        - {when: {all: [{race_side: right|neither}, {nihss_commands: {at_least: 2}}]}, points: 2}
        - {when: {all: [{race_side: right|neither}, {nihss_commands: {at_least: 1}}]}, points: 1}
        - {when: {all: [{race_side: right|neither}, {nihss_commands: {at_most: 0}}]}, points: 0}
    bands:
      - {up_to: 4, means: "negative, which does not exclude a large-vessel occlusion"}
      - {means: "large-vessel occlusion suspected; only a scan tells it from a bleed"}

  abcd2:
    label: ABCD2
    source: abcd2
    use: >-
      Only for a TIA, from 0 to 7. Every TIA is urgent, so the score must never delay a scan, a
      specialist or treatment: a fifth of those under 4 had a carotid stenosis over 50% or AF. Nor does
      it diagnose a TIA, as 35 to 41% of mimics score 4 or more. Once a scan has excluded a bleed,
      guidelines use 4 or more in choosing between one antiplatelet and two.
    not_for:
      - when: {deficit_resolved: no}
        because: The deficit has not cleared, so treat it as a stroke, now.
      - when: {any: [{imaging: ich}, {imaging: sah}, {imaging: other_bleed}]}
        because: Imaging shows a bleed, so this is no TIA.
    items:
      age 60 or more: {when: {age: {at_least: 60}}, points: 1}
      BP 140/90 or more:
        when: {any: [{systolic_bp: {at_least: 140}}, {diastolic_bp: {at_least: 90}}]}
        points: 1
      weakness, or else speech:
        - {when: {tia_symptoms: weakness}, points: 2}
        - {when: {tia_symptoms: speech}, points: 1}
        - {when: {tia_symptoms: neither}, points: 0}
      duration:
        - {when: {deficit_duration: an_hour_or_more}, points: 2}
        - {when: {deficit_duration: 10_to_59_minutes}, points: 1}
        - {when: {deficit_duration: under_10_minutes}, points: 0}
      diabetes: {when: {diabetes: yes}, points: 1}
    bands:
      - {up_to: 3, means: "still urgent; a score under 4 does not make it safe to wait"}
      - {means: "urgent, with a high risk of an early stroke"}

  rosier:
    label: ROSIER
    source: rosier
    use: >-
      It tells a stroke from a mimic. A low score overrides no warning, and excludes neither a bleed nor a
      posterior stroke. Weakness counts if it is new and asymmetric. It is not for a deficit that has cleared.
    not_for:
      - when: {meets: low_glucose}
        because: Treat the low glucose first, then score.
    items:
      loss of consciousness: {when: {loss_of_consciousness: yes}, points: -1}
      seizure: {when: {seizure: yes}, points: -1}
      face: {when: {face_weakness: yes}, points: 1}
      arm: {when: {arm_weakness: yes}, points: 1}
      leg: {when: {leg_weakness: yes}, points: 1}
      speech: {when: {any: [{aphasia: yes}, {dysarthria: yes}]}, points: 1}
      visual field: {when: {hemianopia: yes}, points: 1}
    bands:
      - {up_to: 0, means: "stroke less likely, not excluded"}
      - {means: stroke likely}

  ottawa-sah:
    label: Ottawa SAH rule
    source: ottawa-sah
    use: >-
      Only for an alert patient with a new, severe, non-traumatic headache that peaked within an hour
      and began in the past 14 days, no new deficit, and no earlier SAH, aneurysm, brain tumor or
      recurrent like headaches.
    not_for:
      - when: {any: [{meets: focal_deficit}, {disabling_deficit: yes}, {consciousness: drowsy|coma}]}
        because: It does not apply with a new deficit or reduced consciousness. Investigate.
      - when: {any: [{head_injury: yes}, {prior_hemorrhage: yes}, {known_headache_cause: yes}]}
        because: It does not apply after injury, a bleed, or with a known cause of headache.
      - when: {any: [{sentinel_headache: yes}, {imaging: ich}, {imaging: sah}, {imaging: other_bleed}]}
        because: A sentinel headache or a bleed on imaging needs investigating, whatever this rule says.
      - when: {headache: no}
        because: It applies only to a headache.
      - when: {hours_since_last_well: {above: 336}}
        because: It does not apply to a headache that began over 14 days ago.
    items:
      age 40 or more: {when: {age: {at_least: 40}}, points: 1}
      neck pain or stiffness: {when: {neck_pain: yes}, points: 1}
      witnessed loss of consciousness: {when: {loss_of_consciousness: yes}, points: 1}
      onset on exertion: {when: {onset_activity: physical_stress}, points: 1}
      thunderclap headache: {when: {thunderclap_headache: yes}, points: 1}
      limited neck flexion: {when: {neck_stiffness: yes}, points: 1}
    bands:
      - {up_to: 0, means: "no criterion met; reassuring only if every condition of use holds"}
      - {means: investigate for SAH}

  cha2ds2-vasc:
    label: CHA2DS2-VASc
    source: cha2ds2-vasc
    use: >-
      Risk of stroke in atrial fibrillation. A present infarct or TIA counts as an earlier one. It
      never justifies an anticoagulant before a bleed is excluded. Moderate or severe mitral
      stenosis, or a mechanical valve, needs anticoagulation whatever the score.
    present_infarct_is: prior_infarct
    not_for:
      - when: {atrial_fibrillation: no}
        because: It applies only in atrial fibrillation.
    items:
      heart failure: {when: {heart_failure: yes}, points: 1}
      hypertension: {when: {hypertension: yes}, points: 1}
      age:
        - {when: {age: {at_least: 75}}, points: 2}
        - {when: {age: {at_least: 65}}, points: 1}
        - {when: {age: {below: 65}}, points: 0}
      diabetes: {when: {diabetes: yes}, points: 1}
      # A systemic embolism is rare, and counts only when it is recorded.
      stroke, TIA or embolism:
        - {when: {any: [{prior_infarct: yes}, {prior_tia: yes}, {thromboembolism: yes}]}, points: 2}
        - {when: {all: [{prior_infarct: no}, {prior_tia: no}]}, points: 0}
      # So does an aortic plaque, which few patients have been imaged for.
      vascular disease:
        - when:
            any: [{coronary_disease: yes}, {recent_mi: yes}, {peripheral_artery_disease: yes},
                  {aortic_plaque: yes}]
          points: 1
        - {when: {all: [{coronary_disease: no}, {peripheral_artery_disease: no}]}, points: 0}
      female: {when: {sex: female}, points: 1}
    bands:
      - {up_to: 0, means: low risk}
      - {up_to: 1, means: "in a man, long-term anticoagulation is considered; in a woman, low risk"}
      - {up_to: 2, means: "long-term anticoagulation is advised in a man, and considered in a woman"}
      - {means: long-term anticoagulation is advised}

  ich-score:
    label: ICH score
    source: ich-score
    use: >-
      Severity of an ICH seen on CT, from 0 to 6. It must never be the only ground for limiting
      treatment.
    not_for:
      - when: {any: [{imaging: no_bleed}, {imaging: sah}, {imaging: other_bleed}]}
        because: It applies only to an ICH.
    items:
      GCS:
        - {when: {gcs: {at_most: 4}}, points: 2}
        - {when: {gcs: {at_most: 12}}, points: 1}
        - {when: {gcs: {at_least: 13}}, points: 0}
      age 80 or more: {when: {age: {at_least: 80}}, points: 1}
      30 mL or more: {when: {ich_volume_ml: {at_least: 30}}, points: 1}
      intraventricular blood: {when: {intraventricular_blood: yes}, points: 1}
      infratentorial origin: {when: {infratentorial: yes}, points: 1}

  wfns:
    label: WFNS grade
    source: wfns
    use: >-
      Severity of an SAH, from 1 to 5. The deficit that counts is hemiparesis or aphasia. It gives no
      prognosis for one patient.
    not_for:
      - when: {all: [{gcs: {at_least: 15}}, {meets: major_deficit}]}
        because: GCS 15 with hemiparesis or aphasia has no WFNS grade.
      - when: {any: [{imaging: ich}, {imaging: other_bleed}]}
        because: It applies only to an SAH.
    items:
      grade:
        - {when: {gcs: {at_most: 6}}, points: 5}
        - {when: {gcs: {at_least: 7, at_most: 12}}, points: 4}
        - {when: {all: [{gcs: {at_least: 13, at_most: 14}}, {meets: major_deficit}]}, points: 3}
        - {when: {all: [{gcs: {at_least: 13, at_most: 14}}, {not: {meets: major_deficit}}]}, points: 2}
        - {when: {gcs: {at_least: 15}}, points: 1}

  siriraj:
    label: Siriraj score
    source: siriraj
    use: >-
      A rival to the odds, for supratentorial stroke. No score excludes a bleed.
    not_for:
      - when: {brainstem_signs: yes}
        because: It applies only to a supratentorial stroke, not with brainstem or cerebellar signs.
    constant: -12
    items:
      consciousness:
        - {when: {consciousness: alert}, points: 0}
        - {when: {consciousness: drowsy}, points: 2.5}
        - {when: {consciousness: coma}, points: 5}
      vomiting:
        - {when: {vomiting: yes}, points: 2}
        - {when: {vomiting: no}, points: 0}
      headache:
        - {when: {headache: yes}, points: 2}
        - {when: {headache: no}, points: 0}
      diastolic pressure: {finding: diastolic_bp, points: 0.1}
      atheroma:
        when: {any: [{diabetes: yes}, {coronary_disease: yes}, {peripheral_artery_disease: yes}]}
        points: -3
    # Few registries record all three markers, so there one that is recorded as absent is enough.
    in_audits:
      atheroma:
        - when: {any: [{diabetes: yes}, {coronary_disease: yes}, {peripheral_artery_disease: yes}]}
          points: -3
        - when: {any: [{diabetes: no}, {coronary_disease: no}, {peripheral_artery_disease: no}]}
          points: 0
    bleed_above: 1
    bands:
      - {up_to: -1.001, means: "suggests an infarct, without excluding a bleed"}
      - {up_to: 1, means: undecided}
      - {means: suggests a bleed}
