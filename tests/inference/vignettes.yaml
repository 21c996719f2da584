# Invented cases, written and labelled by a language model; no clinician has reviewed them.
# leads: the likeliest type. bleed: bounds on its chance. above: [a, b] means that a is likelier
# than b. under: a ceiling for a type. warns: whether any warning fires. syndrome: all that are
# possible. `than` is a second patient whom this one must exceed in the chance of `more`.

A sudden aphasia with AF is an embolus:
  {findings: age=76 af=yes course=maximal aphasia=yes arm_weakness=yes, leads: embolus, warns: no}
A sudden total anterior syndrome with AF is an embolus:
  findings: >-
    age=81 af=yes course=maximal face_weakness=yes arm_weakness=yes leg_weakness=yes neglect=yes
    hemianopia=yes gaze_deviation=yes
  leads: embolus
Sudden aphasia alone is an embolus:
  findings: course=maximal aphasia=yes face_weakness=no arm_weakness=no leg_weakness=no
  leads: embolus
Aphasia all but rules out a lacune:
  {findings: aphasia=yes hypertension=yes diabetes=yes, above: [embolus, lacune]}
Valve disease points to an embolus even without AF:
  {findings: age=58 valve_disease=yes af=no arm_weakness=yes aphasia=yes, leads: embolus}
A young woman with mitral stenosis and a sudden deficit has an embolus:
  {findings: age=32 sex=female valve_disease=yes course=maximal arm_weakness=yes, leads: embolus}
Heart failure with a sudden cortical deficit in sinus rhythm is an embolus:
  {findings: heart_failure=yes af=no course=maximal neglect=yes, leads: embolus}
AF means more at 45 than at 85:
  {findings: age=45 af=yes imaging=no_bleed, than: age=85 af=yes imaging=no_bleed, more: embolus}
Sinus rhythm speaks less against an embolus in the young:
  {findings: age=45 af=no imaging=no_bleed, than: age=85 af=no imaging=no_bleed, more: embolus}
A sudden isolated hemianopia with AF is an embolus:
  {findings: af=yes course=maximal hemianopia=yes arm_weakness=no leg_weakness=no, leads: embolus}
An alert patient with AF on warfarin probably has an embolus, and is warned of all the same:
  findings: af=yes anticoagulant=yes consciousness=alert headache=no aphasia=yes
  leads: embolus
  warns: yes

A stuttering cortical deficit after TIAs with a bruit is a thrombosis:
  {findings: prior_tia=yes carotid_bruit=yes course=stepwise aphasia=yes, leads: thrombosis}
A smoker with claudication who wakes with neglect has a thrombosis:
  findings: sex=male smoking=yes pad=yes af=no onset_activity=on_waking neglect=yes
  leads: thrombosis
Fluctuating brainstem signs in a diabetic are a thrombosis:
  {findings: age=68 diabetes=yes course=fluctuating brainstem_signs=yes, leads: thrombosis}
Weakness of face and arm with aphasia, stepwise and without AF, is a thrombosis:
  findings: af=no course=stepwise face_weakness=yes arm_weakness=yes leg_weakness=no aphasia=yes
  leads: thrombosis
A carotid bruit speaks against a bleed:
  {findings: carotid_bruit=no, than: carotid_bruit=yes, more: hemorrhage}
An earlier TIA speaks for a thrombosis:
  {findings: prior_tia=yes, than: prior_tia=no, more: thrombosis}

A pure motor hemiparesis in an alert hypertensive is a lacune:
  findings: >-
    hypertension=yes consciousness=alert face_weakness=yes arm_weakness=yes leg_weakness=yes
    sensory_loss=no aphasia=no neglect=no hemianopia=no
  leads: lacune
  syndrome: [POCS, LACS, PACS]
A purely sensory stroke is a lacune:
  findings: >-
    consciousness=alert sensory_loss_in_two_parts=yes face_weakness=no arm_weakness=no leg_weakness=no
    aphasia=no neglect=no hemianopia=no gaze_deviation=no brainstem_signs=no
  leads: lacune
  syndrome: [LACS]
Sensory loss without weakness is a lacune even with cortical signs unrecorded:
  {findings: sensory_loss=yes face_weakness=no arm_weakness=no leg_weakness=no, leads: lacune}
A mild weakness of face, arm and leg in an alert hypertensive is a lacune, cortical signs unrecorded:
  findings: >-
    hypertension=yes consciousness=alert face_weakness=yes arm_weakness=yes leg_weakness=yes
    limb_power=4
  leads: lacune
A hemiparesis with a low NIHSS is a lacune:
  {findings: face_weakness=yes arm_weakness=yes leg_weakness=yes nihss=4, leads: lacune}
A sensorimotor stroke on waking with nothing cortical is a lacune:
  findings: >-
    onset_activity=on_waking face_weakness=yes arm_weakness=yes leg_weakness=yes sensory_loss=yes
    aphasia=no neglect=no
  leads: lacune
Dysarthria with a clumsy hand in an alert hypertensive is a lacune:
  findings: >-
    hypertension=yes consciousness=alert dysarthria=yes face_weakness=yes arm_weakness=yes
    leg_weakness=no aphasia=no neglect=no hemianopia=no gaze_deviation=no brainstem_signs=no
  leads: lacune
  syndrome: [LACS]
An ataxic hemiparesis in an alert hypertensive with nothing cortical is a lacune:
  findings: >-
    hypertension=yes consciousness=alert arm_weakness=yes leg_weakness=yes brainstem_signs=yes
    aphasia=no neglect=no hemianopia=no gaze_deviation=no
  leads: lacune
Brainstem signs with weak limbs and field loss are too large for a lacune:
  findings: hypertension=yes arm_weakness=yes brainstem_signs=yes hemianopia=yes
  under: {lacune: 0.05}
Slurred speech with a drooping face and nothing else is a lacune:
  findings: >-
    consciousness=alert dysarthria=yes face_weakness=yes arm_weakness=no leg_weakness=no
    sensory_loss=no aphasia=no neglect=no hemianopia=no brainstem_signs=no
  leads: lacune
A weak hand alone is more often cortical than lacunar:
  findings: >-
    arm_weakness=yes face_weakness=no leg_weakness=no dysarthria=no sensory_loss=no aphasia=no
    neglect=no
  above: [thrombosis, lacune]
Arm and leg weak with the face spared and nothing cortical is a lacune:
  findings: >-
    hypertension=yes arm_weakness=yes leg_weakness=yes face_weakness=no aphasia=no neglect=no
    hemianopia=no brainstem_signs=no
  leads: lacune
Drowsiness makes a lacune the least likely infarct:
  {findings: consciousness=drowsy arm_weakness=yes leg_weakness=yes, above: [embolus, lacune]}
An NIHSS of 20 is no lacune:
  {findings: nihss=20 hypertension=yes diabetes=yes, under: {lacune: 0.05}}
A lacunar syndrome does not exclude a bleed:
  findings: >-
    hypertension=yes bp=170/100 face_weakness=yes arm_weakness=yes leg_weakness=yes aphasia=no
    neglect=no hemianopia=no
  bleed: [0.05, 0.3]

A gradual hemiplegia with headache, vomiting and very high pressure is an ICH:
  findings: course=gradual headache=yes vomiting=yes bp=210/120 arm_weakness=yes leg_weakness=yes
  leads: ich
  bleed: [0.8, 1]
  warns: yes
AF on an anticoagulant in coma is a bleed before it is an embolus:
  {findings: af=yes anticoagulant=yes consciousness=coma, leads: ich, warns: yes}
So it is at 82 with a hemiplegia:
  findings: age=82 af=yes anticoagulant=yes consciousness=coma arm_weakness=yes leg_weakness=yes
  above: [hemorrhage, embolus]
A drowsy hypertensive who vomits with a hemiplegia has an ICH:
  findings: hypertension=yes consciousness=drowsy vomiting=yes sbp=200 arm_weakness=yes
  leads: ich
Headache, vomiting and ataxia at very high pressure are a cerebellar ICH:
  findings: >-
    age=70 hypertension=yes headache=yes thunderclap=no vomiting=yes bp=205/115 brainstem_signs=yes
    arm_weakness=no leg_weakness=no
  leads: ich
Coma with brainstem signs and weak limbs at extreme pressure is a pontine ICH:
  findings: consciousness=coma brainstem_signs=yes arm_weakness=yes bp=230/130 hypertension=yes
  leads: ich
A worsening cortical deficit with headache after an earlier bleed is an ICH:
  {findings: age=78 prior_hemorrhage=yes headache=yes course=gradual hemianopia=yes, leads: ich}
A thunderclap headache with a hemiplegia is a bleed:
  {findings: thunderclap=yes arm_weakness=yes leg_weakness=yes, bleed: [0.5, 1], warns: yes}
A hemiplegia makes ICH likelier than SAH:
  {findings: headache=yes vomiting=yes arm_weakness=yes leg_weakness=yes, above: [ich, sah]}
A young man with headache, a seizure and a hemiparesis has a bleed:
  {findings: age=30 headache=yes seizure=yes arm_weakness=yes, leads: ich, warns: yes}
An anticoagulant without AF raises the chance of a bleed:
  {findings: anticoagulant=yes af=no, than: anticoagulant=no af=no, more: hemorrhage}
Drowsiness, headache and vomiting at 204/112 are an ICH:
  findings: >-
    age=61 consciousness=drowsy headache=yes thunderclap=no vomiting=yes neck_stiffness=no bp=204/112
    anticoagulant=no
  leads: ich
  bleed: [0.75, 1]
A sudden hemiplegia with headache and vomiting at high pressure is an ICH, even if alert:
  findings: >-
    age=62 course=maximal consciousness=alert bp=195/110 headache=yes thunderclap=no vomiting=yes
    arm_weakness=yes leg_weakness=yes limb_power=2
  leads: ich
  bleed: [0.6, 1]
A paralysis at very high pressure may be a bleed, even if alert with no headache or vomiting:
  findings: >-
    age=56 consciousness=alert bp=200/115 headache=no vomiting=no face_weakness=yes arm_weakness=yes
    leg_weakness=yes limb_power=1 sensory_loss=yes aphasia=no neglect=no hemianopia=no
  bleed: [0.15, 0.6]
  warns: yes
A drowsy patient with AF and a sudden total anterior syndrome still has an embolus:
  findings: >-
    age=80 af=yes course=maximal gcs=12 bp=160/85 arm_weakness=yes leg_weakness=yes limb_power=0
    aphasia=yes gaze_deviation=yes
  leads: embolus
  warns: no
A weak arm makes an ICH likelier than a weak face alone does:
  findings: face_weakness=yes arm_weakness=yes
  than: face_weakness=yes arm_weakness=no
  more: ich
A sudden onset says little against an ICH:
  {findings: course=maximal, than: course=stepwise, more: ich}
Confusion speaks for an ICH:
  {findings: confusion=yes, than: confusion=no, more: ich}
A pressure of 160 says little:
  {findings: bp=160/90, bleed: [0.12, 0.17], warns: no}

A thunderclap headache alone is SAH:
  {findings: thunderclap=yes, leads: sah, warns: yes}
A thunderclap headache with a normal examination is SAH, even without a stiff neck:
  findings: >-
    age=48 thunderclap=yes consciousness=alert neck_stiffness=no face_weakness=no arm_weakness=no
    leg_weakness=no sensory_loss=no aphasia=no dysarthria=no neglect=no hemianopia=no
    gaze_deviation=no brainstem_signs=no
  leads: sah
  bleed: [0.95, 1]
  syndrome: [none]
A headache with no deficit is SAH:
  {findings: headache=yes nihss=0, leads: sah}
Headache, vomiting and a stiff neck in a young woman are SAH:
  {findings: age=42 sex=female headache=yes vomiting=yes neck_stiffness=yes, leads: sah}
Collapse with headache during exertion is SAH:
  {findings: onset_activity=physical_stress headache=yes syncope=yes, leads: sah, warns: yes}
Sudden coma after a sentinel headache is SAH:
  {findings: age=52 sentinel=yes course=maximal syncope=yes consciousness=coma, leads: sah}
AF does not turn a thunderclap headache with a stiff neck into an embolus:
  {findings: age=74 af=yes thunderclap=yes neck_stiffness=yes, above: [sah, embolus]}

Brainstem signs make a posterior syndrome:
  {findings: brainstem_signs=yes, syndrome: [POCS]}
Hemiplegia, aphasia and hemianopia make a total anterior syndrome:
  findings: arm_weakness=yes leg_weakness=yes aphasia=yes hemianopia=yes brainstem_signs=no
  syndrome: [TACS]
Aphasia with full fields is a partial anterior syndrome:
  {findings: consciousness=alert aphasia=yes hemianopia=no brainstem_signs=no, syndrome: [PACS]}

A patient who cannot stand has a posterior syndrome, whatever else is normal:
  findings: >-
    gait_ataxia=yes face_weakness=no arm_weakness=no leg_weakness=no sensory_loss=no aphasia=no
    dysarthria=no neglect=no hemianopia=no gaze_deviation=no brainstem_signs=no
  syndrome: [POCS]
Isolated vertigo may still be a posterior stroke:
  findings: >-
    vertigo=yes face_weakness=no arm_weakness=no leg_weakness=no sensory_loss=no aphasia=no
    dysarthria=no neglect=no hemianopia=no gaze_deviation=no brainstem_signs=no
  syndrome: [POCS, none]
A sudden headache with a normal examination is a warning, even if nobody says thunderclap:
  findings: age=58 headache=yes course=maximal nihss=0
  warns: yes
