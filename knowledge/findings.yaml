# What can be said about a patient, in bedside order. docs/knowledge.md describes the format.
# A finding without `options` or `range` is yes or no. `also` lists other spellings.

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
      female: {also: [f, woman]}
      male: {also: [m, man]}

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
                   eliquis, xarelto, pradaxa]}
      no: {}
  antiplatelet:
    label: antiplatelet
    also: [antiplatelets, on antiplatelet]
    question: Taking an antiplatelet drug?
    help: >-
      Aspirin, clopidogrel, dipyridamole, ticagrelor or prasugrel in the days before the stroke.
      A dose given since onset does not count.
    options:
      yes: {also: [aspirin, clopidogrel]}
      no: {}

  # Onset
  onset_activity:
    label: onset
    also: [activity at onset]
    question: What was the patient doing at onset?
    help: >-
      "On waking": the deficit was there on waking or rising. "Physical stress": lifting,
      straining, sport or intercourse. Anything else while awake, rest included, is ordinary.
    options:
      on_waking: {label: on waking, also: [waking, wake up, asleep, sleep, on arising]}
      physical_stress: {label: physical stress, also: [exertion, exercise]}
      ordinary_activity: {label: ordinary activity, also: [ordinary, daily activity]}
  early_course:
    label: course
    also: [course]
    question: How did the deficit develop in the first hours?
    help: >-
      Ask a witness. "Maximal at onset": at its worst within a minute or two. "Stepwise":
      worse in distinct steps. "Gradual": smoothly worse over minutes to hours. "Fluctuating":
      better and worse by turns. If nobody saw it begin, leave it unknown.
    options:
      maximal_at_onset: {label: maximal at onset, also: [maximal, sudden, abrupt]}
      stepwise: {also: [stuttering]}
      gradual: {also: [smooth]}
      fluctuating: {also: [fluctuant]}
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
    label: blackout at onset
    # Not LOC: registries use that for the level of consciousness too.
    also: [loss of consciousness at onset, syncope]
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
      alert: {also: [awake, conscious, fully alert]}
      drowsy: {also: [somnolent, lethargic, obtunded, stupor, stuporous]}
      coma: {also: [comatose, unconscious, unresponsive]}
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
  bilateral_babinski:
    label: both toes upgoing
    also: [bilateral extensor plantars, both plantars extensor]
    question: Both plantar responses extensor?
    help: >-
      Stroke the outer edge of each sole from heel to toes. Yes only if the big toe goes up on
      both sides.
  nihss:
    label: NIHSS
    also: [nihss score, nihss total, total nihss, admission nihss, baseline nihss,
           nihss on admission, nihss arrival, nihss on arrival, nih stroke scale]
    question: NIHSS total, if scored?
    help: >-
      The NIH Stroke Scale at this examination, before treatment. Leave it unknown rather than
      guess.
    range: {from: 0, to: 42, whole: yes}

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
  disabling_deficit:
    label: disabling deficit
    question: Is the deficit disabling now?
    help: If it stayed as it is, it would stop the patient walking, talking, self-care or work.
    untestable_when: {deficit_resolved: yes}
  anticoagulant_worn_off:
    label: proof that the anticoagulant has worn off
    question: Does the last dose or a test show that the anticoagulant no longer acts?
    help: >-
      Yes for warfarin with an INR of 1.7 or less; for a direct anticoagulant last taken over 48
      hours ago, or with a level that the stroke center accepts; and for heparin last given over 24
      hours ago, with normal clotting. A normal INR says nothing about a direct anticoagulant.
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
      yes: {label: "yes, by imaging"}
      no: {}
      neck_only: {label: pain in the neck alone with equal pulses}
    asked_when: {any: [{neck_or_chest_pain: yes}, {systolic_bp: {below: 90}}]}
  pregnancy:
    label: pregnancy
    also: [pregnant]
    question: Pregnant, or delivered in the past six weeks?
    help: Ask, and test if in doubt.
    untestable_when: {any: [{sex: male}, {age: {above: 60}}]}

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
      Hypoglycemia mimics stroke, so measure it in everyone. The unit is never guessed. If the
      meter reads LO or HI, type that, and treat at once.
    example: 5.5 mmol or 99 mg
    units: [glucose_mg_dl, glucose_mmol_l]
    words: {lo: glucose_reads_lo, low: glucose_reads_lo, hi: glucose_reads_hi}

# An implied answer is filled in and never asked. An answer that contradicts one is refused.
implications:
  - when: {headache: no}
    then: {thunderclap_headache: no}
  - when: {thunderclap_headache: yes}
    then: {headache: yes}
  - when: {sensory_loss: no}
    then: {sensory_loss_in_two_parts: no}
  - when: {sensory_loss_in_two_parts: yes}
    then: {sensory_loss: yes}
