# Every source that a table, prior or rule names. Apart from Spitzer 1989 and the IST data, the
# figures come from abstracts and stand-alone tables, not from the full articles.

spitzer-1989: >-
  Spitzer K, Thie A, Caplan LR, Kunze K. The MICROSTROKE expert system for stroke type diagnosis.
  Stroke 1989;20:1353-6.
harvard: Mohr JP et al. The Harvard Cooperative Stroke Registry. Neurology 1978;28:754-62.
ist: >-
  International Stroke Trial database. Sandercock, Niewada, Czlonkowska. Trials 2011;12:101,
  doi 10.7488/ds/104, ODC-By.
runchey-mcgee: >-
  Runchey and McGee. JAMA 2010;303:2280. Likelihood ratios for hemorrhagic stroke, quoted
  second-hand at thennt.com/lr/hemorrhagic-stroke.
model-estimate: >-
  No one study gives this figure as it stands. It was estimated by a language model, and has had no
  clinical review.

# Registries and series
aric: Rathore 2002, ARIC cohort. insights.ovid.com/article/00007670-200211000-00032.
berlin: Geisler 2021, Berlin mobile stroke unit, table 1. doi 10.1186/s42466-020-00100-1.
columbia-sah: Suwatcharangkoon. JAMA Neurol 2016;73:28-35, doi 10.1001/jamaneurol.2015.3188.
dijon: Headache at stroke onset, Dijon population registry. PMID 24554620.
fast-mag: Shkirkova 2018, early worsening in the FAST-MAG trial, from its key points. PMC6248118.
fontanarosa: Fontanarosa. Ann Emerg Med 1989;18:1199-205, PMID 2683901.
fukuoka: Cardioembolic stroke in the Fukuoka registry, table 2. PMC6324510.
ich-loss-of-consciousness: Initial loss of consciousness in ICH, table 1. doi 10.1007/s12028-020-01180-2.
ich-pooled: >-
  Pooled ICH cohorts, table 1. PMC6143589. Its rows for sex, hypertension and alcohol hold only
  patients who were not on an anticoagulant.
infarct-trial: >-
  Table 1 of a trial's 2,023 infarcts, 213 of them with carotid stenosis of 70% or more.
  svn.bmj.com/highwire/markup/1170/expansion. Only the table was read; its paper was not identified.
kyoto-age: Shigematsu 2013, Kyoto Stroke Registry. PMC3612757.
kyoto-headache: Shigematsu 2013, Kyoto Stroke Registry. doi 10.4236/HEALTH.2013.51012.
kyoto-vomiting: Shigematsu 2013, Kyoto Stroke Registry. emj.bmj.com/content/30/9/728.
oxford-pressure: Fischer 2014, blood pressure in acute stroke in Oxfordshire. PMC4238109.
sagrat-cor-af: Arboix. Int J Cardiol 2000;73:33, Sagrat Cor registry.
sagrat-cor-deep-ich: >-
  Deep ICH in the Sagrat Cor registry, table 3. doi 10.1186/1471-2377-7-32. Deep bleeds stand for all
  ICH here, and may differ: 14% had hyperlipidemia, against 31-43% of all ICH elsewhere.
sagrat-cor-diabetes: Arboix. BMC Neurol 2005;5:9, doi 10.1186/1471-2377-5-9.
sagrat-cor-lacunes: Lacunes in the Sagrat Cor registry. wjgnet.com/2218-6212/tables/v3/i4/129.htm.
sagrat-cor-onset: Arboix. Acta Neurol Scand 1997;96:407, PMID 9449481.
sagrat-cor-recalled: >-
  Arboix 2015, doi 10.12998/wjcc.v3.i5.418, risk factors by subtype. Model-recalled; the table
  itself was not checked.
sah-grade: >-
  Aneurysmal SAH by hypertension, table 1, of imputed data. svn.bmj.com/highwire/markup/7129/expansion.
  Only the table was read; its paper was not identified.
sah-pressure: Inamasu. Acute Med Surg 2015;2:35-9, doi 10.1002/ams2.63, PMC5667197.
sah-scotland: SAH in Scotland 1986-2005, table 1. doi 10.1186/1471-2377-11-38.
sah-sentinel: Sentinel headache in SAH. Stroke 2006;37:2733, doi 10.1161/01.str.0000244762.51326.e7.
sah-series: Aneurysmal SAH, 415 patients, table 1. Nature journals article s41598-023-33798-5.
sah-sudden-headache: Linn. J Neurol Neurosurg Psychiatry 1998;65:791-3.
stroke-with-af: Stroke with atrial fibrillation, table 1. PMC11428999.
stroke-with-af-drugs: >-
  Stroke with atrial fibrillation, table 1. J Neurol Neurosurg Psychiatry 2021;92:1062, PMC8448925.
surrey: Infarcts in Surrey, table 1. BMJ Open 2017;7:e019122, PMC5736041.
swiss-ich: >-
  ICH in a Swiss cohort, table 1. J Stroke 2022;24:266, PMC9194537. Of its 2,650 patients, about 2,570
  had each item recorded.

# Lesions and their signs
ich-by-site: Flaherty. Stroke 2005;36:934, for Cincinnati; PMID 14633295, for Izumo.
infarcts-by-site: >-
  The Oxford Vascular Study, PMC3530272; Sagrat Cor, BMC Res Notes 2011;4:329 and PMC2714497.
signs-by-site: >-
  Series of single sites, since no one table was found. Anterior against posterior: Tao, doi
  10.1161/STROKEAHA.112.652420. Posterior cerebral artery: PMID 12140669; Brandt, Nervenarzt
  1995;66:267. Medulla: Sacco, Arch Neurol 1993;50:609; J Korean Neurol Assoc 1989;7:42. Pons: doi
  10.1186/1471-2377-9-25. Basilar artery: von Campe, doi 10.1136/jnnp.74.12.1621. Neglect: PMID
  15304577; NCBI Bookshelf NBK572008. Gaze: Singer, doi 10.1161/01.str.0000244809.67376.10. Headache:
  Arboix, doi 10.1046/j.1468-2982.1994.1401037.x; Melo, Neurology 1996;47:494. Bleeds: J Korean
  Neurosurg Soc 1996;25:1438; doi 10.7461/jcen.2015.17.3.185; jstage.jst.go.jp/article/jstroke/33/1/33_1_98;
  PMID 22944466.

# Named in the notes of tables
early-lacunar-syndromes: >-
  Toni. Stroke 1994;25:92; Stroke 2011;42:2143, PMID 21700947; the WAKE-UP trial, PMID 38676549.
hypertension-by-subtype: Schulz and Rothwell. Stroke 2003;34:2050.
hypertension-in-ich: Risk factors of ICH against infarct, in Chinese and white series. PMC4798495.
lausanne-course: Yamamoto. Arch Neurol 1998;55:481, PMID 9561975.

# Published ratios that the tables are fitted to
ssnap: >-
  The national stroke audit of England and Wales, 2016-18, as summarized by the SAMueL-1 project.
  doi 10.5281/zenodo.6896710. The ratios are derived from its printed shares.
symptoms-meta-analysis: >-
  A meta-analysis of symptoms and signs in 60 studies, to March 2025.
  experts.mcmaster.ca/scholarly-works/3624030.
sagrat-cor-history: Arboix. Med Clin 2001;116:89-91, adjusted odds ratios in the Sagrat Cor registry.

# Shares of the types
get-with-the-guidelines: Get With The Guidelines-Stroke 2003-07, PMC2734292; Grau. Stroke 2001;32:2559.
asian-registries: Stroke registries of Japan, China, Taiwan and Sri Lanka, table 4 of PMC5647629.
inspire: INSPIRE, India. PMID 37114983.
siren: SIREN, Ghana and Nigeria. ndph.ox.ac.uk/publications/1532743.

# Scores and guidelines
siriraj: Poungvarin. BMJ 1991;302:1565 (the Siriraj score), quoted second-hand; it agrees with PMID 7780882.
greek-score: Efstathiou. J Intern Med 2002;252:121 (the Greek score), PMID 12190887.
guys: Allen 1983 (the Guy's Hospital score), quoted second-hand.
oxfordshire: >-
  The Oxfordshire (Bamford) syndromes, quoted second-hand at
  jnnp.bmj.com/highwire/markup/164272/expansion.
scan-rule: >-
  The SCAN rule: a clinical rule to reduce CT misdiagnosis of intracerebral haemorrhage in minor
  stroke. jnnp.bmj.com/highwire/markup/176149/expansion.
ottawa-sah: >-
  Perry 2013 (the Ottawa SAH rule), as tabulated in doi 10.1186/s12245-021-00353-w; it agrees with
  em.umaryland.edu/educational_pearls/2252.
aha-sah-2023: AHA/ASA 2023, aneurysmal SAH, doi 10.1161/STR.0000000000000436, from summaries.
aha-ischemic-2026: >-
  AHA/ASA 2026, acute ischemic stroke, doi 10.1161/STR.0000000000000513, from summaries. It was
  corrected on 2026-07-27, and the summaries follow the correction only in part.
aha-target-stroke: >-
  AHA Get With The Guidelines and Target: Stroke measures, quoted second-hand. Door in, door out is from
  PMID 37581671.
eso-angels: ESO Angels award criteria of 2020 to 2023, as coded in the RES-Q registry.
ssnap-indicators: >-
  SSNAP's indicators of 2020, as coded in the R package SSNAPStats. The 20 minutes to the scan are from
  SSNAP's own help pages.
aha-ich-2022: AHA/ASA 2022, intracerebral hemorrhage, doi 10.1161/STR.0000000000000407, from summaries.
aha-ich-2015: AHA/ASA 2015, intracerebral hemorrhage, quoted second-hand at wikem.org.
eso-basilar-2024: ESO 2024, basilar artery occlusion, doi 10.1177/23969873241257223, from a summary.
amyloid-spells: >-
  Charidimou 2012, Stroke 43:2324, PMID 22798323, from its abstract. The ages at which it is suspected
  are estimates.
aha-prevention-2021: AHA/ASA 2021, secondary prevention, doi 10.1161/STR.0000000000000375, from summaries.
aha-pressure-2025: AHA/ACC 2025, high blood pressure, from its pocket guide.
aha-venous-2024: AHA 2024, cerebral venous thrombosis, doi 10.1161/STR.0000000000000456, from a summary.
acog-767: ACOG opinion 767, severe hypertension in pregnancy, from its abstract; the limits second-hand.
grace-3: GRACE-3, acute vertigo, Acad Emerg Med 2023;30:442, from a summary.
nice-head-injury: NICE head injury guideline, quoted second-hand.
nice-meningitis: NICE NG240, bacterial meningitis; BMJ 2024;387:q2452.
nice-sah: NICE NG228, aneurysmal SAH; the wait before a lumbar puncture is quoted second-hand.
nice-tia: NICE 2019, guideline NG128, from summaries.
berkowitz-2014: >-
  Berkowitz 2014 (a decision model), Neurology 83:787, PMID 25056582. No guideline covers this.
berkowitz-2016: Berkowitz 2016 (a perspective), Bulletin of the WHO, BLT.15.162610. Not WHO policy.
aspirin-before-a-scan: >-
  SCAN rule 2010 and own caution, Lovelock, J Neurol Neurosurg Psychiatry 2010;81:271, with a national
  primary-care guideline read second-hand. The signs that neither lists are a model's estimate.
recalled-practice: >-
  Usual practice as recalled (estimated), by a language model. It was not found in a guideline's text.
own-caution: >-
  Own caution (estimated), a language model's judgment with no clinical review. No guideline that was
  read says this.
abcd2: >-
  Johnston 2007 (the ABCD2 score), Lancet 369:283, quoted second-hand; it agrees with
  bmjopen.bmj.com/highwire/markup/79322/expansion. Its limits are from the abstract
  of Wardlaw 2015, PMID 26136519.
gcs: >-
  Teasdale and Jennett 1974 (the Glasgow Coma Scale), Lancet 2:81, quoted second-hand; it agrees with
  radiowiki.org.nz/index.php/GCS.
race: >-
  The RACE scale, Stroke 2014, PMID 24281224, quoted second-hand; its grades agree at
  gcems.scmedic.com/race.html. Later accuracy is from the tables of three comparisons whose papers were not identified:
  stroke.ahajournals.org/highwire/markup/418981/expansion,
  svn.smart01.highwire.org/highwire/markup/25446/expansion and
  highwirestage.com/highwire/markup/58522/expansion.
rosier: Nor 2005 (the ROSIER scale), quoted second-hand; it agrees with the form of the Newcastle hospitals.
nihss: >-
  The NIH Stroke Scale, quoted second-hand. Its levels agree with table 2 of PMC8157911. The rules for
  coma and for untestable items agree in two copies of its instructions. That an untestable item adds
  nothing to the total is model-recalled (estimated). Large vessels: Turc. Stroke 2016;47:1466, quoted second-hand.
cha2ds2-vasc: >-
  CHA2DS2-VASc, quoted second-hand from MedCalc, chadsva.org and PMC3418985; it agrees with
  globalrph.com.
ich-score: >-
  Hemphill 2001 (the ICH score), from its abstract; it agrees with
  emedicine.medscape.com/article/2172479.
wfns: The WFNS scale, quoted second-hand from reference works; it agrees with urmc.rochester.edu.

# Risk equations. Their coefficients are second-hand, and agree between two or more open sources.
dufouil-2017: Dufouil 2017 (revised Framingham Stroke Risk Profile), Circulation 135:1145.
prevent: Khan et al. (AHA PREVENT, base model for stroke), as in the R packages preventr and PooledCohort.
dagostino-2008: D'Agostino 2008 (Framingham general CVD), Circulation 117:743.
goff-2013: Goff 2013 (Pooled Cohort Equations), as in the R packages CVrisk and PooledCohort.
