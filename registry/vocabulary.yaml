# How case tables name their columns, values and diagnoses. Letter case, spacing and punctuation are
# ignored. The names of findings and their values are in knowledge/findings.yaml.

# The first of these that a table has is its id. What names a stay comes before what names a person.
id_columns: [id, case id, record id, study id, participant id, subject id, patient id,
             case no, case number, study no, study number, record no, record number, admission id,
             encounter id, episode id, fallnummer, fall id,
             patient no, patient number, patient code, pat id, pt id, pid, subjid, usubjid,
             mrn, mr no, mr number, patient mrn, medical record no, medical record number,
             hospital no, hospital number, unit number, chart no, chart number, urn, uhid,
             patienten id, patientennummer, ipp, nhc]
# These are an id only in a table that has no other and no profile.
national_id_columns: [nhs no, nhs number, chi number, nhi, case note number, casenote no, pt no,
                      pt number, pat no, fallnr, patientennr, pat nr, aufnahmenummer]
# So are these, if most of their values differ: they may as well number the hospitals.
doubtful_id_columns: [hosp no, hosp number, hosp num, hospital num, hosp nr, unit no]
# A row near the end with one of these as its id is no patient.
summary_ids: [total, totals, grand total, sum, mean, average, median, count]
site_columns: [site, site id, hospital, center, centre, redcap data access group, data access group,
               site name, site code, hospital name, center id, centre id, study site,
               hospital id, hospital code, center name, centre name, krankenhaus]
# These are the site only in a table that has no other and no profile.
more_site_columns: [klinik, klinikum, standort, hôpital, ospedale, ziekenhuis]
admitted_columns: [admitted, admission date, date of admission, date admitted, admitted on, admitted at,
                   admitted date, admit date, adm date, date admission, admission date time,
                   admission date and time, arrival date, date of arrival, arrival date time,
                   date of presentation, presentation date, aufnahmedatum, date d'admission,
                   fecha de ingreso, fecha ingreso, admit dt, admission dt, admit date time,
                   hospital admission date, date of hospital admission, date and time of admission,
                   date time of admission, arrival date and time, date and time of arrival,
                   date of adm, date adm, aufnahmetag, aufnahme am, aufn datum]
# With the day of admission, these give the age in a table that has no column for it.
birth_columns: [dob, date of birth, birth date, birthday, born, geburtsdatum, geb datum, geb,
                date de naissance, fecha de nacimiento, data di nascita, geboortedatum]
# A column named after a number's column and one of these words, such as `age_unit`, holds its units.
unit_words: [unit, units, uom, einheit]
# More names for the findings' columns. They give way to a column with a name from findings.yaml.
finding_columns:
  age: [alter, lebensalter, alter in jahren, alter jahre, âge, edad, età, leeftijd, age y, pt age]
  sex: [m/f, f/m, m/w, w/m, male/female, geschlecht, sexe, sexo, sesso, geslacht, pt sex]
  diabetes: [hx dm, hx diabetes]
  hypertension: [hypertensive, hx htn, hx hypertension, hypertonie, arterielle hypertonie, bluthochdruck]
  hyperlipidemia: [hx hld, hyperlipidämie, hypercholesterinämie]
  smoking: [smokes, raucher, rauchen, nikotin]
  coronary_disease: [hx cad, khk]
  heart_failure: [hx chf, herzinsuffizienz]
  atrial_fibrillation: [atrial fib, hx af, hx afib, vorhofflimmern, vhf]
  peripheral_artery_disease: [pavk]
  prior_tia: [prev tia, hx tia]
  prior_infarct: [prev stroke]
  anticoagulant: [anticoag, anticoags, on anticoag, on anticoagulants, on anticoagulation,
                  antikoagulation, antikoagulanzien, antikoagulantien, oak]
  antiplatelet: [antiplt, antiplat, on antiplatelets, thrombozytenaggregationshemmer]
  headache: [kopfschmerz, kopfschmerzen]
  vomiting: [erbrechen]
  seizure: [krampfanfall]
  consciousness: [bewusstsein, bewusstseinslage, vigilanz]
  blood_pressure: [blutdruck]
  systolic_bp: [rr systolisch, rr sys, blutdruck systolisch, syst bp]
  diastolic_bp: [rr diastolisch, rr dia, blutdruck diastolisch, diast bp]
  neck_stiffness: [nackensteife, nackensteifigkeit]
  face_weakness: [fazialisparese, facialisparese]
  arm_weakness: [armparese]
  leg_weakness: [beinparese]
  aphasia: [aphasie]
  dysarthria: [dysarthrie]
  nihss: [nih stroke scale score, nih stroke scale total score, nihss total score]
  glucose: [blutzucker, glukose]
  thrombolysis_given: [thrombolysis, thrombolysed, thrombolyzed, ivt, tpa, iv tpa, tpa given, lyse,
                       thrombolyse]
# More spellings of a finding's answers. M is never female, so H and M (mujer) need a profile.
finding_values:
  sex:
    female: [w, weiblich, frau, femme, féminin, mujer, femenino, vrouw]
    male: [männlich, maennlich, mann, homme, masculin, hombre, masculino]
  consciousness:
    alert: [wach]
    drowsy: [somnolent, schläfrig]
    coma: [koma, komatös]
  thrombolysis_given:
    "yes": [given, alteplase, actilyse, activase, tenecteplase, metalyse, tnk, tpa, rtpa, ivt]
    "no": [not given]
  no_thrombolysis_reason:
    too_late: [time, time window, outside window, outside time window, out of window, late presentation,
               wake up stroke, unknown onset, onset unknown, zeitfenster]
    mild: [too mild, minor stroke, mild deficit, improving, rapidly improving, symptoms resolved]
    anticoagulant: [anticoagulated, anticoagulation, on anticoagulant, doac, noac, warfarin]
    contraindication: [contraindicated, hemorrhage, haemorrhage, bleed, ich, recent surgery]
    refused: [declined, patient refused, refusal]
    not_stroke: [mimic, stroke mimic]
# With one of these over a column of numbers, the row under the header gives units and is no patient.
units: [years, year, yrs, yr, y, jahre, months, weeks, days, h, hours, min, minutes, mmhg, mg/dl, mmol/l,
        kg, cm, kg/m2, ml, points, pts, punkte, score, number, numeric, integer, text, date, y/n,
        yes/no, ja/nein, j/n, 0/1, 1/0, m/f, 0-42, 3-15, dd/mm/yyyy, mm/dd/yyyy, yyyy-mm-dd, tt.mm.jjjj]
# A table with one of these columns may have a row for each time at which a patient was seen.
timepoint_columns: [timepoint, time point name, assessment time point, visit, visit name, visit no,
                    visit number, assessment, occasion, phase, timing]
months:
  "1": [january, jan, januar, jänner, janvier, janv, enero, ene]
  "2": [february, feb, februar, février, févr, febrero]
  "3": [march, mar, märz, mrz, mär, mars, marzo]
  "4": [april, apr, avril, avr, abril, abr]
  "5": [may, mai, mayo]
  "6": [june, jun, juni, juin, junio]
  "7": [july, jul, juli, juillet, juil, julio]
  "8": [august, aug, août, agosto, ago]
  "9": [september, sep, sept, septembre, septiembre]
  "10": [october, oct, oktober, okt, octobre, octubre]
  "11": [november, nov, novembre, noviembre]
  "12": [december, dec, dezember, dez, décembre, diciembre, dic]
# These may stand in a date without changing it.
date_fillers: [st, nd, rd, th, er, of, the, at, de, monday, tuesday, wednesday, thursday, friday,
               saturday, sunday, mon, tue, wed, thu, fri, sat, sun]

# All of these columns are read, and they must agree.
diagnosis_columns: [diagnosis, final diagnosis, confirmed diagnosis, discharge diagnosis, dx,
                    final dx, discharge dx, diagnosis final, dx final, diagnosis at discharge,
                    diagnosis on discharge, definitive diagnosis, final stroke type,
                    adjudicated diagnosis, revised diagnosis, diagnosis after imaging,
                    diagnosis after ct, diagnosis after scan, imaging diagnosis, ct diagnosis,
                    final clinical diagnosis related to stroke]
# The first of these is the diagnosis in a table that has no other, or only its cause.
more_diagnosis_columns: [entlassdiagnose, entlassungsdiagnose, hauptdiagnose, diagnose,
                         main diagnosis, primary diagnosis, principal diagnosis, stroke diagnosis,
                         diagnostic, diagnostico, diagnóstico, diagnosi]
# The next three kinds only refine a diagnosis that another column gives. A value that cannot be read
# there leaves that diagnosis as it is, unless it mentions another type.
subtype_columns: [stroke type, type of stroke, stroke subtype]
# A billing code may name another cause of an infarct than the diagnosis. That counts as ischemic.
code_columns: [icd, icd code, icd10, icd10 code, icd10cm, icd9, icd9 code, icd9cm]
# The cause of an infarct. A TIA with a cause stays a TIA.
cause_columns: [toast, toast class, toast classification, toast subtype, toast type,
                toast category, toast etiology, toast aetiology]
# In a column of causes these words mean an infarct of unknown cause.
undetermined_causes: [undetermined]
method_columns: [confirmed by, diagnosis confirmed by, confirmation]
# Other columns are known by their words. One with a `diagnosis` word is checked against the
# diagnosis. With a `how` word too, and no word but these, it says how that was confirmed.
column_words:
  diagnosis: [diagnos*, dx, icd, toast]
  type: [type, subtype, classification]
  confirmed: [confirm*, verif*, establish*, ascertain*]
  how: [how, method, basis, mode, modality, means, source]
  filler: [of, for, the, was, is, made, used, final, stroke]
# With one of these words a column does not claim to hold the confirmed diagnosis, so it may differ.
# Nor does one about the arrival, the past, a relative or another stroke.
other_diagnosis_words: [working, provisional, preliminary, suspected, presumed, tentative, clinical,
                        bedside, differential, referral, referring, ambulance, paramedic, prehospital,
                        ed, er, emergency, admitting, first, predicted, secondary, additional, other,
                        associated, comorbid, date, time, note, notes, comment, comments,
                        aufnahmediagnose, verdachtsdiagnose, nebendiagnose]

# The Glasgow Coma Scale gives `gcs`, and `consciousness` by the implications in findings.yaml.
coma_columns:
  total: [gcs, gcs total, total gcs, gcs score, gcs sum, glasgow, glasgow coma scale,
          glasgow coma score, glasgow coma scale score, glasgow coma scale total, glasgow score]
  E: [gcs e, gcs eye, gcs eyes, gcs eye opening, eye opening, glasgow coma scale e]
  V: [gcs v, gcs verbal, gcs verbal response, verbal response, best verbal response,
      glasgow coma scale v]
  M: [gcs m, gcs motor, gcs motor response, motor response, best motor response,
      glasgow coma scale m]

# Besides the words in knowledge/findings.yaml. Single letters other than J are left to a profile,
# because S and O mean other things too.
words:
  yes: [ja, j, oui, sí, si, sì, sim, tak, ano, áno, da, igen, kyllä, evet, ναι, да, так, jah, taip, jā,
        wahr, vrai, verdadero, vero, verdadeiro, waar]
  no: [nein, non, não, nao, nee, neen, nej, nei, nie, ne, nem, nu, ei, hayır, hayir, όχι, нет, не, ні,
       nē, falsch, faux, falso, onwaar, not present]
  # Only where a value means nothing else. REDCap's missing-data codes come first, then their
  # labels. A label with its code after it, as in "Not asked (NASK)", is understood too.
  unknown: [ni, inv, unk, nask, asku, nav, msk, na, navu, np, qs, qi, trc, unc, der, pinf, ninf, oth,
            no information, invalid, not asked, asked but unknown, temporarily unavailable, masked,
            not applicable, sufficient quantity, insufficient quantity, trace, unencoded, derived,
            positive infinity, negative infinity, other,
            not tested, not examined, not stated, unable to assess, not assessable, no data,
            unbekannt, k.a, keine angabe, nicht erhoben, inconnu, inconnue, non renseigné, nsp,
            desconocido, no consta, no sabe, ns/nc, sconosciuto, non noto, desconhecido, ignorado,
            onbekend, okänt, okänd, ukendt, ukjent, nieznany, brak danych,
            '\N', (null), <null>, "[null]"]

# What the words around a value say about it: a heading above its column, a REDCap question, form or
# event, a variable's label, or more words in the column's own name. One word can rule a value out,
# but it is read only if every word is listed here or is the finding's own. So never list a word that
# negates, or that may name another time, under the kinds that let a value be read.
# The longest phrase is matched first, and `*` ends a word in any way.
contexts:
  # Never the patient's finding.
  relative: [famil*, family history, fh, fhx, fam, relative*, mother*, father*, parent*, maternal,
             paternal, sibling*, brother*, sister*, child, children, kin, spouse, wife, husband, son,
             daughter, partner, carer*, caregiver*, hereditary]
  # A relative after one of these is only a witness, as in "seen by family".
  witness: [by, according to, per, history from, information from]
  # Another stroke or illness, whose diagnosis is not this one's. So is "previous" with an admission.
  another: [recurren*, readmi*, re admi*, complication*, adverse, ae, sae, second stroke, new stroke,
            further stroke, subsequent stroke, rezidiv*, recidiv*, komplikation*, complicac*,
            complicanz*]
  # Never a bedside finding. Nor is anything after a span of time, such as "day 7" or "3 months".
  later: [discharg*, disch, dc, d c, follow*, fu, fup, f u, outcome*, post, after, later, subsequent,
          second, repeat, reassess*, review, final, end, exit, leaving, residual, target*, goal*,
          last visit, in hospital, inhospital, inpatient, in patient, hospital course, during,
          on ward, on the ward, ward course, ward round*, ward events, ward stay, progress,
          deteriorat*, worst, rehab*, clinic, outpatient*, telephone, phone, weekly, monthly, annual,
          yearly, daily, death, newly, new diagnos*, started, prescribed, secondary prevention,
          monitoring, holter, work up, workup,
          nach, entlass*, verlauf*, nachsorge, nachuntersuchung, apres, sortie, suivi, evolution,
          evolucion, despues, tras, alta, egreso, seguimiento, dopo, dimission*, ontslag]
  # Right for a symptom, but a drug or a condition after the onset is a later one.
  since_onset: [after onset, since onset, after the onset, since the onset, after symptom onset,
                after stroke onset, during onset, following onset]
  # On arrival. These may be part of a column's own name, as in "SBP on admission".
  arrival: [admission, admit, adm, arrival, baseline, presentation, initial, triage, at onset,
            aufnahme, aufnahmebefund, ingreso, ingresso, admissao, opname]
  # Before this stroke: right for a lasting condition, but not for a symptom or a measurement.
  past: [past, previous, previously, prior, prior to, before, pre, premorbid, prestroke, preexisting,
         pre admission, preadmission, before admission, prior to admission, prior to arrival, vor,
         avant, antes, previo*, previa*, prima, pre morbid, pre existing]
  # The same, but measurements are often listed here too.
  background: [pmh, pmhx, past medical history, past history, medical history, med history, med hx,
               medical hx, history of, hx of, comorbid*, co morbid*, risk, risks, rf, background,
               home medication*, home med*, medication history, drug history, usual, regular,
               chronic, long term, habitu*, vorerkrankung*, risikofaktor*, vormedikation,
               antecedent*, facteurs de risque, factores de riesgo, fattori di rischio,
               voorgeschiedenis]
  # These show that a drug was taken already.
  current: [current, currently, taking, takes, on treatment, on medication, treated with, existing,
            ongoing, actual, actuel*, aktuell*]
  # Given because of this stroke, unless the other words say that it was taken before.
  treatment: [treatment*, therap*, management, intervention*, plan, prevention, thromboly*, lysis,
              thrombectomy, evt, ivt, tpa, behandlung, traitement, tratamiento, terapia,
              initial treatment*, initial therap*, initial management]
  # Unclear, unless the other words say when.
  drugs: [medication*, medicine*, med, meds, drug, drugs, antithrombotic*, medikament*, medikation,
          medicacion, medicament*]
  # The bedside.
  bedside: [history, hx, symptom*, sx, sign, signs, onset, presenting, presented, complaint*,
            deficit*, exam*, finding*, feature*, clinical, neuro*, assessment, vital*, observation*,
            obs, bp, blood pressure, gcs, glasgow, nihss, nih, consciousness, condition*, lifestyle,
            habit, habits, social, demograph*, acute, hyperacute, emergency, ed, er, a e, bedside,
            first, index, entry, intake, enrol*, inclusion, screening, registration, randomi*,
            ambulance, prehospital, pre hospital, ward admission, unit admission, admission to ward,
            admission to the ward, history of present*, review of systems, physical, anamnes*,
            befund*, klinik, notaufnahme, examen, sintoma*, signes, signos, clinique, urgenc*,
            exploracion, untersuchung, klinisch*, esame, haemodynamic*, hemodynamic*, acute phase]
  # These join the others.
  joining: [at, on, of, in, to, the, upon, a, an, and, or, with, for, from, as, bei, und, der, al,
            la, el, de, del, du, des, et, di, bij]
  # Words that say nothing either way. A column under them is read, but they do not place an event.
  neutral: [patient*, pt, personal*, identi*, id, general, basic, characteristic*, detail*, score*,
            scale*, severity, level, lab, labs, laborator*, lipid*, blood, bloods, test, tests,
            biochem*, chemistry, renal, kidney, function, metabolic, anthropometr*, body, stroke,
            strokes, event, episode, audit, registry, study, export*, report, page, printed, hospital,
            department, dept, room, data, value, values, variable*, field*, item*, info*, result*,
            answer*, question*, q, input*, parameter*, measure*, reading*, metric*, attribute*,
            number*, total*, sum, record*, case, subject, participant*, section, part, group, block,
            form, main, core, other, misc*, additional, extra, diagnos*, status, medical, cardi*,
            heart, cerebrovascular, vascular, arterial, motor, speech, language, visual, vision,
            sensory, cranial nerve*, focal, cortical, limb, limbs, weakness, coma, factor*, disease*,
            illness*, disorder*, associated, accompanying, relevant, major, modifiable, type, oral,
            use, used, user, agent*, known, documented, reported, witnessed, observed, noted, seen,
            present, presence, positive, any, all, each, which, what, does, did, do, is, are, was,
            were, has, have, had, there, this, these, that, s, time, ecg, ekg, the following,
            check, tick, select, choose, mark, please, apply, applies, required, optional, mandatory,
            text, numeric, integer, list, yes no, y n, 1 yes, mmhg, mm hg, mg dl, mmol l, points,
            with or without complications, stammdaten, daten, paciente, datos, paziente, dati,
            donnees, physique, fisica, obiettivo]
# The words for a span of time.
time_units: [h, hr, hrs, hour, hours, d, day, days, w, wk, wks, week, weeks, m, mo, mth, mths, month,
             months, y, yr, yrs, year, years, stunden, tag, tage, woche, wochen, monat, monate,
             monaten, j, heures, jour, jours, mois, horas, dia, dias, meses, ore, giorni, mesi]
number_words: [one, two, three, four, five, six, seven, twelve, fourteen, thirty, ninety]
# Before a span of time these mean the past, and before an admission or a stroke, another one.
looking_back_words: [last, past, previous, preceding, prior, earlier]
# Before a treatment these mean the bedside, as in "pre-thrombolysis".
before_words: [pre, before, prior to, vor, avant]
# After these, a number or a letter only counts the parts of a form. "Exam 2" is not understood.
numbering_words: [section, part, group, block, form, page, item, question, q, of]
# A text above the header is a title, and no heading, if it names a document or a place.
title_words:
  document: [audit, registry, register, export*, database, dataset, census, printed, discharges,
             admissions, cases, confidential]
  place: [hospital*, infirmary, trust, university, centre, center, unit, ward, department, dept,
          service, medicine, institute, klinikum, krankenhaus, hopital, ospedale]

# What is true of a patient before the stroke as well, and so is read under "past history".
lasting_findings: [age, sex, hypertension, diabetes, hyperlipidemia, smoking, alcohol,
                   coronary_disease, heart_failure, valve_disease, atrial_fibrillation,
                   peripheral_artery_disease, prior_tia, prior_infarct, prior_hemorrhage,
                   anticoagulant, antiplatelet, pregnancy, head_injury, sentinel_headache,
                   bp_treatment, cardiovascular_disease, statin, race]
# These do not change with a stroke, so they are read even under words that are not understood.
personal_findings: [age, sex, race, bmi, egfr, total_cholesterol_mg_dl, total_cholesterol_mmol_l,
                    hdl_mg_dl, hdl_mmol_l]
# These are read under "Previous stroke".
earlier_stroke_findings: [prior_tia, prior_infarct, prior_hemorrhage]
# A label may define these in brackets, in any words but those that deny or recode it.
defined_findings: [hypertension, diabetes, hyperlipidemia, alcohol, coronary_disease, heart_failure,
                   valve_disease, peripheral_artery_disease]
denying_words: ["yes", "no", not, absent, absence, without, never, denies, denied, negative, excluded,
                free, new, suspected]
# Drugs that may have been given for the stroke. "Anticoagulant therapy" is just the finding's name.
stroke_drugs: [anticoagulant, antiplatelet]
# Only `risk` asks for these, where "Treatment" and "Medication" mean what a person takes.
preventive_drugs: [bp_treatment, statin]

# REDCap: an event with one of the first words is preferred to one with one of the second, and that
# to any other. Among equals, the one that comes first in the patients' rows is used.
first_contact_words: [ed, er, a e, emergency, hyperacute, triage, arrival, presentation, notaufnahme,
                      urgences, urgencias]
admission_words: [admission, admit, adm, aufnahme, ingreso, ingresso, admissao, opname]
# REDCap: each instance of a repeating form or event is another stroke if its name has one of these
# words, and it either holds the diagnosis or has no other words but the fillers.
episode_words: [admission, admissions, stroke, strokes, episode, episodes, encounter, stay,
                hospitalization, hospitalisation, aufenthalt]
episode_fillers: [form, data, details, record, event, events, hospital, acute, index, new]
# REDCap: a box with one of these codes says that the others are not known.
unknown_boxes: ["77", "88", "97", "98", "99", "777", "888", "998", "999", "9999", dk, nr]
# So does a box with one of these words, as in "Unable to obtain history".
unknown_box_words: [unknown, unable, cannot, not, unobtainable, unavailable, unclear, uncertain,
                    unsure, unreliable, refused, declined, missing, information, unbekannt]
# If a question has one of these boxes, it is unanswered until a box is ticked.
none_boxes: [none, none of the above, none of these, none known, nil]

# Sheets with these names hold no cases.
side_sheets: [codes, code, coding, codebook, code list, code lists, list, lists, pick list, pick lists,
              lookup, lookups, dropdown, dropdowns, validation, options, values, dictionary,
              data dictionary, variables, definitions, legend, key, read me, notes, instructions,
              help, summary, pivot, template, example, legende, listen, codigos, códigos]
# Sheets whose names differ only in a year or in these words are read as one table.
period_words: [january, february, march, april, may, june, july, august, september, october, november,
               december, jan, feb, mar, apr, jun, jul, aug, sep, sept, oct, nov, dec, q, quarter, fy]

# A drafted profile never lists the values of a column with one of these in its name.
identifying_columns: [name, patient, nhs, mrn, record, number, birth, dob, date, address, postcode, zip,
                      phone, mail, ssn, initials, note, comment]
# `study` predicts from no column with one of these names, or with a name that ends in "id". The first
# list names a patient, whose rows stay in one fold.
patient_columns: [patient, patient id, patient no, patient number, patient code, pid, ptid, pt id, subject,
                  subject id, subjid, usubjid, participant, participant id, person, person id, mrn,
                  nhs number, hospital number, randid]
counter_columns: [index, row, row number, no, nr, number, case, case no, case number, record,
                  record number, serial, serial no, unnamed 0]
not_id_endings: [acid, amyloid, carotid, covid, fluid, lipid, morbid, opioid, rapid, steroid, thyroid,
                 valid]

diagnoses:
  thrombosis: [thrombotic, thrombotic stroke, atherothrombotic, large artery, laa,
               large artery atherosclerosis, large artery disease, large vessel,
               large vessel disease]
  embolus: [embolism, embolic, embolic stroke, cardioembolic, cardioembolism, cardioembolic stroke,
            cardiac embolism, ce, kardioembolisch, kardioembolischer]
  lacune: [lacunar, lacunar infarct, lacunar infarction, lacunar stroke, small vessel, svo, svd,
           small vessel disease, small vessel occlusion, small artery occlusion,
           small vessel occlusion lacune, small artery occlusion lacune, laci,
           lacunar circulation infarct, lakunär, lakunärer, lakune, mikroangiopathisch]
  ich: [intracerebral hemorrhage, intracerebral haemorrhage, intracerebral bleed, pich, pih,
        intraparenchymal hemorrhage, intraparenchymal haemorrhage,
        primary intracerebral hemorrhage, primary intracerebral haemorrhage, iph,
        intracerebral hematoma, intracerebral haematoma, parenchymal hemorrhage,
        parenchymal haemorrhage, tach, pach, poch, lach, icb, intrazerebrale blutung,
        intracerebrale blutung, stammganglienblutung, hémorragie intracérébrale,
        hemorragia intracerebral]
  sah: [subarachnoid hemorrhage, subarachnoid haemorrhage, subarachnoid, subarachnoid bleed, asah,
        sab, subarachnoidalblutung, hémorragie sous-arachnoïdienne, hemorragia subaracnoidea]
  ischemic: [ischaemic, ischemic stroke, ischaemic stroke, acute ischemic stroke,
             acute ischaemic stroke, ais, infarct, infarction, cerebral infarct, cerebral infarction,
             cryptogenic, cryptogenic stroke, esus, undetermined etiology, undetermined aetiology,
             undetermined cause, stroke of undetermined etiology, stroke of undetermined aetiology,
             taci, paci, poci, total anterior circulation infarct,
             partial anterior circulation infarct, posterior circulation infarct, infarcts,
             large vessel occlusion, lvo, cryptogenic embolic, embolic stroke of undetermined source,
             # An infarct that has bled is still an infarct.
             hemorrhagic infarct, haemorrhagic infarct, hemorrhagic infarction,
             haemorrhagic infarction, hemorrhagic transformation, haemorrhagic transformation,
             hemorrhagic conversion, haemorrhagic conversion, hämorrhagischer infarkt,
             hämorrhagischer hirninfarkt, hämorrhagische transformation,
             infarkt, hirninfarkt, mediainfarkt, posteriorinfarkt, anteriorinfarkt, kleinhirninfarkt,
             hirnstamminfarkt, ponsinfarkt, thalamusinfarkt, ischämie, ischämisch, ischämischer,
             ischaemischer, ischémique, infarctus, isquémico, infarto, ischemico]
  hemorrhagic: [haemorrhagic, hemorrhage, haemorrhage, bleed, hemorrhagic stroke,
                haemorrhagic stroke, blutung, hirnblutung, hämorrhagisch, hämorrhagischer,
                hémorragique, hémorragie, hemorrágico, hemorragia, emorragico]
  tia: [transient ischemic attack, transient ischaemic attack, transient ischemic,
        transient ischemic attack (< 24 hours), amaurosis fugax, transitorische ischämische attacke,
        ait]
  mimic: [stroke mimic, stroke mimics, mimics, no stroke, not stroke, not a stroke,
          transient global amnesia, tga, non stroke, no stroke related diagnosis, kein schlaganfall]
  other: [other determined, other determined etiology, other determined aetiology,
          other determined cause, stroke of other determined etiology,
          stroke of other determined aetiology, venous thrombosis, cerebral venous thrombosis, cvt,
          cvst, cerebral venous sinus thrombosis, other etiology, other aetiology,
          subdural hematoma, subdural haematoma, subdural, sdh, subdural hemorrhage,
          subdural haemorrhage, subdural bleed, chronic subdural, chronic sdh, extradural, edh,
          extradural haematoma, extradural haemorrhage, epidural hematoma, traumatic sah,
          traumatic ich, venous infarct, venous sinus thrombosis, sinus thrombosis,
          subduralhämatom, sinusvenenthrombose]
  # "Undetermined" alone may mean that not even infarct or bleed is known.
  unknown: [undetermined, unspecified, pending, unspecified stroke, stroke not otherwise specified,
            tbc, tbd, tba, to be confirmed, awaiting, awaited, await, outstanding, under investigation,
            not yet known, offen, ausstehend, unklar]

# A diagnosis may be several of the names above, if they agree, among these words. Any other word
# makes it unreadable, as it may say "old", "suspected" or "excluded".
beside_names:
  # A stroke of either kind. So is an Oxfordshire syndrome, until a scan makes it an infarct.
  stroke: [stroke, cva, cerebrovascular accident, tacs, pacs, pocs, lacs, schlaganfall, apoplex,
           insult, avc, ictus]
  # These change nothing.
  filler: [l, r, lt, rt, left, right, bilateral, sided, acute, subacute, small, large, minor, major,
           massive, multiple, confirmed, spontaneous, primary, hypertensive, aneurysmal, nontraumatic,
           non traumatic, mca, aca, pca, pica, aica, ica, middle, anterior, posterior, cerebral,
           carotid, basilar, vertebral, artery, circulation, territory, watershed, hemisphere,
           hemispheric, frontal, parietal, temporal, occipital, frontoparietal, lobe, lobar, cortical,
           subcortical, deep, basal ganglia, thalamic, thalamus, capsular, internal capsule, pontine,
           pons, brainstem, brain stem, midbrain, medullary, lateral, cerebellar, cerebellum, brain,
           intracranial, in, of, on, the, with, and, nos, ct, mri, mrt, scan, imaging, head, result,
           results, report, links, rechts, li, re, akut, akuter, zerebrale, zerebraler, mit, gauche,
           droit, cérébrale]
  # What else a suspected stroke turns out to be. These are mimics, unless a stroke is named too.
  condition: [migraine, migraine with aura, migraine aura, hemiplegic migraine, complex migraine,
              seizure, seizures, epilepsy, todd's paresis, todd's palsy, todds paresis, postictal,
              post ictal, functional, functional weakness, functional neurological disorder, fnd,
              conversion disorder, bell's palsy, bells palsy, syncope, hypoglycemia, hypoglycaemia,
              delirium, sepsis, encephalopathy, encephalitis, tumor, tumour, metastasis, metastases,
              glioma, multiple sclerosis, bppv, labyrinthitis, vestibular neuritis, migräne,
              migräne mit aura, epilepsie, krampfanfall, epileptischer anfall, synkope, hirntumor]
# The codes of such conditions.
condition_codes: [G43, G44, G40, G41, R56, G83.84, F44, G51.0, R55, E16.0, E16.1, E16.2, F05, G93.4,
                  G04, C71, C79.3, D32, D33, G35, H81, H83.0, "346", "345", "780.2", "780.3",
                  "300.11", "351.0", "251.2", "191", "386"]

# ICD-10 and ICD-9-CM. The longest prefix decides. This mapping has had no clinical review.
icd_codes:
  thrombosis: [I63.0, I63.3, "434.01"]
  embolus: [I63.1, I63.4, "434.11"]
  lacune: [I63.81, G46.5, G46.6, G46.7]
  ich: [I61, "431"]
  sah: [I60, "430"]
  ischemic: [I63, "433.01", "433.11", "433.21", "433.31", "433.81", "433.91", "434.91"]
  hemorrhagic: [I62.9, "432.9"]
  tia: [G45, "435"]
  mimic: [G45.4, "437.7"]
  other: [I62, I63.6, "432", "437.6"]
  unknown: [I64, "436"]

# The words that may stand beside a code, by what the code means. Any other word makes the diagnosis
# unreadable, as it may say "suspected" or "excluded". In German coding G is "confirmed" and L, R and
# B are sides, while V, A and Z are not this stroke.
beside_codes:
  any: [g, l, r, b, gl, gr, gb, confirmed, icd, cm, acute, stroke,
        cerebral, cerebrovascular, brain, of, in,
        from, to, due, and, or, with, the, other, unspecified, nos, left, right, bilateral, artery,
        arteries, middle, anterior, posterior, carotid, vertebral, basilar, cerebellar, precerebral,
        mca, aca, pca, syndrome, syndromes, sonstige, sonstiger, nicht naher bezeichnet, der, durch,
        links, rechts, gesichert,
        # The conditions most often coded beside a stroke.
        atrial fibrillation, flutter, paroxysmal, persistent, chronic, essential, primary,
        hypertension, diabetes mellitus, hemiplegia, aphasia]
  ischemic: [infarct, infarction, ischemic, ischaemic, thrombosis, thrombotic, embolism, embolic,
             occlusion, stenosis, small, lacunar, pure motor, pure sensory, hirninfarkt, embolie,
             thrombose, verschluss, oder, stenose, zerebraler, prazerebraler, arterien]
  hemorrhagic: [hemorrhage, haemorrhage, hemorrhagic, haemorrhagic, bleed, nontraumatic,
                non traumatic, spontaneous, intracerebral, intracranial, subarachnoid, hemisphere,
                subcortical, cortical, deep, lobar, stem, brainstem, cerebellum, intraventricular,
                multiple, localized, localised, basal ganglia, thalamic, siphon, bifurcation,
                communicating, aneurysm, aneurysmal, intrazerebrale, blutung, subarachnoidalblutung,
                grosshirnhemisphare, subkortikal, kortikal]
  tia: [transient, ischemic, ischaemic, ischemia, ischaemia, attack, attacks, related, vertebro,
        hemispheric, multiple, amaurosis fugax]
  other: [nontraumatic, subdural, extradural, hemorrhage, haemorrhage, subacute, infarction, venous,
          thrombosis, nonpyogenic]
  unknown: [not specified as haemorrhage or infarction, not specified as hemorrhage or infarction,
            but ill defined, disease]

# How a diagnosis was established, in `confirmed_by`.
methods:
  ct: [ct, cct, ncct, ctb, cth, ctp, cat, computed tomography, tac, tc, tdm, scanner]
  mri: [mri, mr, mrt, cmrt, dwi, magnetic resonance, irm, rm, rmn]
  lumbar_puncture: [lumbar puncture, lp, csf, spinal tap, xanthochromia, lumbalpunktion]
  angiography: [angiography, angiogram, angio, cta, mra, dsa, ct angiography, ct angiogram,
                mr angiography, angiographie, ct angio, mr angio, mr angiogram]
  autopsy: [autopsy, post mortem, postmortem, necropsy, obduktion, autopsie]
  clinical: [clinical, clinically, clinician, bedside, exam, examination, history, klinisch, klinik,
             clinique, clinico, clinica, unscanned, unconfirmed, non imaging, clinic,
             neurologist, physician, doctor, consultant]
method_words:
  # A scan that is not named further.
  scan: [imaging, neuroimaging, scan, scans, scanned, radiology, radiological, bildgebung]
  # These say that a test was not done. The diagnosis is then only clinical.
  not_done: ["no", not, none, nil, without, never, pending, awaited, planned, refused, declined,
             unavailable, contraindicated, cancelled, kein, keine, ohne, nicht, sans, sin, senza]
  # These change nothing.
  filler: [head, brain, cranial, cerebral, plain, contrast, non contrast, noncontrast, with, and, or,
           plus, then, of, the, by, on, only, alone, done, performed, confirmed, diagnosis, findings,
           grounds, assessment, signs, repeat, follow up, perfusion, catheter, normal, negative,
           positive, no bleed, without contrast, admission, result, report, und, nur, et, y,
           outside, external, hospital, elsewhere, schadel, kopf, craneal, cerebrale]

# The times of care. A column is named by one of these, in one of the forms under `time_names`.
time_columns:
  arrival_time: [arrival, door, door in, ed arrival, hospital arrival, arrived, ankunft, aufnahme]
  scan_time: [scan, ct, imaging, first scan, ct scan, brain imaging, ct head, head ct, cct, bildgebung]
  needle_time: [needle, bolus, thrombolysis, lysis, ivt, tpa, iv tpa, alteplase, iv alteplase, tenecteplase,
                tnk, thrombolytic, lyse]
  puncture_time: [puncture, groin, groin puncture, arterial puncture, punktion, leistenpunktion]
  reversal_time: [reversal, anticoagulant reversal]
  departure_time: [departure, door out]
  door_to_scan: [door to scan, door to ct, door to imaging]
  door_to_needle: [door to needle, dtn, dnt]
  door_to_puncture: [door to puncture, door to groin]
  door_to_reversal: [door to reversal]
  door_in_door_out: [door in door out, dido]
# These name a time even without a word such as `time`.
bare_time_columns:
  arrival_time: [ed arrival, hospital arrival]
  puncture_time: [groin puncture, arterial puncture]
time_names:
  time: ["* time", "time of *", "* date time", "* date and time", "date and time of *", "* timestamp", "* at",
         "* start", "* start time", "* bolus", "* bolus time", "* zeit", "* szeit", "* uhrzeit", "* beginn"]
  date: ["* date", "date of *", "* datum", "* sdatum"]
  minutes: ["*", "* min", "* mins", "* minutes", "* time", "* time min", "* time mins", "* time minutes"]
# These tell of the care. A heading such as "Treatment" or "Discharge" does not rule them out, and one
# that cannot be read holds back no case.
care_findings: [thrombolysis_given, thrombolytic, no_thrombolysis_reason, onset_in_hospital, transferred_in]
