# Recipes for the invented patients that a model judges. They are a model's sketches of ward
# presentations, not data. They decide only which patients are judged; no table is taken from them.
# A lone number is the percent who have a finding, a mapping weighs options, and [a, b] is a mean
# and standard deviation. A presentation overrides `everyone`.

everyone:
  age: [69, 13]
  sex: {female: 47, male: 53}
  systolic_bp: [157, 27]
  onset_activity: {on_waking: 22, physical_stress: 5, ordinary_activity: 73}
  early_course: {maximal_at_onset: 55, stepwise: 15, gradual: 22, fluctuating: 8}
  consciousness: {alert: 88, drowsy: 11, coma: 1}
  history:
    {hypertension: 62, diabetes: 22, hyperlipidemia: 25, smoking: 27, alcohol: 10,
     coronary_disease: 15, heart_failure: 6, valve_disease: 3, atrial_fibrillation: 10,
     peripheral_artery_disease: 6, prior_tia: 8, prior_infarct: 15, prior_hemorrhage: 3,
     anticoagulant: 3, antiplatelet: 24, recent_mi: 1, known_stenosis: 3, repeated_same_tia: 1,
     impaired_clotting: 1, carotid_bruit: 4}
  symptoms:
    {headache: 14, thunderclap_headache: 6, sentinel_headache: 2, vomiting: 7, seizure: 3,
     loss_of_consciousness: 3, falling_consciousness: 25, confusion: 9, neck_stiffness: 2}

# The percent who have each sign, and the weights of the MRC grades 0 to 4 in a weak limb.
syndromes:
  whole_hemisphere:
    {face_weakness: 90, arm_weakness: 100, leg_weakness: 96, sensory_loss: 70, aphasia: 52,
     dysarthria: 55, neglect: 48, hemianopia: 60, gaze_deviation: 65, power: [45, 25, 18, 9, 3]}
  deep_dense:
    {face_weakness: 85, arm_weakness: 100, leg_weakness: 98, sensory_loss: 55, aphasia: 25,
     dysarthria: 65, neglect: 15, hemianopia: 8, gaze_deviation: 28, power: [32, 22, 22, 17, 7]}
  part_cortex:
    {face_weakness: 60, arm_weakness: 72, leg_weakness: 35, sensory_loss: 30, aphasia: 52,
     dysarthria: 30, neglect: 22, hemianopia: 14, gaze_deviation: 12, power: [6, 7, 13, 28, 46]}
  cortex_alone:
    {face_weakness: 12, arm_weakness: 5, sensory_loss: 12, aphasia: 48, dysarthria: 10, neglect: 22,
     hemianopia: 50, gaze_deviation: 3, power: [0, 0, 0, 1, 9]}
  motor:
    {face_weakness: 72, arm_weakness: 94, leg_weakness: 86, sensory_loss: 25, dysarthria: 48,
     gait_ataxia: 10, power: [7, 7, 14, 30, 42]}
  slurred: {face_weakness: 60, arm_weakness: 40, dysarthria: 100, gait_ataxia: 12, power: [0, 0, 0, 1, 9]}
  sensory: {sensory_loss: 100}
  cerebellum: {brainstem_signs: 92, gait_ataxia: 85, vertigo: 75, dysarthria: 40, sensory_loss: 12,
               face_weakness: 10, gaze_deviation: 5, pupils_abnormal: 6}
  brainstem:
    {brainstem_signs: 100, face_weakness: 55, arm_weakness: 80, leg_weakness: 76, sensory_loss: 30,
     dysarthria: 75, vertigo: 45, gait_ataxia: 35, gaze_deviation: 15, hemianopia: 8,
     pupils_abnormal: 18, bilateral_babinski: 18, power: [14, 12, 18, 26, 30]}
  none: {vertigo: 8, pupils_abnormal: 4}

presentations:
  large artery, stuttering:
    patients: 230
    syndrome: {whole_hemisphere: 14, deep_dense: 12, part_cortex: 52, cortex_alone: 12, motor: 10}
    early_course: {maximal_at_onset: 30, stepwise: 28, gradual: 27, fluctuating: 15}
    onset_activity: {on_waking: 35, physical_stress: 2, ordinary_activity: 63}
    history: {diabetes: 33, hyperlipidemia: 38, smoking: 42, prior_tia: 24, known_stenosis: 18,
              repeated_same_tia: 14, carotid_bruit: 20, peripheral_artery_disease: 14}
  large artery, sudden and severe:
    patients: 130
    syndrome: {whole_hemisphere: 55, deep_dense: 30, part_cortex: 15}
    consciousness: {alert: 58, drowsy: 37, coma: 5}
    systolic_bp: [165, 28]
    history: {diabetes: 30, smoking: 42, known_stenosis: 10, carotid_bruit: 14}
  infarct of the brainstem or cerebellum:
    patients: 210
    syndrome: {cerebellum: 48, brainstem: 52}
    consciousness: {alert: 70, drowsy: 19, coma: 11}
    history: {diabetes: 32, atrial_fibrillation: 18, prior_tia: 14, repeated_same_tia: 7}
    symptoms: {headache: 28, vomiting: 42, loss_of_consciousness: 6}
  embolus with atrial fibrillation:
    patients: 220
    age: [77, 10]
    systolic_bp: [150, 25]
    syndrome: {whole_hemisphere: 25, deep_dense: 10, part_cortex: 35, cortex_alone: 24, motor: 6}
    early_course: {maximal_at_onset: 82, stepwise: 6, gradual: 7, fluctuating: 5}
    history: {atrial_fibrillation: 85, heart_failure: 22, valve_disease: 14, coronary_disease: 24}
  drowsy embolus:
    patients: 190
    age: [76, 12]
    syndrome: {whole_hemisphere: 75, deep_dense: 15, brainstem: 10}
    consciousness: {alert: 5, drowsy: 78, coma: 17}
    early_course: {maximal_at_onset: 85, stepwise: 4, gradual: 9, fluctuating: 2}
    history: {atrial_fibrillation: 65, heart_failure: 22, valve_disease: 14, recent_mi: 6}
    symptoms: {vomiting: 15, loss_of_consciousness: 12, seizure: 5}
  embolus in sinus rhythm:
    patients: 170
    age: [54, 16]
    systolic_bp: [138, 22]
    syndrome: {whole_hemisphere: 22, deep_dense: 10, part_cortex: 38, cortex_alone: 20, cerebellum: 10}
    early_course: {maximal_at_onset: 85, stepwise: 5, gradual: 5, fluctuating: 5}
    history: {hypertension: 35, atrial_fibrillation: 2, heart_failure: 24, valve_disease: 26,
              recent_mi: 15, anticoagulant: 12}
    symptoms: {headache: 22}
  lacune:
    patients: 400
    age: [66, 12]
    systolic_bp: [165, 27]
    syndrome: {motor: 66, slurred: 15, sensory: 12, brainstem: 7}
    consciousness: {alert: 99, drowsy: 1}
    early_course: {maximal_at_onset: 42, stepwise: 23, gradual: 23, fluctuating: 12}
    onset_activity: {on_waking: 38, physical_stress: 2, ordinary_activity: 60}
    history: {hypertension: 78, diabetes: 33, repeated_same_tia: 5}
    symptoms: {headache: 8, vomiting: 2, seizure: 0, confusion: 2, loss_of_consciousness: 1}
  early lacunar syndrome that is none:
    patients: 170
    syndrome: {motor: 65, deep_dense: 25, slurred: 10}
    systolic_bp: [172, 32]
    consciousness: {alert: 93, drowsy: 7}
    history: {atrial_fibrillation: 25, known_stenosis: 8, anticoagulant: 7}
    symptoms: {headache: 20, vomiting: 10}
  alert deep bleed:
    patients: 280
    age: [61, 13]
    systolic_bp: [188, 29]
    syndrome: {deep_dense: 58, whole_hemisphere: 14, motor: 24, sensory: 4}
    consciousness: {alert: 100}
    early_course: {maximal_at_onset: 60, stepwise: 4, gradual: 35, fluctuating: 1}
    onset_activity: {on_waking: 10, physical_stress: 13, ordinary_activity: 77}
    history: {hypertension: 76, diabetes: 14, alcohol: 20, prior_hemorrhage: 7, prior_tia: 3}
    symptoms: {headache: 28, vomiting: 16}
  large bleed:
    patients: 260
    age: [63, 15]
    systolic_bp: [188, 35]
    syndrome: {deep_dense: 40, whole_hemisphere: 36, brainstem: 14, none: 10}
    consciousness: {drowsy: 60, coma: 40}
    early_course: {maximal_at_onset: 58, stepwise: 3, gradual: 38, fluctuating: 1}
    onset_activity: {on_waking: 10, physical_stress: 13, ordinary_activity: 77}
    history: {hypertension: 72, alcohol: 20, prior_hemorrhage: 7, anticoagulant: 8, impaired_clotting: 5}
    symptoms: {headache: 48, thunderclap_headache: 20, vomiting: 50, seizure: 9, neck_stiffness: 15,
               loss_of_consciousness: 22, falling_consciousness: 60, confusion: 20}
  lobar bleed of the old:
    patients: 160
    age: [79, 7]
    systolic_bp: [163, 27]
    syndrome: {part_cortex: 42, cortex_alone: 36, whole_hemisphere: 14, none: 8}
    consciousness: {alert: 62, drowsy: 32, coma: 6}
    history: {atrial_fibrillation: 24, prior_hemorrhage: 14, anticoagulant: 12, antiplatelet: 35}
    symptoms: {headache: 42, vomiting: 20, seizure: 14, confusion: 45, falling_consciousness: 50}
  bleed in the young:
    patients: 100
    age: [38, 11]
    systolic_bp: [143, 27]
    syndrome: {part_cortex: 28, cortex_alone: 16, deep_dense: 30, none: 14, cerebellum: 12}
    consciousness: {alert: 52, drowsy: 32, coma: 16}
    history: {hypertension: 20, diabetes: 4, hyperlipidemia: 5, coronary_disease: 1, prior_infarct: 2,
              atrial_fibrillation: 1, antiplatelet: 4, impaired_clotting: 10}
    symptoms: {headache: 72, thunderclap_headache: 35, vomiting: 45, seizure: 22, neck_stiffness: 14,
               falling_consciousness: 55, confusion: 20, loss_of_consciousness: 12}
  cerebellar bleed:
    patients: 80
    systolic_bp: [187, 30]
    syndrome: {cerebellum: 85, brainstem: 15}
    consciousness: {alert: 58, drowsy: 32, coma: 10}
    history: {hypertension: 78, anticoagulant: 10}
    symptoms: {headache: 62, thunderclap_headache: 20, vomiting: 75, falling_consciousness: 55}
  subarachnoid bleed:
    patients: 280
    age: [55, 14]
    systolic_bp: [160, 31]
    sex: {female: 63, male: 37}
    syndrome: {none: 80, part_cortex: 8, deep_dense: 7, cortex_alone: 3, brainstem: 2}
    consciousness: {alert: 52, drowsy: 28, coma: 20}
    early_course: {maximal_at_onset: 84, stepwise: 3, gradual: 11, fluctuating: 2}
    onset_activity: {on_waking: 10, physical_stress: 22, ordinary_activity: 68}
    history: {hypertension: 44, diabetes: 7, smoking: 40, coronary_disease: 5, prior_infarct: 4,
              atrial_fibrillation: 3, antiplatelet: 10, prior_tia: 2}
    symptoms: {headache: 86, thunderclap_headache: 70, sentinel_headache: 18, vomiting: 58, seizure: 11,
               neck_stiffness: 48, loss_of_consciousness: 32, confusion: 22, falling_consciousness: 40}
  findings that disagree:
    patients: 120
    systolic_bp: [165, 38]
    syndrome: {whole_hemisphere: 1, deep_dense: 1, part_cortex: 1, cortex_alone: 1, motor: 1,
               slurred: 1, sensory: 1, cerebellum: 1, brainstem: 1, none: 1}
    consciousness: {alert: 60, drowsy: 30, coma: 10}
    history: {atrial_fibrillation: 30, prior_tia: 20, prior_hemorrhage: 12, anticoagulant: 15}
    symptoms: {headache: 35, vomiting: 25, seizure: 14, loss_of_consciousness: 12, confusion: 25,
               neck_stiffness: 10}

# The weak or numb side of a fully examined patient, by the first of these signs that is present.
sides:
  aphasia: {left: 6, right: 94}
  neglect: {left: 90, right: 10}
  brainstem_signs: {left: 40, right: 40, both: 20}
  otherwise: {left: 52, right: 47, both: 1}

# The bedside's tick lists. Where one is answered whole, the judge reads "rest no".
tick_lists:
  signs: [face_weakness, arm_weakness, leg_weakness, sensory_loss, aphasia, dysarthria, neglect,
          hemianopia, gaze_deviation, brainstem_signs, gait_ataxia, pupils_abnormal]
  symptoms: [headache, thunderclap_headache, sentinel_headache, vomiting, seizure,
             loss_of_consciousness, falling_consciousness, confusion, neck_stiffness, vertigo]
  history: [hypertension, atrial_fibrillation, diabetes, prior_infarct, prior_tia, prior_hemorrhage,
            valve_disease, coronary_disease, heart_failure, antiplatelet, anticoagulant]

# How much is recorded, at random: the percent of the tick lists' findings, of the basic ones (age,
# sex, pressure, consciousness, power, GCS and onset), and of the others.
records:
  bedside: {patients: 45, ticks: 100, basics: 96, others: 22}
  notes: {patients: 30, ticks: 55, basics: 80, others: 30}
  sparse: {patients: 25, ticks: 25, basics: 58, others: 12}
