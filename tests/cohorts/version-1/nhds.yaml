title: NHDS discharges with a stroke as first code
note: >-
  Billing codes: a condition that is not coded counts as absent, and AF may have been found after
  the scan. Half of the 2010 rows helped to fit the weights. Data: CDC/NCHS, public domain.
keep:
  age_unit: [years]
diagnosis:
  column: dx01
  values:
    "430*": sah
    "431*": ich
    43411: embolus
    43401: thrombosis
    "433?1": thrombosis
    43491: ischemic
findings:
  age: age
  sex: sex
  atrial_fibrillation:
    columns: ["dx0[2-9]", "dx1[0-5]"]
    combine: any
    values: {42731: yes, "*": no, "": no}
  hypertension:
    columns: ["dx0[2-9]", "dx1[0-5]"]
    combine: any
    values: {"40[1-5]*": yes, "*": no, "": no}
  diabetes:
    columns: ["dx0[2-9]", "dx1[0-5]"]
    combine: any
    values: {"250*": yes, "*": no, "": no}
