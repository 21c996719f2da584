# What `python -m validation.fit` fits the tables to. docs/model.md describes the method.
# `worth` is how many times each patient counts. docs/validation.md says how they were chosen.

# Real patients with their diagnoses, as files in the data folder. Each cohort has its own mix of
# types. `folds_by` keeps a column's groups whole in cross-validation, and `not_fitted` names rows
# that are only measured. `auc` lists the diagnoses to measure. In a `calibrated` cohort the chance
# of a bleed is held to a calibration slope near 1.
cohorts:
  IST without prior CT:
    {file: ist.csv, profile: ist, folds_by: site, worth: 4, calibrated: yes, auc: [hemorrhagic]}
  SOOP:
    {file: soop.tsv, profile: soop, worth: 4, auc: [thrombosis, embolus, lacune]}
  NHAMCS:
    # A bleed after a fall may be no stroke.
    {file: nhamcs-strokes.csv, profile: nhamcs, not_fitted: {INJURY: "1.0"}, auc: [ich, sah]}
  NHDS:
    {file: nhds-strokes.csv, profile: nhds, auc: [ich, sah]}

# The counts of IST's infarcts by seven signs and by being alert, which the lesions must reproduce.
# A trial takes the more severe strokes, so it has its own mix of lesions.
patterns: {worth: 0.3}

# Invented patients in this folder, with a language model's percent for each type. The judges are
# less bold than real ratios allow, so only the pattern of their judgments counts, not its scale.
judged:
  invented, drawn from earlier tables: {file: judged-drawn-patients.csv, worth: 0.5}
  invented, as wards see them: {file: judged-ward-patients.csv, worth: 2}
  invented, fully examined: {file: judged-examined-patients.csv, worth: 4}

# More of the fully examined, to which nothing is fitted.
fresh: {file: judged-fresh-patients.csv, worth: 0}

# Published cases in the data folder. The fit sees only a language model's blind reading of their
# findings. Their diagnoses are used to measure, and never to fit.
published:
  files: [published-cases.csv, published-cases-2.csv]
  reading: blind-reading.csv
  worth: 30

# A textbook patient who is `examined` has these answers too, and no to all else on the tick lists.
examined: {age: 69, sex: male, hypertension: yes, consciousness: alert, bp: 165/90,
           early_course: maximal_at_onset}

# Textbook patients. Under the default prior, one type `leads`, or some stay `under` a percent.
# A language model chose them.
textbook:
  - examined: yes
    under: {lacune: 40}
    with: {face_weakness: yes, arm_weakness: yes, leg_weakness: yes, limb_power: 0, bp: 210/120}
  - examined: yes
    under: {lacune: 22}
    with: {face_weakness: yes, arm_weakness: yes, leg_weakness: yes, limb_power: 3, seizure: yes}
  - examined: yes
    under: {lacune: 40}
    with: {leg_weakness: yes, limb_power: 3}
  - examined: yes
    under: {lacune: 3, sah: 9}
    with: {consciousness: coma, brainstem_signs: yes, pupils_abnormal: yes, sensory_loss: no,
           aphasia: no, dysarthria: no, neglect: no, hemianopia: no}
  - examined: yes  # with a history that favors a lacune as far as it can
    under: {lacune: 4}
    with: {face_weakness: yes, arm_weakness: yes, leg_weakness: yes, side: left, aphasia: yes,
           gaze_deviation: yes, bp: 230/125, early_course: fluctuating, onset_activity: on_waking}
  - {examined: yes, under: {lacune: 5}, with: {consciousness: coma}}
  - {leads: ich, with: {af: yes, anticoagulant: yes, consciousness: coma}}
  - leads: ich  # in the cerebellum
    with: {age: 68, hypertension: yes, bp: 200/110, consciousness: alert, headache: yes,
           thunderclap: no, vomiting: yes, vertigo: yes, gait_ataxia: yes, brainstem_signs: yes,
           arm_weakness: no, leg_weakness: no}
  - leads: lacune  # pure sensory
    with: {sensory_loss: yes, face_weakness: no, arm_weakness: no, leg_weakness: no}
  - leads: lacune  # sensorimotor
    with: {onset_activity: on_waking, face_weakness: yes, arm_weakness: yes, leg_weakness: yes,
           sensory_loss: yes, aphasia: no, neglect: no}
  - leads: lacune  # ataxic hemiparesis
    with: {hypertension: yes, consciousness: alert, arm_weakness: yes, leg_weakness: yes,
           brainstem_signs: yes, aphasia: no, neglect: no, hemianopia: no, gaze_deviation: no}

# Published ratios, bleed against infarct, as [ratio, low, high]. A ratio compares the odds `with`
# some answers to those `without` them, or else to the prior's. A list of values is averaged over.
# `of` is the kind of bleed that a set describes. A `binding` set is kept inside its intervals.
ratios:
  national audit, NIHSS (within a fifth):
    source: ssnap
    of: ich
    binding: yes
    items:
      NIHSS 0-4: {with: {nihss: [0, 1, 2, 3, 4]}, is: [0.56, 0.448, 0.672]}
      NIHSS 5-9: {with: {nihss: [5, 6, 7, 8, 9]}, is: [0.81, 0.648, 0.972]}
      NIHSS 10-14: {with: {nihss: [10, 11, 12, 13, 14]}, is: [1.27, 1.016, 1.524]}
      NIHSS 15 or more: {with: {nihss: [15, 17, 19, 22, 26]}, is: [2.0, 1.6, 2.4]}

  national audit, age (within a fifth):
    source: ssnap
    of: ich
    items:
      age 50-59 against 70-79: {with: {age: [52, 57]}, without: {age: [72, 77]}, is: [0.8, 0.64, 0.96]}
      age 80-89 against 70-79: {with: {age: [82, 87]}, without: {age: [72, 77]}, is: [1.03, 0.82, 1.24]}

  meta-analysis of symptoms and signs:
    source: symptoms-meta-analysis
    of: hemorrhagic
    binding: yes
    items:
      coma: {with: {consciousness: coma}, without: {consciousness: alert|drowsy}, is: [8.81, 5.02, 15.45]}
      stiff neck: {with: {neck_stiffness: yes}, without: {neck_stiffness: no}, is: [5.21, 2.22, 12.21]}
      GCS 8 or less: {with: {gcs: [4, 7]}, without: {consciousness: alert|drowsy}, is: [4.37, 2.35, 8.16]}
      vomiting: {with: {vomiting: yes}, without: {vomiting: no}, is: [3.86, 2.71, 5.49]}
      altered consciousness:
        {with: {consciousness: drowsy|coma}, without: {consciousness: alert}, is: [3.55, 2.55, 4.95]}
      headache:
        with: {headache: yes}
        without: {headache: no}
        is: [3.49, 2.63, 4.64]
        binding: no  # it hangs on the share of SAH among the bleeds, which the source does not give
      syncope: {with: {syncope: yes}, without: {syncope: no}, is: [2.74, 1.96, 3.83]}
      seizure: {with: {seizure: yes}, without: {seizure: no}, is: [2.67, 1.72, 4.15]}
      abnormal plantars (we ask for both):
        {with: {bilateral_babinski: yes}, without: {bilateral_babinski: no}, is: [1.94, 1.24, 3.04]}
      vertigo: {with: {vertigo: yes}, without: {vertigo: no}, is: [1.32, 1.04, 1.68]}
      ataxia (we ask for gait): {with: {gait_ataxia: yes}, without: {gait_ataxia: no}, is: [0.73, 0.61, 0.86]}
      hemiplegia (arm and leg weak):
        with: {arm_weakness: yes, leg_weakness: yes}
        without: {arm_weakness: no, leg_weakness: no}
        is: [0.68, 0.50, 0.91]
      face weakness: {with: {face_weakness: yes}, without: {face_weakness: no}, is: [0.66, 0.46, 0.94]}
      morning onset (we ask for waking):
        with: {onset_activity: on_waking}
        without: {onset_activity: physical_stress|ordinary_activity}
        is: [0.41, 0.32, 0.54]
        binding: no  # not the same finding, and IST records waking itself

  history in Sagrat Cor, adjusted:
    source: sagrat-cor-history
    of: ich
    items:
      valve disease: {with: {valve_disease: yes}, without: {valve_disease: no}, is: [0.17, 0.04, 0.70]}
      earlier TIA: {with: {prior_tia: yes}, without: {prior_tia: no}, is: [0.24, 0.12, 0.5]}
      AF without an anticoagulant:
        {with: {af: yes, anticoagulant: no}, without: {af: no, anticoagulant: no}, is: [0.34, 0.22, 0.53]}
      earlier infarct: {with: {prior_infarct: yes}, without: {prior_infarct: no}, is: [0.39, 0.23, 0.65]}
      coronary disease: {with: {cad: yes}, without: {cad: no}, is: [0.39, 0.22, 0.71]}
      hyperlipidemia: {with: {hyperlipidemia: yes}, without: {hyperlipidemia: no}, is: [0.47, 0.29, 0.76]}
      hypertension: {with: {hypertension: yes}, without: {hypertension: no}, is: [1.56, 1.15, 2.08]}
      earlier bleed: {with: {prior_hemorrhage: yes}, without: {prior_hemorrhage: no}, is: [4.2, 1.56, 11.1]}
      anticoagulant with AF:
        {with: {af: yes, anticoagulant: yes}, without: {af: yes, anticoagulant: no}, is: [9.1, 2.8, 33]}

  Runchey and McGee:
    source: runchey-mcgee
    of: ich
    items:
      age 60 or under: {with: {age: [38, 47, 52, 56, 59]}, is: [1.7, 1.4, 1.9]}
      alcohol: {with: {alcohol: yes}, is: [1.6, 1, 2.5]}
      male: {with: {sex: male}, is: [1.2, 1.1, 1.3]}
      hypertension: {with: {hypertension: yes}, is: [1.1, 1.0, 1.2]}
      smoking: {with: {smoking: yes}, is: [0.79, 0.45, 1.4]}
      diabetes: {with: {diabetes: yes}, is: [0.64, 0.43, 0.95]}
      earlier stroke: {with: {prior_infarct: yes}, is: [0.59, 0.17, 2.0]}
      hyperlipidemia: {with: {hyperlipidemia: yes}, is: [0.48, 0.2, 1.1]}
      coronary disease: {with: {cad: yes}, is: [0.44, 0.31, 0.61]}
      AF in the history: {with: {af: yes}, is: [0.44, 0.25, 0.78]}
      peripheral artery disease: {with: {pad: yes}, is: [0.41, 0.2, 0.83]}
      earlier TIA: {with: {prior_tia: yes}, is: [0.34, 0.18, 0.65]}
      seizure: {with: {seizure: yes}, is: [4.7, 1.6, 14]}
      vomiting: {with: {vomiting: yes}, is: [3.0, 1.7, 5.5]}
      headache: {with: {headache: yes}, is: [2.9, 1.7, 4.8]}
      loss of consciousness: {with: {syncope: yes}, is: [2.6, 1.6, 4.2]}
      acute onset: {with: {early_course: maximal_at_onset}, is: [0.65, 0.52, 0.81]}
      coma: {with: {consciousness: coma}, is: [6.2, 3.2, 12]}
      drowsy: {with: {consciousness: drowsy}, is: [2.0, 1.0, 3.9]}
      alert: {with: {consciousness: alert}, is: [0.35, 0.24, 0.5]}
      stiff neck: {with: {neck_stiffness: yes}, is: [5.0, 1.9, 12.8]}
      diastolic over 110: {with: {diastolic_bp: [112, 116, 122, 132]}, is: [4.3, 1.4, 14]}
      both plantars extensor: {with: {bilateral_babinski: yes}, is: [1.8, 0.99, 3.4]}
      hemiparesis: {with: {arm_weakness: yes, leg_weakness: yes}, is: [0.96, 0.9, 1.0]}
      cervical bruit: {with: {carotid_bruit: yes}, is: [0.12, 0.03, 0.47]}
