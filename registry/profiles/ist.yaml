title: International Stroke Trial
note: >-
  Only patients entered before any CT: with one, bleeds were kept out of the trial. Doctors entered
  those who they thought had an infarct, so these are the hard bleeds. The odd-numbered hospitals
  helped to make the tables, so they are no fresh test. Data: Sandercock, Niewada,
  Czlonkowska, Trials 2011;12:101, ODC-By.
site: HOSPNUM
keep:
  RCT: [N]
after_scan: [RVISINF]
diagnosis:
  from:
    - {column: DDIAGISC, values: {Y: ischemic, N: unknown, U: unknown}}
    - {column: DDIAGHA, values: {Y: hemorrhagic, N: unknown, U: unknown}}
    - {column: DNOSTRK, values: {Y: mimic, N: unknown, U: unknown}}
findings:
  age: AGE
  sex: SEX
  consciousness: {column: RCONSC, values: {F: alert, D: drowsy, U: coma}}
  onset_activity: {column: RSLEEP, values: {Y: on_waking, N: physical_stress|ordinary_activity}}
  atrial_fibrillation: RATRIAL
  antiplatelet: RASP3
  systolic_bp: RSBP
  # C is "cannot assess".
  face_weakness: {column: RDEF1, values: {C: unknown}}
  arm_weakness: {column: RDEF2, values: {C: unknown}}
  leg_weakness: {column: RDEF3, values: {C: unknown}}
  aphasia: {column: RDEF4, values: {C: unknown}}
  hemianopia: {column: RDEF5, values: {C: unknown}}
  neglect: {column: RDEF6, values: {C: unknown}}
  brainstem_signs: {column: RDEF7, values: {C: unknown}}
