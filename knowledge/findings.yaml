# What can be said about a patient, in bedside order. docs/knowledge.md describes the format.
# A finding without `options` or `range` is yes or no. `also` lists other spellings, and `noted`
# is how an answer reads in a note, where its label would read badly.
#
# A finding may also have these keys:
#   `one_option`       An answer such as a|b is refused.
#   `asked_when`       It is asked only once this condition holds.
#   `untestable_when`  It is not asked while this condition holds.
#   `untestable_by`    This excuses an item of a scale, which then adds nothing to the total.
#   `confirms`         If it is answered no, the finding named here is asked again.
#   `may_name`         A reply that is an option of the finding named here answers both.
#   `grades`           They say what each value of a small whole number means.
#   `sum_of`           It is the total of these findings, once all of them are known.
#   `event`            It is the time of something done, which can be stamped.
#   `under_range`      A value under the range gets this `message`. So do its `words` and `units`.
# A range runs `from` one number `to` another, in a `unit`, and may have these keys:
#   `step`, `whole`    They give its precision.
#   `duration`         It is in hours, and can be typed as 70m or 1h10.
#   `below`            It must be under the finding named here.
#   `note`             These words follow the range wherever that is stated.
#   `widest_band`      A band up to this wide is read as its middle.
#   `open_band_from`   From this value up, a band such as 89+ is read as its start.

words:
  yes: [y, "true", t, "1", "1.0", present, positive, checked]
  no: [n, "false", f, "0", "0.0", absent, negative, none, nil, unchecked]
  unknown: ["", unknown, unk, "?", "-", ".", na, n/a, "#n/a", nan, "null", "~", nk, nd, ni, nask,
            asku, missing, not known, not recorded, not assessed, not done, not documented,
            not available, cannot assess, untestable, not sure, unsure, dont know, "don't know"]

findings:
  imaging:
    label: imaging
    question: What has brain imaging shown?
    help: >-
      Answer "no bleed" only when a CT or MRI of this event has been read and shows no blood.
      "Other bleed" is subdural or epidural blood, or blood in a tumor or an infarct. "Out of
      reach" means that no transfer can bring this patient to a scanner. Change this answer when
      the scan comes back.
    options:
      pending: {label: not yet done, also: [not yet, awaited]}
      unavailable: {label: only by transfer, also: [none available, transfer]}
      no_bleed: {label: no bleed, also: [clear]}
      ich: {label: ICH}
      sah: {label: SAH}
      other_bleed: {label: other bleed}
      # It stands last so that the keys of the scan's results never move.
      out_of_reach: {label: out of reach}
    one_option: yes

  # Patient
  age:
    label: age
    also: [age years, age in years, age yrs, age at onset, age at admission, patient age]
    question: Age in years?
    help: Age at this stroke, in completed years. An estimate is fine. Adults only.
    range: {from: 18, to: 120, unit: years, also: [y, yo, yr, yrs, year], note: adults only,
            widest_band: 10, open_band_from: 80}
    under_range:
      words: [child, infant, baby, newborn, neonate, toddler, teen, teenager, adolescent, pediatric,
              paediatric]
      units: [mo, mos, month, months, w, wk, wks, week, weeks, d, day, days]
      message: >-
        Children have strokes too, but these odds and steps are for adults, so none are given. If a
        stroke is suspected, call pediatric neurology now, and image urgently unless that is done.
  sex:
    label: sex
    also: [gender, patient sex]
    question: Sex?
    help: Sex at birth, as the registries behind the tables recorded it.
    options:
      female: {also: [f, woman], noted: female}
      male: {also: [m, man], noted: male}

  # History
  hypertension:
    label: hypertension
    also: [htn, hbp, high blood pressure, history of hypertension]
    question: Known hypertension before this stroke?
    help: >-
      Diagnosed or treated before today. A high reading now does not count: it is asked
      separately. Check the drug list.
  diabetes:
    label: diabetes
    also: [dm, diabetes mellitus, diabetic, t2dm]
    question: Known diabetes?
    help: >-
      Type 1 or 2, diagnosed or treated before today. One high glucose in an acute illness does
      not count. Check the drug list.
  hyperlipidemia:
    label: hyperlipidemia
    also: [hyperlipidaemia, dyslipidemia, dyslipidaemia, hypercholesterolemia,
           hypercholesterolaemia, hld, high cholesterol]
    question: Known hyperlipidemia?
    help: Raised cholesterol diagnosed before today, or a lipid-lowering drug taken for it.
  smoking:
    label: smoking
    also: [smoker, current smoker, current smoking, tobacco]
    question: Current smoker?
    help: Smokes tobacco now, or stopped within the past year. Earlier smoking is no.
    options:
      yes: {also: [current, current smoker]}
      no: {also: [never, former, ex, ex-smoker, non-smoker]}
  alcohol:
    label: heavy alcohol
    also: [heavy alcohol, alcohol abuse, alcohol excess, heavy drinking]
    question: Heavy alcohol use?
    help: >-
      More than about 21 units (170 g) a week, regular binges, or known dependence. Ask a
      relative too. Social drinking is no.
  coronary_disease:
    label: coronary disease
    also: [cad, ihd, coronary artery disease, coronary heart disease, ischemic heart disease,
           ischaemic heart disease]
    question: Coronary disease?
    help: Earlier myocardial infarction, angina, coronary stent or bypass. Look for a sternotomy.
  recent_mi:
    label: recent myocardial infarction
    also: [recent myocardial infarction]
    question: A myocardial infarction in the past four weeks?
    help: One found on today's ECG counts. An older one is coronary disease.
  heart_failure:
    label: heart failure
    also: [chf, hf, ccf, congestive heart failure, cardiac failure]
    question: Heart failure?
    help: >-
      Diagnosed heart failure or cardiomyopathy, or a known low ejection fraction. Look for
      raised neck veins, basal crackles and edema.
  valve_disease:
    label: valve disease
    also: [valvular disease, valvular heart disease, vhd]
    question: Valve disease or a prosthetic valve?
    help: >-
      Mitral stenosis, rheumatic valve disease, a prosthetic valve or endocarditis. Listen for a
      diastolic murmur or valve clicks. Mild regurgitation or aortic sclerosis is no.
  atrial_fibrillation:
    label: atrial fibrillation
    also: [af, afib, a fib, known af]
    question: Atrial fibrillation, in the history or on today's ECG?
    help: >-
      Any atrial fibrillation or flutter, paroxysmal included. Feel for an irregularly irregular
      pulse and confirm it on the ECG.
  peripheral_artery_disease:
    label: peripheral artery disease
    also: [pad, pvd, peripheral arterial disease, peripheral vascular disease, claudication]
    question: Peripheral artery disease?
    help: >-
      Calf pain on walking that rest relieves, or a leg bypass, stent or amputation for
      ischemia. Feel the foot pulses.
  prior_tia:
    label: earlier TIA
    also: [previous tia, history of tia, earlier tia]
    question: Any earlier TIA?
    help: >-
      A sudden focal deficit that cleared within 24 hours, before this event. Ask about brief
      weakness, loss of speech, or blindness in one eye in the past weeks.
  repeated_same_tia:
    label: repeated TIAs of one kind
    also: [stereotyped tia, crescendo tia]
    question: Two or more recent TIAs with the same symptoms?
    help: Brief attacks in the past weeks, each in the same limbs, eye or speech.
  known_stenosis:
    label: known stenosis
    question: A known stenosis of an artery to the brain?
    help: >-
      A narrowing of 50% or more in a carotid, vertebral or intracranial artery, known before this
      stroke. One that is found in this stroke's work-up does not count.
  prior_infarct:
    label: earlier infarct
    also: [previous infarct, prior ischemic stroke, previous ischemic stroke,
           prior ischaemic stroke, previous ischaemic stroke, prior stroke, previous stroke]
    question: Any earlier ischemic stroke?
    help: >-
      An earlier stroke that was not a known bleed. Ask what deficit it left, so that old signs
      are not taken for new ones.
  prior_hemorrhage:
    label: earlier brain bleed
    also: [prior haemorrhage, previous hemorrhage, previous haemorrhage, prior ich, previous ich]
    question: Any earlier bleed in or around the brain?
    help: An earlier ICH or SAH not caused by injury. Look for a craniotomy scar.
  anticoagulant:
    label: anticoagulant
    also: [anticoagulants, anticoagulation, anticoagulated, on anticoagulant, oac]
    question: Taking an anticoagulant?
    help: >-
      Warfarin or another vitamin K antagonist, apixaban, rivaroxaban, edoxaban, dabigatran, or
      treatment-dose heparin. Check the drug list and ask relatives. Aspirin and clopidogrel
      are not anticoagulants.
    options:
      yes: {also: [warfarin, doac, noac, vka, apixaban, rivaroxaban, edoxaban, dabigatran, coumadin,
                   eliquis, xarelto, pradaxa, heparin, enoxaparin, lmwh], noted: on an anticoagulant}
      no: {}
    may_name: anticoagulant_drug
  anticoagulant_drug:
    label: which anticoagulant
    question: Which anticoagulant?
    help: Check the drug list or the packet. Heparin counts only at a treatment dose.
    options:
      warfarin: {also: [coumadin], noted: on warfarin}
      apixaban: {also: [eliquis], noted: on apixaban}
      rivaroxaban: {also: [xarelto], noted: on rivaroxaban}
      edoxaban: {noted: on edoxaban}
      dabigatran: {also: [pradaxa], noted: on dabigatran}
      heparin: {also: [enoxaparin, lmwh], noted: on treatment-dose heparin}
      other: {noted: on another anticoagulant}
    asked_when: {anticoagulant: yes}
  hours_since_found:
    label: woke or was found
    question: When did the patient wake with the deficit, or when was it found?
    help: >-
      Within 4.5 hours of this time, MRI can still select a patient for thrombolysis. If the onset was
      seen, give that time.
    range: {from: 0, to: 600, step: 0.01, unit: hours ago, duration: yes}
  hours_since_last_dose:
    label: last dose
    question: When was the anticoagulant's last dose?
    help: Ask the patient, a relative or the care home. If nobody knows, leave it unknown.
    range: {from: 0, to: 600, step: 0.01, unit: hours ago, duration: yes}
    asked_when: {anticoagulant: yes}
  antiplatelet:
    label: antiplatelet
    also: [antiplatelets, on antiplatelet]
    question: Taking an antiplatelet drug?
    help: >-
      Aspirin, clopidogrel, dipyridamole, ticagrelor or prasugrel in the days before the stroke.
      A dose given since onset does not count.
    options:
      yes: {also: [aspirin, clopidogrel], noted: on an antiplatelet}
      no: {}
  prior_disability:
    label: earlier disability
    also: [previous disability, premorbid dependence]
    question: Did the patient need help with daily living before this stroke?
    help: >-
      Yes if help was needed to wash, dress, eat, walk or run the home: a modified Rankin grade of 3
      or more. It is weighed for reperfusion, and forbids nothing.
    options:
      yes: {noted: needed help with daily living before}
      no: {noted: independent before}
  prior_mrs:
    label: earlier mRS
    also: [premorbid mrs, prestroke mrs, baseline mrs]
    question: >-
      Modified Rankin grade before this stroke: 0 no symptoms, 1 no disability, 2 independent but limited,
      3 needs some help, 4 needs help to walk, 5 bedridden?
    help: As the patient was in the week before. Ask a relative. It is weighed, and forbids nothing.
    range: {from: 0, to: 5, whole: yes}

  # Onset
  onset_activity:
    label: onset
    also: [activity at onset]
    question: What was the patient doing at onset?
    help: >-
      "On waking": the deficit was there on waking or rising. "Physical stress": lifting,
      straining, sport or intercourse. Anything else while awake, rest included, is ordinary.
    options:
      on_waking: {label: on waking, also: [waking, wake up, asleep, sleep, on arising],
                  noted: woke with it}
      physical_stress: {label: physical stress, also: [exertion, exercise],
                        noted: onset during exertion}
      ordinary_activity: {label: ordinary activity, also: [ordinary, daily activity],
                          noted: onset while awake}
  early_course:
    label: course
    also: [course]
    question: How did the deficit develop in the first hours?
    help: >-
      Ask a witness. "Maximal at onset": at its worst within a minute or two. "Stepwise":
      worse in distinct steps. "Gradual": smoothly worse over minutes to hours. "Fluctuating":
      better and worse by turns. If nobody saw it begin, leave it unknown.
    options:
      maximal_at_onset: {label: maximal at onset, also: [maximal, sudden, abrupt],
                         noted: at its worst at once}
      stepwise: {also: [stuttering], noted: worsening in steps}
      gradual: {also: [smooth], noted: steadily worsening}
      fluctuating: {also: [fluctuant], noted: fluctuating}
  headache:
    label: headache
    also: [headache at onset]
    question: Headache at onset?
    help: >-
      A new headache that began with the deficit or within about two hours of it. If the patient
      cannot say, ask a witness; if nobody knows, leave it unknown.
  thunderclap_headache:
    label: thunderclap headache
    also: [thunderclap]
    question: "Thunderclap headache: sudden and severe, at its peak within 5 minutes?"
    help: >-
      Ask how long it took to reach its worst, not only how bad it was. Seconds to about five
      minutes is yes, and so is any severe headache that the patient calls sudden. Easing since
      then does not make it no.
  sentinel_headache:
    label: sentinel headache
    also: [sentinel, warning headache]
    question: A sudden, severe, unusual headache in the days or weeks before?
    help: >-
      A separate episode in the past four weeks, unlike the patient's usual headaches. It may
      have been a small leak from an aneurysm.
  vomiting:
    label: vomiting
    also: [vomit, vomited, emesis, vomiting at onset]
    question: Vomiting since onset?
    help: Vomited at onset or in the first hours. Nausea alone is no. Ask the ambulance crew.
  seizure:
    label: seizure
    also: [seizures, convulsion, convulsions, seizure at onset]
    question: A seizure at onset?
    help: >-
      Focal or generalized convulsions at onset or in the first hours. Ask a witness; look for a
      bitten tongue and incontinence.
  loss_of_consciousness:
    label: blackout
    # Not LOC: registries use that for the level of consciousness too.
    also: [loss of consciousness at onset, blackout at onset, syncope]
    question: Loss of consciousness at onset, even briefly?
    help: >-
      Unresponsive at onset, for however short a time. Ask a witness. Falling because of
      weakness is no. The present level of consciousness is asked separately.

  # Examination
  consciousness:
    label: consciousness
    also: [level of consciousness, conscious level, consciousness level]
    question: Level of consciousness now?
    help: >-
      Call the patient, then use a painful stimulus. Alert: awake and attending, even if aphasic
      (GCS 15). Drowsy: needs rousing by voice or pain (about GCS 9-14). Coma: cannot be roused
      (GCS 8 or less).
    options:
      alert: {also: [awake, conscious, fully alert], noted: alert}
      drowsy: {also: [somnolent, lethargic, obtunded, stupor, stuporous], noted: drowsy}
      coma: {also: [comatose, unconscious, unresponsive], noted: in coma}
  gcs:
    label: GCS
    question: Glasgow Coma Scale total?
    help: >-
      Add eyes (4 open, 3 to voice, 2 to pain, 1 none), voice (5 oriented, 4 confused, 3 words, 2
      sounds, 1 none) and movement (6 obeys, 5 localizes, 4 withdraws, 3 flexes, 2 extends, 1 none).
    range: {from: 3, to: 15, whole: yes}
  falling_consciousness:
    label: falling consciousness
    question: Has consciousness fallen since onset?
    help: >-
      Yes if the patient is less awake now than earlier in this illness. Ask the ambulance crew or a
      witness. Unconscious from the first moment is no.
  confusion:
    label: confusion
    also: [confused]
    question: New confusion?
    help: Disoriented, agitated or muddled, beyond any aphasia and beyond the patient's usual state.
  systolic_bp:
    label: systolic pressure
    also: [sbp, systolic, sys bp, bp sys, bp systolic, systolic pressure, systolic blood pressure]
    question: Systolic pressure?
    help: The first reading after onset, before any treatment, with a cuff that fits.
    range: {from: 40, to: 320, unit: mmHg}
  diastolic_bp:
    label: diastolic pressure
    also: [dbp, diastolic, dia bp, bp dia, bp diastolic, diastolic pressure,
           diastolic blood pressure]
    question: Diastolic pressure?
    help: The first reading after onset, before any treatment, with a cuff that fits.
    range: {from: 20, to: 220, unit: mmHg, below: systolic_bp}
  glucose_mg_dl:
    label: glucose
    question: Glucose in mg/dL?
    help: Finger-stick glucose, measured now.
    range: {from: 5, to: 2700, unit: mg/dL, also: [mg]}
  glucose_mmol_l:
    label: glucose
    question: Glucose in mmol/L?
    help: Finger-stick glucose, measured now.
    # Higher values are nearly always mg/dL, where they would be dangerously low.
    range: {from: 0.2, to: 45, step: 0.01, unit: mmol/L, also: [mmol],
            note: give a higher value in mg/dL}
  glucose_reads_lo:
    label: glucose meter reads LO
    question: Does the glucose meter read LO?
    help: Meters show LO for a glucose too low to measure.
  glucose_reads_hi:
    label: glucose meter reads HI
    question: Does the glucose meter read HI?
    help: Meters show HI for a glucose too high to measure.
  glucose_was_low:
    label: low glucose earlier
    question: Was the glucose truly low earlier, and has it been treated?
    help: Yes if a low reading was real and has since been corrected. No if it was mistyped.
  neck_stiffness:
    label: neck stiffness
    also: [stiff neck, nuchal rigidity, neck rigidity, meningism, meningismus]
    question: Neck stiffness?
    help: >-
      With the patient supine, flex the neck gently: resistance to flexion but not to rotation is
      yes. Do not test after a possible neck injury. It takes hours to appear and may be lost in
      coma, so its absence does not exclude SAH.
  carotid_bruit:
    label: carotid bruit
    also: [bruit, cervical bruit, neck bruit]
    question: Carotid bruit?
    help: >-
      Listen below the angle of the jaw on both sides with the breath held. A sound that grows
      louder toward the heart is a transmitted murmur, not a bruit.
  face_weakness:
    label: face weakness
    also: [facial weakness, facial droop, facial palsy, face droop]
    question: New weakness of one side of the face?
    help: >-
      Ask the patient to show the teeth, or watch the grimace to pain. A flat nasolabial fold or
      a drooping corner of the mouth is yes.
  arm_weakness:
    label: arm weakness
    also: [arm paresis, arm drift, upper limb weakness]
    question: New weakness of an arm or hand?
    help: >-
      Arms held out, palms up, eyes closed, for 10 seconds: drift or a weak grip on one side is
      yes. In a drowsy patient compare the two sides' response to pain.
  leg_weakness:
    label: leg weakness
    also: [leg paresis, leg drift, lower limb weakness]
    question: New weakness of a leg?
    help: >-
      Supine, each leg held at 30 degrees for 5 seconds: drift on one side is yes. In a drowsy
      patient compare the two sides' response to pain.
  side:
    label: side
    also: [weak side, side of weakness]
    question: Which side of the body is weak or numb?
    help: The side of the patient's body, not of the brain. For crossed signs, the side of the limbs.
    options:
      left: {also: [l, lt], noted: left side}
      right: {also: [r, rt], noted: right side}
      both: {also: [bilateral], noted: both sides}
    one_option: yes
  limb_power:
    label: limb power MRC
    also: [mrc, mrc grade]
    question: Weakest limb?
    grades: {0: no movement, 1: flicker, 2: slides, 3: lifts, 4: resists, 5: normal}
    help: >-
      The MRC grade of the weakest newly weak limb: 2 moves only with gravity removed, 3 lifts against
      gravity, and 4 moves against some resistance. In a drowsy patient, judge by the response to pain.
    range: {from: 0, to: 5, whole: yes}
    untestable_when: {all: [{arm_weakness: no}, {leg_weakness: no}]}
  sensory_loss:
    label: sensory loss
    also: [sensory deficit, numbness, hemisensory loss]
    question: New sensory loss on one side?
    help: Compare pinprick and light touch on the face, arm and leg of the two sides.
    untestable_when: {consciousness: coma}
  sensory_loss_in_two_parts:
    label: sensory loss in two of face, arm and leg
    question: Does the sensory loss take at least two of face, arm and leg?
    help: A loss in one part alone is too restricted for a lacunar syndrome.
  aphasia:
    label: aphasia
    also: [dysphasia]
    question: Aphasia?
    help: >-
      Ask the patient to name objects, repeat a sentence and follow a two-step command. Wrong or
      missing words, or poor understanding, is yes. Slurred but correct words are dysarthria.
    untestable_when: {consciousness: coma}
  dysarthria:
    label: dysarthria
    also: [slurred speech]
    question: Dysarthria?
    help: >-
      Ask the patient to repeat a few long words. Slurred sounds with the right words and
      grammar is yes. Leave it unknown if the patient does not speak.
    untestable_when: {consciousness: coma}
  neglect:
    label: neglect
    also: [inattention, hemineglect, extinction, visuospatial disorder]
    question: Neglect or inattention to one side?
    help: >-
      Touch both hands at once, then move fingers in both visual fields at once. Missing one side
      only when both are tested, or ignoring or denying that side, is yes.
    untestable_when: {consciousness: coma}
  hemianopia:
    label: hemianopia
    also: [hemianopsia, visual field defect, field defect, homonymous hemianopia]
    question: Visual field loss on one side?
    help: >-
      Count fingers in each quadrant, or test blink to threat from each side. Loss of the same
      half or quarter in both eyes is yes.
    untestable_when: {consciousness: coma}
  gaze_deviation:
    label: gaze deviation
    also: [conjugate deviation, eye deviation, conjugate gaze deviation]
    question: Both eyes deviated to one side?
    help: Watch the eyes at rest, then have them follow your face. Both held to one side is yes.
  brainstem_signs:
    label: brainstem signs
    also: [brainstem, cerebellar signs, brainstem or cerebellar signs]
    question: Brainstem or cerebellar signs, such as nystagmus or an unsteady gait?
    help: >-
      Look for double vision, skew, nystagmus, Horner's syndrome, pinpoint pupils, a cranial
      nerve palsy opposite the weak limbs, and ataxia beyond any weakness (finger-nose,
      heel-shin, sitting, walking). Dizziness alone is no.
  pupils_abnormal:
    label: abnormal pupils
    also: [abnormal pupils, anisocoria]
    question: Are the pupils unequal, fixed or pinpoint?
    help: Use a bright light. A known old difference, eye surgery or eye drops do not count.
    options:
      yes: {}
      no: {noted: normal pupils}
  bilateral_babinski:
    label: both toes upgoing
    also: [bilateral extensor plantars, both plantars extensor]
    question: Both plantar responses extensor?
    help: >-
      Stroke the outer edge of each sole from heel to toes. Yes only if the big toe goes up on
      both sides.
    options:
      yes: {noted: both plantars extensor}
      no: {noted: at most one plantar extensor}
  nihss:
    label: NIHSS
    also: [nihss score, nihss total, total nihss, admission nihss, baseline nihss,
           nihss on admission, nihss arrival, nihss on arrival, nih stroke scale]
    question: NIHSS total, if scored?
    help: >-
      The NIH Stroke Scale at this examination, before treatment. Leave it unknown rather than
      guess.
    range: {from: 0, to: 42, whole: yes}
    sum_of: [nihss_alertness, nihss_questions, nihss_commands, nihss_gaze, nihss_visual, nihss_face,
             nihss_left_arm, nihss_right_arm, nihss_left_leg, nihss_right_leg, nihss_ataxia,
             nihss_sensation, nihss_language, nihss_dysarthria, nihss_inattention]
  nihss_alertness:
    label: NIHSS 1a alertness
    question: NIHSS 1a alertness?
    grades: {0: alert, 1: roused by voice, 2: needs repeated or painful stimuli, 3: coma}
    help: Give 3 only if pain brings no movement beyond reflex posturing.
    range: {from: 0, to: 3, whole: yes}
  nihss_questions:
    label: NIHSS 1b questions
    question: "NIHSS 1b questions: month and age?"
    grades: {0: both right, 1: one, 2: neither}
    help: >-
      Score the first answer. Aphasia or stupor scores 2; a tube or a language barrier scores 1.
    range: {from: 0, to: 2, whole: yes}
  nihss_commands:
    label: NIHSS 1c commands
    question: "NIHSS 1c commands: close the eyes, make a fist?"
    grades: {0: both done, 1: one, 2: neither}
    help: Score the first attempt. A clear effort that weakness defeats counts as done.
    range: {from: 0, to: 2, whole: yes}
  nihss_gaze:
    label: NIHSS 2 gaze
    question: NIHSS 2 gaze?
    grades: {0: normal, 1: partial palsy, 2: forced deviation}
    help: Horizontal movement only. A deviation that turning the head overcomes scores 1.
    range: {from: 0, to: 2, whole: yes}
  nihss_visual:
    label: NIHSS 3 visual
    question: NIHSS 3 visual fields?
    grades: {0: full, 1: partial hemianopia, 2: complete, 3: blind}
    help: Use finger counting or threat. Extinction scores 1, and blindness of any cause 3.
    range: {from: 0, to: 3, whole: yes}
  nihss_face:
    label: NIHSS 4 face
    question: NIHSS 4 face?
    grades: {0: normal, 1: minor, 2: lower face paralyzed, 3: upper and lower}
    help: Ask for the teeth, the brows and closed eyes, or watch the grimace to pain.
    range: {from: 0, to: 3, whole: yes}
  nihss_left_arm:
    label: NIHSS 5a left arm
    untestable_by: amputation or fused joint
    question: NIHSS 5a left arm?
    grades: {0: no drift in 10 s, 1: drifts, 2: falls to the bed, 3: no lift, 4: no movement}
    help: Hold it at 90 degrees sitting, or 45 lying, for 10 seconds.
    range: {from: 0, to: 4, whole: yes}
  nihss_right_arm:
    label: NIHSS 5b right arm
    untestable_by: amputation or fused joint
    question: NIHSS 5b right arm?
    grades: {0: no drift in 10 s, 1: drifts, 2: falls to the bed, 3: no lift, 4: no movement}
    help: Hold it at 90 degrees sitting, or 45 lying, for 10 seconds.
    range: {from: 0, to: 4, whole: yes}
  nihss_left_leg:
    label: NIHSS 6a left leg
    untestable_by: amputation or fused joint
    question: NIHSS 6a left leg?
    grades: {0: no drift in 5 s, 1: drifts, 2: falls to the bed, 3: no lift, 4: no movement}
    help: Hold it at 30 degrees, lying, for 5 seconds.
    range: {from: 0, to: 4, whole: yes}
  nihss_right_leg:
    label: NIHSS 6b right leg
    untestable_by: amputation or fused joint
    question: NIHSS 6b right leg?
    grades: {0: no drift in 5 s, 1: drifts, 2: falls to the bed, 3: no lift, 4: no movement}
    help: Hold it at 30 degrees, lying, for 5 seconds.
    range: {from: 0, to: 4, whole: yes}
  nihss_ataxia:
    label: NIHSS 7 ataxia
    untestable_by: amputation or fused joint
    question: NIHSS 7 ataxia?
    grades: {0: "none", 1: in one limb, 2: in two}
    help: Count only what weakness does not explain. Paralysis or lack of understanding scores 0.
    range: {from: 0, to: 2, whole: yes}
  nihss_sensation:
    label: NIHSS 8 sensation
    question: NIHSS 8 sensation?
    grades: {0: normal, 1: dulled, 2: lost or in coma}
    help: Use a pin, and count only loss from the stroke. Loss on both sides, or coma, scores 2.
    range: {from: 0, to: 2, whole: yes}
  nihss_language:
    label: NIHSS 9 language
    question: NIHSS 9 language?
    grades: {0: normal, 1: mild aphasia, 2: severe, 3: "mute, global or in coma"}
    help: Have the patient name, describe and read, or write if intubated. Coma scores 3.
    range: {from: 0, to: 3, whole: yes}
  nihss_dysarthria:
    label: NIHSS 10 dysarthria
    untestable_by: intubation or a like barrier
    question: NIHSS 10 dysarthria?
    grades: {0: "none", 1: slurred, 2: unintelligible or mute}
    help: Have the patient repeat words. It is untestable only with a tube or a like barrier.
    range: {from: 0, to: 2, whole: yes}
  nihss_inattention:
    label: NIHSS 11 inattention
    question: NIHSS 11 inattention?
    grades: {0: "none", 1: in one sense, 2: profound or in several}
    help: Touch both sides at once, then show both. It scores only if it is seen.
    range: {from: 0, to: 2, whole: yes}

  # Context: no frequency table, so these never move the odds.
  hours_since_last_well:
    label: last well
    question: When was the patient last known well?
    help: >-
      When the patient was last seen or known to be normal, not when the deficit was found. After
      a night's sleep, that is bedtime. If nobody knows, leave it unknown.
    range: {from: 0, to: 600, step: 0.01, unit: hours ago, duration: yes}
  seen_well_before_sleep:
    label: last well before sleep
    question: "The patient woke with it. Is that time from before sleep, not from waking?"
    help: >-
      The windows run from when the patient was last known to be normal. If the time that you gave
      is when the patient woke or was found, answer no, and you are asked for the time again.
    asked_when: {all: [{onset_activity: on_waking}, {hours_since_last_well: {at_most: 4.5}}]}
    confirms: hours_since_last_well
  deficit_resolved:
    label: full recovery
    question: Has the deficit cleared completely?
    help: Yes only if the examination is now normal, gait, speech and visual fields included.
    options:
      yes: {noted: deficit cleared}
      no: {noted: deficit present}
  deficit_duration:
    label: duration
    question: How long did the deficit last?
    help: From its start until the patient was back to normal. If it came twice, the latest spell.
    options:
      under_10_minutes: {label: under 10 minutes, noted: lasted under 10 minutes}
      10_to_59_minutes: {label: 10 to 59 minutes, noted: lasted 10 to 59 minutes}
      an_hour_or_more: {label: an hour or more, noted: lasted an hour or more}
    one_option: yes
    asked_when: {deficit_resolved: yes}
  monocular_visual_loss:
    label: loss of vision in one eye
    also: [amaurosis fugax]
    question: Sudden loss of vision in one eye?
    help: Ask whether the patient covered each eye. A loss to one side in both eyes is hemianopia.
  spreading_symptoms:
    label: spreading tingling or lights
    question: Did tingling, zigzags or lights spread slowly, over 5 minutes or more?
    help: An aura adds something and spreads from part to part. A stroke mostly takes away, at once.
  worsened:
    label: worsening under observation
    question: Has the patient become clearly worse since the latest scan?
    help: >-
      If there has been no scan, since the first examination. A repeated examination that is clearly
      worse answers this by itself, and a recovery does not take that back.
    options:
      yes: {noted: worse under observation}
      no: {noted: no worse under observation}
  thrombolysis_given:
    label: thrombolysis given
    question: Has thrombolysis been given in the past 24 hours?
    help: An infusion that is still running counts.
    options:
      yes: {noted: thrombolysis given}
      no: {noted: no thrombolysis given}
  scanned_since_thrombolysis:
    label: scan since thrombolysis
    question: Was the latest scan taken after the thrombolysis?
    help: Unless this is yes, the scan is taken to have come before the drug, and excludes no bleed now.
    options:
      yes: {noted: scanned again after thrombolysis}
      no: {noted: not scanned since thrombolysis}
    asked_when: {thrombolysis_given: yes}
  disabling_deficit:
    label: disabling deficit
    question: Is the deficit disabling now?
    help: >-
      If it stayed as it is, it would stop the patient walking, talking, seeing, swallowing, self-care or
      work. Complete hemianopia, severe aphasia, neglect, and a limb that cannot be held up all count.
    options:
      yes: {noted: disabling deficit}
      no: {noted: not disabling}
    untestable_when: {deficit_resolved: yes}
  disabling_on_review:
    label: disabling on a second look
    question: Such signs usually count as disabling. On a second look, is the deficit disabling?
    help: >-
      Test speech, fields, gait and the weak limb again, and think of this patient's work and life. A yes
      opens thrombolysis, and a no confirms that the deficit is mild.
    options:
      yes: {noted: but disabling on a second look}
      no: {noted: mild on a second look}
    asked_when: {disabling_deficit: no}
  reperfusion_declined:
    label: decision against reperfusion
    question: Has the stroke center decided against both thrombolysis and thrombectomy?
    help: Answer no while either is still being weighed. A yes stops the clock, and brings the antiplatelet.
    options:
      yes: {noted: reperfusion declined}
      no: {noted: reperfusion not declined}
  antithrombotic_agreed:
    label: agreement to an antithrombotic
    question: Has the stroke center weighed the other causes and risks, and agreed to an antithrombotic?
    help: It lifts the wait for a head injury, fever, an earlier bleed or another risk of bleeding.
    options:
      yes: {noted: antithrombotic agreed with the stroke center}
      no: {noted: antithrombotic not yet agreed}
  angioedema:
    label: angioedema
    question: Is the tongue, a lip or the throat swelling?
    help: After thrombolysis it is often on one side, and is commoner on an ACE inhibitor.
  spells:
    label: spells in the past week
    also: [number of spells]
    question: How many spells in the past 7 days, this one included?
    help: Count each separate spell that cleared. Two or more are a crescendo.
    range: {from: 1, to: 99, whole: yes}
  forehead_weak:
    label: forehead weakness
    question: Is the forehead weak on that side too?
    help: Have the patient raise the eyebrows and shut the eyes tight. A stroke usually spares both.
    options:
      yes: {noted: forehead weak too}
      no: {noted: forehead spared}
  inconsistent_signs:
    label: inconsistent weakness
    also: [hoover, hoovers sign]
    question: "Is the weakness inconsistent: Hoover's sign, give-way, or drift without pronation?"
    help: >-
      Hoover's sign is a weak hip that extends strongly while the other leg is lifted against resistance.
      Anxiety or a psychiatric history is no sign.
  inr:
    label: INR
    question: INR, if it is back?
    help: It shows how strongly warfarin acts, and says nothing about a direct anticoagulant.
    range: {from: 0.5, to: 20, step: 0.01}
    asked_when: {anticoagulant_drug: warfarin}
  anticoagulant_worn_off:
    label: proof that the anticoagulant has worn off
    question: Does the last dose or a test show that the anticoagulant no longer acts?
    help: >-
      Yes for a direct anticoagulant last taken over 48 hours ago, or with a level that the stroke center
      accepts; and for heparin last given over 24 hours ago, with normal clotting. For warfarin, only the
      INR itself counts. A normal INR says nothing about a direct anticoagulant.
    options:
      yes: {noted: anticoagulant shown to have worn off}
      no: {noted: anticoagulant still acting}
    asked_when: {all: [{anticoagulant: yes}, {imaging: no_bleed}]}
  anticoagulant_level_safe:
    label: level or reversal of the anticoagulant
    question: Has the stroke physician cleared the anticoagulant, by a level or after reversal?
    help: A drug-specific level, or a reversal agent. A normal INR says nothing about a direct anticoagulant.
    options:
      yes: {noted: anticoagulant cleared by a level or reversal}
      no: {noted: anticoagulant not cleared by a level or reversal}
    asked_when: {all: [{anticoagulant: yes}, {imaging: no_bleed}]}
  vertigo:
    label: vertigo
    question: New vertigo?
    help: A new, continuing sense of spinning or tilting. Look for nystagmus.
  gait_ataxia:
    label: gait ataxia
    question: Newly unable to sit, stand or walk steadily?
    help: Sit the patient up and, if safe, walk them. Unsteadiness beyond any weakness is yes.
  head_injury:
    label: head injury
    question: A recent head injury?
    help: Any blow or fall in the past weeks, however slight. Examine the scalp.
  fever:
    label: fever
    question: Fever?
    help: A temperature of 38 C (100.4 F) or more, now or in the past days.
  neck_or_chest_pain:
    label: neck or chest pain
    question: New pain in the neck, chest or upper back?
    help: Ask about recent neck strain. Look for Horner's syndrome, and compare the arms' pulses.
  aortic_dissection_excluded:
    label: exclusion of aortic dissection
    question: Is an aortic dissection excluded?
    help: >-
      Yes if imaging shows a normal arch. Pain in the neck alone, with equal pulses, is enough only
      while the pressure is not low: a dissection of a neck artery does not forbid thrombolysis.
    options:
      yes: {label: "yes, by imaging", noted: aortic dissection excluded by imaging}
      no: {noted: aortic dissection not excluded}
      neck_only: {label: pain in the neck alone with equal pulses,
                  noted: pain in the neck alone with equal pulses}
    asked_when: {any: [{neck_or_chest_pain: yes}, {systolic_bp: {below: 90}}]}
  pregnancy:
    label: pregnancy
    also: [pregnant]
    question: Pregnant, or delivered in the past six weeks?
    help: Ask, and test if in doubt.
    options:
      yes: {noted: pregnant or postpartum}
      no: {}
    untestable_when: {any: [{sex: male}, {age: {above: 60}}]}

  # The timeline. consultation.yaml has its order and its targets.
  arrival_time:
    label: door
    also: [door time]
    question: When did the patient arrive?
    help: The earliest time at this hospital, and not triage. For a stroke in hospital, when it was found.
    event: yes
  scan_time:
    label: scan
    also: [ct time]
    question: When did the scan begin?
    help: The time of the first image. A second scan has a time of its own.
    event: yes
  needle_time:
    label: needle
    also: [bolus time]
    question: When was thrombolysis begun?
    help: The time of the bolus. Whatever was found after it counts as a change since the drug.
    event: yes
  puncture_time:
    label: puncture
    also: [groin time]
    question: When was the artery punctured for thrombectomy?
    help: The puncture of the groin or the wrist.
    event: yes
  reversal_time:
    label: reversal
    question: When was the reversal agent begun?
    help: The first dose of a drug that reverses an anticoagulant or thrombolysis.
    event: yes
  departure_time:
    label: departure
    also: [door out time]
    question: When did the patient leave?
    help: When the patient left for the ward, another hospital or home.
    event: yes
  thrombolytic:
    label: thrombolytic
    question: Which thrombolytic?
    help: Only its name is kept. The dose belongs on the drug chart.
    options:
      alteplase: {also: [tpa, rtpa, actilyse, activase], noted: alteplase}
      tenecteplase: {also: [tnk, tnkase, metalyse], noted: tenecteplase}
      other: {noted: another thrombolytic}
  no_thrombolysis_reason:
    label: reason for no thrombolysis
    question: Why is thrombolysis not given?
    help: Give the main reason, once it is decided. Thrombectomy stays open.
    options:
      too_late: {label: too late or onset unknown, noted: not thrombolysed because of the time window}
      mild: {label: mild or improving, noted: not thrombolysed as mild or improving}
      anticoagulant: {noted: not thrombolysed because of an anticoagulant}
      pressure: {label: pressure stays high, noted: not thrombolysed as the pressure stayed high}
      contraindication: {label: other contraindication, noted: not thrombolysed because of a contraindication}
      refused: {label: patient or family refused, noted: thrombolysis refused}
      not_stroke: {label: not a stroke, noted: not thrombolysed as not thought to be a stroke}
      other: {label: another reason, noted: not thrombolysed for another reason}
  destination:
    label: destination
    question: Where does the patient go?
    help: The next place of care.
    options:
      stroke_unit: {label: stroke unit, noted: to the stroke unit}
      intensive_care: {label: intensive care, also: [icu], noted: to intensive care}
      thrombectomy_center: {label: thrombectomy center, noted: to a thrombectomy center}
      neurosurgery: {noted: to neurosurgery}
      other_hospital: {label: another hospital, noted: to another hospital}
      ward: {label: another ward, noted: to a ward}
      home: {noted: discharged home}
      died: {noted: died}
  # Never asked. They say whom a scheme in care.yaml leaves out.
  transferred_in:
    label: transferred in
    question: Did the patient come from another hospital?
    help: Some schemes time only the first hospital.
    options:
      yes: {noted: transferred from another hospital}
      no: {noted: not transferred from another hospital}
  onset_in_hospital:
    label: onset in hospital
    question: Did the stroke happen in hospital?
    help: The patient was already an inpatient. The door is then the time at which the stroke was found.
    options:
      yes: {noted: stroke while an inpatient}
      no: {noted: stroke outside hospital}
  bedside_check:
    label: check
    question: Since the last examination, is there any of these?
    help: >-
      Rouse the patient, test speech and the limbs, and look at the tongue, the lips and the puncture sites.
      Choose the gravest change. For a second one, make another check.
    options:
      no_worse: {label: no worse, also: [none, "no"], noted: no worse than at the last check}
      deficit: {label: deficit worse, noted: deficit worse}
      drowsier: {noted: drowsier}
      headache: {label: new or worse headache, noted: new or worse headache}
      vomiting: {noted: vomiting}
      seizure: {noted: a seizure}
      bleeding: {label: serious bleeding, noted: serious bleeding}
      swelling: {label: swollen tongue or lip, also: [tongue], noted: swollen tongue or lip}

  # The scan's second line
  occlusion_site:
    label: occlusion
    also: [occlusion, cta]
    question: Which artery is occluded on angiography?
    help: As read on CT or MR angiography. Leave it unknown until there is a report.
    options:
      none: {label: no occlusion, also: [no, clear, negative], noted: no occlusion on angiography}
      ica: {label: ICA, also: [carotid], noted: ICA occlusion}
      m1: {label: M1, noted: M1 occlusion}
      m2: {label: M2, noted: M2 occlusion}
      basilar: {noted: basilar occlusion}
      other: {label: another artery, also: [aca, pca, vertebral, m3], noted: occlusion of another artery}
  occlusion_side:
    label: side of the occlusion
    question: On which side is the occlusion?
    help: The side of the artery, which is mostly opposite the weak limbs.
    options:
      left: {also: [l], noted: occlusion on the left}
      right: {also: [r], noted: occlusion on the right}
  aspects:
    label: ASPECTS
    question: ASPECTS, if it was scored?
    help: Ten is a normal CT. Each of ten regions with early ischemic change takes a point off.
    range: {from: 0, to: 10, whole: yes}
  ich_site:
    label: site of the bleed
    question: Where is the bleed?
    help: Where it began. Deep is the basal ganglia or the thalamus.
    options:
      deep: {also: [basal ganglia, thalamus, thalamic], noted: deep bleed}
      lobar: {noted: lobar bleed}
      cerebellum: {also: [cerebellar], noted: cerebellar bleed}
      brainstem: {also: [pons, pontine], noted: brainstem bleed}
  ich_volume_ml:
    label: hematoma volume
    question: Hematoma volume in mL?
    help: Half the product of its three diameters in cm.
    range: {from: 0, to: 400, step: 0.1, unit: mL}
  intraventricular_blood:
    label: intraventricular blood
    also: [ivh]
    question: Blood in the ventricles?
    help: Any amount counts.
  infratentorial:
    label: infratentorial origin
    question: Did the bleed start in the brainstem or cerebellum?
    help: As read on the first CT.

  # Each of these ends a suspicion that holds a drug back.
  sah_excluded:
    label: exclusion of SAH
    question: Has the specialist excluded SAH?
    help: >-
      By an expert read of the CT, with angiography or a lumbar puncture where it is needed. A plain report
      of no bleed is not enough. It counts only while the scan is clear.
    options:
      yes: {noted: SAH excluded by the specialist}
      no: {noted: SAH not excluded}
  cord_lesion_excluded:
    label: exclusion of a cord or aortic lesion
    question: Has imaging excluded a lesion of both the spinal cord and the aorta?
    help: Yes also if imaging has found the cause in the brain, such as both anterior cerebral arteries.
    options:
      yes: {noted: cord and aorta clear on imaging}
      no: {noted: cord or aorta not cleared}
  brain_infection_excluded:
    label: exclusion of a brain infection
    question: Has the specialist ruled out meningitis and encephalitis?
    help: Yes also if angiography or MRI shows a stroke that explains the signs.
    options:
      yes: {noted: brain infection ruled out}
      no: {noted: brain infection not ruled out}
  venous_thrombosis_excluded:
    label: exclusion of venous thrombosis
    question: Has venography excluded a venous thrombosis?
    help: It takes CT or MR venography. A plain CT is not enough.
    options:
      yes: {noted: venous thrombosis excluded}
      no: {noted: venous thrombosis not excluded}
  amyloid_excluded:
    label: exclusion of amyloid angiopathy
    question: Is a blood-sensitive MRI free of siderosis, surface blood and lobar microbleeds?
    help: It takes a T2* or susceptibility-weighted sequence.
    options:
      yes: {noted: no sign of amyloid angiopathy on MRI}
      no: {noted: amyloid angiopathy not excluded}

  # Contraindications to thrombolysis, from AHA/ASA 2026. The advice says what each one does.
  recent_brain_surgery:
    label: recent brain or spine surgery or injury
    question: Brain or spinal surgery or a serious head injury in 14 days, or a cord injury in 3 months?
    help: A serious head injury is a moderate or severe one.
  brain_tumor:
    label: brain tumor
    question: A known tumor within the brain?
    help: An intra-axial tumor. A meningioma lies outside the brain.
  amyloid_therapy:
    label: amyloid immunotherapy
    question: On an anti-amyloid antibody, or known to have its imaging changes (ARIA)?
    help: These drugs are given by infusion for Alzheimer's disease. Ask a relative.
  impaired_clotting:
    label: low platelets or impaired clotting
    question: Platelets under 100,000, INR over 1.7, or a long aPTT or PT, known or suspected?
    help: A long aPTT is over 40 s, and a long PT over 15 s. Await the tests only if you doubt them.
  active_bleeding:
    label: active internal bleeding
    question: Active internal bleeding?
    help: Ask about black stools, and blood in vomit or urine.
  endocarditis:
    label: suspected endocarditis
    question: Symptoms that fit infective endocarditis?
    help: Think of it with fever and a murmur, a prosthetic valve, or injected drugs.
  extensive_hypodensity:
    label: extensive hypodensity on CT
    question: Does the CT show extensive, clear hypodensity?
    help: An established large infarct, as the radiologist or stroke physician reads it.
  recent_brain_event:
    label: infarct, head injury or neurosurgery within 3 months
    question: An infarct, a serious head injury, or brain or spinal surgery within 3 months?
    help: Within 14 days, an injury or surgery is asked about separately.
  recent_surgery:
    label: recent major surgery or trauma
    question: Major surgery within 10 days, or major trauma within 14?
    help: Look for wounds and dressings.
  recent_bleed:
    label: recent gut or urinary bleed
    question: A gut or urinary bleed within 21 days?
    help: Check the discharge letters.
  recent_puncture:
    label: recent dural or arterial puncture
    question: A dural puncture, or one of a non-compressible artery, within 7 days?
    help: A lumbar puncture and an epidural count.

# One question that fills several findings: a pair such as 180/110, or one value in either unit.
joint_questions:
  blood_pressure:
    label: BP
    also: [bp]
    question: Blood pressure in mmHg?
    help: >-
      With a cuff that fits. In a stroke, the first reading after onset, before it is treated; for
      future risk, the usual reading now. Type both values as 180/110, or the systolic alone.
    example: 180/110
    pair: [systolic_bp, diastolic_bp]
  glucose:
    label: glucose
    also: [blood glucose, blood sugar]
    question: Finger-stick glucose?
    help: >-
      Hypoglycemia mimics stroke, so measure it in everyone. Type the unit too if it is not the one
      shown. If the meter reads LO or HI, type that, and treat at once.
    example: 5.5 mmol or 99 mg
    units: [glucose_mg_dl, glucose_mmol_l]
    words: {lo: glucose_reads_lo, low: glucose_reads_lo, hi: glucose_reads_hi}

# An implied answer is filled in and never asked. An answer that contradicts one is refused,
# unless the implication is `usually` so. They are worked through once, in this order.
implications:
  - when: {headache: no}
    then: {thunderclap_headache: no}
  - when: {thunderclap_headache: yes}
    then: {headache: yes}
  - {when: {prior_tia: no}, then: {repeated_same_tia: no}}
  - {when: {repeated_same_tia: yes}, then: {prior_tia: yes}}
  - when: {sensory_loss: no}
    then: {sensory_loss_in_two_parts: no}
  - when: {sensory_loss_in_two_parts: yes}
    then: {sensory_loss: yes}
  - when: {any: [{anticoagulant_drug: warfarin|heparin|other},
                 {anticoagulant_drug: apixaban|rivaroxaban|edoxaban|dabigatran}]}
    then: {anticoagulant: yes}
  - {when: {all: [{limb_power: {at_most: 4}}, {arm_weakness: no}]}, then: {leg_weakness: yes}}
  - {when: {all: [{limb_power: {at_most: 4}}, {leg_weakness: no}]}, then: {arm_weakness: yes}}
  - {when: {needle_time: {at_least: 0}}, then: {thrombolysis_given: yes}}
  - when: {any: [{thrombolytic: alteplase|tenecteplase}, {thrombolytic: other}]}
    then: {thrombolysis_given: yes}
  - when: {any: [{no_thrombolysis_reason: too_late|mild|anticoagulant|pressure},
                 {no_thrombolysis_reason: contraindication|refused|not_stroke|other}]}
    then: {thrombolysis_given: no}
  - {when: {bedside_check: deficit|drowsier|headache|vomiting|seizure}, usually: {worsened: yes}}
  - {when: {bedside_check: drowsier}, usually: {falling_consciousness: yes}}
  - {when: {bedside_check: headache}, usually: {headache: yes}}
  - {when: {bedside_check: vomiting}, usually: {vomiting: yes}}
  - {when: {bedside_check: seizure}, usually: {seizure: yes}}
  - {when: {bedside_check: bleeding}, usually: {active_bleeding: yes}}
  - {when: {bedside_check: swelling}, usually: {angioedema: yes}}
  - {when: {prior_mrs: {at_least: 3}}, then: {prior_disability: yes}}
  - {when: {prior_mrs: {at_most: 2}}, usually: {prior_disability: no}}
  - {when: {ich_site: cerebellum|brainstem}, then: {infratentorial: yes}}
  - {when: {ich_site: deep|lobar}, then: {infratentorial: no}}

  # The NIHSS items give the signs.
  - {when: {nihss_alertness: {at_least: 3}}, then: {consciousness: coma}}
  - {when: {nihss_alertness: {at_least: 1}}, usually: {consciousness: drowsy}}
  - {when: {nihss_alertness: {at_least: 1}}, then: {consciousness: drowsy|coma}}
  - {when: {nihss_alertness: {at_most: 0}}, usually: {consciousness: alert}}
  - {when: {nihss_face: {at_least: 1}}, then: {face_weakness: yes}}
  - {when: {nihss_face: {at_most: 0}}, usually: {face_weakness: no}}
  - {when: {nihss_sensation: {at_least: 1}}, then: {sensory_loss: yes}}
  - {when: {nihss_sensation: {at_most: 0}}, usually: {sensory_loss: no}}
  - {when: {nihss_language: {at_least: 1}}, then: {aphasia: yes}}
  - {when: {nihss_language: {at_most: 0}}, usually: {aphasia: no}}
  - {when: {nihss_dysarthria: {at_least: 1}}, then: {dysarthria: yes}}
  - {when: {nihss_dysarthria: {at_most: 0}}, usually: {dysarthria: no}}
  - {when: {nihss_inattention: {at_least: 1}}, then: {neglect: yes}}
  - {when: {nihss_inattention: {at_most: 0}}, usually: {neglect: no}}
  - {when: {nihss_visual: {at_least: 1}}, then: {hemianopia: yes}}
  - {when: {nihss_visual: {at_most: 0}}, usually: {hemianopia: no}}
  - {when: {nihss_left_arm: {at_least: 1}}, then: {arm_weakness: yes}}
  - {when: {nihss_right_arm: {at_least: 1}}, then: {arm_weakness: yes}}
  - when: {all: [{nihss_left_arm: {at_most: 0}}, {nihss_right_arm: {at_most: 0}}]}
    usually: {arm_weakness: no}
  - {when: {nihss_left_leg: {at_least: 1}}, then: {leg_weakness: yes}}
  - {when: {nihss_right_leg: {at_least: 1}}, then: {leg_weakness: yes}}
  - when: {all: [{nihss_left_leg: {at_most: 0}}, {nihss_right_leg: {at_most: 0}}]}
    usually: {leg_weakness: no}
  - {when: {nihss_gaze: {at_least: 2}}, then: {gaze_deviation: yes}}
  - {when: {nihss_gaze: {at_least: 1}}, usually: {gaze_deviation: yes}}
  - {when: {nihss_gaze: {at_most: 0}}, usually: {gaze_deviation: no}}
  # Ataxia in a weak limb may be an ataxic hemiparesis, which is a lacunar syndrome.
  - when: {all: [{nihss_ataxia: {at_least: 1}}, {arm_weakness: no}, {leg_weakness: no}]}
    usually: {brainstem_signs: yes}
  - when: {all: [{any: [{nihss_left_arm: {at_least: 1}}, {nihss_left_leg: {at_least: 1}}]},
                 {nihss_right_arm: {at_most: 0}}, {nihss_right_leg: {at_most: 0}}]}
    usually: {side: left}
  - when: {all: [{any: [{nihss_right_arm: {at_least: 1}}, {nihss_right_leg: {at_least: 1}}]},
                 {nihss_left_arm: {at_most: 0}}, {nihss_left_leg: {at_most: 0}}]}
    usually: {side: right}
  - when: {all: [{any: [{nihss_left_arm: {at_least: 1}}, {nihss_left_leg: {at_least: 1}}]},
                 {any: [{nihss_right_arm: {at_least: 1}}, {nihss_right_leg: {at_least: 1}}]}]}
    usually: {side: both}

  # By the scale's instructions, coma scores 2 on item 8 and 3 on item 9, and has no ataxia. Where
  # only some items are given, as in a table, a sign found absent scores 0 once 1b is scored.
  - when: {nihss_alertness: {at_least: 3}}
    usually: {nihss_ataxia: 0, nihss_sensation: 2, nihss_language: 3}
  - {when: {consciousness: alert}, usually: {nihss_alertness: 0}}
  - when: {all: [{nihss_questions: {at_least: 0}}, {face_weakness: no}]}
    usually: {nihss_face: 0}
  - when: {all: [{nihss_questions: {at_least: 0}}, {sensory_loss: no}]}
    usually: {nihss_sensation: 0}
  - when: {all: [{nihss_questions: {at_least: 0}}, {aphasia: no}]}
    usually: {nihss_language: 0}
  - when: {all: [{nihss_questions: {at_least: 0}}, {dysarthria: no}, {aphasia: no}]}
    usually: {nihss_dysarthria: 0}
  - when: {all: [{nihss_questions: {at_least: 0}}, {neglect: no}]}
    usually: {nihss_inattention: 0}
  - when: {all: [{nihss_questions: {at_least: 0}}, {hemianopia: no}]}
    usually: {nihss_visual: 0}
  - when: {all: [{nihss_questions: {at_least: 0}}, {arm_weakness: no}]}
    usually: {nihss_left_arm: 0, nihss_right_arm: 0}
  - when: {all: [{nihss_questions: {at_least: 0}}, {leg_weakness: no}]}
    usually: {nihss_left_leg: 0, nihss_right_leg: 0}
  - when: {all: [{nihss_questions: {at_least: 0}}, {side: left}]}
    usually: {nihss_right_arm: 0, nihss_right_leg: 0}
  - when: {all: [{nihss_questions: {at_least: 0}}, {side: right}]}
    usually: {nihss_left_arm: 0, nihss_left_leg: 0}

  # The GCS gives the level of consciousness. Aphasia lowers it in a patient who is wide awake.
  - {when: {gcs: {at_most: 8}}, usually: {consciousness: coma}}
  - {when: {gcs: {at_most: 8}}, then: {consciousness: drowsy|coma}}
  - {when: {gcs: {at_least: 15}}, usually: {consciousness: alert}}
  - {when: {all: [{gcs: {at_least: 10}}, {aphasia: yes}]}, usually: {consciousness: alert|drowsy}}
  - {when: {gcs: {at_most: 14}}, usually: {consciousness: drowsy}}
  - {when: {gcs: {at_least: 13}}, then: {consciousness: alert|drowsy}}

  # A limb that cannot be held up is disabling (a model estimate).
  - when: {all: [{limb_power: {at_most: 3}}, {deficit_resolved: no}]}
    usually: {disabling_deficit: yes}
