# Practice patients are drawn from the live tables. Nothing in this folder affects a calculation.

# Revealed in this order, whatever the answer. Any other finding follows if it is present.
reveal: [age, sex, early_course, consciousness, face_weakness, arm_weakness, leg_weakness,
         limb_power, headache, vomiting, blood_pressure, aphasia, neglect, hemianopia,
         brainstem_signs, atrial_fibrillation, hypertension, onset_activity]

# A drawn patient is used only if this holds, and none of `implausible` does.
presents_with: {any: [{meets: focal_sign}, {headache: yes}, {consciousness: coma}]}
implausible:
  - age: {above: 97}
  - systolic_bp: {below: 105}
  - all: [{thunderclap_headache: yes}, {not: {early_course: maximal_at_onset}}]
  - all: [{onset_activity: on_waking}, {loss_of_consciousness: yes}]
  - all: [{consciousness: alert}, {falling_consciousness: yes}]
  - all: [{limb_power: {at_least: 5}}, {any: [{arm_weakness: yes}, {leg_weakness: yes}]}]
  - all: [{consciousness: coma}, {early_course: fluctuating}]
  - all: [{anticoagulant: yes}, {atrial_fibrillation: no}, {valve_disease: no}]
  - all: [{aphasia: yes}, {neglect: yes}, {not: {meets: weakness}}]
  - all: [{face_weakness: yes}, {leg_weakness: yes}, {arm_weakness: no}]
  - all: [{age: {below: 45}}, {any: [{carotid_bruit: yes}, {peripheral_artery_disease: yes}]}]
