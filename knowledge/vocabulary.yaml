# The words that a typed line may hold. Nothing here moves the odds or the advice.
# In a phrase, a|b is either word, a| is that word or none, a_b is two words, and $name is any
# phrase of a set. Case, hyphens and apostrophes do not matter. docs/line.md describes the format.

sets:
  cannot: [cannot, can't, can not, couldn't, could not, unable to, not able to, inability to,
           wasn't able to, isn't able to, not|hasn't been able to, struggling to]
  trouble: [difficulty, difficulties, trouble, problems, difficulty in, difficulty with, trouble with]
  side: [left, right, l, r, lt, rt]
  his: [his, her, the, their]
  bleed: [bleed, bleeding, hemorrhage, haemorrhage, hematoma, haematoma, hge, blood, heme]
  headache: [headache, head ache, ha, h/a, head pain, cephalgia, cephalalgia]
  seizure: [seizure, seizures, sz, szs, convulsion, convulsions, fit, fits]
  infarct: [stroke, strokes, cva, cvas, infarct, infarcts]
  old: [old, last stroke|time, known to have had, previous, prior, prev, past, earlier, remote]
  fine: [normal, intact, fine, ok, okay, clear, full, nad]
  lytic: [tnk, tpa, rtpa, alteplase, tenecteplase, thrombolysis]
  month: [january, february, march, april, may, june, july, august, september, october, november, december]
  seen: [known, seen, heard, noted]

# The number or time that follows one of these answers its question.
values:
  age: [age, aged]
  blood_pressure: [bp, b/p, b p, nibp, blood pressure, pressure, pressures, sbp, systolic, systolic bp]
  glucose: [glucose, gluc, glu, glc, sugar, sugars, blood|capillary|serum|poc|random|fingerstick glucose|sugar|sugars,
            bm, bms, b m, bg, bgl, bs, bsl, cbg, fsg, fsbg, fsbs, fs, rbs, rbg, grbs, fingerstick, finger stick,
            finger prick, accucheck, accuchek, accu chek, glucometer, meter, dextrostix, hgt, bsr, glycemia,
            glycaemia]
  gcs: [gcs, g c s, glasgow, glasgow coma scale|score]
  nihss: [nihss, nih, n i h s s, n i h, nih|n_i_h| stroke scale, nihs]
  inr: [inr, i n r]
  fever: [temp, temperature, t, tmax]
  limb_power: [mrc, mrc grade]
  hours_since_last_well: [lkw, lkwt, lkn, lsw, lsn, ltsw, tlkw, l k w, last $seen| to_be| well|normal|fine|ok|okay,
                          well|fine|normal at|until|till, well|fine|normal at bedtime|bed, seen well|normal,
                          went to bed|sleep well|fine|normal|, bedtime, onset, onset time, time of onset, started,
                          began, starting, beginning, came on, sudden|acute|abrupt onset, witnessed onset,
                          after the| onset, window period, apparently normal|well|alright]
  hours_since_found: [found, discovered, noticed, first noticed, woke, woke up, awoke, woken, wakes]
  hours_since_last_dose: [last dose, last took, last taken, last tablet, last pill, ld, last dosed, last injection,
                          took it]
  arrival_time: [door, door time, arrived, arrival, arrival time]
  scan_time: [ct, scan, scanned, ct|scan time|done|start]
  needle_time: [needle, needle time, $lytic bolus|given|was_given|, thrombolysed, thrombolyzed, lysed]
  puncture_time: [groin puncture|, puncture]
  reversal_time: [reversal, reversed, pcc|idarucizumab|andexanet given|]
  departure_time: [departed, departure, door out]
  prior_mrs: [baseline|premorbid|pre_morbid|pre_stroke| mrs|rankin|modified_rankin]
  aspects: [aspects]

# Findings, by kind. A denial of one of the `names` makes the finding "no". The `kinds` are narrower
# than the finding, so that their denial says nothing: "no nystagmus", or "not on warfarin".
person:
  sex=female: {kinds: [f, female, woman, lady, girl, yof, she, her, she's]}
  sex=male: {kinds: [m, male, man, gentleman, gent, guy, chap, bloke, boy, mr, yom, he, his, him, he's]}

history:
  hypertension:
    names: [hypertension, hypertensive, htn, ht, hbp, high blood_pressure|bp, sht, shtn, hpt]
  diabetes:
    names: [diabetes, diabetes mellitus, diabetic, dm]
    kinds: [t1dm, t2dm, dm1, dm2, dm ii, dmii, t1d, t2d, iddm, niddm, type 1|2|i|ii diabetes|diabetic|dm,
            metformin]
  diabetes=no: {kinds: [nondiabetic]}
  hyperlipidemia:
    names: [hyperlipidemia, hyperlipidaemia, dyslipidemia, dyslipidaemia, hypercholesterolemia,
            hypercholesterolaemia, hld, hpl, dlp, high|raised|elevated cholesterol|chol|lipids]
  smoking:
    names: [smoker, smokes, smoke, smoking, smoked, tobacco, tobacco use, current|active smoker]
    kinds: [heavy|chronic|bidi|beedi|cigarette smoker, ppd]
  smoking=no: {kinds: [nonsmoker, exsmoker, ex|former smoker]}
  alcohol:
    names: [alcoholic, alcoholism, alcohol|etoh excess|abuse|misuse|dependence|dependent|xs,
            alcohol use disorder, heavy|excess|excessive|chronic daily| drinker|drinking|alcohol|etoh,
            drinks|drinking|alcohol heavily, daily etoh]
  coronary_disease:
    names: [cad, ihd, coronary artery|heart| disease, ischemic|ischaemic heart disease]
    kinds: [angina, cabg, pci, coronary|cardiac stent|stents|bypass, mi, awmi, iwmi, ptca, stemi, nstemi, heart attack,
            myocardial infarction]
  recent_mi coronary_disease:
    kinds: [recent mi|stemi|nstemi|heart_attack|myocardial_infarction]
  heart_failure:
    names: [congestive| heart|cardiac failure, chf, ccf, hf]
    kinds: [hfref, hfpef, cardiomyopathy, dcm, lvsd]
  valve_disease:
    names: [valve|valvular heart| disease]
    kinds: [mechanical|metallic|metal|prosthetic|tissue|mech|artificial heart|mitral|aortic| valve|mvr|avr,
            mitral stenosis, rheumatic heart|valve|mitral disease, rhd, mvr, avr, tavi, tavr,
            valve replacement]
  atrial_fibrillation:
    names: [af, a f, afib, a fib, atrial fibrillation|fib]
    kinds: [paf, atrial| flutter, aflutter, nvaf]
  peripheral_artery_disease:
    names: [pad, pvd, peripheral artery|arterial|vascular disease]
    kinds: [claudication]
  repeated_same_tia:
    kinds: [crescendo|stereotyped tia|tias|episodes|spells|attacks, identical episodes|spells|attacks]
  known_stenosis:
    names: [carotid stenosis]
    kinds: [ica|vertebral|basilar|intracranial|carotid_artery stenosis]
  prior_disability:
    kinds: [bedbound, bed bound, bedridden, hoist, hoisted, fully dependent, dependent for|in|on all| adl|adls|care,
            needs|requires help|assistance with all| adls|washing|dressing|daily_living|personal_care, total care,
            needs help washing|dressing]
  prior_disability=no:
    kinds: [independent, independently]
  pregnancy:
    names: [pregnant, pregnancy]
    kinds: [postpartum, post partum, gestation, postnatal, gave birth]
  amyloid_therapy: {kinds: [lecanemab, leqembi, donanemab, kisunla, aducanumab, aduhelm]}
  brain_tumor:
    names: [brain tumor|tumour]
    kinds: [glioma, glioblastoma, gbm, brain|cerebral mets|metastases|metastasis]

# These are history only where the line puts them in the past.
earlier:
  prior_infarct:
    names: [$infarct, ischemic|ischaemic $infarct]
    kinds: [lacunar|mca|pca|cerebellar|pontine $infarct]
  prior_tia:
    names: [tia, tias, t i a, mini stroke|strokes, transient ischemic|ischaemic attack|attacks]
  prior_hemorrhage:
    names: [ich, brain|intracranial|intracerebral|cerebral $bleed]
    kinds: [sah, subarachnoid $bleed|, hemorrhagic|haemorrhagic stroke]

drug:
  anticoagulant:
    names: [anticoagulant, anticoagulants, anticoagulation, anticoagulated, anticoag, anticoags, ac, oac,
            blood| thinner|thinners]
    kinds: [doac, noac, doacs, vka]
  anticoagulant anticoagulant_drug=warfarin: {kinds: [warfarin, coumadin, jantoven, marevan, warf]}
  anticoagulant anticoagulant_drug=apixaban: {kinds: [apixaban, eliquis, apix]}
  anticoagulant anticoagulant_drug=rivaroxaban: {kinds: [rivaroxaban, xarelto, riva]}
  anticoagulant anticoagulant_drug=edoxaban: {kinds: [edoxaban, lixiana, savaysa]}
  anticoagulant anticoagulant_drug=dabigatran: {kinds: [dabigatran, pradaxa]}
  anticoagulant anticoagulant_drug=heparin:
    kinds: [heparin drip|infusion|gtt,
            therapeutic|treatment|full dose| heparin|lmwh|enoxaparin|lovenox|clexane|dalteparin|tinzaparin]
  anticoagulant anticoagulant_drug=other:
    kinds: [acenocoumarol, acitrom, sintrom, phenprocoumon, marcumar]
  antiplatelet:
    names: [antiplatelet, antiplatelets, anti platelet|platelets]
    kinds: [aspirin, asa, ecosprin, clopidogrel, clopi, clopilet, plavix, ticagrelor, brilinta, brilique, prasugrel,
            effient, dipyridamole, aggrenox, dapt, ticag]

symptom:
  headache:
    names: [$headache]
    kinds: [headaches, head hurts|hurt|hurting, pain in $his head]
  thunderclap_headache:
    names: [thunderclap|thunder_clap $headache|]
    kinds: [worst ever| $headache of_life|of_his_life|of_her_life|of_my_life|ever|, whol, explosive $headache, $headache out of nowhere|the_blue,
            sudden|abrupt onset| of| severe|excruciating|worst|explosive occipital|frontal|holocranial|global|generalised|generalized| $headache,
            severe sudden onset| $headache, instantaneous severe| $headache]
  sentinel_headache: {names: [sentinel|warning $headache]}
  vomiting:
    names: [vomiting, vomit, vomits, vomited, vomitings, vom, emesis, n/v, n&v, n+v, nv,
            threw|throwing|thrown|throw up, spewed, puked, puking, been|being sick, vomitus]
  seizure:
    names: [$seizure, seizure activity, seizing, seized, fitting, fitted, convulsing, convulsed]
    kinds: [tonic clonic $seizure|, gtc, gtcs, focal|generalized|generalised $seizure, postictal, post ictal,
            status epilepticus]
  loss_of_consciousness:
    names: [loc, loss of consciousness, lost|lose consciousness, syncope, passed|blacked|pass|black out,
            blackout, fainted, syncopal, syncopized]
    kinds: [briefly unconscious|unresponsive, unconscious|unresponsive briefly|for|episode|spell]
  falling_consciousness:
    kinds: [falling|dropping|declining|deteriorating gcs|consciousness|conscious_level]
  falling_consciousness consciousness=drowsy:
    kinds: [increasingly|progressively|more|getting|becoming more| drowsy|sleepy|somnolent|lethargic,
            drowsier, sleepier, increasing drowsiness|somnolence]
  consciousness=alert:
    kinds: [alert, awake and alert, fully conscious|awake, awake, conscious and| oriented|orientated|alert,
            a&o|aao|ao|a+o|a/o x| 3|4, aox|aaox|a&ox 3|4, a&o]
  consciousness=drowsy:
    kinds: [drowsy, drowsiness, sleepy, somnolent, lethargic, obtunded, stuporous, stuporose,
            hard|difficult to rouse|wake, responds|responding|responsive|rousable only| to voice]
  consciousness=coma:
    kinds: [coma, comatose, unconscious, unresponsive, unrousable, unarousable]
  confusion: {names: [confusion, confused, disoriented, disorientated], kinds: [muddled, delirious, delirium]}
  neck_stiffness:
    names: [neck is| stiffness|stiff|stif|rigidity|rigid, stiff neck, nuchal rigidity, meningism, meningismus,
            meningeal signs, stiffness of the| neck, neck's stiff, meningeal irritation]
  neck_stiffness=no: {kinds: [neck is| supple, supple neck]}
  vertigo: {names: [vertigo, vertiginous], kinds: [acute vestibular syndrome, room is|was| spinning, spinning,
                                                   room going round]}
  head_injury:
    names: [head injury|trauma|strike, hit|struck|banged|bumped|hitting|striking $his| head, headstrike,
            hit|struck|banged|bumped $his| back|side of $his| head]
  fever: {names: [fever, fevers, febrile, pyrexia, pyrexial]}
  fever=no: {kinds: [afebrile, apyrexial]}
  neck_or_chest_pain:
    names: [neck or chest pain, chest or neck pain]
    kinds: [neck|chest|interscapular pain, cp, pain in $his neck|chest]
  spreading_symptoms: {kinds: [spreading tingling|paresthesia|paraesthesia|numbness, zigzags, zigzag|zig_zag lines|lights]}
  carotid_bruit: {names: [carotid| bruit|bruits]}
  pupils_abnormal:
    kinds: [anisocoria, unequal|pinpoint|blown|fixed $side| pupil|pupils, fixed and| dilated $side| pupil|pupils,
            pupil|pupils are|is| unequal|pinpoint|blown|fixed|dilated, dilated $side| pupil]
  pupils_abnormal=no: {kinds: [perrl, perrla, pearl, perl, pupils are| equal|normal|ok and_reactive|, normal pupils]}
  bilateral_babinski:
    kinds: [bilateral|b/l|both upgoing|extensor plantars|toes, bilateral|b/l babinski|babinskis,
            plantars|toes bilateral|b/l|bilaterally|both upgoing|extensor, both|b/l plantar|plantars|toes are| upgoing|extensor|up,
            plantars|toes upgoing|extensor bilaterally|b/l, upgoing|extensor plantars|toes bilaterally,
            bilat babinski|babinskis]
  bilateral_babinski=no: {kinds: [plantars bilateral|b/l|both| flexor|downgoing, flexor|downgoing plantars]}
  thrombolysis_given:
    kinds: [thrombolysed, thrombolyzed, lysed, $lytic was| given|administered, given|received|got|s/p|post iv| $lytic]

sign:
  aphasia:
    names: [aphasia, aphasic, dysphasia, dysphasic]
    kinds: [expressive|receptive|global|globally|mixed|motor|broca's|wernicke's|fluent aphasia|aphasic|dysphasia,
            word finding $trouble|, $trouble finding|getting $his| words, $cannot speak|talk, mute, word salad,
            $cannot find|get $his| words, not speaking|talking, loss of speech, jumbled words|speech,
            words|speech not making sense, words won't come out]
  dysarthria:
    names: [dysarthria, dysarthric, slurred|slurring|slurry of|$his| speech|words|, speech is|was| slurred|slurring, slur]
  aphasia=no dysarthria=no: {kinds: [speech is|was| $fine, normal speech, speaking|talking normally]}
  neglect:
    names: [neglect, inattention, hemineglect, hemi|hemispatial|spatial neglect]
    kinds: [extinction, ignoring|ignores|neglecting|neglects $his| $side side|]
  hemianopia:
    names: [hemianopia, hemianopsia, homonymous hemianopia|hemianopsia, visual| field cut|defect|loss|deficit, hh]
    kinds: [quadrantanopia, quadrantanopsia, $cannot see to|on|anything_on $his $side]
  hemianopia=no: {kinds: [visual| fields are| $fine, full visual| fields]}
  gaze_deviation:
    names: [gaze|eye deviation|preference|palsy, forced|deviated gaze, conjugate deviation]
    kinds: [$side gaze deviation|preference|palsy|, eyes|gaze are|is| deviated|forced|fixed|deviation|preference to|to_the| $side,
            eyes|gaze are|is| deviated, eyes|gaze|looking to|to_the $side, eyes turned to|to_the| $side]
  brainstem_signs:
    names: [brainstem|brain_stem signs]
    kinds: [cerebellar signs, nystagmus, diplopia, double vision, seeing double, dysmetria, past pointing, skew,
            horner, horner's, limb ataxia, dysdiadochokinesia, finger nose impaired|ataxia, ino,
            internuclear ophthalmoplegia]
  gait_ataxia:
    names: [gait|truncal ataxia, ataxic|unsteady|staggering|broad_based|wide_based gait, unsteady, unsteadiness]
    kinds: [staggering, swaying, gait is| unsteady|ataxic|instability|imbalance, off balance, imbalance,
            loss of balance, $cannot walk straight, $cannot stand|walk|sit up| without_falling|without_support|unsupported|unaided, veering]
  gait_ataxia=no: {kinds: [gait is| normal|steady, normal|steady gait]}
  face_weakness:
    names: [facial asymmetry|deviation, nlf|nasolabial_fold flattening]
    kinds: [deviation of the| angle_of| the| mouth to_the_left|to_the_right|]
  face_weakness=no: {kinds: [face is| symmetric|symmetrical]}
  arm_weakness leg_weakness side=both: {kinds: [quadriparesis, quadriplegia, tetraparesis, tetraplegia]}
  disabling_deficit: {names: [disabling]}
  disabling_deficit=no: {kinds: [nondisabling]}
  monocular_visual_loss:
    names: [amaurosis fugax|, monocular visual|vision loss, monocular blindness]
    kinds: [loss_of|lost|lost_the vision|sight in|of| $his| $side|one eye, blind|blindness in $his| $side|one eye,
            vision|visual loss in|of| $his| $side|one eye, $side eye blind|blindness|vision_loss|visual_loss]
  forehead_weak: {kinds: [forehead is| involved|weak|weakness]}
  forehead_weak=no: {kinds: [forehead is| spared|sparing, sparing $his| forehead]}
  inconsistent_signs: {kinds: [hoover|hoover's sign| positive, positive hoover|hoover's, give way weakness]}
  arm_weakness=no leg_weakness=no limb_power=5:
    kinds: [power|strength is| 5/5|normal|full in| all 4| limbs|extremities, power|strength is| 5/5|normal|full throughout,
            5/5|full|normal power|strength| throughout]
  sensory_loss=no: {kinds: [sensation is| $fine, normal sensation]}

course:
  onset_activity=on_waking:
    kinds: [woke|awoke|woken|wakes|waking up| with, on|upon waking|awakening|wakening, wake up stroke, wakeup stroke,
            woke, woke up, awoke, since waking, on getting up]
  onset_activity=physical_stress:
    kinds: [during|while|whilst|on having| sex|intercourse|coitus|exercise|exertion|exercising|straining|lifting|running|jogging|weightlifting,
            lifting weights, at|in the| gym, coital]
  early_course=maximal_at_onset: {kinds: [maximal|worst at onset|once]}
  early_course=stepwise: {kinds: [stepwise, step wise, stuttering, step by step]}
  early_course=gradual: {kinds: [gradual, gradually worse|worsening|progressive|increasing, steadily worse|worsening]}
  early_course=fluctuating:
    kinds: [fluctuating, fluctuates, waxing and waning, comes and goes, coming and going, waxed and waned, fluctuated]
  deficit_resolved:
    kinds: [resolved, fully|completely|all resolved|recovered|cleared|gone, resolved|recovered fully|completely,
            completely|fully| back|returned to normal|baseline,
            full|complete recovery|resolution, symptom free, asymptomatic, normal|ok|fine now,
            improved fully|completely, returning|returned entirely|completely|fully to normal]
  deficit_resolved=no:
    kinds: [symptoms|deficit|deficits are|is| ongoing, persisting, persists, not|hasn't resolved|resolving, still present|there]

# What follows the name of a scan. A denial of one of the `names` means that it shows no bleed.
result:
  nothing: {names: [$bleed, acute|intracranial|acute_intracranial $bleed]}
  imaging=no_bleed: {kinds: [clear, clean, no acute intracranial| abnormality|findings|pathology, normal, negative, neg, -ve, nad, unremarkable, nil|nothing acute]}
  imaging=pending: {kinds: [pending, awaited, awaiting, not yet| done yet|, hasn't been done yet|, not yet, requested, ordered, booked]}
  imaging=unavailable: {kinds: [not available, unavailable]}
  imaging=ich:
    names: [ich]
    kinds: [iph, intracerebral|intraparenchymal|parenchymal|lobar|thalamic|pontine|cerebellar|putaminal $bleed,
            basal_ganglia|ganglia|bg|frontal|parietal|temporal|occipital|capsular|gangliocapsular|brainstem $bleed]
  imaging=sah: {kinds: [sah, subarachnoid $bleed|]}
  imaging=other_bleed: {kinds: [sdh, edh, subdural|epidural|extradural $bleed|]}
  occlusion_site=m1: {kinds: [m1 occlusion]}
  occlusion_site=m2: {kinds: [m2 occlusion]}
  occlusion_site=ica: {kinds: [ica occlusion]}
  occlusion_site=basilar: {kinds: [basilar artery| occlusion]}
  extensive_hypodensity: {kinds: [extensive|large established|clear| hypodensity]}

# A weakness or a numbness takes the sides and parts beside it. Its own findings count without any.
weak:
  nothing:
    names: [weakness, weaknesses, paresis, wkns, weakened, motor deficit|deficits|weakness]
    kinds: [weak, weaker, dragging, heavy, heaviness, paralysis, paralysed, paralyzed, flaccid, floppy, limp, palsy,
            $cannot move|lift|raise|use, not moving|using, isn't moving, no movement|power, loss of power|strength|use, lost the| use|power,
            reduced|decreased power|strength, no movt]
  face_weakness: {names: [droop, drooping, droopy, drooped]}
  arm_weakness: {names: [drift, pronator drift], kinds: [drifts, drifting]}
  arm_weakness leg_weakness: {kinds: [hemiparesis, ataxic hemiparesis, hemiparetic, hemi, hp]}
  arm_weakness leg_weakness limb_power=0: {kinds: [hemiplegia, hemiplegic]}
  limb_power=0: {kinds: [plegia, plegic]}
numb:
  sensory_loss:
    names: [numb, numbness, sensory|sens loss|deficit|deficits, loss of sensation|feeling]
    kinds: [reduced|decreased|diminished sensation, $cannot feel,
            reduced|decreased|diminished light_touch|pinprick|lt/pp]
  sensory_loss sensory_loss_in_two_parts: {kinds: [hemisensory loss|deficit|, hemianesthesia, hemianaesthesia]}
part:
  face_weakness: {kinds: [face, facial, umn facial, mouth, cheek, lower face]}
  arm_weakness: {kinds: [arm, arms, hand, hands, grip, wrist, ul, ue, upper limb|limbs|extremity, rue, lue, rul, lul]}
  leg_weakness: {kinds: [leg, legs, foot, ll, le, lower limb|limbs|extremity, rle, lle, rll, lll]}
  arm_weakness leg_weakness:
    kinds: [body, hemibody, limbs, limb, extremities, upper and|&|/ lower limb|limbs|extremity|extremities]
  face_weakness arm_weakness: {kinds: [faciobrachial, facio brachial, brachiofacial]}
  face_weakness arm_weakness leg_weakness: {kinds: [f/a/l, fal]}
side:
  side=left: {kinds: [left|l|lt side|sided|half|, lhs, lue, lle, lul, lll, (l)]}
  side=right: {kinds: [right|r|rt side|sided|half|, rhs, rue, rle, rul, rll, (r)]}
  side=both: {kinds: [both, both sides, bilateral, bilaterally, bilat, b/l, all 4]}

# The small words, by what they do. One may do several things.
grammar:
  stop: [".", ";", full stop, period, "!"]
  comma: [",", comma, (, ), "[", "]"]
  opening: [(]
  day: [today, tonight, now]
  colon: [":", "="]
  whose: [who, whose, who's]
  was: [was, were]
  became: [became, become, went, gone, feels, felt, getting, being, got, still]
  slash: [/]
  and: [and, "&", ">", ">>", +, plus, as well as]
  or: [or, nor, and/or]
  but: [but, however, although, though, except, apart from, other than, yet, just, only, whereas]
  with: [with, w, w/, causing, leaving, leaving him|her with, by, per, according to]
  of: [of, in, over, to, involving, affecting, down, on $his]
  taking: [on, takes, taking, take, using, uses, maintained on, currently on, receiving, dhx, was|been started on|]
  filler: [a, an, the, is, are, was, were, be, been, has, have, had, having, any, also, there, it, that, this,
           who, which, whose, does, did, all, signs, sign, symptoms, sx, evidence, episode, episodes, obvious, focal,
           power, strength, associated, at onset, o/e, on examination|exam, exam, so, okay, um, uh, reported,
           noted, seen, witnessed, shows, showed, showing, show, reveals, revealed, demonstrates, confirms,
           confirmed, reads, reading, score, total, level, case, complaints, my, their, "'", e/o, s/o, whole, entire, bit, little, mmhg, mm hg,
           tab, tabs, tablet, tablets, od, bd, bid, daily, baby, low dose, infusion, infusions, regular, long term,
           paroxysmal, permanent, uncontrolled, controlled, poorly|well|diet controlled, essential, treated,
           sig|significant|notable for, cc, hpc, sh, ros, every day]
  pronoun: [he, she, his, her, him, he's, she's]
  subject: [he, she, he's, she's]
  it: [it, them]
  patient: [patient, pt, himself, herself]
  # A denial. One that is `single` reaches over no commas, and one that is a `verb` reaches over "and".
  denial: [no, not, nil, non, without, w/o, denies, denied, deny, denying, negative|neg|-ve for, neither, never,
           none, no h/o, no known, doesn't, didn't, hasn't, isn't, wasn't, don't, hadn't, haven't, free of,
           absence of, absent, neg, negative, (-), nothing, lacks, ø]
  single: [not, non, never, doesn't, didn't, hasn't, isn't, wasn't]
  verb: [denies, denied, denying, negative|neg|-ve for, stopped, quit, discontinued, ceased]
  ever: [never]
  trailing: [absent, denied, neg, negative, none, (-)]
  absent: [absent, denied, -ve, neg, negative, nil, none, (-), not present|seen|noted|reported|witnessed]
  affirm: [yes, ++, +++, (+), +ve, positive, present, 2|3|4|5|6 times, once, twice, repeatedly,
           several|multiple times, $cannot stop, not|hasn't|never stopped, won't|wouldn't stop, still, keeps, kept,
           no improvement|change|better in|of|, not improving|improved|better|settling|easing, does have, endorses, admits,
           ongoing, persistent, not|never a day without]
  # These are statements of their own, and so continue no list of denials.
  whole: [seized, fitted, vomited, vomits, confused, disoriented, smoker, smokes, diabetic, hypertensive, aphasic, dysphasic, dysarthric,
          drowsy, sleepy, alert, somnolent, lethargic, unresponsive, afebrile, apyrexial, febrile, perrl, perrla, pearl,
          independent, neck supple, unsteady, anticoagulated, threw up, passed out, slurring,
          thrombolysed, thrombolyzed, lysed, $lytic was| given|administered, given|received|got|s/p|post iv| $lytic,
          $side gaze deviation|preference|palsy|, back|returned to normal|baseline, all resolved, symptom free]
  doubt: ["?", "-", query, queried, possible, possibly, poss, probable, probably, likely, maybe, may, might, perhaps,
          suspected, suspect, suspicion, suspicious, r/o, rule out, to exclude, $cannot deny|exclude|rule_out|say|tell|confirm|recall|remember|assess,
          if, whether, unsure, unclear, uncertain, unknown, not sure|known|clear|certain, don't|doesn't know, concern,
          concerned, concerning, worried, risk, consider, considering, ddx, vs, versus, watch|monitor|look|check|screen for,
          ask, asked, question, questionable, wonder, wondering, think, thinks, could, would, should, will, target, aim, goal, keep, plan,
          near, nearly, almost, felt like, feels like, fear, afraid, in case, prevent, prophylaxis, +/-, nobody,
          wants, warned, advised, discussed, tested|screened|investigated for, gives|causes him|her|them, thought,
          looked like, to report, hoping|trying to, not asked, rather than, instead of, hardly, far from,
          anything but, wouldn't call, checked|looked for]
  correction: [sorry, i mean, correction, no wait, scratch that, or rather, actually, make that, in fact]
  mark: ["?", "-"]
  unsure: [unknown, unclear, uncertain, unlikely, excluded, ruled out, not known|assessed|tested|checked|asked|excluded|ruled_out|confirmed,
           untestable, suspected, prophylaxis, n/a, tbc, risk, not sure|certain, unsure, never confirmed|proven,
           maybe|possibly|perhaps|or|could_be|may_be earlier|longer]
  relative: [wife, husband, partner, spouse, mother, mum, mom, father, dad, brother, sister, son, daughter, aunt,
             uncle, cousin, grandmother, grandfather, parent, parents, sibling, siblings, twin, friend, neighbor,
             neighbour, family, relative, relatives, fh, fhx, f/h, family history|hx|h/o, wife's, husband's, mother's,
             father's, sister's, brother's, son's, daughter's, colleague, carer, roommate, grandson, granddaughter,
             niece, nephew, girlfriend, boyfriend, carers, nurse, paramedic, passenger, driver, bystander, visitor]
  healthy: [fit]  # beside the patient's age or sex, this is no seizure
  witness: [says, said, say, reports, report, states, stated, tells, told, saw, heard, called, rang, brought, witnessed,
            describes, described, noted, notes, by, per, denies, thinks, reported]
  old: [old, previous, previously, prior, prev, remote, longstanding, long standing, chronic, residual, baseline,
        at baseline, usual, usually, normally, preexisting, pre existing, unchanged, not new, childhood, congenital,
        as a child, for years|months, in the past, years|months ago, last year|month, lifelong, since birth, for ages,
        many|several|some years|months, long time, normal for him|her, last admission, polio, home bp, always,
        ever since, since|from $his stroke|cva, as a teenager|boy|girl, for a| decade|decades, predates, nothing new]
  still_blood: [chronic]  # on a scan, this is blood all the same
  dated: [last year|month|week|spring|summer|autumn|winter, years|months|weeks ago, in the past, previously,
          last admission, in|last $month]
  past: [h/o, no h/o, s/p, recent, no known, earlier, past]
  background: [history, hx, h/o, pmh, pmhx, phx, past medical| history, medical history, known, k/c/o, kco, background,
               b/g, known case of]
  recurring: [$seizure, $headache, headaches, vertigo, syncope, blackout]
  new: [new, newly, now, today, tonight, acute, acutely, sudden, suddenly, sudden|acute|abrupt|new onset, p/w, pw, c/o, pc,
        presents, presented, presenting, developed, develops, complains, complaining, here, brought, this morning|evening|afternoon,
        comes|came in, admitted, biba, o/e]
  fresh: [new]
  onset: [onset, onset time, time of onset, started, began, starting, beginning, came on, sudden|acute|abrupt onset,
          witnessed onset, after the| onset]
  since: [since, for, x, from, after, following, due to, secondary to, 2/2, for the last|past, over the last|past, in the last|past]
  cause: [from, due to, secondary to, because of]
  lasted: [lasted, lasting, each, duration, resolved after|within|in]
  passing: [creeping, spreading, marching, episode, episodes, spell, spells, attack, attacks, transient, transiently, lasted, lasting, each, tia, yesterday,
            yday, yest, gone, recovered, better, cleared, settled, normal now, now normal|fine, amaurosis fugax|, came|come back,
            last night|week, earlier, intermittent]
  # After any other symptom, a span such as "for 2 minutes" is its length and not its onset.
  enduring: [$headache, vertigo, acute vestibular syndrome, confusion, confused, vomiting, drowsy, neck stiffness]
  unseen: [unwitnessed, on|upon waking|awakening|wakening, woke|awoke|woken|wakes|waking up| with, wake up stroke, wakeup stroke,
           since waking, on getting up, unknown|unclear onset, got up, on rising, on the floor, came|got home]
  again: [again, recurred, recurrence, returned, came back, still, remains, except, apart from]
  when: [yesterday, yday, yest, monday, tuesday, wednesday, thursday, friday, saturday, sunday, last night, overnight, earlier, before, until, till]
  arrival: [arrived, arrival, eta, admitted, seen in, called, ambulance, ems, ate, meal, surgery, operation, fall, fell,
            discharged]
  aside: [head injury|trauma|strike, hit|struck|banged|bumped $his| head, fever, febrile, resolved, alert, neck pain,
          thrombolysed, thrombolyzed, lysed, given|received|got|s/p|post iv| $lytic, back to normal|baseline,
          headstrike, hit|struck|banged|bumped $his| back|side of $his| head]
  first: [initial, initially, first, on scene|arrival, at scene, earlier, from, before, at first, at the| gp|clinic]
  treated: [after, post, following]  # of pressures before and after a treatment, the higher counts
  elapsed: [later, after, afterwards, post]
  later: [now, repeat, repeated, recheck, rechecked, rpt, currently, latest, then]
  change: [->, "\u2192", switched|changed to, dropped|fell|down|up|rose|improved|falling|dropping|fallen|risen|dropping to, dropped, fallen]
  stopped: [stopped, stop, discontinued, ceased, held, withheld, holding, hold, off, quit, gave up, ex, former, formerly,
            used to, no longer, ran|run out, not taken|given, d/c, dc'd, dcd, allergic, allergy, allergies, intolerant,
            intolerance, declined, declines, refused, refuses, contraindicated, given, gave, loaded, load, give, start, avoid,
            noncompliant, non compliant|adherent, nonadherent, switched|changed from, previously, was on, until, prior,
            previous, prev, switched, changed, never started, not started, meant|supposed to, considered, reformed,
            d/c'd, d/ced, abstinent, sober, missed, skipped, forgets, defaulted, lapsed, completed, finished,
            poor compliance|adherence, paused, suspended, ended, last filled, as a child|teenager, in remission]
  adjacent: [allergic, allergy, allergies, intolerant, intolerance, given, not given, gave, loaded]  # only of the drug beside them
  leading: [off, ex, former, formerly, used to, give, start, avoid, load, previously, was on, prior, previous, prev,
            switched|changed from, meant|supposed to, reformed]  # these speak only of a drug that follows
  habit: [smoker, smokes, smoke, smoking, smoked, tobacco, heavy|chronic smoker|drinker|drinking, alcoholic]
  infarction: [mi, awmi, iwmi, stemi, nstemi, heart attack, myocardial infarction]
  scan: [ct, c t, cth, ctb, hct, ncct, nchct, nect, mri, scan, imaging, cat scan, ct|mri|ncct head|brain|scan, head|brain ct|mri|scan,
         nct]
  age: [old, yo, y/o, y o, yof, yom, yrs_old, of age]
  letter: [m, f]
  place: [bed, bay, room, cubicle, ward, ed, resus, trolley, unit, medic]
  meter: [lo, low, hi, high]
  lo: [lo, low]
  vague: [high]
  unit: [mmol, mmol/l, mg, mg/dl, mg%, "%", kg, degrees, millimoles, milligrams]
  mmol: [mmol, mmol/l, millimoles]
  mg: [mg, milligrams]
  mg_dl: [mg/dl, mg%]
  bound: [<, ">", under, below, above, less|more than, over]
  about: [at, about, around, approx, approximately, roughly, "~", "@"]
  normal: [$fine, spared, strong, unaffected, equal, symmetric, symmetrical]
  # A denial of a finding with one of these words beside it says nothing.
  degree: [mild, mildly, moderate, severe, severely, slight, slightly, dense, marked, subtle, some, very, bad, profound,
           significant, major, complete, completely, partial, partially, partly, mostly, largely, further, more, worse,
           worsening, isolated, pure, pure motor, progressive, transient, brief, briefly, total, less, barely]
  plain: [like, as, than, such, when, while, during, done, performed, non contrast, noncontrast, plain, back, came, result,
          dose, doses, use, status, taken, out, away]
  # Things that are no finding, and that might be taken for one or for part of one.
  other: [dysphagia, hypotension, nausea, photophobia, dizziness, dizzy, giddiness, trauma, pain, sob, migraine, migraines,
          epilepsy, copd, ckd, asthma, dementia, cancer, mca, pca, aca, ica, eye, tingling, ataxia, injury, swelling, edema,
          incontinence, tongue biting|bite, palpitations, rash, shortness of breath, visual changes|symptoms|disturbance,
          $side handed|hand_dominant, pulmonary|portal|intracranial|gestational hypertension|htn|diabetes, pre diabetes|diabetic,
          diabetes insipidus, seizure|epilepsy disorder|meds|medication|precautions, fit and well|healthy|active|independent,
          usually|normally|otherwise|previously fit, stroke alert|call|code|team|unit|centre|center|pre_alert, code stroke,
          pre|trauma alert, ct chest|abdomen|spine|neck|angiogram|angio|perfusion, cta, general|generalized|generalised|generally weakness|weak,
          hypertensive emergency|crisis|urgency, gi|nose|rectal bleed, heart rate, hr, pulse, rr, sats, spo2, ecg, ekg, passive smoker,
          all right, right now|away, left alone|home|work, drug|drugs, meds, medications, statin, insulin, bell's palsy,
          hemiplegic migraine, than usual|normal, hh 1|2|3|4|5, cerebral palsy, nerve palsy, level of consciousness, decreased|reduced|altered|depressed loc, pregnancy test, $headache|$seizure free, $headache 0/10, dvt, pe, falls, amlodipine, ramipril, lisinopril, losartan,
          telmisartan, bisoprolol, metoprolol, atenolol, atorvastatin, atorva, simvastatin, rosuvastatin, digoxin,
          furosemide, gliclazide, glipizide, levothyroxine, omeprazole, p, news, o2, plt, plts, platelets, ketones,
          12 lead, home meds|medications, fit with|as|to, pacemaker|catheter|stent fitted,
          $seizure like, medic alert, fitted with, penicillin, sulfa, codeine, latex, no known| drug| allergies,
          diabetes|hypertension|high_blood_pressure in|during pregnancy, smokes|smoking cannabis|weed|marijuana, fast,
          befast]
