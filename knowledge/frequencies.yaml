# How often each finding occurs in each type of stroke. docs/knowledge.md describes the format and
# docs/model.md the arithmetic. This is a new compilation, not MICROSTROKE's own tables.
#
# `size` is the number of patients behind a row; in an estimate, how many it is taken to be worth.
# `weight` scales a term's log factor. Every weight is a model estimate: it is lower where the rows
# come from different studies, or the finding overlaps another.
# scripts/count_tables.py rewrites the `counted` blocks.

version: "1.0"

# A row counts for at most this many patients: even a large study was done somewhere else.
# It is then drawn toward the mean of its table, halfway when it has `half_trust` patients.
shrinkage:
  most_patients: {counted: 1000, published: 500, estimated: 80}
  half_trust: 8

tables:
  age:
    weight: 0.7
    acts_between: [35, 92]
    figures:
      - source: kyoto-age
        basis: published
        normal:
          ich: {mean: 69.1, sd: 13.6, size: 3549}
          sah: {mean: 62.7, sd: 13.5, size: 1197}
      - source: kyoto-age
        basis: estimated
        how: >-
          Kyoto's infarcts, 73.3 (11.8), divided so that emboli are about four years older and more
          spread, as in the Sagrat Cor and Fukuoka series.
        normal:
          thrombosis: {mean: 72.3, sd: 11.2, size: 80}
          embolus: {mean: 75.8, sd: 13.2, size: 80}
          lacune: {mean: 71.3, sd: 11.2, size: 80}

  sex:
    weight: 0.8
    figures:
      - source: model-estimate
        basis: estimated
        how: The odds ratio of 1.5 for men in Li, Paul and Rothwell's meta-analysis, on 54% men.
        percent:
          thrombosis: {female: 36, male: 64, size: 80}
      - source: fukuoka
        basis: published
        counts:
          embolus: {female: 1090, male: 1171, size: 2261}
      - source: sagrat-cor-lacunes
        basis: published
        counts:
          lacune: {female: 310, male: 423, size: 733}
      - source: ich-pooled
        basis: published
        counts:
          ich: {female: 1971, male: 2913, size: 4884}
      - source: sah-scotland
        basis: published
        counts:
          sah: {female: 6435, male: 3678, size: 10113}

  hypertension:
    weight: 0.7
    figures:
      - source: sagrat-cor-recalled
        basis: estimated
        how: Model-recalled. Partly circular, as subtypes were assigned knowing the risk factors.
        percent:
          thrombosis: {yes: 66.1, size: 770}
          embolus: {yes: 49.4, size: 763}
          lacune: {yes: 71.6, size: 733}
      - source: sagrat-cor-deep-ich
        basis: published
        counts:
          ich: {yes: 86, size: 124}
      - source: sah-grade
        basis: published
        counts:
          sah: {yes: 1959, size: 4545}

  diabetes:
    weight: 0.8
    figures:
      - source: sagrat-cor-diabetes
        basis: published
        how: Inverted from the subtype shares of diabetic and other patients.
        counts:
          thrombosis: {yes: 162, size: 553}
          lacune: {yes: 138, size: 484}
      - source: sagrat-cor-recalled
        basis: estimated
        how: Model-recalled; the published shares bound it at 19.9%.
        percent:
          embolus: {yes: 18.6, size: 763}
      - source: sagrat-cor-deep-ich
        basis: published
        counts:
          ich: {yes: 17, size: 124}
      - source: sah-series
        basis: published
        counts:
          sah: {yes: 27, size: 415}

  hyperlipidemia:
    weight: 0.7
    figures:
      - source: sagrat-cor-recalled
        basis: estimated
        how: Model-recalled.
        percent:
          thrombosis: {yes: 21.3, size: 770}
          embolus: {yes: 11.5, size: 763}
          lacune: {yes: 22.6, size: 733}
      - source: sagrat-cor-deep-ich
        basis: published
        counts:
          ich: {yes: 17, size: 124}
      - source: model-estimate
        basis: estimated
        how: Set below ICH, as for the other risk factors of atheroma.
        percent:
          sah: {yes: 9, size: 40}

  smoking:
    weight: 0.6
    figures:
      - source: infarct-trial
        basis: estimated
        how: >-
          Tight carotid stenosis (39.0%) stands in for thrombosis; embolus and lacune are set around
          the 28.3% of all infarcts. ICH is 28.3% times the ratio within Taiwan's SRICHS (0.85).
        percent:
          thrombosis: {yes: 39, size: 213}
          embolus: {yes: 18, size: 60}
          lacune: {yes: 31, size: 60}
          ich: {yes: 24, size: 80}
      - source: sah-series
        basis: published
        counts:
          sah: {yes: 159, size: 415}

  alcohol:
    weight: 0.7
    figures:
      - source: infarct-trial
        basis: estimated
        how: >-
          Tight carotid stenosis (13.1%) stands in for thrombosis; embolus and lacune are set around
          the 8.7% of all infarcts. SAH is set a little below ICH.
        percent:
          thrombosis: {yes: 13.1, size: 213}
          embolus: {yes: 6.5, size: 60}
          lacune: {yes: 9, size: 60}
          sah: {yes: 15, size: 40}
      - source: ich-pooled
        basis: published
        counts:
          ich: {yes: 568, size: 3091}

  coronary_disease:
    weight: 0.75
    figures:
      - source: sagrat-cor-recalled
        basis: estimated
        how: Model-recalled.
        percent:
          thrombosis: {yes: 19.5, size: 770}
          embolus: {yes: 21.4, size: 763}
          lacune: {yes: 14.2, size: 733}
      - source: sagrat-cor-deep-ich
        basis: published
        counts:
          ich: {yes: 8, size: 124}
      - source: sah-scotland
        basis: published
        how: Hospital codes, so a lower bound.
        counts:
          sah: {yes: 522, size: 10113}

  atrial_fibrillation:
    weight: 0.9
    # Among Sagrat Cor's infarcts AF rises from 9.8% under 65 to 43.2% at 85 and over.
    trend:
      by: age
      odds_ratio: 1.8
      per: 10
      source: model-estimate
      basis: estimated
      how: Interpolated from the age bands of Arboix 2015, table 1, and applied to every type.
    figures:
      - source: sagrat-cor-af
        basis: published
        counts:
          thrombosis: {yes: 75, size: 452}
          embolus: {yes: 266, size: 347}
      - source: sagrat-cor-recalled
        basis: estimated
        how: Model-recalled.
        percent:
          lacune: {yes: 11.1, size: 733}
      - source: swiss-ich
        basis: published
        percent:
          ich: {yes: 18.2, size: 2650}
      - source: sah-scotland
        basis: estimated
        how: Scotland's 1.7% comes from under-recorded hospital codes, and is raised to 4%.
        percent:
          sah: {yes: 4, size: 80}

  heart_failure:
    weight: 0.8
    given: atrial_fibrillation
    figures:
      - when: no
        source: sagrat-cor-recalled
        basis: estimated
        how: >-
          The recalled 5.6% (thrombosis) and 3.3% (lacune), and the published 7.2% of ICH, less the
          share that goes with AF. An embolus without AF needs another cardiac source.
        percent:
          thrombosis: {yes: 4, size: 80}
          embolus: {yes: 20, size: 60}
          lacune: {yes: 2.5, size: 80}
          ich: {yes: 5, size: 80}
      - when: no
        source: sah-series
        basis: published
        how: All SAH, of which few have AF.
        counts:
          sah: {yes: 7, size: 415}
      - when: yes
        source: stroke-with-af
        basis: published
        how: Stroke or TIA with known AF, not divided by type.
        counts:
          ischemic: {yes: 123, size: 708}
      - when: yes
        source: model-estimate
        basis: estimated
        how: Set close to infarcts with AF.
        percent:
          hemorrhagic: {yes: 15, size: 40}

  valve_disease:
    weight: 0.9
    given: atrial_fibrillation
    figures:
      - when: no
        source: sagrat-cor-recalled
        basis: estimated
        how: >-
          The recalled 1.4% (thrombosis), 17.0% (embolus) and 2.9% (lacune), divided by AF. An
          embolus without AF needs another cardiac source. Bleeds are set like lacunes.
        percent:
          thrombosis: {yes: 1, size: 770}
          embolus: {yes: 25, size: 190}
          lacune: {yes: 1.8, size: 733}
          hemorrhagic: {yes: 1.8, size: 200}
      - when: yes
        source: sagrat-cor-recalled
        basis: estimated
        how: The other part of the same division.
        percent:
          thrombosis: {yes: 5, size: 80}
          embolus: {yes: 15, size: 573}
          lacune: {yes: 7, size: 80}
          hemorrhagic: {yes: 9, size: 40}

  peripheral_artery_disease:
    weight: 0.8
    figures:
      - source: sagrat-cor-recalled
        basis: estimated
        how: Model-recalled.
        percent:
          thrombosis: {yes: 13.0, size: 770}
          embolus: {yes: 6.6, size: 763}
          lacune: {yes: 7.8, size: 733}
      - source: runchey-mcgee
        basis: estimated
        how: The infarcts' rate times the likelihood ratio of 0.41.
        percent:
          ich: {yes: 3.8, size: 200}
      - source: sah-scotland
        basis: published
        how: Hospital codes, so a lower bound.
        counts:
          sah: {yes: 325, size: 10113}

  prior_tia:
    weight: 0.9
    figures:
      - source: model-estimate
        basis: estimated
        how: >-
          Pooled by eye. Thrombosis runs from 8.7% (Hesse) and 18.3% (tight stenosis) to a recalled
          15% (Sagrat Cor) and 50% (Harvard). The rest follow the recalled Sagrat Cor and Stroke
          Data Bank tables.
        percent:
          thrombosis: {yes: 23, size: 200}
          embolus: {yes: 9.6, size: 200}
          lacune: {yes: 11, size: 200}
          sah: {yes: 2, size: 200}
      - source: swiss-ich
        basis: published
        percent:
          ich: {yes: 4.5, size: 2650}

  prior_infarct:
    weight: 0.6
    figures:
      - source: sagrat-cor-recalled
        basis: estimated
        how: Model-recalled.
        percent:
          thrombosis: {yes: 21.3, size: 770}
          embolus: {yes: 19.1, size: 763}
          lacune: {yes: 16.0, size: 733}
      - source: swiss-ich
        basis: published
        percent:
          ich: {yes: 11.3, size: 2650}
      - source: sah-series
        basis: published
        how: Any cerebrovascular disease.
        counts:
          sah: {yes: 18, size: 415}

  prior_hemorrhage:
    weight: 0.8
    figures:
      - source: model-estimate
        basis: estimated
        how: About 2% of infarcts, and more of lacunes (odds ratio 4.7 in Sagrat Cor).
        percent:
          thrombosis: {yes: 1.2, size: 200}
          embolus: {yes: 1.2, size: 200}
          lacune: {yes: 3, size: 200}
          sah: {yes: 3.5, size: 80}
      - source: swiss-ich
        basis: published
        percent:
          ich: {yes: 10.9, size: 2650}

  anticoagulant:
    weight: 1
    given: atrial_fibrillation
    figures:
      - when: yes
        source: surrey
        basis: published
        how: Infarcts with AF, not divided by type.
        counts:
          thrombosis: {yes: 230, size: 564}
          lacune: {yes: 230, size: 564}
      - when: yes
        source: stroke-with-af-drugs
        basis: published
        how: Stroke with AF stands in for embolus.
        counts:
          embolus: {yes: 546, size: 1518}
      - when: yes
        source: swiss-ich
        basis: estimated
        how: Of ICH 22.3% were anticoagulated and 18.2% had AF; the two are taken to overlap mostly.
        percent:
          ich: {yes: 85, size: 200}
          sah: {yes: 65, size: 40}
      - when: no
        source: swiss-ich
        basis: estimated
        how: >-
          ICH is the rest of the 22.3%. The others are model estimates; emboli include prosthetic
          valves.
        percent:
          thrombosis: {yes: 1.5, size: 200}
          embolus: {yes: 7, size: 80}
          lacune: {yes: 1, size: 200}
          ich: {yes: 8.3, size: 200}
          sah: {yes: 3, size: 80}

  antiplatelet:
    weight: 0.7
    figures:
      - source: ist
        basis: counted
        how: Aspirin in the three days before, in patients entered before any CT. Bleeds stand for ICH.
        counts:
          ischemic: {yes: 277, size: 1068}
          ich: {yes: 28, size: 133}
      - source: model-estimate
        basis: estimated
        how: Set below ICH, as these patients are younger and have less vascular disease.
        percent:
          sah: {yes: 13, size: 40}

  onset_activity:
    weight: 0.75
    figures:
      - source: spitzer-1989
        basis: published
        how: >-
          Figure 1, from the Harvard registry, with its group sizes. Five of these cells were
          repaired from a damaged scan so that each type sums to 100.
        percent:
          thrombosis: {on_waking: 40, physical_stress: 1, ordinary_activity: 54, unrecorded: 5, size: 233}
          embolus: {on_waking: 17, physical_stress: 5, ordinary_activity: 68, unrecorded: 10, size: 215}
          lacune: {on_waking: 50, physical_stress: 1, ordinary_activity: 47, unrecorded: 2, size: 131}
          ich: {on_waking: 13, physical_stress: 10, ordinary_activity: 64, unrecorded: 13, size: 70}
          sah: {on_waking: 15, physical_stress: 15, ordinary_activity: 64, unrecorded: 6, size: 45}

  early_course:
    weight: 0.9
    figures:
      - source: sagrat-cor-onset
        basis: estimated
        how: >-
          Sudden onset is published (46%, 79.7%, 38%); the rest is divided as in the recalled
          Harvard table.
        percent:
          thrombosis: {maximal_at_onset: 46, stepwise: 30, gradual: 12, fluctuating: 12, size: 233}
          embolus: {maximal_at_onset: 79.7, stepwise: 10.7, gradual: 4.8, fluctuating: 4.8, size: 231}
          lacune: {maximal_at_onset: 38, stepwise: 32, gradual: 20, fluctuating: 10, size: 131}
      - source: harvard
        basis: estimated
        how: Pooled by eye from the model-recalled Harvard, Michael Reese and Lausanne tables.
        percent:
          ich: {maximal_at_onset: 40, stepwise: 6, gradual: 52, fluctuating: 2, size: 70}
          sah: {maximal_at_onset: 78, stepwise: 5, gradual: 14, fluctuating: 3, size: 45}

  headache:
    figures:
      - source: dijon
        basis: estimated
        how: Dijon's 13.5% of 1,185 infarcts, divided by the ratios of Arboix 1994 (41, 39, 23).
        percent:
          thrombosis: {yes: 15.3, size: 400}
          embolus: {yes: 14.6, size: 400}
          lacune: {yes: 8.6, size: 300}
      - source: dijon
        basis: published
        percent:
          ich: {yes: 46.3, size: 201}
      - source: kyoto-headache
        basis: published
        how: The size is SAH's share in that registry of the 1,671 patients.
        percent:
          sah: {yes: 93.9, size: 145}

  thunderclap_headache:
    given: headache
    figures:
      - when: yes
        source: sah-sudden-headache
        basis: estimated
        how: >-
          In SAH half the headaches are instantaneous and a fifth more peak in minutes; a recalled
          82% were thunderclap in Perry 2013. No figure exists for the other types.
        percent:
          ischemic: {yes: 4, size: 80}
          ich: {yes: 15, size: 60}
          sah: {yes: 72, size: 80}
      - when: no
        source: model-estimate
        basis: estimated
        how: None, by definition.
        percent:
          ischemic: {yes: 0, size: 1000}
          hemorrhagic: {yes: 0, size: 1000}

  sentinel_headache:
    weight: 0.7
    figures:
      - source: model-estimate
        basis: estimated
        how: One of 20 infarcts had one in Arch Neurol 1988;45:1019. ICH is set a little higher.
        percent:
          ischemic: {yes: 4, size: 80}
          ich: {yes: 5.5, size: 60}
      - source: sah-sentinel
        basis: published
        counts:
          sah: {yes: 41, size: 237}

  vomiting:
    weight: 0.9
    figures:
      - source: kyoto-vomiting
        basis: estimated
        how: Kyoto's 8.7% of 1,349 infarcts, divided by Sagrat Cor's odds ratio of 0.44 for lacunes.
        percent:
          thrombosis: {yes: 10.5, size: 500}
          embolus: {yes: 9.5, size: 500}
          lacune: {yes: 4.5, size: 300}
      - source: kyoto-vomiting
        basis: published
        percent:
          ich: {yes: 23.7, size: 459}
          sah: {yes: 36.8, size: 152}

  seizure:
    weight: 0.8
    figures:
      - source: aric
        basis: estimated
        how: ARIC's 3.2% of 402 infarcts, divided in the order found in Epilepsia 1994;35:959.
        percent:
          thrombosis: {yes: 2.8, size: 160}
          embolus: {yes: 5, size: 150}
          lacune: {yes: 0.6, size: 270}
      - source: aric
        basis: published
        percent:
          hemorrhagic: {yes: 11.1, size: 72}

  loss_of_consciousness:
    weight: 0.65
    figures:
      - source: runchey-mcgee
        basis: estimated
        how: The ICH rate over the likelihood ratio of 2.6, divided as reduced consciousness is.
        percent:
          thrombosis: {yes: 4.5, size: 80}
          embolus: {yes: 7.5, size: 80}
          lacune: {yes: 0.7, size: 200}
      - source: ich-loss-of-consciousness
        basis: published
        counts:
          ich: {yes: 352, size: 2724}
      - source: columbia-sah
        basis: published
        counts:
          sah: {yes: 590, size: 1460}

  consciousness:
    weight: 0.9
    given: anticoagulant
    figures:
      - when: no
        source: sagrat-cor-onset
        basis: estimated
        how: >-
          Not alert is published (24%, 31.2%, 1.9%); the share in coma follows the recalled Stroke
          Data Bank table.
        percent:
          thrombosis: {alert: 76, drowsy: 21.5, coma: 2.5, size: 400}
          embolus: {alert: 68.8, drowsy: 27.5, coma: 3.7, size: 231}
          lacune: {alert: 98.1, drowsy: 1.75, coma: 0.15, size: 400}
      - when: no
        source: ich-pooled
        basis: estimated
        how: >-
          Alert is published (45.8% of ICH with GCS 15; 45.9% of SAH in JAMA 2004;291:866). Coma is
          set between the published grades and the recalled Stroke Data Bank's 21% and 24%.
        percent:
          ich: {alert: 45.8, drowsy: 35.2, coma: 19, size: 4564}
          sah: {alert: 45.9, drowsy: 33.1, coma: 21, size: 482}
      - when: yes
        source: model-estimate
        basis: estimated
        how: >-
          On an anticoagulant ICH is more often not alert (published: 40.2% against 33.6%), and
          emboli are recalled to be milder. The rows above are shifted accordingly.
        percent:
          thrombosis: {alert: 78, drowsy: 20, coma: 2, size: 200}
          embolus: {alert: 76, drowsy: 21.7, coma: 2.3, size: 200}
          lacune: {alert: 98.1, drowsy: 1.75, coma: 0.15, size: 400}
          hemorrhagic: {alert: 38, drowsy: 34, coma: 28, size: 200}

  systolic_bp:
    acts_between: [140, 235]
    figures:
      - source: oxford-pressure
        basis: published
        how: The size is about a tenth of the study's 636 patients; the abstract gives none by type.
        normal:
          ich: {mean: 189.8, sd: 38.5, size: 64}
      - source: oxford-pressure
        basis: estimated
        how: >-
          Oxford's infarcts, 158.5 (30.1), with lacunes above emboli as in BASIC (PMC2707751). No
          figure exists for SAH; it is set just above lacunes.
        normal:
          thrombosis: {mean: 159, sd: 30.1, size: 80}
          embolus: {mean: 154, sd: 30.1, size: 80}
          lacune: {mean: 164, sd: 30.1, size: 80}
          sah: {mean: 168, sd: 32, size: 80}

  diastolic_bp:
    acts_between: [80, 135]
    figures:
      - source: berlin
        basis: estimated
        how: >-
          Berlin's difference of 16 mmHg between ICH and infarct, and its ratio of spreads, on an
          emergency-room level of about 87. Infarcts and SAH are ordered as for systolic pressure.
        normal:
          thrombosis: {mean: 87, sd: 17, size: 80}
          embolus: {mean: 85, sd: 17, size: 80}
          lacune: {mean: 91, sd: 17, size: 80}
          ich: {mean: 103, sd: 21, size: 80}
          sah: {mean: 94, sd: 18.5, size: 80}

  neck_stiffness:
    weight: 0.9
    figures:
      - source: runchey-mcgee
        basis: estimated
        how: >-
          Infarcts are set below the 6.75% of one small, unusually ill series; ICH is their rate
          times the likelihood ratio of 5.0.
        percent:
          thrombosis: {yes: 2.5, size: 200}
          embolus: {yes: 2.5, size: 200}
          lacune: {yes: 0.8, size: 200}
          ich: {yes: 11, size: 80}
      - source: fontanarosa
        basis: published
        counts:
          sah: {yes: 38, size: 109}

  carotid_bruit:
    weight: 0.9
    figures:
      - source: runchey-mcgee
        basis: estimated
        how: >-
          Half the rates of carotid stenosis in Stroke 1991;22:1124 (41% of non-embolic cortical
          infarcts, 13% of lacunes); bleeds by the likelihood ratio of 0.12.
        percent:
          thrombosis: {yes: 21, size: 80}
          embolus: {yes: 4.5, size: 80}
          lacune: {yes: 6.5, size: 80}
          hemorrhagic: {yes: 1.4, size: 200}

  bilateral_babinski:
    weight: 0.65
    figures:
      - source: runchey-mcgee
        basis: estimated
        how: No frequency is published. The rates are set to a ratio near the published 1.8.
        percent:
          thrombosis: {yes: 8, size: 60}
          embolus: {yes: 8, size: 60}
          lacune: {yes: 3, size: 60}
          hemorrhagic: {yes: 16, size: 60}

  # The signs travel together, so their rows are the clinical pictures of `examination` below.
  face_weakness:
    figures:
      - source: ist
        basis: counted
        counts:
          total_anterior: {yes: 1022, size: 1112}
          partial_anterior: {yes: 717, size: 877}
          cortical_only: {yes: 92, size: 284}
          one_part_weak: {yes: 39, size: 125}
          hemiparesis: {yes: 843, size: 1123}
          posterior: {yes: 256, size: 512}
      - source: model-estimate
        basis: estimated
        how: By the definition of each picture; IST holds none of these.
        percent:
          pure_sensory: {yes: 0.5, size: 200}
          no_deficit: {yes: 0.5, size: 200}
          unresponsive: {yes: 12, size: 200}

  arm_weakness:
    figures:
      - source: ist
        basis: counted
        counts:
          total_anterior: {yes: 1133, size: 1133}
          partial_anterior: {yes: 865, size: 883}
          cortical_only: {yes: 0, size: 271}
          one_part_weak: {yes: 62, size: 124}
          hemiparesis: {yes: 1120, size: 1128}
          posterior: {yes: 305, size: 512}
      - source: model-estimate
        basis: estimated
        how: By the definition of each picture; IST holds none of these.
        percent:
          pure_sensory: {yes: 0.5, size: 200}
          no_deficit: {yes: 0.3, size: 200}
          unresponsive: {yes: 35, size: 200}

  leg_weakness:
    figures:
      - source: ist
        basis: counted
        counts:
          total_anterior: {yes: 1071, size: 1115}
          partial_anterior: {yes: 732, size: 876}
          cortical_only: {yes: 0, size: 271}
          one_part_weak: {yes: 26, size: 126}
          hemiparesis: {yes: 1025, size: 1125}
          posterior: {yes: 270, size: 510}
      - source: model-estimate
        basis: estimated
        how: By the definition of each picture; IST holds none of these.
        percent:
          pure_sensory: {yes: 0.5, size: 200}
          no_deficit: {yes: 0.3, size: 200}
          unresponsive: {yes: 35, size: 200}

  sensory_loss:
    figures:
      - source: model-estimate
        basis: estimated
        how: >-
          Set to give about the 49% of ARIC's infarcts with cortical signs. In Sagrat Cor 83 of 435
          motor lacunes were sensorimotor.
        percent:
          total_anterior: {yes: 75, size: 80}
          partial_anterior: {yes: 45, size: 80}
          cortical_only: {yes: 15, size: 80}
          one_part_weak: {yes: 22, size: 80}
          hemiparesis: {yes: 22, size: 80}
          posterior: {yes: 30, size: 80}
          pure_sensory: {yes: 99, size: 200}
          no_deficit: {yes: 0.3, size: 200}
          unresponsive: {yes: 15, size: 80}

  aphasia:
    figures:
      - source: ist
        basis: counted
        counts:
          total_anterior: {yes: 827, size: 1107}
          partial_anterior: {yes: 665, size: 884}
          cortical_only: {yes: 234, size: 286}
          one_part_weak: {yes: 0, size: 127}
          hemiparesis: {yes: 0, size: 1128}
          posterior: {yes: 125, size: 492}
      - source: model-estimate
        basis: estimated
        how: By the definition of each picture; IST holds none of these.
        percent:
          pure_sensory: {yes: 0.2, size: 200}
          no_deficit: {yes: 0.5, size: 200}
          unresponsive: {yes: 15, size: 200}

  dysarthria:
    figures:
      - source: model-estimate
        basis: estimated
        how: >-
          Set around the 54% of thromboses and 45% of lacunes in PMC5346925, table 1.
        percent:
          total_anterior: {yes: 65, size: 80}
          partial_anterior: {yes: 50, size: 80}
          cortical_only: {yes: 22, size: 80}
          one_part_weak: {yes: 50, size: 80}
          hemiparesis: {yes: 52, size: 80}
          posterior: {yes: 55, size: 80}
          pure_sensory: {yes: 2, size: 200}
          no_deficit: {yes: 1.5, size: 200}
          unresponsive: {yes: 25, size: 80}

  neglect:
    figures:
      - source: ist
        basis: counted
        counts:
          total_anterior: {yes: 475, size: 660}
          partial_anterior: {yes: 222, size: 831}
          cortical_only: {yes: 53, size: 245}
          one_part_weak: {yes: 0, size: 127}
          hemiparesis: {yes: 0, size: 1128}
          posterior: {yes: 47, size: 447}
      - source: model-estimate
        basis: estimated
        how: By the definition of each picture; IST holds none of these.
        percent:
          pure_sensory: {yes: 0.2, size: 200}
          no_deficit: {yes: 0.2, size: 200}
          unresponsive: {yes: 8, size: 200}

  hemianopia:
    figures:
      - source: ist
        basis: counted
        counts:
          total_anterior: {yes: 565, size: 565}
          partial_anterior: {yes: 85, size: 876}
          cortical_only: {yes: 66, size: 225}
          one_part_weak: {yes: 0, size: 127}
          hemiparesis: {yes: 0, size: 1128}
          posterior: {yes: 37, size: 433}
      - source: model-estimate
        basis: estimated
        how: By the definition of each picture; IST holds none of these.
        percent:
          pure_sensory: {yes: 0.2, size: 200}
          no_deficit: {yes: 0.5, size: 200}
          unresponsive: {yes: 8, size: 200}

  gaze_deviation:
    figures:
      - source: model-estimate
        basis: estimated
        how: >-
          Set to give about the published 33% of supratentorial strokes and 45% of ICH, mostly in
          large strokes.
        percent:
          total_anterior: {yes: 65, size: 80}
          partial_anterior: {yes: 25, size: 80}
          cortical_only: {yes: 5, size: 80}
          one_part_weak: {yes: 1, size: 200}
          hemiparesis: {yes: 1, size: 200}
          posterior: {yes: 10, size: 80}
          pure_sensory: {yes: 0.2, size: 200}
          no_deficit: {yes: 0.5, size: 200}
          unresponsive: {yes: 20, size: 80}

  brainstem_signs:
    figures:
      - source: ist
        basis: counted
        counts:
          total_anterior: {yes: 0, size: 923}
          partial_anterior: {yes: 0, size: 841}
          cortical_only: {yes: 0, size: 264}
          one_part_weak: {yes: 0, size: 124}
          hemiparesis: {yes: 0, size: 1114}
          posterior: {yes: 520, size: 520}
      - source: model-estimate
        basis: estimated
        how: By the definition of each picture; IST holds none of these.
        percent:
          pure_sensory: {yes: 0.5, size: 200}
          no_deficit: {yes: 2.5, size: 200}
          unresponsive: {yes: 35, size: 200}

  nihss:
    acts_between: [0, 30]
    figures:
      - source: model-estimate
        basis: estimated
        how: >-
          From the points that each picture's signs score. Set to give medians near the published 4
          to 6 of lacunes, 8 to 14 of emboli and 8 of ICH. The curves are cut off at zero.
        normal:
          total_anterior: {mean: 18, sd: 5.5, size: 200}
          partial_anterior: {mean: 10, sd: 5.5, size: 200}
          cortical_only: {mean: 3, sd: 4, size: 200}
          one_part_weak: {mean: 1.5, sd: 2.5, size: 200}
          hemiparesis: {mean: 4.5, sd: 3.5, size: 200}
          posterior: {mean: 2, sd: 7.5, size: 200}
          pure_sensory: {mean: 1, sd: 1.5, size: 200}
          no_deficit: {mean: 0, sd: 1.5, size: 200}
          unresponsive: {mean: 25, sd: 8, size: 200}

# Findings that are scored together and explained as one.
groups:
  headache:
    score: sum
    weight: 0.95
    findings: [headache, thunderclap_headache]

  blood_pressure:
    score: average
    weight: 0.75
    findings: [systolic_bp, diastolic_bp]

  examination:
    score: mixture
    weight: 0.95
    findings: [face_weakness, arm_weakness, leg_weakness, sensory_loss, aphasia, dysarthria, neglect,
      hemianopia, gaze_deviation, brainstem_signs, nihss]
    pictures:
      total_anterior: weakness with cortical signs and field loss
      partial_anterior: limb weakness with some cortical signs
      cortical_only: cortical signs or field loss without limb weakness
      one_part_weak: weakness of face, arm or leg alone
      hemiparesis: weakness of two or three parts, nothing cortical
      posterior: brainstem or cerebellar signs
      pure_sensory: sensory loss alone
      no_deficit: no focal deficit
      unresponsive: too obtunded to localize
    figures:
      - source: model-estimate
        basis: estimated
        how: >-
          Infarcts together follow IST's syndromes. They are divided by the published share of
          lacunar syndromes (52-95% of lacunes, 5-10% of other infarcts), the forms of 733 Sagrat
          Cor lacunes, and posterior lesions in 29% of thromboses and 17% of emboli (PMC4310410).
          ICH follows IST's bleeds and the 17.7% lacunar syndromes of deep ICH. SAH has a focal
          deficit in 10-15%.
        percent:
          thrombosis: {total_anterior: 19, partial_anterior: 29, cortical_only: 10, one_part_weak: 8,
            hemiparesis: 11, posterior: 19.5, pure_sensory: 1.5, no_deficit: 1, unresponsive: 1, size: 300}
          embolus: {total_anterior: 31, partial_anterior: 28, cortical_only: 17, one_part_weak: 5,
            hemiparesis: 5, posterior: 10.5, pure_sensory: 0.7, no_deficit: 0.8, unresponsive: 2, size: 300}
          lacune: {total_anterior: 0.3, partial_anterior: 2.5, cortical_only: 0.7, one_part_weak: 9,
            hemiparesis: 64, posterior: 11, pure_sensory: 12, no_deficit: 0.4, unresponsive: 0.1, size: 300}
          ich: {total_anterior: 29, partial_anterior: 25, cortical_only: 7, one_part_weak: 3,
            hemiparesis: 14, posterior: 11.5, pure_sensory: 1.5, no_deficit: 4, unresponsive: 5, size: 300}
          sah: {total_anterior: 3, partial_anterior: 4, cortical_only: 2, one_part_weak: 1.5,
            hemiparesis: 1.5, posterior: 4, pure_sensory: 0.5, no_deficit: 65.5, unresponsive: 18, size: 300}
