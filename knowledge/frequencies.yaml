# How often each finding occurs in each type of stroke. docs/knowledge.md describes the format and
# docs/model.md the arithmetic. This is a new compilation, not MICROSTROKE's own tables.
#
# A table lists blocks of rows, by type under `figures` or `by_lesion`. Each block has its `source` and
# `basis`. A row gives the `percent` or `counts` of each option, and may leave out "no". Patients under
# `unrecorded` are dropped. A row for a number is `normal`, with a `mean` and an `sd`. A row named
# `ischemic` or `hemorrhagic` fills those of all its types. A table may also have these keys:
#   `acts_between`  A number beyond these two values acts as the nearer of them does.
#   `given`         It depends on a finding above it, and each block says `when` it applies.
#   `trend`         The first option's odds are multiplied by `odds_ratio` for each `per` units of
#                   the number named under `by`.
#
# `size` is the number of patients behind a row; in an estimate, how many it is taken to be worth.
# `weight` scales a term's log factor. It is lower where the rows come from different studies, or
# the finding overlaps another.
#
# A row or weight with the key `estimated` was FITTED, starting from that estimate, to real cohorts,
# published ratios and A LANGUAGE MODEL'S JUDGMENTS of whole patients. `how` explains the estimate.
# `python -m validation.fit` rewrites those and the `counted` rows, and never a published one.
# The odds use a row's other numbers and a weight's `fitted`, so edit those and not `estimated`.
#
# The lesions come first. Then come the tables by type (age and sex, history, onset and pressure), the
# tables by lesion (signs and symptoms), and last the groups.

version: "2.1"

# A row counts for at most this many patients: even a large study was done somewhere else.
# It is then drawn toward the mean of its table, halfway when it has `half_trust` patients.
shrinkage:
  most_patients: {counted: 1000, published: 500, estimated: 80}
  half_trust: 8

# Each step up these lists, and each rise of these numbers, favors every bleed at least as much as
# any infarct, whatever else is known. Where a table says otherwise, the infarcts are capped.
signs_of_bleeding:
  vomiting: [no, yes]
  neck_stiffness: [no, yes]
  consciousness: [alert, drowsy, coma]
  falling_consciousness: [no, yes]
  pupils_abnormal: [no, yes]
  systolic_bp: rising
  diastolic_bp: rising

# A type causes a lesion, and the lesion causes the findings whose tables are `by_lesion`. Those are
# scored together, with this weight. Only a sign of bleeding, or one with its own weight, is scored apart.
lesions:
  weight: {estimated: 0.88, fitted: 0.74}
  kinds:
    whole_mca: {site: anterior_cortical, label: infarct of most of the middle cerebral territory}
    front_mca:
      {site: anterior_cortical, label: infarct of the front (motor) branches of the middle cerebral artery}
    rear_mca_left: {site: anterior_cortical, label: infarct of its rear branches on the left}
    rear_mca_right: {site: anterior_cortical, label: infarct of its rear branches on the right}
    small_cortical: {site: anterior_cortical, label: small infarct of the motor or sensory cortex}
    aca: {site: anterior_cortical, label: infarct of the anterior cerebral territory}
    silent: {site: anterior_cortical, label: infarct that leaves no focal sign}
    large_deep: {site: deep, label: large infarct of the basal ganglia and capsule}
    capsule: {site: deep, label: small infarct of the internal capsule}
    corona: {site: deep, label: small infarct of the corona radiata or the capsule's genu}
    thalamus: {site: deep, label: small infarct of the thalamus}
    pca: {site: posterior_cerebral, label: infarct of the posterior cerebral territory}
    pons: {site: brainstem, label: small infarct of the base of the pons}
    tegmentum: {site: brainstem, label: infarct of the lateral medulla or the tegmentum}
    basilar: {site: brainstem, label: occlusion of the basilar artery}
    basilar_tip:
      {site: brainstem, label: "infarct at the top of the basilar artery, with stupor and few other signs"}
    cerebellum: {site: cerebellum, label: infarct of the cerebellum}
    large_lobar_ich: {site: anterior_cortical, label: large lobar bleed}
    small_lobar_ich: {site: anterior_cortical, label: "small frontal, temporal or parietal bleed"}
    large_deep_ich: {site: deep, label: large bleed in the putamen or thalamus}
    massive_ich: {site: deep, label: "massive bleed, with a coma that hides its signs"}
    deep_ich: {site: deep, label: moderate bleed in the putamen or thalamus}
    small_deep_ich: {site: deep, label: small bleed in the thalamus or capsule}
    ventricular_ich: {site: deep, label: "bleed into the ventricles, as from the caudate"}
    occipital_ich: {site: posterior_cerebral, label: occipital bleed}
    pontine_ich: {site: brainstem, label: bleed in the brainstem}
    cerebellar_ich: {site: cerebellum, label: bleed in the cerebellum}
    mild_sah: {site: subarachnoid, label: SAH of good grade}
    severe_sah: {site: subarachnoid, label: SAH of poor grade}
    hematoma_sah: {site: subarachnoid, label: SAH with a hematoma in a hemisphere}
  figures:
    - source: infarcts-by-site
      basis: estimated
      how: >-
        About half of infarcts lie in the middle cerebral territory, 2% in the anterior, 7-9% in the
        posterior, and a quarter in the whole vertebrobasilar territory. Posterior lesions are 29%
        of thromboses and 17% of emboli (PMC4310410). Lacunes follow the syndromes of 733 in Sagrat
        Cor (sagrat-cor-lacunes). A few that are diagnosed so have a larger lesion. Other infarcts
        often begin as a lacunar syndrome (early-lacunar-syndromes).
      percent:
        thrombosis:
          {whole_mca: 10.7, front_mca: 22.9, rear_mca_left: 5, rear_mca_right: 2.9,
           small_cortical: 9.1, aca: 4, silent: 0.5, large_deep: 11.1, capsule: 4.4,
           corona: 2.2, thalamus: 0.9, pca: 5.6, pons: 5.6, tegmentum: 5.2, basilar: 3.4,
           basilar_tip: 1, cerebellum: 5.5, size: 300,
           estimated: [13, 16, 5, 3, 8, 2.5, 0.5, 13.5, 6, 2, 1, 5.5, 7, 5.5, 3.7, 0.8, 7]}
        embolus:
          {whole_mca: 29.9, front_mca: 18.4, rear_mca_left: 10.7, rear_mca_right: 5.3,
           small_cortical: 6.3, aca: 2, silent: 0.5, large_deep: 6.2, capsule: 1.5,
           corona: 1.1, thalamus: 0.5, pca: 7.4, pons: 1.1, tegmentum: 1, basilar: 1.6,
           basilar_tip: 1.1, cerebellum: 5.4, size: 300,
           estimated: [29, 19, 9.5, 4.5, 6, 2, 0.5, 8, 2.2, 1, 0.6, 7, 1, 1, 2, 1.2, 5.5]}
        lacune:
          {whole_mca: 0.03, front_mca: 0.05, rear_mca_left: 0.02, rear_mca_right: 0.01,
           small_cortical: 0.29, silent: 0.05, large_deep: 0.21, capsule: 57.72,
           corona: 11.9, thalamus: 17.9, pca: 0.02, pons: 9.7, tegmentum: 2.1, size: 5000,
           estimated: [0.04, 0.06, 0.02, 0.01, 0.3, 0.05, 0.15, 53.85, 14, 12, 0.02, 16, 3.5]}
    - source: ich-by-site
      basis: estimated
      how: >-
        Between Cincinnati's and Izumo's shares: deep 49-69%, lobar 15-35%, cerebellum 6-11% and
        brainstem 5-10%. The division by size is an estimate.
      percent:
        ich:
          {large_lobar_ich: 13.7, small_lobar_ich: 11.4, large_deep_ich: 22.1,
           massive_ich: 5.8, deep_ich: 19.6, small_deep_ich: 7.7, ventricular_ich: 2.9,
           occipital_ich: 3.1, pontine_ich: 4.7, cerebellar_ich: 9, size: 300,
           estimated: [12, 12, 22, 6, 22, 7, 3.5, 3, 5, 7.5]}
    - source: model-estimate
      basis: estimated
      how: SAH has a focal deficit in 10-15%, and about a fifth are in coma.
      percent:
        sah:
          {mild_sah: 73.4, severe_sah: 19.8, hematoma_sah: 6.8, size: 300,
           estimated: [70, 21, 9]}

tables:
  age:
    weight: {estimated: 0.6, fitted: 0.68}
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
          Kyoto's infarcts, 73.3 (11.8), divided so that emboli are about four years older than
          lacunes, as between Fukuoka (78.4) and Sagrat Cor (74.1), but on Kyoto's
          scale, to compare with its bleeds. The wider spread of emboli is recalled: they also strike the young.
        normal:
          thrombosis: {mean: 70.6, sd: 11.7, size: 80, estimated: [72.3, 11.2]}
          embolus: {mean: 76.2, sd: 15.3, size: 80, estimated: [75.8, 13.2]}
          lacune: {mean: 69, sd: 11.6, size: 80, estimated: [71.3, 11.2]}

  sex:
    weight: {estimated: 0.8, fitted: 0.72}
    figures:
      - source: model-estimate
        basis: estimated
        how: The odds ratio of 1.5 for men in Li, Paul and Rothwell's meta-analysis, on 54% men.
          Published shares run from 44% (27 patients) to 74% (India).
        percent:
          thrombosis: {female: 41.5, male: 58.5, size: 80, estimated: [37, 63]}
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
    # Population studies find weaker contrasts than these rows: an odds ratio of 1.4 for lacunes
    # (hypertension-by-subtype), and at most 1.4 for ICH (hypertension-in-ich).
    weight: {estimated: 0.7, fitted: 0.52}
    figures:
      - source: sagrat-cor-recalled
        basis: estimated
        how: >-
          The mean of the recalled Sagrat Cor (66, 49, 72) and Harvard (55, 40, 75) tables, moved to
          the published odds ratio of 2.5 for lacunes. Partly circular: subtypes were assigned
          knowing the risk factors. Fukuoka's 76.7% of emboli has no other type to compare with.
        percent:
          thrombosis: {yes: 60.5, size: 1003, estimated: 62}
          embolus: {yes: 48.8, size: 978, estimated: 49}
          lacune: {yes: 78.6, size: 864, estimated: 77}
      - source: ich-pooled
        basis: published
        counts:
          ich: {yes: 3787, size: 5050}
      - source: sah-grade
        basis: published
        counts:
          sah: {yes: 1959, size: 4545}

  diabetes:
    weight: {estimated: 0.8, fitted: 0.75}
    figures:
      - source: sagrat-cor-diabetes
        basis: published
        how: Inverted from the subtype shares of diabetic and other patients.
        counts:
          thrombosis: {yes: 162, size: 553}
          lacune: {yes: 138, size: 484}
      - source: sagrat-cor-recalled
        basis: estimated
        how: Model-recalled; this registry's published shares bound it at 19.9% (Fukuoka has 22.2%).
        percent:
          embolus: {yes: 16.8, size: 763, estimated: 18.6}
      - source: sagrat-cor-deep-ich
        basis: published
        counts:
          ich: {yes: 17, size: 124}
      - source: sah-series
        basis: published
        counts:
          sah: {yes: 27, size: 415}

  hyperlipidemia:
    weight: {estimated: 0.7, fitted: 0.69}
    figures:
      - source: sagrat-cor-recalled
        basis: estimated
        how: Model-recalled, for one registry with ICH. Fukuoka's emboli alone have 36.0%.
        percent:
          thrombosis: {yes: 20.7, size: 770, estimated: 21.3}
          embolus: {yes: 16.1, size: 763, estimated: 11.5}
          lacune: {yes: 23, size: 733, estimated: 22.6}
      - source: sagrat-cor-deep-ich
        basis: published
        counts:
          ich: {yes: 17, size: 124}
      - source: model-estimate
        basis: estimated
        how: Set below ICH, as for the other risk factors of atheroma.
        percent:
          sah: {yes: 10.3, size: 40, estimated: 9}

  smoking:
    weight: {estimated: 0.6, fitted: 0.58}
    figures:
      - source: infarct-trial
        basis: estimated
        how: >-
          Tight carotid stenosis (39.0%) stands in for thrombosis; embolus and lacune are set around
          the 28.3% of all infarcts. ICH is 28.3% times the ratio within Taiwan's SRICHS (0.85).
        percent:
          thrombosis: {yes: 39.9, size: 213, estimated: 39}
          embolus: {yes: 25, size: 60, estimated: 18}
          lacune: {yes: 26.3, size: 60, estimated: 31}
          ich: {yes: 23, size: 80, estimated: 24}
      - source: sah-series
        basis: published
        counts:
          sah: {yes: 159, size: 415}

  alcohol:
    weight: {estimated: 0.7, fitted: 0.66}
    figures:
      - source: infarct-trial
        basis: estimated
        how: >-
          Tight carotid stenosis (13.1%) stands in for thrombosis; embolus and lacune are set around
          the 8.7% of all infarcts. SAH is set a little below ICH; its published 45.4% has another definition.
        percent:
          thrombosis: {yes: 12.9, size: 213, estimated: 13.1}
          embolus: {yes: 8.1, size: 60, estimated: 6.5}
          lacune: {yes: 9.1, size: 60, estimated: 9}
          sah: {yes: 15.4, size: 40, estimated: 15}
      - source: ich-pooled
        basis: published
        counts:
          ich: {yes: 568, size: 3091}

  coronary_disease:
    weight: {estimated: 0.75, fitted: 0.68}
    figures:
      - source: sagrat-cor-recalled
        basis: estimated
        how: Model-recalled, for one registry with ICH. Fukuoka's emboli alone have 17.6%.
        percent:
          thrombosis: {yes: 18.9, size: 770, estimated: 19.5}
          embolus: {yes: 19, size: 763, estimated: 21.4}
          lacune: {yes: 12.4, size: 733, estimated: 14.2}
      - source: sagrat-cor-deep-ich
        basis: published
        counts:
          ich: {yes: 8, size: 124}
      - source: sah-scotland
        basis: published
        how: Hospital codes, so a lower bound.
        counts:
          sah: {yes: 522, size: 10113}

  recent_mi:
    weight: {estimated: 0.8, fitted: 0.84}
    figures:
      - source: model-estimate
        basis: estimated
        how: >-
          No figure was found. A recent infarction is a recognized cardiac source of emboli.
        percent:
          thrombosis: {yes: 0.8, size: 80, estimated: 1}
          embolus: {yes: 8.9, size: 80, estimated: 6}
          lacune: {yes: 0.6, size: 80, estimated: 0.6}
          hemorrhagic: {yes: 0.5, size: 80, estimated: 0.6}

  atrial_fibrillation:
    weight: {estimated: 0.95, fitted: 0.96}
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
        basis: estimated
        how: >-
          Published: 16.6% of thromboses and 76.7% of emboli; recalled: 11.1% of lacunes. Those
          count AF found later, and would give 37% of infarcts AF where cohorts show 20-30%. So
          about a quarter is taken off.
        percent:
          thrombosis: {yes: 5.4, size: 452, estimated: 12}
          embolus: {yes: 58.5, size: 347, estimated: 60}
          lacune: {yes: 4.3, size: 733, estimated: 8.5}
      - source: swiss-ich
        basis: published
        percent:
          ich: {yes: 18.2, size: 2570}
      - source: sah-scotland
        basis: estimated
        how: Scotland's 1.7% comes from under-recorded hospital codes, and is raised to 4%.
        percent:
          sah: {yes: 3.8, size: 80, estimated: 4}

  heart_failure:
    weight: {estimated: 0.8, fitted: 0.78}
    given: atrial_fibrillation
    figures:
      - when: no
        source: sagrat-cor-recalled
        basis: estimated
        how: >-
          The recalled 5.6% (thrombosis) and 3.3% (lacune), and the published 7.2% of ICH, less the
          share that goes with AF. An embolus without AF needs another cardiac source.
        percent:
          thrombosis: {yes: 3.6, size: 80, estimated: 4}
          embolus: {yes: 20.3, size: 60, estimated: 20}
          lacune: {yes: 2.2, size: 80, estimated: 2.5}
          ich: {yes: 3.9, size: 80, estimated: 5}
      - when: no
        source: sah-series
        basis: estimated
        how: All SAH stands in for SAH without AF, which few of them have.
        counts:
          sah: {yes: 7, size: 415}
      - when: yes
        source: stroke-with-af
        basis: estimated
        how: Stroke or TIA (27.5% of them) with known AF stands in for each type of infarct.
        counts:
          ischemic: {yes: 123, size: 708}
      - when: yes
        source: model-estimate
        basis: estimated
        how: Set close to infarcts with AF.
        percent:
          hemorrhagic: {yes: 11.9, size: 40, estimated: 15}

  valve_disease:
    weight: {estimated: 0.9, fitted: 0.90}
    given: atrial_fibrillation
    figures:
      - when: no
        source: sagrat-cor-recalled
        basis: estimated
        how: >-
          The recalled 1.4% (thrombosis), 17.0% (embolus) and 2.9% (lacune), divided by AF. An
          embolus without AF needs another cardiac source. Bleeds are set like lacunes.
        percent:
          thrombosis: {yes: 1.5, size: 770, estimated: 1}
          embolus: {yes: 19.2, size: 300, estimated: 20}
          lacune: {yes: 1.6, size: 733, estimated: 1.8}
          hemorrhagic: {yes: 1.7, size: 200, estimated: 1.8}
      - when: yes
        source: sagrat-cor-recalled
        basis: estimated
        how: The other part of the same division.
        percent:
          thrombosis: {yes: 5.1, size: 80, estimated: 5}
          embolus: {yes: 16.5, size: 460, estimated: 15}
          lacune: {yes: 7.1, size: 80, estimated: 7}
          hemorrhagic: {yes: 6.7, size: 40, estimated: 9}

  peripheral_artery_disease:
    weight: {estimated: 0.8, fitted: 0.80}
    figures:
      - source: sagrat-cor-recalled
        basis: estimated
        how: Model-recalled.
        percent:
          thrombosis: {yes: 12.5, size: 770, estimated: 13}
          embolus: {yes: 6.6, size: 763, estimated: 6.6}
          lacune: {yes: 7.8, size: 733, estimated: 7.8}
      - source: runchey-mcgee
        basis: estimated
        how: The infarcts' rate times the likelihood ratio of 0.41.
        percent:
          ich: {yes: 3.7, size: 200, estimated: 3.8}
      - source: sah-scotland
        basis: published
        how: Hospital codes, so a lower bound.
        counts:
          sah: {yes: 325, size: 10113}

  prior_tia:
    weight: {estimated: 0.9, fitted: 0.87}
    figures:
      - source: model-estimate
        basis: estimated
        how: >-
          Pooled by eye. Thrombosis runs from 8.7% (Hesse) and 18.3% (tight stenosis) to a recalled
          15% (Sagrat Cor) and 50% (Harvard). The rest follow the recalled Sagrat Cor and Stroke
          Data Bank tables.
        percent:
          thrombosis: {yes: 17.1, size: 200, estimated: 23}
          embolus: {yes: 9.5, size: 200, estimated: 9.6}
          lacune: {yes: 11.7, size: 200, estimated: 11}
          sah: {yes: 2.6, size: 200, estimated: 2}
      - source: swiss-ich
        basis: published
        percent:
          ich: {yes: 4.5, size: 2570}

  repeated_same_tia:
    weight: {estimated: 0.8, fitted: 0.81}
    given: prior_tia
    figures:
      - when: yes
        source: model-estimate
        basis: estimated
        how: >-
          No figure was found. Like attacks point to one diseased artery, large or small; emboli
          scatter.
        percent:
          thrombosis: {yes: 36.9, size: 40, estimated: 40}
          embolus: {yes: 11, size: 40, estimated: 12}
          lacune: {yes: 44.4, size: 40, estimated: 40}
          hemorrhagic: {yes: 14, size: 40, estimated: 15}
      - when: no
        source: model-estimate
        basis: estimated
        how: None, by definition.
        percent:
          ischemic: {yes: 0, size: 1000}
          hemorrhagic: {yes: 0, size: 1000}

  known_stenosis:
    weight: {estimated: 0.8, fitted: 0.82}
    figures:
      - source: model-estimate
        basis: estimated
        how: >-
          No figure was found for a stenosis known before the stroke. Set like a carotid bruit.
        percent:
          thrombosis: {yes: 21.2, size: 80, estimated: 20}
          embolus: {yes: 2.7, size: 80, estimated: 3}
          lacune: {yes: 3.8, size: 80, estimated: 4}
          hemorrhagic: {yes: 1.7, size: 80, estimated: 1.8}

  prior_infarct:
    weight: {estimated: 0.6, fitted: 0.61}
    figures:
      - source: sagrat-cor-recalled
        basis: estimated
        how: Model-recalled.
        percent:
          thrombosis: {yes: 23, size: 770, estimated: 21.3}
          embolus: {yes: 19, size: 763, estimated: 19.1}
          lacune: {yes: 17.9, size: 733, estimated: 16}
      - source: swiss-ich
        basis: published
        percent:
          ich: {yes: 11.3, size: 2570}
      - source: sah-series
        basis: published
        how: Any cerebrovascular disease.
        counts:
          sah: {yes: 18, size: 415}

  prior_hemorrhage:
    weight: {estimated: 0.8, fitted: 0.83}
    figures:
      - source: model-estimate
        basis: estimated
        how: About 2% of infarcts, and more of lacunes (odds ratio 4.7 in Sagrat Cor).
        percent:
          thrombosis: {yes: 1, size: 200, estimated: 1.2}
          embolus: {yes: 1.1, size: 200, estimated: 1.2}
          lacune: {yes: 2.3, size: 200, estimated: 3}
          sah: {yes: 3.8, size: 80, estimated: 3.5}
      - source: swiss-ich
        basis: published
        percent:
          ich: {yes: 10.9, size: 2570}

  anticoagulant:
    weight: {estimated: 0.95, fitted: 0.95}
    given: atrial_fibrillation
    figures:
      - when: yes
        source: surrey
        basis: estimated
        how: Published for infarcts with AF, which stand in for each of these.
        counts:
          thrombosis: {yes: 230, size: 564}
          lacune: {yes: 230, size: 564}
      - when: yes
        source: stroke-with-af-drugs
        basis: estimated
        how: Published for a cohort inferred to have stroke with AF, which stands in for embolus.
        counts:
          embolus: {yes: 546, size: 1518}
      - when: yes
        source: swiss-ich
        basis: estimated
        how: Of ICH 22.3% were anticoagulated and 18.2% had AF; the two are taken to overlap mostly.
        percent:
          ich: {yes: 81.8, size: 200, estimated: 85}
          sah: {yes: 61.4, size: 40, estimated: 65}
      - when: no
        source: swiss-ich
        basis: estimated
        how: >-
          ICH is the rest of the 22.3%. The others are model estimates; emboli include prosthetic
          valves.
        percent:
          thrombosis: {yes: 1.5, size: 200, estimated: 1.5}
          embolus: {yes: 6.5, size: 80, estimated: 7}
          lacune: {yes: 1.1, size: 200, estimated: 1}
          ich: {yes: 7.6, size: 200, estimated: 8.3}
          sah: {yes: 3, size: 80, estimated: 3}

  antiplatelet:
    weight: {estimated: 0.7, fitted: 0.72}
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
          sah: {yes: 14.3, size: 40, estimated: 13}

  onset_activity:
    weight: {estimated: 0.6, fitted: 0.46}
    figures:
      - source: spitzer-1989
        basis: published
        how: >-
          Figure 1, from the Harvard registry, with its group sizes. Six of these cells were
          repaired from a damaged scan so that each type sums to 100.
        percent:
          thrombosis: {on_waking: 40, physical_stress: 1, ordinary_activity: 54, unrecorded: 5, size: 233}
          embolus: {on_waking: 17, physical_stress: 5, ordinary_activity: 68, unrecorded: 10, size: 215}
          lacune: {on_waking: 50, physical_stress: 1, ordinary_activity: 47, unrecorded: 2, size: 131}
          ich: {on_waking: 13, physical_stress: 10, ordinary_activity: 64, unrecorded: 13, size: 70}
          sah: {on_waking: 15, physical_stress: 15, ordinary_activity: 64, unrecorded: 6, size: 45}

  early_course:
    weight: {estimated: 0.9, fitted: 0.85}
    figures:
      - source: sagrat-cor-onset
        basis: estimated
        how: >-
          Sudden onset is published (46%, 79.7%, 38%); the rest is divided as in the recalled
          Harvard table.
        percent:
          thrombosis: {maximal_at_onset: 45.3, stepwise: 26.9, gradual: 18.3, fluctuating: 9.5,
                       size: 233, estimated: [46, 30, 12, 12]}
          embolus: {maximal_at_onset: 84.5, stepwise: 7.3, gradual: 5.2, fluctuating: 3, size: 231,
                    estimated: [79.7, 10.7, 4.8, 4.8]}
          lacune: {maximal_at_onset: 41.8, stepwise: 28.5, gradual: 19.7, fluctuating: 10, size: 131,
                   estimated: [38, 32, 20, 10]}
      - source: sagrat-cor-deep-ich
        basis: estimated
        how: >-
          Sudden onset is published for deep bleeds (66.9%), and agrees with the 38% of bleeds that
          worsened in Lausanne (lausanne-course). The rest is divided as in the recalled Harvard table.
        percent:
          ich: {maximal_at_onset: 61.2, stepwise: 10.1, gradual: 26.3, fluctuating: 2.4,
                size: 124, estimated: [66.9, 3.5, 28.4, 1.2]}
      - source: harvard
        basis: estimated
        how: Pooled by eye from the model-recalled Harvard, Michael Reese and Lausanne tables.
        percent:
          sah: {maximal_at_onset: 83.7, stepwise: 4.6, gradual: 8.7, fluctuating: 3, size: 45,
                estimated: [78, 5, 14, 3]}

  sentinel_headache:
    weight: {estimated: 0.7, fitted: 0.75}
    figures:
      - source: model-estimate
        basis: estimated
        how: One of 20 infarcts had one in Arch Neurol 1988;45:1019. ICH is set a little higher.
        percent:
          ischemic: {yes: 3.4, size: 80, estimated: 4}
          ich: {yes: 4.4, size: 60, estimated: 5.5}
      - source: sah-sentinel
        basis: published
        counts:
          sah: {yes: 41, size: 237}

  systolic_bp:
    acts_between: [140, 235]
    figures:
      - source: oxford-pressure
        basis: published
        how: The size is the sum of the rows of its table 4.
        normal:
          ich: {mean: 189.8, sd: 38.5, size: 113}
      - source: oxford-pressure
        basis: estimated
        how: >-
          Oxford's infarcts with an NIHSS over 3, 158.5 (30.1), with lacunes above emboli as in
          BASIC (PMC2707751).
        normal:
          thrombosis: {mean: 162.5, sd: 32.7, size: 80, estimated: [158.5, 30.1]}
          embolus: {mean: 157.7, sd: 31.1, size: 80, estimated: [155, 30.1]}
          lacune: {mean: 164.2, sd: 34, size: 80, estimated: [163, 30.1]}
      - source: sah-pressure
        basis: estimated
        how: >-
          The four bands of 312 patients fit 173 (40). That is one center, so the curve is drawn
          toward the infarcts'.
        normal:
          sah: {mean: 167.4, sd: 34, size: 80, estimated: [168, 33]}

  diastolic_bp:
    acts_between: [80, 135]
    figures:
      - source: berlin
        basis: estimated
        how: >-
          Berlin's difference of 16 mmHg between ICH and infarct, and its ratio of spreads, on an
          emergency-room level of about 87. Infarcts and SAH are ordered as for systolic pressure.
        normal:
          thrombosis: {mean: 79, sd: 15.2, size: 80, estimated: [87, 17]}
          embolus: {mean: 76.4, sd: 14.8, size: 80, estimated: [85, 17]}
          lacune: {mean: 84.6, sd: 16.2, size: 80, estimated: [90, 17]}
          ich: {mean: 103.2, sd: 16.9, size: 80, estimated: [103, 21]}
          sah: {mean: 91.2, sd: 18.2, size: 80, estimated: [92.5, 18]}

  carotid_bruit:
    weight: {estimated: 0.9, fitted: 0.90}
    figures:
      - source: runchey-mcgee
        basis: estimated
        how: >-
          Half the rates of carotid stenosis in Stroke 1991;22:1124 (41% of non-embolic cortical
          infarcts, 13% of lacunes); bleeds by the likelihood ratio of 0.12.
        percent:
          thrombosis: {yes: 22.2, size: 80, estimated: 21}
          embolus: {yes: 3.6, size: 80, estimated: 4.5}
          lacune: {yes: 5.4, size: 80, estimated: 6.5}
          hemorrhagic: {yes: 1.6, size: 200, estimated: 1.4}

  # The signs, by lesion. `others` stands for every lesion without a row of its own.
  arm_weakness:
    by_lesion:
      - source: signs-by-site
        basis: estimated
        how: >-
          Weakness is published for 75% of anterior infarcts, 54% of posterior ones and 19-28% of
          those of the posterior cerebral artery. The rest follows from each lesion's anatomy.
        size: 200
        percent:
          whole_mca: {yes: 98.2, estimated: 98}
          front_mca: {yes: 89, estimated: 88}
          rear_mca_left: {yes: 19.7, estimated: 18}
          rear_mca_right: {yes: 19.1, estimated: 20}
          small_cortical: {yes: 77.5, estimated: 78}
          aca: {yes: 41.5, estimated: 45}
          silent: {yes: 1, estimated: 1}
          large_deep: {yes: 96.3, estimated: 96}
          capsule: {yes: 97.4, estimated: 96}
          corona: {yes: 39.1, estimated: 42}
          thalamus: {yes: 8.5, estimated: 10}
          pca: {yes: 16.9, estimated: 18}
          pons: {yes: 87.9, estimated: 88}
          tegmentum: {yes: 9.9, estimated: 10}
          basilar: {yes: 69.3, estimated: 72}
          basilar_tip: {yes: 11.3, estimated: 12}
          cerebellum: {yes: 6.4, estimated: 7}
          large_lobar_ich: {yes: 89.1, estimated: 88}
          small_lobar_ich: {yes: 42, estimated: 42}
          large_deep_ich: {yes: 97.1, estimated: 97}
          massive_ich: {yes: 30, estimated: 28}
          deep_ich: {yes: 96.4, estimated: 95}
          small_deep_ich: {yes: 56.5, estimated: 52}
          ventricular_ich: {yes: 6.3, estimated: 6}
          occipital_ich: {yes: 12, estimated: 12}
          pontine_ich: {yes: 78.7, estimated: 78}
          cerebellar_ich: {yes: 12, estimated: 11}
          mild_sah: {yes: 0.2, size: 1000}
          severe_sah: {yes: 9.5, estimated: 10}
          hematoma_sah: {yes: 74.5, estimated: 76}

  leg_weakness:
    given: arm_weakness
    by_lesion:
      - when: yes
        source: model-estimate
        basis: estimated
        how: >-
          From each lesion's anatomy. Of 733 lacunes in Sagrat Cor, 86% of the pure motor ones took
          both limbs.
        size: 80
        percent:
          whole_mca: {yes: 95.9, estimated: 94}
          front_mca: {yes: 57.8, estimated: 55}
          rear_mca_left: {yes: 41.9, estimated: 40}
          rear_mca_right: {yes: 38.6, estimated: 40}
          small_cortical: {yes: 15.4, estimated: 18}
          aca: {yes: 95.9, estimated: 96}
          large_deep: {yes: 92.6, estimated: 92}
          capsule: {yes: 93.4, estimated: 92}
          corona: {yes: 9.9, estimated: 10}
          thalamus: {yes: 69.8, estimated: 70}
          pca: {yes: 68.7, estimated: 70}
          pons: {yes: 91.2, estimated: 90}
          tegmentum: {yes: 74.7, estimated: 75}
          basilar: {yes: 93.7, estimated: 94}
          basilar_tip: {yes: 79.9, estimated: 80}
          cerebellum: {yes: 59.6, estimated: 60}
          large_lobar_ich: {yes: 88.2, estimated: 88}
          small_lobar_ich: {yes: 51.3, estimated: 52}
          large_deep_ich: {yes: 96.9, estimated: 97}
          massive_ich: {yes: 92.1, estimated: 92}
          deep_ich: {yes: 94.4, estimated: 95}
          small_deep_ich: {yes: 79.5, estimated: 78}
          occipital_ich: {yes: 70.4, estimated: 70}
          pontine_ich: {yes: 94.7, estimated: 95}
          cerebellar_ich: {yes: 69.4, estimated: 70}
          severe_sah: {yes: 85.1, estimated: 85}
          hematoma_sah: {yes: 84.3, estimated: 85}
          others: {yes: 70.2, estimated: 70}
      - when: no
        source: model-estimate
        basis: estimated
        how: A leg that is weak alone points to the anterior cerebral artery or the capsule.
        size: 80
        percent:
          whole_mca: {yes: 30.5, estimated: 30}
          front_mca: {yes: 6.3, estimated: 6}
          small_cortical: {yes: 5, estimated: 5}
          aca: {yes: 89, estimated: 88}
          large_deep: {yes: 40.4, estimated: 40}
          capsule: {yes: 79.7, estimated: 80}
          corona: {yes: 4, estimated: 4}
          pons: {yes: 19.3, estimated: 20}
          basilar: {yes: 8.1, estimated: 8}
          large_lobar_ich: {yes: 19.5, estimated: 20}
          small_lobar_ich: {yes: 10.2, estimated: 12}
          large_deep_ich: {yes: 39.9, estimated: 40}
          deep_ich: {yes: 39.6, estimated: 40}
          small_deep_ich: {yes: 5.9, estimated: 6}
          pontine_ich: {yes: 8.2, estimated: 8}
          mild_sah: {yes: 0.2, size: 1000}
          hematoma_sah: {yes: 24.4, estimated: 25}
          others: {yes: 2.2, estimated: 2}

  face_weakness:
    given: arm_weakness
    by_lesion:
      - when: yes
        source: signs-by-site
        basis: estimated
        how: Set around the published 62% of anterior infarcts and 41% of posterior ones.
        size: 80
        percent:
          whole_mca: {yes: 86.8, estimated: 86}
          front_mca: {yes: 71.1, estimated: 72}
          rear_mca_left: {yes: 50.3, estimated: 50}
          rear_mca_right: {yes: 50.3, estimated: 50}
          small_cortical: {yes: 34, estimated: 35}
          aca: {yes: 30.3, estimated: 30}
          large_deep: {yes: 79.9, estimated: 80}
          capsule: {yes: 77, estimated: 72}
          corona: {yes: 70.8, estimated: 72}
          thalamus: {yes: 35.4, estimated: 35}
          pca: {yes: 49.6, estimated: 50}
          pons: {yes: 66.7, estimated: 68}
          tegmentum: {yes: 44.6, estimated: 45}
          basilar: {yes: 59.2, estimated: 58}
          basilar_tip: {yes: 30.3, estimated: 30}
          cerebellum: {yes: 35.5, estimated: 35}
          large_lobar_ich: {yes: 72.8, estimated: 68}
          small_lobar_ich: {yes: 46.8, estimated: 45}
          large_deep_ich: {yes: 83.3, estimated: 78}
          massive_ich: {yes: 34.8, estimated: 35}
          deep_ich: {yes: 74, estimated: 76}
          small_deep_ich: {yes: 49.4, estimated: 50}
          occipital_ich: {yes: 50.3, estimated: 50}
          pontine_ich: {yes: 54.8, estimated: 55}
          cerebellar_ich: {yes: 45.5, estimated: 45}
          severe_sah: {yes: 19.5, estimated: 20}
          hematoma_sah: {yes: 65.2, estimated: 66}
          others: {yes: 30, estimated: 30}
      - when: no
        source: signs-by-site
        basis: estimated
        how: >-
          The other part of the same totals. The face is weak in 42% of lateral medullary infarcts.
        size: 80
        percent:
          whole_mca: {yes: 49.3, estimated: 50}
          front_mca: {yes: 75.8, estimated: 75}
          rear_mca_left: {yes: 22.1, estimated: 20}
          rear_mca_right: {yes: 21.5, estimated: 22}
          small_cortical: {yes: 56.3, estimated: 55}
          aca: {yes: 7.5, estimated: 8}
          silent: {yes: 1, estimated: 1}
          large_deep: {yes: 60.3, estimated: 60}
          capsule: {yes: 27.1, estimated: 25}
          corona: {yes: 66.1, estimated: 65}
          thalamus: {yes: 3.1, estimated: 3}
          pca: {yes: 4.4, estimated: 4}
          pons: {yes: 59.9, estimated: 60}
          tegmentum: {yes: 23.6, estimated: 25}
          basilar: {yes: 24.5, estimated: 25}
          basilar_tip: {yes: 7.9, estimated: 8}
          cerebellum: {yes: 6.6, estimated: 6}
          large_lobar_ich: {yes: 36.3, estimated: 35}
          small_lobar_ich: {yes: 13.8, estimated: 15}
          large_deep_ich: {yes: 40.5, estimated: 40}
          massive_ich: {yes: 4, estimated: 4}
          deep_ich: {yes: 54.3, estimated: 55}
          small_deep_ich: {yes: 22.9, estimated: 25}
          ventricular_ich: {yes: 3.9, estimated: 4}
          occipital_ich: {yes: 3.8, estimated: 4}
          pontine_ich: {yes: 30, estimated: 30}
          cerebellar_ich: {yes: 7.5, estimated: 9}
          mild_sah: {yes: 0.7, estimated: 0.7}
          severe_sah: {yes: 2, estimated: 2}
          hematoma_sah: {yes: 24.9, estimated: 25}

  # The power of a limb that is weak. Whether one is weak is counted above, so 5 acts as 4.
  limb_power:
    acts_between: [0, 4]
    by_lesion:
      - source: model-estimate
        basis: estimated
        how: No figure was found. Set from each lesion's size. The curves are cut off at 0 and 5.
        size: 500
        normal:
          whole_mca: {mean: 0.6, sd: 1.8, estimated: [0.3, 1.8]}
          front_mca: {mean: 3.1, sd: 1.7, estimated: [2.9, 1.7]}
          rear_mca_left: {mean: 4.2, sd: 1, estimated: [4.2, 1]}
          rear_mca_right: {mean: 4.2, sd: 1, estimated: [4.2, 1]}
          small_cortical: {mean: 4, sd: 1.1, estimated: [4, 1.1]}
          aca: {mean: 2.8, sd: 1.7, estimated: [2.8, 1.7]}
          silent: {mean: 4.5, sd: 0.8}
          large_deep: {mean: 2.1, sd: 1.7, estimated: [1.9, 1.7]}
          capsule: {mean: 3.5, sd: 1.3}
          corona: {mean: 4.3, sd: 0.8, estimated: [4.3, 0.8]}
          thalamus: {mean: 4.3, sd: 0.8, estimated: [4.3, 0.8]}
          pca: {mean: 4, sd: 1.3, estimated: [4, 1.3]}
          pons: {mean: 3.5, sd: 1.3}
          tegmentum: {mean: 4.2, sd: 1, estimated: [4.2, 1]}
          basilar: {mean: 0.9, sd: 2.2, estimated: [1, 2.2]}
          basilar_tip: {mean: 2.5, sd: 2.2, estimated: [2.5, 2.2]}
          cerebellum: {mean: 4.4, sd: 0.8, estimated: [4.4, 0.8]}
          large_lobar_ich: {mean: 1.4, sd: 2, estimated: [1.3, 2]}
          small_lobar_ich: {mean: 3.5, sd: 1.5, estimated: [3.5, 1.5]}
          large_deep_ich: {mean: 0.2, sd: 1.7, estimated: [0.2, 1.7]}
          massive_ich: {mean: 0.5, sd: 2, estimated: [0.5, 2]}
          deep_ich: {mean: 2.3, sd: 1.8, estimated: [2.2, 1.8]}
          small_deep_ich: {mean: 3.8, sd: 1.2, estimated: [3.8, 1.2]}
          ventricular_ich: {mean: 4.6, sd: 1, estimated: [4.6, 1]}
          occipital_ich: {mean: 4, sd: 1.3, estimated: [4, 1.3]}
          pontine_ich: {mean: 1.1, sd: 2.2, estimated: [1, 2.2]}
          cerebellar_ich: {mean: 4, sd: 1.3, estimated: [4, 1.3]}
          mild_sah: {mean: 4.5, sd: 0.8}
          severe_sah: {mean: 2, sd: 2.5, estimated: [2, 2.5]}
          hematoma_sah: {mean: 2, sd: 2, estimated: [1.8, 2]}

  sensory_loss:
    by_lesion:
      - source: signs-by-site
        basis: estimated
        how: >-
          Published for 34% of anterior infarcts, 36% of posterior ones, and 14-29% of those of the
          posterior cerebral artery. Deep bleeds are recalled to have more.
        size: 80
        percent:
          whole_mca: {yes: 50.9, estimated: 55}
          front_mca: {yes: 33.2, estimated: 35}
          rear_mca_left: {yes: 17.2, estimated: 18}
          rear_mca_right: {yes: 27.4, estimated: 28}
          small_cortical: {yes: 34.8, estimated: 35}
          aca: {yes: 27.2, estimated: 28}
          silent: {yes: 2, estimated: 2}
          large_deep: {yes: 34, estimated: 36}
          capsule: {yes: 32.7, estimated: 27}
          corona: {yes: 8.2, estimated: 8}
          thalamus: {yes: 96.1, estimated: 96}
          pca: {yes: 24.4, estimated: 26}
          pons: {yes: 26.8, estimated: 28}
          tegmentum: {yes: 48.4, estimated: 50}
          basilar: {yes: 21.7, estimated: 22}
          basilar_tip: {yes: 4.8, estimated: 5}
          cerebellum: {yes: 6, estimated: 7}
          large_lobar_ich: {yes: 41.8, estimated: 42}
          small_lobar_ich: {yes: 23.6, estimated: 25}
          large_deep_ich: {yes: 55.7, estimated: 55}
          massive_ich: {yes: 7.9, estimated: 8}
          deep_ich: {yes: 47.2, estimated: 48}
          small_deep_ich: {yes: 67.1, estimated: 68}
          ventricular_ich: {yes: 2, estimated: 2}
          occipital_ich: {yes: 13.7, estimated: 14}
          pontine_ich: {yes: 29, estimated: 30}
          cerebellar_ich: {yes: 5.2, estimated: 5}
          mild_sah: {yes: 0.9, estimated: 0.7}
          severe_sah: {yes: 2.1, estimated: 2}
          hematoma_sah: {yes: 32.4, estimated: 32}

  # The side of the body. It says whether the lesion is in the hemisphere that holds language.
  side:
    by_lesion:
      - source: model-estimate
        basis: estimated
        how: Both sides are weak mostly when the brainstem is struck.
        size: 200
        percent:
          rear_mca_left: {left: 2, right: 97, both: 1}
          rear_mca_right: {left: 97, right: 2, both: 1}
          pons: {left: 47, right: 47, both: 6}
          tegmentum: {left: 46, right: 46, both: 8}
          basilar: {left: 27, right: 27, both: 46}
          basilar_tip: {left: 30, right: 30, both: 40}
          cerebellum: {left: 46, right: 46, both: 8}
          small_lobar_ich: {left: 42, right: 57, both: 1}
          large_deep_ich: {left: 47, right: 47, both: 6}
          massive_ich: {left: 32, right: 32, both: 36}
          ventricular_ich: {left: 35, right: 35, both: 30}
          pontine_ich: {left: 21, right: 21, both: 58}
          cerebellar_ich: {left: 40, right: 40, both: 20}
          severe_sah: {left: 25, right: 25, both: 50}
          hematoma_sah: {left: 45, right: 45, both: 10}
          others: {left: 49.5, right: 49.5, both: 1}

  aphasia:
    given: side
    by_lesion:
      - when: right
        source: signs-by-site
        basis: estimated
        how: >-
          Recalled for 65-80% of left middle cerebral infarcts and 30-70% of left deep bleeds.
          Published for 15% of posterior cerebral infarcts of either side. A small deep infarct
          hardly ever causes it.
        size: 200
        percent:
          whole_mca: {yes: 92.2, estimated: 92}
          front_mca: {yes: 80.3, estimated: 76}
          rear_mca_left: {yes: 94.1, estimated: 93}
          rear_mca_right: {yes: 10, estimated: 10}
          small_cortical: {yes: 18.8, estimated: 18}
          aca: {yes: 36.3, estimated: 35}
          large_deep: {yes: 46, estimated: 36}
          capsule: {yes: 0.1, size: 1000}
          corona: {yes: 0.1, size: 1000}
          thalamus: {yes: 0.1, size: 1000}
          pca: {yes: 20.9, estimated: 22}
          pons: {yes: 0.1, size: 1000}
          tegmentum: {yes: 0, size: 5000}
          basilar: {yes: 8.4, estimated: 8}
          basilar_tip: {yes: 8.1, estimated: 8}
          large_lobar_ich: {yes: 83.4, estimated: 82}
          small_lobar_ich: {yes: 63.8, estimated: 62}
          large_deep_ich: {yes: 72.3, estimated: 70}
          massive_ich: {yes: 14.6, estimated: 15}
          deep_ich: {yes: 25.6, estimated: 30}
          small_deep_ich: {yes: 11.2, estimated: 12}
          ventricular_ich: {yes: 4, estimated: 4}
          occipital_ich: {yes: 21.2, estimated: 20}
          pontine_ich: {yes: 3.9, estimated: 4}
          mild_sah: {yes: 0.2, size: 1000}
          severe_sah: {yes: 4, estimated: 4}
          hematoma_sah: {yes: 65.2, estimated: 66}
          others: {yes: 1}
      - when: left|both
        source: model-estimate
        basis: estimated
        how: Language lies on the right in about one person in twenty.
        size: 200
        percent:
          whole_mca: {yes: 9.5, estimated: 8}
          front_mca: {yes: 6.6, estimated: 5}
          rear_mca_left: {yes: 60.3, estimated: 60}
          rear_mca_right: {yes: 2.9, estimated: 3}
          aca: {yes: 3.1, estimated: 3}
          large_deep: {yes: 3, estimated: 3}
          capsule: {yes: 0, size: 5000}
          corona: {yes: 0, size: 5000}
          thalamus: {yes: 0, size: 5000}
          pca: {yes: 2, estimated: 2}
          pons: {yes: 0, size: 5000}
          tegmentum: {yes: 0, size: 5000}
          basilar: {yes: 3.1, estimated: 3}
          basilar_tip: {yes: 3, estimated: 3}
          large_lobar_ich: {yes: 7.4, estimated: 7}
          small_lobar_ich: {yes: 4.2, estimated: 4}
          large_deep_ich: {yes: 6.4, estimated: 6}
          massive_ich: {yes: 2.9, estimated: 3}
          deep_ich: {yes: 1.9, estimated: 2}
          occipital_ich: {yes: 2, estimated: 2}
          mild_sah: {yes: 0.2, size: 1000}
          hematoma_sah: {yes: 4.8, estimated: 5}
          others: {yes: 1}

  dysarthria:
    by_lesion:
      - source: signs-by-site
        basis: estimated
        how: >-
          Set around the 54% of thromboses and 45% of lacunes in PMC5346925, and the published 57%
          of lateral medullary infarcts.
        size: 200
        percent:
          whole_mca: {yes: 49.4, estimated: 50}
          front_mca: {yes: 44.4, estimated: 42}
          rear_mca_left: {yes: 17.6, estimated: 17}
          rear_mca_right: {yes: 17.5, estimated: 17}
          small_cortical: {yes: 29, estimated: 28}
          aca: {yes: 19.6, estimated: 20}
          silent: {yes: 3, estimated: 3}
          large_deep: {yes: 63, estimated: 60}
          capsule: {yes: 47, estimated: 48}
          corona: {yes: 84.5, estimated: 85}
          thalamus: {yes: 8.6, estimated: 8}
          pca: {yes: 10.5, estimated: 10}
          pons: {yes: 70.3, estimated: 72}
          tegmentum: {yes: 47.7, estimated: 48}
          basilar: {yes: 68.8, estimated: 70}
          basilar_tip: {yes: 29.2, estimated: 30}
          cerebellum: {yes: 37.7, estimated: 36}
          large_lobar_ich: {yes: 36, estimated: 36}
          small_lobar_ich: {yes: 19, estimated: 20}
          large_deep_ich: {yes: 53.5, estimated: 52}
          massive_ich: {yes: 10.1, estimated: 10}
          deep_ich: {yes: 55.2, estimated: 58}
          small_deep_ich: {yes: 37.4, estimated: 38}
          ventricular_ich: {yes: 7.8, estimated: 8}
          occipital_ich: {yes: 7.8, estimated: 8}
          pontine_ich: {yes: 60.1, estimated: 60}
          cerebellar_ich: {yes: 38.4, estimated: 40}
          mild_sah: {yes: 1.6, estimated: 1.5}
          severe_sah: {yes: 7.9, estimated: 8}
          hematoma_sah: {yes: 30.7, estimated: 32}

  neglect:
    given: side
    by_lesion:
      - when: left
        source: signs-by-site
        basis: estimated
        how: >-
          Published for 43% of strokes of the right hemisphere, 33-42% of deep bleeds and 10% of
          posterior cerebral infarcts. A lacune has none, by definition.
        size: 200
        percent:
          whole_mca: {yes: 73, estimated: 72}
          front_mca: {yes: 37.3, estimated: 42}
          rear_mca_left: {yes: 20, estimated: 20}
          rear_mca_right: {yes: 82.2, estimated: 82}
          small_cortical: {yes: 7.9, estimated: 8}
          aca: {yes: 17.6, estimated: 18}
          large_deep: {yes: 23.5, estimated: 24}
          capsule: {yes: 0, size: 5000}
          corona: {yes: 0, size: 5000}
          thalamus: {yes: 0, size: 5000}
          pca: {yes: 20.6, estimated: 20}
          pons: {yes: 0, size: 5000}
          tegmentum: {yes: 0, size: 5000}
          basilar: {yes: 2, estimated: 2}
          basilar_tip: {yes: 2, estimated: 2}
          large_lobar_ich: {yes: 66.8, estimated: 65}
          small_lobar_ich: {yes: 38, estimated: 38}
          large_deep_ich: {yes: 57.6, estimated: 55}
          massive_ich: {yes: 5, estimated: 5}
          deep_ich: {yes: 19.9, estimated: 20}
          small_deep_ich: {yes: 8.1, estimated: 8}
          occipital_ich: {yes: 27.7, estimated: 28}
          mild_sah: {yes: 0.2, size: 1000}
          hematoma_sah: {yes: 42.3, estimated: 42}
          others: {yes: 0.7}
      - when: right|both
        source: signs-by-site
        basis: estimated
        how: >-
          Published for 20% of strokes of the left hemisphere in a trial. Set lower, as aphasia
          hides it at the bedside.
        size: 200
        percent:
          whole_mca: {yes: 22, estimated: 22}
          front_mca: {yes: 6, estimated: 7}
          rear_mca_left: {yes: 7.8, estimated: 8}
          rear_mca_right: {yes: 50, estimated: 50}
          aca: {yes: 3.9, estimated: 4}
          large_deep: {yes: 3.9, estimated: 4}
          capsule: {yes: 0, size: 5000}
          corona: {yes: 0, size: 5000}
          thalamus: {yes: 0, size: 5000}
          pca: {yes: 4.1, estimated: 4}
          pons: {yes: 0, size: 5000}
          tegmentum: {yes: 0, size: 5000}
          basilar: {yes: 2, estimated: 2}
          basilar_tip: {yes: 2, estimated: 2}
          large_lobar_ich: {yes: 19.5, estimated: 18}
          small_lobar_ich: {yes: 6.1, estimated: 6}
          large_deep_ich: {yes: 17.4, estimated: 15}
          massive_ich: {yes: 3, estimated: 3}
          deep_ich: {yes: 3.8, estimated: 4}
          occipital_ich: {yes: 6, estimated: 6}
          mild_sah: {yes: 0.2, size: 1000}
          hematoma_sah: {yes: 12, estimated: 12}
          others: {yes: 0.7}

  hemianopia:
    by_lesion:
      - source: signs-by-site
        basis: estimated
        how: >-
          Published for 93-96% of posterior cerebral infarcts, and lowered for what a quick test
          misses. A lacune has none, by definition.
        size: 200
        percent:
          whole_mca: {yes: 45.4, estimated: 48}
          front_mca: {yes: 9, estimated: 12}
          rear_mca_left: {yes: 20.7, estimated: 26}
          rear_mca_right: {yes: 41.6, estimated: 40}
          small_cortical: {yes: 2, estimated: 2}
          aca: {yes: 2, estimated: 2}
          large_deep: {yes: 5.2, estimated: 6}
          capsule: {yes: 0, size: 5000}
          corona: {yes: 0, size: 5000}
          thalamus: {yes: 0, size: 5000}
          pca: {yes: 89.1, estimated: 88}
          pons: {yes: 0, size: 5000}
          tegmentum: {yes: 0, size: 5000}
          basilar: {yes: 16, estimated: 15}
          basilar_tip: {yes: 21.5, estimated: 22}
          cerebellum: {yes: 7.2, estimated: 6}
          large_lobar_ich: {yes: 50.1, estimated: 45}
          small_lobar_ich: {yes: 21.5, estimated: 20}
          large_deep_ich: {yes: 37, estimated: 28}
          massive_ich: {yes: 4, estimated: 4}
          deep_ich: {yes: 7, estimated: 6}
          small_deep_ich: {yes: 2.9, estimated: 3}
          occipital_ich: {yes: 87.8, estimated: 88}
          pontine_ich: {yes: 1.9, estimated: 2}
          mild_sah: {yes: 0.2, size: 1000}
          hematoma_sah: {yes: 21.6, estimated: 22}
          others: {yes: 0.7}

  gaze_deviation:
    by_lesion:
      - source: signs-by-site
        basis: estimated
        how: >-
          Published for a third of supratentorial strokes within 6 hours, and placed mostly in the
          large ones. A lacune has none, by definition.
        size: 200
        percent:
          whole_mca: {yes: 56, estimated: 58}
          front_mca: {yes: 17.3, estimated: 17}
          rear_mca_left: {yes: 5, estimated: 5}
          rear_mca_right: {yes: 9, estimated: 9}
          small_cortical: {yes: 1, estimated: 1}
          aca: {yes: 5, estimated: 5}
          large_deep: {yes: 11.1, estimated: 13}
          capsule: {yes: 0, size: 5000}
          corona: {yes: 0, size: 5000}
          thalamus: {yes: 0, size: 5000}
          pca: {yes: 3, estimated: 3}
          pons: {yes: 0, size: 5000}
          tegmentum: {yes: 2, estimated: 2}
          basilar: {yes: 23.8, estimated: 24}
          basilar_tip: {yes: 13.8, estimated: 14}
          cerebellum: {yes: 3, estimated: 3}
          large_lobar_ich: {yes: 36.7, estimated: 36}
          small_lobar_ich: {yes: 6.1, estimated: 6}
          large_deep_ich: {yes: 47.7, estimated: 45}
          massive_ich: {yes: 22.2, estimated: 22}
          deep_ich: {yes: 13.2, estimated: 11}
          small_deep_ich: {yes: 3.9, estimated: 4}
          ventricular_ich: {yes: 4, estimated: 4}
          occipital_ich: {yes: 4, estimated: 4}
          pontine_ich: {yes: 23.6, estimated: 24}
          cerebellar_ich: {yes: 7.5, estimated: 8}
          mild_sah: {yes: 0.2, size: 1000}
          severe_sah: {yes: 7.2, estimated: 7}
          hematoma_sah: {yes: 26.8, estimated: 26}
          others: {yes: 0.7}

  brainstem_signs:
    by_lesion:
      - source: signs-by-site
        basis: estimated
        how: >-
          Published for 85-91% of lateral medullary infarcts, and as abnormal eye movements for 63%
          of basilar occlusions. Ataxia of a weak limb may be counted here.
        size: 200
        percent:
          whole_mca: {yes: 3.9, estimated: 3}
          large_deep: {yes: 3.3, estimated: 3}
          capsule: {yes: 5.3, estimated: 3}
          corona: {yes: 4, estimated: 4}
          thalamus: {yes: 3.2, estimated: 3}
          pca: {yes: 11.9, estimated: 10}
          pons: {yes: 42.8, estimated: 42}
          tegmentum: {yes: 94.1, estimated: 93}
          basilar: {yes: 79.8, estimated: 78}
          basilar_tip: {yes: 43, estimated: 40}
          cerebellum: {yes: 73, estimated: 72}
          large_lobar_ich: {yes: 3.5, estimated: 4}
          large_deep_ich: {yes: 5.7, estimated: 7}
          massive_ich: {yes: 15.6, estimated: 14}
          deep_ich: {yes: 3.8, estimated: 4}
          small_deep_ich: {yes: 7.8, estimated: 7}
          ventricular_ich: {yes: 5, estimated: 5}
          occipital_ich: {yes: 2.8, estimated: 3}
          pontine_ich: {yes: 78.9, estimated: 80}
          cerebellar_ich: {yes: 71, estimated: 70}
          severe_sah: {yes: 5.9, estimated: 10}
          hematoma_sah: {yes: 5.9, estimated: 6}
          others: {yes: 3.2, estimated: 2}

  gait_ataxia:
    by_lesion:
      - source: signs-by-site
        basis: estimated
        how: >-
          Published for 47% of alert cerebellar bleeds, and recalled for 51-90% of cerebellar
          strokes. A patient who cannot stand is not tested.
        size: 200
        percent:
          rear_mca_right: {yes: 6.1, estimated: 6}
          aca: {yes: 11.6, estimated: 12}
          capsule: {yes: 9.6, estimated: 10}
          corona: {yes: 9.8, estimated: 10}
          thalamus: {yes: 10.2, estimated: 10}
          pca: {yes: 8.3, estimated: 8}
          pons: {yes: 34.9, estimated: 35}
          tegmentum: {yes: 61.8, estimated: 65}
          basilar: {yes: 24.6, estimated: 25}
          basilar_tip: {yes: 11.7, estimated: 12}
          cerebellum: {yes: 76.7, estimated: 78}
          small_lobar_ich: {yes: 5.7, estimated: 6}
          deep_ich: {yes: 5.8, estimated: 6}
          small_deep_ich: {yes: 14.1, estimated: 14}
          ventricular_ich: {yes: 5.9, estimated: 6}
          occipital_ich: {yes: 7.8, estimated: 8}
          pontine_ich: {yes: 21.8, estimated: 22}
          cerebellar_ich: {yes: 77, estimated: 74}
          mild_sah: {yes: 2.1, estimated: 2}
          severe_sah: {yes: 2.1, estimated: 2}
          others: {yes: 3.6, estimated: 3}

  vertigo:
    by_lesion:
      - source: signs-by-site
        basis: estimated
        how: >-
          Published for 51-81% of lateral medullary infarcts, 58% of pontine hemipareses with
          dizziness counted, and 65% of cerebellar bleeds. Recalled for 73% of cerebellar infarcts
          and 2% of anterior ones.
        size: 200
        percent:
          silent: {yes: 15, estimated: 15}
          thalamus: {yes: 6, estimated: 6}
          pca: {yes: 13.9, estimated: 14}
          pons: {yes: 27.8, estimated: 30}
          tegmentum: {yes: 61.6, estimated: 65}
          basilar: {yes: 42.6, estimated: 42}
          basilar_tip: {yes: 17.2, estimated: 18}
          cerebellum: {yes: 74.2, estimated: 76}
          small_lobar_ich: {yes: 6.1, estimated: 6}
          massive_ich: {yes: 4.1, estimated: 4}
          deep_ich: {yes: 7.1, estimated: 7}
          small_deep_ich: {yes: 10.3, estimated: 10}
          ventricular_ich: {yes: 15.1, estimated: 15}
          occipital_ich: {yes: 9.8, estimated: 10}
          pontine_ich: {yes: 34.8, estimated: 34}
          cerebellar_ich: {yes: 71.5, estimated: 68}
          mild_sah: {yes: 13, estimated: 10}
          severe_sah: {yes: 5.4, estimated: 5}
          hematoma_sah: {yes: 4.8, estimated: 5}
          others: {yes: 2.8, estimated: 3}

  bilateral_babinski:
    by_lesion:
      - source: signs-by-site
        basis: estimated
        how: Published for 38% of severe basilar occlusions. Otherwise it goes with coma.
        size: 200
        percent:
          whole_mca: {yes: 6.8, estimated: 7}
          large_deep: {yes: 3.9, estimated: 4}
          pons: {yes: 6.5, estimated: 6}
          tegmentum: {yes: 3.9, estimated: 4}
          basilar: {yes: 40.4, estimated: 42}
          basilar_tip: {yes: 22.2, estimated: 22}
          large_lobar_ich: {yes: 11.6, estimated: 12}
          large_deep_ich: {yes: 16.5, estimated: 18}
          massive_ich: {yes: 41.3, estimated: 40}
          deep_ich: {yes: 4.1, estimated: 4}
          ventricular_ich: {yes: 13.8, estimated: 14}
          pontine_ich: {yes: 45.4, estimated: 45}
          cerebellar_ich: {yes: 8.4, estimated: 9}
          mild_sah: {yes: 3, estimated: 3}
          severe_sah: {yes: 29.4, estimated: 30}
          hematoma_sah: {yes: 19.8, estimated: 20}
          others: {yes: 2.8, estimated: 2}

  nihss:
    acts_between: [0, 27]
    by_lesion:
      - source: model-estimate
        basis: estimated
        how: >-
          From the points that each lesion's signs score. Set to give medians near the published 4
          to 6 of lacunes, 8 to 14 of emboli and 8 of ICH. The curves are cut off at zero. Those of
          the capsule and the pons are not fitted: a lacune is too small to cause a severe deficit,
          and trials that tell one at the bedside ask for an NIHSS under 7 (early-lacunar-
          syndromes).
        size: 500
        normal:
          whole_mca: {mean: 18.6, sd: 5.9, estimated: [18, 5.5]}
          front_mca: {mean: 7.5, sd: 4.2, estimated: [7.5, 4.2]}
          rear_mca_left: {mean: 3.3, sd: 3.5, estimated: [3.3, 3.5]}
          rear_mca_right: {mean: 2.5, sd: 3.3, estimated: [2.5, 3.3]}
          small_cortical: {mean: 1.5, sd: 2, estimated: [1.5, 2]}
          aca: {mean: 4.6, sd: 4, estimated: [4.5, 4]}
          silent: {mean: 0, sd: 3, estimated: [0, 3]}
          large_deep: {mean: 9.7, sd: 4, estimated: [9.5, 4]}
          capsule: {mean: 3.9, sd: 1.8}
          corona: {mean: 2, sd: 1.6, estimated: [2, 1.6]}
          thalamus: {mean: 1.2, sd: 1.6, estimated: [1.2, 1.6]}
          pca: {mean: 2.5, sd: 3.5, estimated: [2.5, 3.5]}
          pons: {mean: 3.5, sd: 1.7}
          tegmentum: {mean: 2.1, sd: 2.6, estimated: [2, 2.5]}
          basilar: {mean: 18.1, sd: 10.2, estimated: [18, 10]}
          basilar_tip: {mean: 18.4, sd: 12.2, estimated: [18, 12]}
          cerebellum: {mean: 1.1, sd: 2.5, estimated: [1, 2.5]}
          large_lobar_ich: {mean: 16.5, sd: 6.6, estimated: [16, 6.5]}
          small_lobar_ich: {mean: 3.3, sd: 4, estimated: [3.5, 4]}
          large_deep_ich: {mean: 19.6, sd: 5.8, estimated: [19, 6]}
          massive_ich: {mean: 28.6, sd: 8.1, estimated: [28, 8]}
          deep_ich: {mean: 7.9, sd: 4.1, estimated: [8.5, 4]}
          small_deep_ich: {mean: 2.9, sd: 2.8, estimated: [3, 2.8]}
          ventricular_ich: {mean: 3.2, sd: 12.2, estimated: [3, 12]}
          occipital_ich: {mean: 2.5, sd: 3.5, estimated: [2.5, 3.5]}
          pontine_ich: {mean: 22.3, sd: 12.3, estimated: [22, 12]}
          cerebellar_ich: {mean: 1.6, sd: 6.9, estimated: [2, 7]}
          mild_sah: {mean: 0.1, sd: 1.5, estimated: [0, 1.5]}
          severe_sah: {mean: 23.6, sd: 11.2, estimated: [24, 11]}
          hematoma_sah: {mean: 14.9, sd: 8.3, estimated: [15, 8]}

  headache:
    by_lesion:
      - source: dijon
        basis: estimated
        how: >-
          Set to give Dijon's 13.5% of infarcts and 46.3% of ICH, and about 90% of SAH (kyoto-
          headache). It is twice as common in posterior, cortical and lobar lesions (signs-by-site).
        size: 80
        percent:
          whole_mca: {yes: 7.4, estimated: 12}
          front_mca: {yes: 9.5, estimated: 12}
          rear_mca_left: {yes: 12.7, estimated: 14}
          rear_mca_right: {yes: 15.2, estimated: 16}
          small_cortical: {yes: 9.6, estimated: 10}
          aca: {yes: 11.4, estimated: 12}
          silent: {yes: 21.2, estimated: 22}
          large_deep: {yes: 9, estimated: 9}
          capsule: {yes: 4.3, estimated: 7}
          corona: {yes: 6.5, estimated: 7}
          thalamus: {yes: 7, estimated: 8}
          pca: {yes: 32.9, estimated: 35}
          pons: {yes: 9.4, estimated: 12}
          tegmentum: {yes: 25.3, estimated: 30}
          basilar: {yes: 22.4, estimated: 25}
          basilar_tip: {yes: 13.3, estimated: 15}
          cerebellum: {yes: 29.3, estimated: 35}
          large_lobar_ich: {yes: 54.1, estimated: 55}
          small_lobar_ich: {yes: 54.8, estimated: 56}
          large_deep_ich: {yes: 40.6, estimated: 42}
          massive_ich: {yes: 35.8, estimated: 40}
          deep_ich: {yes: 25.7, estimated: 26}
          small_deep_ich: {yes: 24.3, estimated: 24}
          ventricular_ich: {yes: 68.2, estimated: 68}
          occipital_ich: {yes: 68.2, estimated: 68}
          pontine_ich: {yes: 35.6, estimated: 36}
          cerebellar_ich: {yes: 68.9, estimated: 66}
          mild_sah: {yes: 99.4, size: 1000}
          severe_sah: {yes: 73.8, estimated: 68}
          hematoma_sah: {yes: 90.5, estimated: 90}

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
          thrombosis: {yes: 2.3, size: 80, estimated: 4}
          embolus: {yes: 3, size: 80, estimated: 4}
          lacune: {yes: 0.3, size: 500}
          ich: {yes: 10.1, size: 60, estimated: 20}
          sah: {yes: 73, size: 80, estimated: 72}
      - when: no
        source: model-estimate
        basis: estimated
        how: None, by definition.
        percent:
          ischemic: {yes: 0, size: 1000}
          hemorrhagic: {yes: 0, size: 1000}

  seizure:
    by_lesion:
      - source: aric
        basis: estimated
        how: >-
          Set to give ARIC's 3.2% of infarcts and 11.1% of bleeds. Published for 14% of lobar bleeds
          (signs-by-site). Seizures come from the cortex.
        size: 200
        percent:
          whole_mca: {yes: 3.1, estimated: 3}
          front_mca: {yes: 2.7, estimated: 3}
          rear_mca_left: {yes: 4, estimated: 4}
          rear_mca_right: {yes: 4, estimated: 4}
          small_cortical: {yes: 2.9, estimated: 3}
          aca: {yes: 3, estimated: 3}
          silent: {yes: 6, estimated: 6}
          large_deep: {yes: 1.5, estimated: 1.5}
          capsule: {yes: 0, size: 5000}
          corona: {yes: 0, size: 5000}
          thalamus: {yes: 0, size: 5000}
          pca: {yes: 2, estimated: 2}
          pons: {yes: 0, size: 5000}
          tegmentum: {yes: 0, size: 5000}
          basilar: {yes: 7, estimated: 7}
          basilar_tip: {yes: 7.1, estimated: 7}
          cerebellum: {yes: 0.5, estimated: 0.5}
          large_lobar_ich: {yes: 14.2, estimated: 15}
          small_lobar_ich: {yes: 16.8, estimated: 18}
          large_deep_ich: {yes: 5.7, estimated: 6}
          massive_ich: {yes: 11.2, estimated: 12}
          deep_ich: {yes: 2.1, estimated: 2}
          small_deep_ich: {yes: 2, estimated: 2}
          ventricular_ich: {yes: 9.8, estimated: 10}
          occipital_ich: {yes: 9.8, estimated: 10}
          pontine_ich: {yes: 5.8, estimated: 6}
          cerebellar_ich: {yes: 2, estimated: 2}
          mild_sah: {yes: 5.3, estimated: 5}
          severe_sah: {yes: 16.7, estimated: 16}
          hematoma_sah: {yes: 14.4, estimated: 14}

  loss_of_consciousness:
    by_lesion:
      - source: columbia-sah
        basis: estimated
        how: >-
          Set to give about the published 25-40% of SAH, and 12.9% of ICH (ich-loss-of-
          consciousness), mostly in the lesions that cause coma. Infarcts are ICH over Runchey and
          McGee's ratio of 2.6.
        size: 200
        percent:
          whole_mca: {yes: 8.7, estimated: 6}
          silent: {yes: 9.7, estimated: 10}
          capsule: {yes: 0.6, estimated: 0.7}
          corona: {yes: 0.7, estimated: 0.7}
          thalamus: {yes: 0.7, estimated: 0.7}
          pons: {yes: 1.5, estimated: 1.5}
          basilar: {yes: 27.3, estimated: 30}
          basilar_tip: {yes: 41.7, estimated: 42}
          large_lobar_ich: {yes: 16.2, estimated: 16}
          small_lobar_ich: {yes: 5.4, estimated: 6}
          large_deep_ich: {yes: 18.1, estimated: 18}
          massive_ich: {yes: 57.5, estimated: 58}
          ventricular_ich: {yes: 26.9, estimated: 28}
          occipital_ich: {yes: 5.1, estimated: 5}
          pontine_ich: {yes: 38.2, estimated: 38}
          cerebellar_ich: {yes: 8.6, estimated: 9}
          mild_sah: {yes: 23.1, estimated: 20}
          severe_sah: {yes: 70.5, estimated: 70}
          hematoma_sah: {yes: 42, estimated: 45}
          others: {yes: 3.6, estimated: 3}

  confusion:
    by_lesion:
      - source: scan-rule
        basis: estimated
        how: >-
          No frequency was found. Set well under the odds ratio of 8.2 for ICH in minor strokes, as
          cortical infarcts confuse too.
        size: 80
        percent:
          whole_mca: {yes: 12.9, estimated: 12}
          front_mca: {yes: 9.4, estimated: 10}
          rear_mca_left: {yes: 26.1, estimated: 26}
          rear_mca_right: {yes: 35.7, estimated: 36}
          small_cortical: {yes: 4.1, estimated: 4}
          aca: {yes: 23.7, estimated: 25}
          silent: {yes: 34.9, estimated: 35}
          large_deep: {yes: 6, estimated: 6}
          capsule: {yes: 1.9, estimated: 2}
          corona: {yes: 2, estimated: 2}
          thalamus: {yes: 3.7, estimated: 4}
          pca: {yes: 22.5, estimated: 22}
          pons: {yes: 2, estimated: 2}
          tegmentum: {yes: 3.8, estimated: 4}
          basilar: {yes: 16.9, estimated: 18}
          basilar_tip: {yes: 33.9, estimated: 35}
          cerebellum: {yes: 5.6, estimated: 5}
          large_lobar_ich: {yes: 31.7, estimated: 32}
          small_lobar_ich: {yes: 39.6, estimated: 40}
          large_deep_ich: {yes: 17.2, estimated: 18}
          massive_ich: {yes: 11.7, estimated: 12}
          deep_ich: {yes: 9.1, estimated: 8}
          small_deep_ich: {yes: 8.2, estimated: 8}
          ventricular_ich: {yes: 41.6, estimated: 42}
          occipital_ich: {yes: 35.7, estimated: 36}
          pontine_ich: {yes: 11.2, estimated: 10}
          cerebellar_ich: {yes: 11.1, estimated: 12}
          mild_sah: {yes: 16.4, estimated: 16}
          severe_sah: {yes: 31.5, estimated: 30}
          hematoma_sah: {yes: 27, estimated: 28}

  # The GCS acts through this table, by the implications in findings.yaml, so it counts only once.
  consciousness:
    weight: {estimated: 0.85, fitted: 0.84}
    by_lesion:
      - source: sagrat-cor-onset
        basis: estimated
        how: >-
          Set near the published shares who are not alert: 24% of thromboses, 31% of emboli, 2% of
          lacunes, and 54% of ICH (ich-pooled). By site it is 50% or more in basilar occlusion,
          24-44% in cerebellar bleeds, and most brainstem bleeds (signs-by-site).
        size: 1000
        percent:
          whole_mca: {alert: 57.4, drowsy: 39.3, coma: 3.3, estimated: [56, 38, 6]}
          front_mca: {alert: 90.6, drowsy: 9, coma: 0.4, estimated: [88, 11.5, 0.5]}
          rear_mca_left: {alert: 88.8, drowsy: 10.8, coma: 0.4, estimated: [92, 7.6, 0.4]}
          rear_mca_right: {alert: 92.2, drowsy: 7.4, coma: 0.4, estimated: [92, 7.6, 0.4]}
          aca: {alert: 86.8, drowsy: 12.2, coma: 1, estimated: [86, 13, 1]}
          silent: {alert: 72.2, drowsy: 23, coma: 4.8, estimated: [72, 23, 5]}
          large_deep: {alert: 89.5, drowsy: 10, coma: 0.5, estimated: [87, 12.5, 0.5]}
          pca: {alert: 86.8, drowsy: 12.3, coma: 0.9, estimated: [88, 11, 1]}
          pons: {alert: 97.5, drowsy: 2.4, coma: 0.1, estimated: [96.9, 3, 0.1]}
          tegmentum: {alert: 95.2, drowsy: 4.4, coma: 0.4, estimated: [93, 6.6, 0.4]}
          basilar: {alert: 23.2, drowsy: 39.4, coma: 37.4, estimated: [22, 38, 40]}
          basilar_tip: {alert: 10.1, drowsy: 45.1, coma: 44.8, estimated: [10, 45, 45]}
          cerebellum: {alert: 87.9, drowsy: 10.7, coma: 1.4, estimated: [88, 10.5, 1.5]}
          large_lobar_ich: {alert: 37.6, drowsy: 40.5, coma: 21.9, estimated: [32, 46, 22]}
          small_lobar_ich: {alert: 75.9, drowsy: 22.1, coma: 2, estimated: [74, 24, 2]}
          large_deep_ich: {alert: 39.5, drowsy: 42.9, coma: 17.6, estimated: [30, 52, 18]}
          massive_ich: {alert: 1, drowsy: 10.4, coma: 88.6, estimated: [1, 11, 88]}
          deep_ich: {alert: 83.5, drowsy: 15.5, coma: 1, estimated: [80, 19, 1]}
          small_deep_ich: {alert: 88, drowsy: 11.5, coma: 0.5, estimated: [88, 11.5, 0.5]}
          ventricular_ich: {alert: 35.2, drowsy: 40.2, coma: 24.6, estimated: [34, 40, 26]}
          occipital_ich: {alert: 77.3, drowsy: 20.7, coma: 2, estimated: [76, 22, 2]}
          pontine_ich: {alert: 21.5, drowsy: 23.1, coma: 55.4, estimated: [24, 22, 54]}
          cerebellar_ich: {alert: 57.8, drowsy: 28.8, coma: 13.4, estimated: [56, 30, 14]}
          mild_sah: {alert: 70.9, drowsy: 26.2, coma: 2.9, estimated: [72, 26, 2]}
          severe_sah: {alert: 2.3, drowsy: 32.8, coma: 64.9, estimated: [2, 34, 64]}
          hematoma_sah: {alert: 21.6, drowsy: 40.8, coma: 37.6, estimated: [14, 48, 38]}
          others: {alert: 98.7, drowsy: 1.3, coma: 0}

  falling_consciousness:
    weight: {estimated: 0.6, fitted: 0.48}
    by_lesion:
      - source: fast-mag
        basis: estimated
        how: >-
          The GCS fell by 2 or more in about 1 in 3 bleeds and 1 in 16 ischemic events. They are
          divided as drowsiness is.
        size: 80
        percent:
          whole_mca: {yes: 14.5, estimated: 14}
          front_mca: {yes: 4.1, estimated: 4}
          rear_mca_left: {yes: 4, estimated: 4}
          rear_mca_right: {yes: 4, estimated: 4}
          aca: {yes: 3.9, estimated: 4}
          silent: {yes: 8, estimated: 8}
          large_deep: {yes: 5.2, estimated: 5}
          pca: {yes: 5, estimated: 5}
          pons: {yes: 2, estimated: 2}
          tegmentum: {yes: 3.9, estimated: 4}
          basilar: {yes: 42.2, estimated: 42}
          basilar_tip: {yes: 34.8, estimated: 35}
          cerebellum: {yes: 7.3, estimated: 7}
          large_lobar_ich: {yes: 45.6, estimated: 46}
          small_lobar_ich: {yes: 17.9, estimated: 18}
          large_deep_ich: {yes: 46.1, estimated: 48}
          massive_ich: {yes: 54.8, estimated: 55}
          deep_ich: {yes: 12.1, estimated: 12}
          small_deep_ich: {yes: 8, estimated: 8}
          ventricular_ich: {yes: 44.7, estimated: 45}
          occipital_ich: {yes: 16, estimated: 16}
          pontine_ich: {yes: 47.7, estimated: 48}
          cerebellar_ich: {yes: 30.7, estimated: 32}
          mild_sah: {yes: 16.7, estimated: 16}
          severe_sah: {yes: 55.4, estimated: 55}
          hematoma_sah: {yes: 45.8, estimated: 48}
          others: {yes: 1}

  vomiting:
    weight: {estimated: 0.85, fitted: 0.84}
    by_lesion:
      - source: kyoto-vomiting
        basis: estimated
        how: >-
          Set to give Kyoto's 8.7% of infarcts, a third of ICH and half of SAH. By site it is
          published or recalled for 54-86% of strokes of the cerebellum and medulla, and 55% of
          lobar bleeds (signs-by-site).
        size: 80
        percent:
          whole_mca: {yes: 7.9, estimated: 9}
          front_mca: {yes: 5.6, estimated: 5}
          rear_mca_left: {yes: 4.2, estimated: 4}
          rear_mca_right: {yes: 4.1, estimated: 4}
          aca: {yes: 3.9, estimated: 4}
          silent: {yes: 10.2, estimated: 10}
          large_deep: {yes: 5.4, estimated: 5}
          pca: {yes: 15.2, estimated: 14}
          pons: {yes: 10.2, estimated: 14}
          tegmentum: {yes: 40.3, estimated: 45}
          basilar: {yes: 37.1, estimated: 40}
          basilar_tip: {yes: 22, estimated: 22}
          cerebellum: {yes: 56.2, estimated: 56}
          large_lobar_ich: {yes: 41.7, estimated: 42}
          small_lobar_ich: {yes: 23.3, estimated: 24}
          large_deep_ich: {yes: 43.7, estimated: 46}
          massive_ich: {yes: 54.4, estimated: 55}
          deep_ich: {yes: 15.8, estimated: 15}
          small_deep_ich: {yes: 13.2, estimated: 13}
          ventricular_ich: {yes: 62.4, estimated: 62}
          occipital_ich: {yes: 30.1, estimated: 30}
          pontine_ich: {yes: 49.5, estimated: 48}
          cerebellar_ich: {yes: 81.5, estimated: 80}
          mild_sah: {yes: 51, estimated: 58}
          severe_sah: {yes: 59, estimated: 58}
          hematoma_sah: {yes: 54.2, estimated: 58}
          others: {yes: 1.9, estimated: 2.5}

  pupils_abnormal:
    weight: {estimated: 0.6, fitted: 0.48}
    by_lesion:
      - source: model-estimate
        basis: estimated
        how: >-
          No figure was found. Set to about two thirds of the share in coma, with more in the
          brainstem.
        size: 80
        percent:
          whole_mca: {yes: 4.3, estimated: 4}
          silent: {yes: 3, estimated: 3}
          pca: {yes: 3, estimated: 3}
          pons: {yes: 2.8, estimated: 3}
          tegmentum: {yes: 15.7, estimated: 16}
          basilar: {yes: 41.6, estimated: 42}
          basilar_tip: {yes: 35.5, estimated: 35}
          cerebellum: {yes: 2.9, estimated: 3}
          large_lobar_ich: {yes: 14.5, estimated: 15}
          small_lobar_ich: {yes: 2.9, estimated: 3}
          large_deep_ich: {yes: 15.1, estimated: 16}
          massive_ich: {yes: 52.2, estimated: 52}
          deep_ich: {yes: 2.9, estimated: 3}
          small_deep_ich: {yes: 3, estimated: 3}
          ventricular_ich: {yes: 13.5, estimated: 14}
          occipital_ich: {yes: 3, estimated: 3}
          pontine_ich: {yes: 55.3, estimated: 55}
          cerebellar_ich: {yes: 9.3, estimated: 9}
          mild_sah: {yes: 4.6, estimated: 4}
          severe_sah: {yes: 31.1, estimated: 34}
          hematoma_sah: {yes: 25.5, estimated: 26}
          others: {yes: 1}

  neck_stiffness:
    weight: {estimated: 0.9, fitted: 0.93}
    given: headache
    figures:
      - when: yes
        source: fontanarosa
        basis: estimated
        how: >-
          SAH is Fontanarosa's 38 of 109, divided by headache. Infarcts are set to about 2%, below
          the 6.75% of one small, unusually ill series, and ICH to five times that (Runchey and
          McGee).
        percent:
          thrombosis: {yes: 4.1, size: 80, estimated: 5}
          embolus: {yes: 4.3, size: 80, estimated: 5}
          lacune: {yes: 2, size: 80, estimated: 2}
          ich: {yes: 13.5, size: 80, estimated: 19}
          sah: {yes: 42.7, size: 94, estimated: 38}
      - when: no
        source: fontanarosa
        basis: estimated
        how: The other part of the same division.
        percent:
          thrombosis: {yes: 1.3, size: 200, estimated: 1.6}
          embolus: {yes: 1.3, size: 200, estimated: 1.6}
          lacune: {yes: 0.6, size: 200, estimated: 0.6}
          ich: {yes: 5.7, size: 80, estimated: 7}
          sah: {yes: 27.3, size: 40, estimated: 18}

# Findings that are explained as one. A group's weight is for its tables by type.
groups:
  headache:
    score: sum
    weight: {estimated: 0.85, fitted: 0.91}
    findings: [headache, thunderclap_headache]

  blood_pressure:
    score: average
    weight: {estimated: 0.68, fitted: 0.76}
    findings: [systolic_bp, diastolic_bp]

  examination:
    score: sum
    findings: [arm_weakness, leg_weakness, face_weakness, limb_power, sensory_loss, side, aphasia,
               dysarthria, neglect, hemianopia, gaze_deviation, brainstem_signs, gait_ataxia, vertigo,
               nihss]
