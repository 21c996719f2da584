# Published point scores, for `microstroke score`. docs/knowledge.md describes the format.
# An item takes the points of its first level that holds, or so many per unit of a number.

# Findings that only scores use, written as in findings.yaml.
findings:
  gcs:
    label: GCS
    question: Glasgow Coma Scale total?
    help: Eye opening, best verbal and best motor response, added.
    range: {from: 3, to: 15, whole: yes}
  ich_volume_ml:
    label: hematoma volume
    question: Hematoma volume on the first CT, in mL?
    help: Half the product of its three diameters in cm.
    range: {from: 0, to: 400, step: 0.1, unit: mL}
  intraventricular_blood:
    label: intraventricular blood
    question: Blood in the ventricles?
    help: Any amount, on the first CT.
  infratentorial:
    label: infratentorial origin
    question: Did the bleed start in the brainstem or cerebellum?
    help: As read on the first CT.
  thromboembolism:
    label: systemic embolism
    question: Any earlier embolism to a limb or organ?
    help: An arterial embolism outside the brain.
  neck_pain:
    label: neck pain
    question: Neck pain or a feeling of stiffness?
    help: As the patient reports it; limited flexion is asked separately.
  known_headache_cause:
    label: aneurysm, tumor or recurrent headache
    question: A known aneurysm or brain tumor, or three like headaches over six months or more?
    help: The Ottawa rule was not tested in such patients.
  nihss_alertness:
    label: 1a alertness
    question: >-
      1a alertness. 0 alert, 1 roused by voice, 2 needs repeated or painful stimuli, 3 coma.
    help: Score what the patient does at the first attempt.
    range: {from: 0, to: 3, whole: yes}
  nihss_questions:
    label: 1b questions
    question: >-
      1b questions. Month and age: 0 both right, 1 one, 2 neither.
    help: Score what the patient does at the first attempt.
    range: {from: 0, to: 2, whole: yes}
  nihss_commands:
    label: 1c commands
    question: >-
      1c commands. Close the eyes, make a fist: 0 both done, 1 one, 2 neither.
    help: Score what the patient does at the first attempt.
    range: {from: 0, to: 2, whole: yes}
  nihss_gaze:
    label: 2 gaze
    question: >-
      2 gaze. 0 normal, 1 partial palsy, 2 forced deviation.
    help: Score what the patient does at the first attempt.
    range: {from: 0, to: 2, whole: yes}
  nihss_visual:
    label: 3 visual
    question: >-
      3 visual. Fields: 0 full, 1 partial hemianopia, 2 complete, 3 blind.
    help: Score what the patient does at the first attempt.
    range: {from: 0, to: 3, whole: yes}
  nihss_face:
    label: 4 face
    question: >-
      4 face. 0 normal, 1 minor, 2 lower face paralyzed, 3 upper and lower.
    help: Score what the patient does at the first attempt.
    range: {from: 0, to: 3, whole: yes}
  nihss_left_arm:
    label: 5a left arm
    question: >-
      5a left arm. 0 no drift in 10 s, 1 drifts, 2 falls to the bed, 3 no lift, 4 no movement.
    help: Score what the patient does at the first attempt.
    range: {from: 0, to: 4, whole: yes}
  nihss_right_arm:
    label: 5b right arm
    question: >-
      5b right arm. 0 no drift in 10 s, 1 drifts, 2 falls to the bed, 3 no lift, 4 no movement.
    help: Score what the patient does at the first attempt.
    range: {from: 0, to: 4, whole: yes}
  nihss_left_leg:
    label: 6a left leg
    question: >-
      6a left leg. 0 no drift in 5 s, 1 drifts, 2 falls to the bed, 3 no lift, 4 no movement.
    help: Score what the patient does at the first attempt.
    range: {from: 0, to: 4, whole: yes}
  nihss_right_leg:
    label: 6b right leg
    question: >-
      6b right leg. 0 no drift in 5 s, 1 drifts, 2 falls to the bed, 3 no lift, 4 no movement.
    help: Score what the patient does at the first attempt.
    range: {from: 0, to: 4, whole: yes}
  nihss_ataxia:
    label: 7 ataxia
    question: >-
      7 ataxia. 0 none, 1 in one limb, 2 in two.
    help: Score what the patient does at the first attempt.
    range: {from: 0, to: 2, whole: yes}
  nihss_sensation:
    label: 8 sensation
    question: >-
      8 sensation. 0 normal, 1 dulled, 2 lost.
    help: Score what the patient does at the first attempt.
    range: {from: 0, to: 2, whole: yes}
  nihss_language:
    label: 9 language
    question: >-
      9 language. 0 normal, 1 mild aphasia, 2 severe, 3 mute, global or in coma.
    help: Score what the patient does at the first attempt.
    range: {from: 0, to: 3, whole: yes}
  nihss_dysarthria:
    label: 10 dysarthria
    question: >-
      10 dysarthria. 0 none, 1 slurred, 2 unintelligible or mute.
    help: Score what the patient does at the first attempt.
    range: {from: 0, to: 2, whole: yes}
  nihss_inattention:
    label: 11 inattention
    question: >-
      11 inattention. 0 none, 1 in one sense, 2 profound or in several.
    help: Score what the patient does at the first attempt.
    range: {from: 0, to: 2, whole: yes}

scores:
  nihss:
    label: NIH Stroke Scale
    source: nihss
    use: >-
      Severity of a stroke. A low score can still be disabling, and understates posterior strokes.
      An item that cannot be tested (amputation, intubation) is usually scored 0.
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
      8 sensation: {finding: nihss_sensation, points: 1}
      # Coma scores 3.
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

  rosier:
    label: ROSIER
    source: rosier
    use: >-
      It tells a stroke from a mimic. A low score overrides no warning, and excludes neither a bleed nor a
      posterior stroke.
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
      Only for an alert patient with a new, severe, non-traumatic headache that peaked within an hour,
      no new deficit, and no earlier SAH, aneurysm, brain tumor or recurrent like headaches.
    not_for:
      - when: {any: [{meets: focal_deficit}, {consciousness: drowsy|coma}]}
        because: It does not apply with a new deficit or reduced consciousness. Investigate.
      - when: {any: [{head_injury: yes}, {prior_hemorrhage: yes}, {known_headache_cause: yes}]}
        because: It does not apply after injury, a bleed, or with a known cause of headache.
      - when: {any: [{sentinel_headache: yes}, {imaging: ich}, {imaging: sah}, {imaging: other_bleed}]}
        because: A sentinel headache or a bleed on imaging needs investigating, whatever this rule says.
      - when: {headache: no}
        because: It applies only to a headache.
    items:
      age 40 or more: {when: {age: {at_least: 40}}, points: 1}
      neck pain or stiffness: {when: {neck_pain: yes}, points: 1}
      witnessed loss of consciousness: {when: {loss_of_consciousness: yes}, points: 1}
      onset on exertion: {when: {onset_activity: physical_stress}, points: 1}
      pain peaking at once: {when: {thunderclap_headache: yes}, points: 1}
      limited neck flexion: {when: {neck_stiffness: yes}, points: 1}
    bands:
      - {up_to: 0, means: "no criterion met; reassuring only if every condition of use holds"}
      - {means: investigate for SAH}

  cha2ds2-vasc:
    label: CHA2DS2-VASc
    source: cha2ds2-vasc
    use: >-
      Risk of stroke in atrial fibrillation. A present infarct or TIA counts as an earlier one. It
      never justifies an anticoagulant before a bleed is excluded. Mitral stenosis or a mechanical
      valve needs anticoagulation whatever the score.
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
      vascular disease: {when: {any: [{coronary_disease: yes}, {peripheral_artery_disease: yes}]}, points: 1}
      female: {when: {sex: female}, points: 1}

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
    use: Severity of an SAH, from 1 to 5. It gives no prognosis for one patient.
    not_for:
      - when: {all: [{gcs: {at_least: 15}}, {meets: weakness}]}
        because: GCS 15 with a motor deficit has no WFNS grade.
      - when: {any: [{imaging: ich}, {imaging: other_bleed}]}
        because: It applies only to an SAH.
    items:
      grade:
        - {when: {gcs: {at_most: 6}}, points: 5}
        - {when: {gcs: {at_least: 7, at_most: 12}}, points: 4}
        - {when: {all: [{gcs: {at_least: 13, at_most: 14}}, {meets: weakness}]}, points: 3}
        - {when: {all: [{gcs: {at_least: 13, at_most: 14}}, {not: {meets: weakness}}]}, points: 2}
        - {when: {gcs: {at_least: 15}}, points: 1}

  siriraj:
    label: Siriraj score
    source: siriraj
    use: >-
      A rival to the odds, for supratentorial stroke. No score excludes a bleed.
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
      # Few registries record all three markers, so one that is recorded as absent is enough.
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
