title: SSNAP (England, Wales and Northern Ireland)
provisional: yes
note: >-
  Field names and codes are second-hand and older than the current data set. Some hospitals export
  a missing answer as N, so N counts as unknown.
missing: [-1]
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
  # With an item not known, the total is only the sum of the others.
  nihss: {column: S2NihssArrival, unknown_if: {"S2NihssArrival?*": -1}}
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
  onset_in_hospital: S1OnsetInHospital
  thrombolysis_given: {column: S2Thrombolysis, values: {NB: no}}
  # Several boxes may be ticked, and the first of these counts.
  no_thrombolysis_reason:
    combine: first
    from:
      - columns: [S2ThrombolysisNoButTimeWindow, S2ThrombolysisNoButTimeUnknownWakeUp]
        values: {yes: too_late, no: unknown}
      - {column: S2ThrombolysisNoButImproving, values: {yes: mild, no: unknown}}
      - {column: S2ThrombolysisNoButRefusal, values: {yes: refused, no: unknown}}
      - columns: [S2ThrombolysisNoButHaemorrhagic, S2ThrombolysisNoButMedication,
                  S2ThrombolysisNoButComorbidity, S2ThrombolysisNoButOtherMedical]
        values: {yes: contraindication, no: unknown}
      - columns: [S2ThrombolysisNoButTooMildSevere, S2ThrombolysisNoButAge]
        values: {yes: other, no: unknown}
      - {column: S2ThrombolysisNoReason, values: {N: unknown, "?*": other}}
  # The meanings of these codes are recalled. T and TN are transfers to another inpatient team.
  destination:
    column: S7DischargeType
    values: {D: died, H: home, CH: home, SE: home, TC: home, TCN: home, T: other_hospital, TN: other_hospital,
             "*": unknown}
time_zone: Europe/London
times:
  # For a stroke in hospital, the clock starts at the onset.
  arrival_time:
    from:
      - {column: S1OnsetDateTime, not_entered: S1OnsetTimeNotEntered, only_if: S1OnsetInHospital}
      - {column: S1FirstArrivalDateTime, not_entered: S1FirstArrivalTimeNotEntered}
  scan_time: {column: S2BrainImagingDateTime, not_entered: S2BrainImagingTimeNotEntered}
  needle_time: {column: S2ThrombolysisDateTime, not_entered: S2ThrombolysisTimeNotEntered}
  puncture_time: {column: S2IAIArterialPunctureDateTime, not_entered: S2IAIArterialPunctureTimeNotEntered}
  # That this is the door out is an inference. A transfer after more than a day is listed as a fault.
  departure_time:
    {column: S7HospitalDischargeDateTime, not_entered: S7HospitalDischargeTimeNotEntered, only_if: S7DischargeType}
