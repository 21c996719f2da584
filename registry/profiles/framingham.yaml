title: Framingham teaching extract (frmgham2), for `microstroke risk`
note: >-
  One row per examination. AF, statins, eGFR and race are not recorded, and the only known
  cardiovascular disease is coronary. NHLBI's terms say that results must not be published.
id: RANDID
findings:
  age: AGE
  sex: {column: SEX, values: {1: male, 2: female}}
  systolic_bp: SYSBP
  bp_treatment: BPMEDS
  smoking: CURSMOKE
  diabetes: DIABETES
  cardiovascular_disease: PREVCHD
  prior_infarct: PREVSTRK
  total_cholesterol_mg_dl: TOTCHOL
  hdl_mg_dl: HDLC
  bmi: BMI
