title: Stroke Outcome Optimization Project
note: >-
  Infarcts only. The odd ids helped to fit the tables. Data: Absher et al., Sci Data
  2024;11:839, OpenNeuro ds004889, CC0.
id: participant_id
types: [thrombosis, embolus, lacune]
diagnosis:
  column: etiology
  values: {"1*": thrombosis, "2*": embolus, "3*": lacune, "4*": other, "5*": ischemic}
findings:
  age: age
  sex: sex
  nihss: nihss
  prior_infarct: priorstroke
