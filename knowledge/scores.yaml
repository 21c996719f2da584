# Published point scores, for `microstroke score`. docs/knowledge.md describes the format.
# An item takes the points of its first level that holds, or so many per unit of a number.

# Findings that only scores use, written as in findings.yaml.
findings:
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

scores:
  nihss:
    label: NIH Stroke Scale
    source: nihss
    use: >-
      Severity of a stroke. A low score can still be disabling, and understates posterior strokes.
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
        - when: {any: [{coronary_disease: yes}, {peripheral_artery_disease: yes}, {aortic_plaque: yes}]}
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
