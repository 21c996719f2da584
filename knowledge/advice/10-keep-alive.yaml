# What keeps the patient alive, whatever the type of stroke.

items:
  protect_airway:
    any_age: yes
    topic: airway
    when: {meets: not_alert}
    pinned: "Protect the airway: consciousness is reduced."
    message: "Airway first: reduced consciousness risks obstruction and aspiration."
    source: aha-ischemic-2026

  treat_hypoglycemia:
    topic: glucose
    when: {meets: low_glucose}
    only_in_full: yes
    message: "Treat the low glucose now, then re-examine: it mimics stroke."
    source: aha-ischemic-2026

  treat_hypotension:
    topic: pressure
    when: {meets: low_pressure}
    pinned: "BP {blood_pressure} is very low: treat it now, and look for its cause."
    message: >-
      Treat the low pressure now (the limit of 90 is an estimate). A stroke seldom causes it: look
      for aortic dissection, a heart attack, bleeding or sepsis.
    source: aha-ischemic-2026
    wordings:
      after_thrombectomy:
        when: {meets: punctured}
        pinned: "BP {blood_pressure} is very low: treat it now, and look for a groin or retroperitoneal bleed."
        message: >-
          Treat the low pressure now. After thrombectomy, look first for a bleed at the puncture or behind the
          peritoneum, and call its team. It may also be a dissection, a heart attack, anaphylaxis or sepsis.
        source: recalled-practice

  treat_bleeding:
    any_age: yes
    when: {active_bleeding: yes}
    unless: {thrombolysis_given: yes}
    pinned: "Active internal bleeding: find the source now. Blood count, clotting and cross-match."
    message: >-
      Active internal bleeding: find and control its source now. Send a blood count, clotting and a
      cross-match, and tell the stroke center.
    source: own-caution

  measure_glucose:
    topic: glucose
    unless: {meets: glucose_measured}
    only_in_full: yes
    message: "Measure glucose now: a low one mimics stroke, and worsens any."
    source: aha-ischemic-2026

  treat_eclampsia:
    any_age: yes
    topic: seizure
    when: {all: [{pregnancy: yes}, {seizure: yes}]}
    pinned: "Treat the seizure as eclampsia: magnesium now, by the obstetric protocol."
    message: >-
      A seizure in pregnancy or the puerperium is eclampsia until shown otherwise: treat it now, with
      magnesium by the obstetric protocol.
    source: recalled-practice

  treat_pressure_in_pregnancy:
    when: {meets: severe_in_pregnancy}
    unless: {meets: low_pressure}
    pinned: >-
      BP {blood_pressure} is severe hypertension in or after pregnancy: treat it within 30-60 minutes.
    message: >-
      In pregnancy or the puerperium, a systolic pressure of 160 or a diastolic of 110 that lasts 15
      minutes is treated within 30-60 minutes, by the obstetric protocol.
    source: acog-767

  call_obstetrics:
    any_age: yes
    topic: obstetrics
    when: {pregnancy: yes}
    pinned: "Pregnant or just delivered: call obstetrics now."
    message: "Pregnancy or puerperium: call obstetrics now, and delay neither imaging nor reperfusion."
    source: aha-ischemic-2026

  treat_meningitis:
    any_age: yes
    topic: infection
    when:
      all:
        - fever: yes
        - any: [{neck_stiffness: yes}, {headache: yes}, {meets: not_alert}, {seizure: yes},
                {confusion: yes}]
    unless: {any: [{meets: bleed_shown}, {brain_infection_excluded: yes}]}
    pinned: "Meningitis? Blood cultures, and antibiotics within the hour."
    message: >-
      Fever with these signs may be meningitis or encephalitis, which the odds leave out. Take blood
      cultures, and if it is suspected give antibiotics within the hour, without waiting for a test.
      Treat the fever.
    source: nice-meningitis
    wordings:
      encephalitis:
        when: {meets: encephalitis_signs}
        pinned: >-
          Encephalitis or meningitis? Blood cultures, then aciclovir and antibiotics within the hour.

  treat_encephalitis:
    with: treat_meningitis
    when: {meets: encephalitis_signs}
    only_in_full: yes
    message: "If encephalitis is possible, add aciclovir by the local protocol without waiting for proof."
    source: recalled-practice

  treat_endocarditis:
    any_age: yes
    when: {meets: suspected_endocarditis}
    pinned: "Endocarditis? Blood cultures, then antibiotics; echocardiography, and image the brain's vessels."
    message: >-
      This may be endocarditis. Take three sets of blood cultures now, and then start antibiotics by the
      local protocol. Ask for echocardiography, and for angiography of the head, as an infected aneurysm
      can bleed. Call cardiology. If it is ruled out, record `endocarditis` as no.
    source: recalled-practice

  scan_again:
    topic: worsening
    when: {worsened: yes}
    unless: {any: [{meets: low_glucose}, {meets: thrombolysed}]}
    pinned: "The patient has worsened: repeat the scan now, with angiography, and call again."
    message: >-
      The patient has worsened since the scan, which cannot show a later bleed, swelling or occlusion.
      Repeat it now, with angiography, and tell the specialist.
    source: own-caution
    wordings:
      before_any_scan:
        when: {not_known: {meets: scanned}}
        pinned: "The patient has worsened: call again."
        message: "The patient has worsened since the first examination. Tell the specialist now."

  treat_hyperglycemia:
    topic: glucose
    when: {meets: very_high_glucose}
    pinned: "Very high glucose: treat it now, then re-examine."
    message: >-
      Treat the very high glucose now, then re-examine: it can mimic stroke. Check ketones and
      osmolality (these, and the limit of 400 mg/dL, are estimates).
    source: aha-ischemic-2026

  reexamine_after_hypoglycemia:
    when: {glucose_was_low: yes}
    unless: {meets: low_glucose}
    brief: "Re-examine, and keep checking the glucose."
    message: >-
      The glucose was low: re-examine, and keep checking it. A deficit that outlasts its correction
      is a stroke until shown otherwise.
    source: aha-ischemic-2026
