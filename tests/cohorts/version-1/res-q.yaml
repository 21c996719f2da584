title: RES-Q
provisional: yes
note: Field names are second-hand. A stroke with several causes counts as ischemic.
id: subject_id
site: site_id
diagnosis:
  from:
    - stroke_type
    - {column: etiology_large_artery, values: {yes: thrombosis, no: unknown}}
    - {column: etiology_cardioembolism, values: {yes: embolus, no: unknown}}
    - {column: etiology_small_vessel, values: {yes: lacune, no: unknown}}
findings:
  age: age
  sex: gender
  nihss: nihss_score
  systolic_bp: sys_blood_pressure
  diastolic_bp: dis_blood_pressure
  hypertension: risk_hypertension
  diabetes: risk_diabetes
  atrial_fibrillation: {columns: [risk_atrial_fibrilation, risk_atrial_fibrillation]}
  smoking: risk_smoker
  prior_infarct: risk_previous_ischemic_stroke
  # No warfarin does not mean no anticoagulant.
  anticoagulant: {column: before_onset_warfarin, no_may_be_missing: yes}
