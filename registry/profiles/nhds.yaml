title: NHDS discharges with a stroke as first code
note: >-
  Billing codes: a condition that is not coded counts as absent, and AF may have been found after
  the scan. The 2010 rows helped to fit the tables. Data: CDC/NCHS, public domain.
keep:
  age_unit: [years]
diagnosis:
  column: dx01
  values:
    "430*": sah
    "431*": ich
    43411: embolus
    43401: thrombosis
    "433?1": ischemic  # a precerebral artery, by thrombosis or embolism, as I63.2
    43491: ischemic
findings:
  age: age
  sex: sex
  atrial_fibrillation:  # or flutter
    columns: ["dx0[2-9]", "dx1[0-5]"]
    combine: any
    values: {42731..42732: yes, "*": no, "": no}
  hypertension:
    columns: ["dx0[2-9]", "dx1[0-5]"]
    combine: any
    values: {"40[1-5]*": yes, "*": no, "": no}
  diabetes:
    columns: ["dx0[2-9]", "dx1[0-5]"]
    combine: any
    values: {"250*": yes, "*": no, "": no}
