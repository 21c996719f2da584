title: NHAMCS emergency visits with a stroke code
note: >-
  Complaints are volunteered, so one that is not listed counts as unknown. About a third of the
  bleeds are injury visits. The sex codes are model-recalled. These rows
  helped to fit the tables. Data: CDC/NCHS public-use files.
missing: [-7, -8, -9]
keep:
  AGE: [18..120]
after_scan: [CEBVD]
diagnosis:
  columns: [discharge_type, ed_type]
  combine: first
  values: {INF: ischemic, "*+*": unknown}
findings:
  age: AGE
  sex: {column: SEX, values: {1: female, 2: male}}
  systolic_bp: {column: BPSYS, values: {0: unknown}}
  diastolic_bp: {column: BPDIAS, values: {0: unknown, 998: unknown}}
  hypertension: HTN
  diabetes: {columns: [DIABTYP0, DIABTYP1, DIABTYP2], combine: any}
  coronary_disease: CAD
  heart_failure: CHF
  hyperlipidemia: HYPLIPID
  alcohol: ETOHAB
  headache: {columns: ["RFV[1-5]"], combine: any, values: {12100: yes, "*": unknown}}
  vomiting: {columns: ["RFV[1-5]"], combine: any, values: {15300: yes, "*": unknown}}
  neck_stiffness: {columns: ["RFV[1-5]"], combine: any, values: {19003: yes, "*": unknown}}
  seizure: {columns: ["RFV[1-5]"], combine: any, values: {12050: yes, "*": unknown}}
