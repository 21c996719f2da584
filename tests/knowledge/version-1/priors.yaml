# The share of each type before anything is known about the patient. The first is the default.

harvard:
  label: Harvard registry, 1978
  percent: {thrombosis: 34, embolus: 31, lacune: 19, ich: 10, sah: 6}
  source: spitzer-1989
  basis: published

high-income:
  label: High-income countries
  percent: {thrombosis: 25.2, embolus: 30.9, lacune: 24.7, ich: 14.5, sah: 4.6}
  source: get-with-the-guidelines
  basis: estimated
  how: >-
    US shares of infarct, ICH and SAH without TIAs; infarcts divided as in the German data bank,
    with those of unknown cause spread in proportion.

east-asia:
  label: East Asia
  percent: {thrombosis: 26.7, embolus: 17.5, lacune: 31.2, ich: 20.1, sah: 4.5}
  source: asian-registries
  basis: estimated
  how: >-
    Mean of the registries of Japan, China and Taiwan without TIAs; infarcts divided as in Japan's
    J-MUSIC (33.3, 21.8, 38.8).

south-asia:
  label: South Asia
  percent: {thrombosis: 30.0, embolus: 25.0, lacune: 14.3, ich: 24.5, sah: 6.2}
  source: inspire
  basis: estimated
  how: >-
    INSPIRE's infarcts and ICH; infarcts divided as in the Indo-US project (29.9, 24.9, 14.2).
    INSPIRE reports no SAH, so that share is Sri Lanka's.

sub-saharan-africa:
  label: Sub-Saharan Africa
  percent: {thrombosis: 16.9, embolus: 10.2, lacune: 40.6, ich: 29.3, sah: 3.0}
  source: siren
  basis: estimated
  how: >-
    SIREN's shares, with infarcts of unknown cause spread in proportion. It gives 32.3% for all
    bleeds; the division into ICH and SAH is a model estimate.
