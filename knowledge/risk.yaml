# Published cohort equations for `microstroke risk`. docs/knowledge.md describes the format.
# A list of figures has one for each of its equation's groups, in order.

# Findings that only these equations use, written as in findings.yaml.
findings:
  bp_treatment:
    label: BP treatment
    also: [bp meds, bp medication, antihypertensive, antihypertensives, treated hypertension]
    question: Taking a drug for blood pressure?
    help: Any drug taken now to lower the pressure. Check the drug list.
  cardiovascular_disease:
    label: cardiovascular disease
    also: [cvd, known cvd, prior cvd]
    question: Known coronary disease, heart failure or peripheral artery disease?
    help: A heart attack, angina, a stent or bypass, heart failure or claudication. AF alone is no.
  statin:
    label: statin
    also: [statins, on statin]
    question: Taking a statin?
    help: Check the drug list.
  total_cholesterol_mg_dl:
    label: total cholesterol
    also: [cholesterol mg dl, tc mg dl]
    question: Total cholesterol in mg/dL?
    help: The latest value. Fasting is not needed.
    range: {from: 50, to: 1000, step: 0.1, unit: mg/dL, also: [mg]}
  total_cholesterol_mmol_l:
    label: total cholesterol
    also: [cholesterol mmol l, tc mmol l]
    question: Total cholesterol in mmol/L?
    help: The latest value. Fasting is not needed.
    range: {from: 1.3, to: 26, step: 0.01, unit: mmol/L, also: [mmol]}
  hdl_mg_dl:
    label: HDL
    also: [hdl cholesterol mg dl, hdl c mg dl]
    question: HDL cholesterol in mg/dL?
    help: From the same sample as the total.
    range: {from: 8, to: 200, step: 0.1, unit: mg/dL, also: [mg], below: total_cholesterol_mg_dl}
  hdl_mmol_l:
    label: HDL
    also: [hdl cholesterol mmol l, hdl c mmol l]
    question: HDL cholesterol in mmol/L?
    help: From the same sample as the total.
    range: {from: 0.2, to: 5.2, step: 0.01, unit: mmol/L, also: [mmol],
            below: total_cholesterol_mmol_l}
  egfr:
    label: eGFR
    also: [gfr, egfr ml min, egfr ml min 1.73m2, egfr ml min 1 73m2]
    question: Estimated GFR, in mL/min/1.73 m2?
    help: From the latest creatinine. A report of ">90" is read as 90; ">60" is too vague.
    range: {from: 3, to: 200, step: 0.1, unit: mL/min/1.73 m2, also: [ml/min, ml],
            open_band_from: 90}
  bmi:
    label: BMI
    also: [body mass index, bmi kg m2]
    question: Body mass index, in kg/m2?
    help: Weight in kg over the square of height in m. Used only when lipids are unknown.
    range: {from: 12, to: 80, step: 0.01, unit: kg/m2}
  race:
    label: race
    question: Race, as the US cohorts recorded it?
    help: Only the Pooled Cohort Equations use it. They have no equation for other races.
    options:
      black: {label: Black, also: [african american, black or african american]}
      white: {label: White, also: [caucasian]}
      other: {also: [asian, hispanic]}

joint_questions:
  total_cholesterol:
    label: total cholesterol
    also: [cholesterol, tc]
    question: Total cholesterol?
    help: The latest value, with its unit. Fasting is not needed.
    example: 5.2 mmol or 200 mg
    units: [total_cholesterol_mg_dl, total_cholesterol_mmol_l]
  hdl:
    label: HDL
    also: [hdl cholesterol, hdl c]
    question: HDL cholesterol?
    help: From the same sample as the total, with its unit.
    example: 1.3 mmol or 50 mg
    units: [hdl_mg_dl, hdl_mmol_l]

implications:
  - {when: {coronary_disease: yes}, then: {cardiovascular_disease: yes}}
  - {when: {heart_failure: yes}, then: {cardiovascular_disease: yes}}
  - {when: {peripheral_artery_disease: yes}, then: {cardiovascular_disease: yes}}
  - when: {all: [{coronary_disease: no}, {heart_failure: no}, {peripheral_artery_disease: no}]}
    then: {cardiovascular_disease: no}

# Asked in this order, each only while an equation that could still apply needs it.
questions: [age, prior_infarct, prior_tia, prior_hemorrhage, sex, cardiovascular_disease,
            atrial_fibrillation, blood_pressure, bp_treatment, smoking, diabetes, total_cholesterol,
            hdl, statin, egfr, race, bmi]

# What the equations are written in. A number is in its first finding's unit; `is` says how much of
# another finding's unit makes one of that.
# A variable with `when` is 1 or 0. One with `of` takes a finding or another variable, and applies
# `less`, `log`, `times`, `at_least`, `at_most`, `minus` and `per`, in that order.
variables:
  total: {of: total_cholesterol_mg_dl, or: total_cholesterol_mmol_l, is: 0.02586}
  hdl: {of: hdl_mg_dl, or: hdl_mmol_l, is: 0.02586}
  smoker: {when: {smoking: yes}}
  diabetes: {when: {diabetes: yes}}
  treated: {when: {bp_treatment: yes}}
  untreated: {when: {bp_treatment: no}}
  statin: {when: {statin: yes}}
  cvd: {when: {cardiovascular_disease: yes}}
  af: {when: {atrial_fibrillation: yes}}
  under_65: {when: {age: {below: 65}}}
  from_65: {when: {age: {at_least: 65}}}
  decades: {of: age, per: 10}
  sbp_from_120: {of: systolic_bp, minus: 120, per: 10}
  ln_age: {of: age, log: yes}
  ln_sbp: {of: systolic_bp, log: yes}
  ln_total: {of: total, log: yes}
  ln_hdl: {of: hdl, log: yes}
  ln_bmi: {of: bmi, log: yes}
  # PREVENT's, with lipids in mmol/L.
  age_55: {of: age, minus: 55, per: 10}
  non_hdl: {of: total, less: hdl, times: 0.02586, minus: 3.5}
  hdl_1_3: {of: hdl, times: 0.02586, minus: 1.3, per: 0.3}
  low_sbp: {of: systolic_bp, at_most: 110, minus: 110, per: 20}
  high_sbp: {of: systolic_bp, at_least: 110, minus: 130, per: 20}
  low_egfr: {of: egfr, at_most: 60, minus: 60, per: -15}
  high_egfr: {of: egfr, at_least: 60, minus: 90, per: -15}

# Those of rules.yaml can be used too.
conditions:
  unusual_total:
    any:
      - not: {total_cholesterol_mg_dl: {at_least: 130, at_most: 320}}
      - not: {total_cholesterol_mmol_l: {at_least: 3.36, at_most: 8.28}}
  unusual_hdl:
    any:
      - not: {hdl_mg_dl: {at_least: 20, at_most: 100}}
      - not: {hdl_mmol_l: {at_least: 0.52, at_most: 2.59}}
  # Estimated: the range recalled from the usual calculators.
  unusual_pressure: {not: {systolic_bp: {at_least: 90, at_most: 200}}}
  unusual_values: {any: [{meets: unusual_total}, {meets: unusual_hdl}, {meets: unusual_pressure}]}

# For every equation.
not_for:
  - when:
      any: [{meets: focal_deficit}, {thunderclap_headache: yes}, {sentinel_headache: yes},
            {neck_stiffness: yes}, {consciousness: drowsy|coma}]
    because: These signs may be a stroke now. That is an emergency; `microstroke` starts a consultation.
  - when: {any: [{prior_infarct: yes}, {prior_hemorrhage: yes}, {prior_tia: yes}]}
    because: Not after a stroke or TIA, when the risk is higher and prevention is needed anyway.
  - when: {any: [{imaging: ich}, {imaging: sah}]}
    because: Not after a stroke, and imaging shows one.
notes:
  - when: {atrial_fibrillation: yes}
    message: >-
      Atrial fibrillation: these equations can understate the risk. Decide on anticoagulation with
      CHA2DS2-VASc (microstroke score cha2ds2-vasc).
  - when: {meets: high_pressure}
    message: This pressure needs attention now, whatever the 10-year risk.

# The person that each result is set beside. Each entry is one risk factor of the explanation.
ideal:
  source: model-estimate
  basis: estimated
  how: >-
    Pressure and lipids are the optimal levels recalled from Goff 2013; eGFR and BMI are set normal.
  factors:
    - {systolic_bp: 110, bp_treatment: no}
    - {smoking: no}
    - {diabetes: no}
    - {atrial_fibrillation: no}
    - {cardiovascular_disease: no}
    - {total_cholesterol: 170 mg/dL, statin: no}
    - {hdl: 50 mg/dL}
    - {egfr: 90}
    - {bmi: 22.5}

# Of the `models` for the same `years`, the first is used that has its inputs and meets its `only_when`.
# Its `terms` are products of variables, and are added up. With `survival` and `mean` the risk is
# 1 - survival ^ exp(sum - mean), and with `constant` it is logistic. `wider_outcome` names an outcome
# that is wider than stroke.
equations:
  framingham_stroke:
    label: Revised Framingham Stroke Risk Profile
    source: dufouil-2017
    groups: {women: {sex: female}, men: {sex: male}}
    not_for:
      - when: {not: {age: {at_least: 55, at_most: 84}}}
        because: Only for ages 55 to 84.
    notes:
      - when: {all: [{diabetes: yes}, {age: {at_least: 65}}]}
        message: From 65 on this equation gives diabetes little weight, so it may understate.
      - when: {meets: unusual_pressure}
        message: The pressure is far from usual, so this is an extrapolation.
    models:
      - years: 10
        survival: [0.95911, 0.94451]
        mean: [6.6170719, 4.4227101]
        terms:
          decades: [0.87938, 0.49716]
          smoker: [0.51127, 0.47254]
          cvd: [-0.03035, 0.45341]
          af: [1.20720, 0.08064]
          from_65: [0.39796, 0.45426]
          diabetes x under_65: [1.07111, 1.35304]
          diabetes x from_65: [0.06565, 0.34385]
          treated: [0.13085, 0.82598]
          sbp_from_120 x untreated: [0.11303, 0.27323]
          sbp_from_120 x treated: [0.17234, 0.09793]

  prevent_stroke:
    label: AHA PREVENT
    source: prevent
    groups: {women: {sex: female}, men: {sex: male}}
    not_for:
      - when: {not: {age: {at_least: 30, at_most: 79}}}
        because: Only for ages 30 to 79.
      # Model-recalled, unlike the ranges.
      - when: {cardiovascular_disease: yes}
        because: Not with known cardiovascular disease.
      - when: {not: {systolic_bp: {at_least: 90, at_most: 180}}}
        because: Only for a systolic pressure of 90 to 180.
      - when: {meets: unusual_total}
        because: Only for a total cholesterol of 130 to 320 mg/dL (3.36 to 8.28 mmol/L).
      - when: {meets: unusual_hdl}
        because: Only for an HDL of 20 to 100 mg/dL (0.52 to 2.59 mmol/L).
      - when: {not: {egfr: {at_least: 15, at_most: 140}}}
        because: Only for an eGFR of 15 to 140.
    models:
      - years: 10
        constant: [-4.4091990, -4.2088100]
        terms:
          age_55: [0.6907849, 0.7225130]
          non_hdl: [0.0534279, 0.0263348]
          hdl_1_3: [-0.1055109, -0.0248959]
          low_sbp: [-0.1130780, -0.2681040]
          high_sbp: [0.3665217, 0.3474634]
          diabetes: [0.8013721, 0.6846990]
          smoker: [0.4187039, 0.3874844]
          low_egfr: [0.4539767, 0.3877827]
          high_egfr: [0.0515087, 0.0201965]
          treated: [0.2494624, 0.2329630]
          statin: [-0.0798829, -0.1178935]
          treated x high_sbp: [-0.0079039, 0.0120926]
          statin x non_hdl: [0.0833101, 0.1557390]
          age_55 x non_hdl: [-0.0409242, 0.0141928]
          age_55 x hdl_1_3: [0.0169940, -0.0111745]
          age_55 x high_sbp: [-0.1191213, -0.1155391]
          age_55 x diabetes: [-0.2480549, -0.2123743]
          age_55 x smoker: [-0.0998063, -0.0824133]
          age_55 x low_egfr: [-0.1759075, -0.1807890]
      - years: 30
        only_when: {age: {at_most: 59}}
        constant: [-2.6207800, -2.4580220]
        terms:
          age_55: [0.4366978, 0.4003448]
          age_55 x age_55: [-0.0873673, -0.0935927]
          non_hdl: [0.0586334, 0.0309419]
          hdl_1_3: [-0.1069016, -0.0280763]
          low_sbp: [-0.0317106, -0.0477040]
          high_sbp: [0.3272741, 0.2925734]
          diabetes: [0.5841726, 0.4236823]
          smoker: [0.2045681, 0.1675238]
          low_egfr: [0.0765812, -0.0009216]
          high_egfr: [0.0603226, 0.0575221]
          treated: [0.2087816, 0.1685514]
          statin: [-0.0095137, -0.0208290]
          treated x high_sbp: [0.0014436, 0.0230042]
          statin x non_hdl: [0.0720012, 0.1413652]
          age_55 x non_hdl: [-0.0361779, 0.0145411]
          age_55 x hdl_1_3: [0.0158880, -0.0149606]
          age_55 x high_sbp: [-0.1179062, -0.1118468]
          age_55 x diabetes: [-0.2710221, -0.2152953]
          age_55 x smoker: [-0.1702836, -0.1339295]
          age_55 x low_egfr: [-0.1320992, -0.1225081]

  framingham_cvd:
    label: Framingham general CVD
    wider_outcome: any cardiovascular event
    source: dagostino-2008
    groups: {women: {sex: female}, men: {sex: male}}
    not_for:
      - when: {not: {age: {at_least: 30, at_most: 74}}}
        because: Only for ages 30 to 74.
      - when: {cardiovascular_disease: yes}
        because: Not with known cardiovascular disease.
    notes:
      - when: {meets: unusual_values}
        message: The pressure or lipids are far from usual, so this is an extrapolation.
    models:
      - years: 10
        survival: [0.95012, 0.88936]
        mean: [26.1931, 23.9802]
        terms:
          ln_age: [2.32888, 3.06117]
          ln_total: [1.20904, 1.12370]
          ln_hdl: [-0.70833, -0.93263]
          ln_sbp x untreated: [2.76157, 1.93303]
          ln_sbp x treated: [2.82263, 1.99881]
          smoker: [0.52873, 0.65451]
          diabetes: [0.69154, 0.57367]
      - years: 10
        note: From BMI, as the lipids are unknown.
        survival: [0.94833, 0.88431]
        mean: [26.0145, 23.9388]
        terms:
          ln_age: [2.72107, 3.11296]
          ln_bmi: [0.51125, 0.79277]
          ln_sbp x untreated: [2.81291, 1.85508]
          ln_sbp x treated: [2.88267, 1.92672]
          smoker: [0.61868, 0.70953]
          diabetes: [0.77763, 0.53160]

  pooled_cohort:
    label: Pooled Cohort Equations
    wider_outcome: heart attack, coronary death or stroke
    source: goff-2013
    groups:
      white women: {all: [{sex: female}, {race: white|other}]}
      black women: {all: [{sex: female}, {race: black}]}
      white men: {all: [{sex: male}, {race: white|other}]}
      black men: {all: [{sex: male}, {race: black}]}
    not_for:
      - when: {not: {age: {at_least: 40, at_most: 79}}}
        because: Only for ages 40 to 79.
      - when: {cardiovascular_disease: yes}
        because: Not with known cardiovascular disease.
    notes:
      - when: {race: other}
        message: There is no equation for this race, so the one for White people is used.
      - when: {meets: unusual_values}
        message: The pressure or lipids are far from usual, so this is an extrapolation.
    models:
      - years: 10
        survival: [0.9665, 0.9533, 0.9144, 0.8954]
        mean: [-29.18, 86.61, 61.18, 19.54]
        terms:
          ln_age: [-29.799, 17.114, 12.344, 2.469]
          ln_age x ln_age: [4.884, 0, 0, 0]
          ln_total: [13.540, 0.940, 11.853, 0.302]
          ln_age x ln_total: [-3.114, 0, -2.664, 0]
          ln_hdl: [-13.578, -18.920, -7.990, -0.307]
          ln_age x ln_hdl: [3.149, 4.475, 1.769, 0]
          ln_sbp x treated: [2.019, 29.291, 1.797, 1.916]
          ln_age x ln_sbp x treated: [0, -6.432, 0, 0]
          ln_sbp x untreated: [1.957, 27.820, 1.764, 1.809]
          ln_age x ln_sbp x untreated: [0, -6.087, 0, 0]
          smoker: [7.574, 0.691, 7.837, 0.549]
          ln_age x smoker: [-1.665, 0, -1.795, 0]
          diabetes: [0.661, 0.874, 0.658, 0.645]
