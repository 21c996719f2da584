title: SSNAP (England, Wales and Northern Ireland)
provisional: yes
note: >-
  Field names and codes are second-hand and older than the current data set. Some hospitals export
  a missing answer as N, so N counts as unknown.
types: [thrombosis, embolus, lacune, ich]
after_scan: [S2NewAFDiagnosis]
diagnosis:
  from:
    - {column: S2StrokeType, values: {I: ischemic, PIH: ich}}
    - {column: S1Diagnosis, values: {S: unknown, T: tia, O: other}}
findings:
  age: S1AgeOnArrival
  sex: S1Gender
  onset_activity:
    column: S1OnsetDateType
    values: {DS: on_waking, P: unknown, BE: unknown}
  hypertension: {column: S2CoMHypertension, no_may_be_missing: yes}
  diabetes: {column: S2CoMDiabetes, no_may_be_missing: yes}
  heart_failure: {column: S2CoMCongestiveHeartFailure, no_may_be_missing: yes}
  atrial_fibrillation:
    columns: [S2CoMAtrialFibrillation, S2CoMAtrialFibrilation]
    no_may_be_missing: yes
  anticoagulant: {column: S2CoMAFAnticoagulent, values: {NB: no}}
  antiplatelet: {column: S2CoMAFAntiplatelet, values: {NB: no}}
  prior_tia: {column: S2TIAInLastMonth, no_may_be_missing: yes}
  nihss: S2NihssArrival
  consciousness: {column: S2NihssArrivalLoc, values: {0: alert, 1..2: drowsy, 3: coma}}
  gaze_deviation: {column: S2NihssArrivalBestGaze, values: {0: no, 1..2: yes}}
  hemianopia: {column: S2NihssArrivalVisual, values: {0: no, 1..3: yes}}
  face_weakness: {column: S2NihssArrivalFacialPalsy, values: {0: no, 1..3: yes}}
  arm_weakness:
    columns: [S2NihssArrivalMotorArmLeft, S2NihssArrivalMotorArmRight]
    combine: any
    values: {0: no, 1..4: yes}
  leg_weakness:
    columns: [S2NihssArrivalMotorLegLeft, S2NihssArrivalMotorLegRight]
    combine: any
    values: {0: no, 1..4: yes}
  sensory_loss: {column: S2NihssArrivalSensory, values: {0: no, 1..2: yes}}
  aphasia: {column: S2NihssArrivalBestLanguage, values: {0: no, 1..3: yes}}
