# The pressure, where nothing more urgent has settled it.

items:
  pressure_after_thrombolysis:
    topic: pressure
    when: {meets: thrombolysed}
    pinned: "After thrombolysis: keep the pressure under 180/105 for 24 hours."
    message: After thrombolysis, keep the pressure under 180/105 for at least 24 hours.
    source: aha-pressure-2025
    wordings:
      over:
        when: {any: [{systolic_bp: {at_least: 180}}, {diastolic_bp: {at_least: 105}}]}
        pinned: "BP {blood_pressure} is over the limit after thrombolysis: treat it now, to under 180/105."
        message: >-
          BP {blood_pressure} is over the limit after thrombolysis. Treat it now, measure it more often,
          and keep it under 180/105 for at least 24 hours.
      a_day_later:
        when: {needle_time: {above: 24}}
        pinned: "Keep the pressure under 180/105 until the stroke center sets another target."
        message: "The first day after thrombolysis is over. Keep the pressure under 180/105 until another target is set."
        source: own-caution

  pressure_after_thrombectomy:
    topic: pressure
    when: {all: [{meets: punctured}, {any: [{systolic_bp: {at_least: 180}}, {diastolic_bp: {at_least: 105}}]}]}
    pinned: "BP {blood_pressure} has reached the limit after thrombectomy: treat it now, to under 180/105."
    message: >-
      BP {blood_pressure} has reached the limit of 180/105, which holds during thrombectomy and for 24 hours.
      Treat it now, and measure it more often.
    source: aha-ischemic-2026

  pressure_with_other_cause:
    topic: pressure
    when:
      all: [{meets: high_pressure}, {any: [{meets: suspected_sah}, {meets: suspected_dissection},
                                           {meets: suspected_cord_lesion}]}]
    pinned: "BP {blood_pressure} is high: agree a target with the specialist now."
    message: >-
      Agree a pressure target with the specialist now: with SAH or an aortic dissection it is lowered
      early, and with an infarct it mostly is not.
    source: own-caution
    wordings:
      extreme:
        when: {meets: extreme_pressure}
        pinned: >-
          BP {blood_pressure} is very high: agree a target now. With a dissection or SAH it must come down
          at once.

  pressure_in_pres:
    with: consider_pres
    topic: pressure
    pinned: >-
      For PRES, lower the pressure from {blood_pressure} now, by no more than a quarter in the first
      hour.
    message: >-
      In PRES or hypertensive encephalopathy the pressure is the cause. Lower the pressure from
      {blood_pressure} now with a drug that can be titrated, by no more than a quarter in the first
      hour, and agree the target with the specialist.
    source: recalled-practice

  extreme_pressure_before_scan:
    topic: pressure
    when: {meets: extreme_pressure}
    unless: {any: [{meets: scanned}, {meets: severe_in_pregnancy}]}
    pinned: "BP {blood_pressure} is very high: agree a target now, and never lower it abruptly."
    message: >-
      The pressure is very high. Measure it again, and agree a target with the stroke center now.
      While the type is unknown, lower it only gently (about 15%, as for an infarct), and use no
      nitrate patch.
    source: own-caution

  prepare_to_lower_pressure:
    topic: pressure
    when: {all: [{meets: over_reperfusion_limit}, {meets: reperfusion_open}]}
    unless:
      any: [{meets: scanned}, {meets: no_scanner_here}, {meets: past_window}, {meets: severe_in_pregnancy}]
    pinned: >-
      BP {blood_pressure} is over the limit for reperfusion, 185/110: have the drug ready for after the
      scan.
    message: >-
      BP {blood_pressure} is over 185/110, the limit for reperfusion, and a bleed would need it lowered
      too. Have the drug ready, so that it can start as soon as the scan is read. Use no nitrate patch.
    source: aha-ischemic-2026

  pressure_before_scan:
    topic: pressure
    when: {meets: high_pressure}
    unless: {any: [{meets: scanned}, {meets: severe_in_pregnancy}]}
    brief: "Do not lower the pressure routinely before a scan."
    message: >-
      Do not lower the pressure routinely without a scan, and use no nitrate patch. Treat it early
      only for heart failure, a coronary event, aortic dissection or pre-eclampsia.
    source: aha-ischemic-2026

  pressure_for_reperfusion:
    topic: pressure
    when: {all: [{imaging: no_bleed}, {meets: high_pressure}, {meets: reperfusion_open}]}
    pinned: "BP {blood_pressure} is just under the limit for reperfusion, 185/110: measure it again first."
    message: >-
      If reperfusion is planned, the pressure must be under 185/110 first, and under 180/105 for 24
      hours after. If not, leave it below 220/120, and above that consider lowering it by about 15% in
      24 hours.
    source: aha-pressure-2025
    wordings:
      diastolic:
        when: {meets: only_diastolic_over}
        pinned: >-
          BP {blood_pressure} is over the limit for reperfusion: lower the diastolic to under 110 if that is
          planned.
      over:
        when: {meets: over_reperfusion_limit}
        pinned: >-
          BP {blood_pressure} is over the limit for reperfusion: lower it to under 185/110 if that is
          planned.

  extreme_pressure_in_infarct:
    topic: pressure
    when: {meets: extreme_pressure}
    unless: {meets: severe_in_pregnancy}
    pinned: "BP {blood_pressure} is very high: consider lowering it gently, by about 15% in 24 hours."
    message: >-
      At 220/120 or more, lowering the pressure by about 15% in 24 hours may be considered; the
      benefit is uncertain.
    source: aha-pressure-2025

  pressure_in_infarct:
    topic: pressure
    when: {meets: high_pressure}
    unless: {any: [{meets: cleared}, {meets: severe_in_pregnancy}]}
    brief: "Leave the pressure: {blood_pressure} is under 220/120."
    message: >-
      Without reperfusion or another reason to treat, lowering a pressure under 220/120 does not help
      in the first days.
    source: aha-ischemic-2026

  pressure_after_tia:
    topic: pressure
    when: {meets: high_pressure}
    unless: {meets: severe_in_pregnancy}
    brief: "Repeat the pressure, and agree its treatment today."
    message: "Measure the pressure again, and agree its treatment with the specialist today."
    source: own-caution
