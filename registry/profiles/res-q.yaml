title: RES-Q
provisional: yes
note: >-
  Field names are second-hand, from an older and a newer layout. A stroke with several causes counts
  as ischemic.
diagnosis:
  from:
    - stroke_type
    - columns: [etiology_large_artery, stroke_etiology_la_atherosclerosis]
      values: {yes: thrombosis, no: unknown}
    - columns: [etiology_cardioembolism, stroke_etiology_cardioembolism]
      values: {yes: embolus, no: unknown}
    - columns: [etiology_small_vessel, stroke_etiology_lacunar]
      values: {yes: lacune, no: unknown}
    - columns: [etiology_other, stroke_etiology_other]
      values: {yes: other, no: unknown}
findings:
  age: age
  sex: {columns: [gender, sex]}
  nihss: nihss_score
  systolic_bp: {columns: [sys_blood_pressure, systolic_pressure]}
  diastolic_bp: {columns: [dis_blood_pressure, diastolic_pressure]}
  onset_activity:
    column: wakeup_stroke
    values: {yes: on_waking, no: physical_stress|ordinary_activity}
  hypertension: risk_hypertension
  diabetes: risk_diabetes
  hyperlipidemia: risk_hyperlipidemia
  atrial_fibrillation: {columns: [risk_atrial_fibrilation, risk_atrial_fibrillation]}
  coronary_disease: risk_coronary_artery_disease_or_myocardial_infarction
  heart_failure: risk_congestive_heart_failure
  smoking:
    from:
      - risk_smoker
      # One who smoked in the last ten years may have stopped since.
      - {column: risk_smoker_last_10_years, values: {yes: unknown}}
  prior_infarct: risk_previous_ischemic_stroke
  prior_hemorrhage: risk_previous_hemorrhagic_stroke
  # A no to one drug does not mean a no to all, so only the question on any drug gives a no.
  anticoagulant:
    combine: first
    from:
      - columns: [before_onset_warfarin, before_onset_apixaban, before_onset_dabigatran,
                  before_onset_rivaroxaban, before_onset_edoxaban, before_onset_heparin,
                  before_onset_other_anticoagulant]
        no_may_be_missing: yes
      - before_onset_any_anticoagulant
  antiplatelet:
    combine: first
    from:
      - columns: [before_onset_asa, before_onset_clopidogrel, before_onset_ticagrelor,
                  before_onset_prasugrel, before_onset_ticlopidine, before_onset_dipyridamole,
                  before_onset_cilostazol, before_onset_other_antiplatelet]
        no_may_be_missing: yes
      - before_onset_any_antiplatelet
  onset_in_hospital: {columns: [inhospital_stroke, hospital_stroke]}
  transferred_in: {column: first_hospital, values: {yes: no, no: yes}}
  thrombolysis_given: thrombolysis
  no_thrombolysis_reason:
    column: no_thrombolysis_reason
    values: {time window: too_late, mild deficit: mild, consent: refused, NA: unknown, "?*": other}
times:
  arrival_time: {from: [hospital_timestamp, {column: HOSPITAL_TIME, date: HOSPITAL_DATE}]}
  scan_time: imaging_timestamp
  needle_time: bolus_timestamp
  puncture_time: puncture_timestamp
  reversal_time: anticoagulant_reversal_timestamp
  departure_time: transfer_timestamp
  door_to_scan: door_to_imaging
  door_to_needle: {from: [door_to_needle, IVT_ONLY_NEEDLE_TIME, IVT_TBY_NEEDLE_TIME]}
  door_to_puncture: {from: [door_to_groin, TBY_ONLY_GROIN_TIME, IVT_TBY_GROIN_TIME]}
  door_to_reversal: door_to_anticoagulant_reversal
  door_in_door_out: {from: [door_to_door, TBY_REFER_DIDO_TIME, IVT_TBY_REFER_DIDO_TIME]}
