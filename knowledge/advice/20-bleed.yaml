# A bleed on the scan.

items:
  reversal_begun:
    any_age: yes
    topic: anticoagulant
    when: {all: [{meets: bleed_shown}, {anticoagulant: yes}, {meets: reversed}]}
    unless:  # then it may be the thrombolytic that was reversed
      all: [{thrombolysis_given: yes}, {not_known: {meets: nothing_left_to_reverse}}]
    pinned: "Reversal has begun: give no more anticoagulant, and repeat the clotting tests."
    message: "Reversal has begun. Give no more anticoagulant, and repeat the clotting tests after it."
    source: own-caution
    wordings:
      warfarin_reversed:
        when: {all: [{anticoagulant_drug: warfarin}, {inr: {below: 1.3}}, {not_known: {thrombolysis_given: yes}}]}
        pinned: >-
          The warfarin was reversed, and the INR is {inr}. Repeat the INR, as it can rebound, and see that IV
          vitamin K was given.
        message: >-
          The warfarin was reversed, and the INR is {inr}. PCC wears off before warfarin does, so the INR can
          rebound. Repeat it, see that IV vitamin K was given, and give no more warfarin.
        source: recalled-practice
      warfarin:
        when: {anticoagulant_drug: warfarin}
        pinned: >-
          Reversal has begun: see that it includes IV vitamin K, and repeat the INR[, last {inr}]. If it stays
          raised, agree more with hematology now.
        message: >-
          Reversal has begun. PCC wears off, so see that IV vitamin K follows, and repeat the INR[, last
          {inr}]. If it stays raised or rebounds, agree with hematology now whether more is needed.
        source: recalled-practice

  nothing_to_reverse:
    any_age: yes
    topic: anticoagulant
    when: {all: [{meets: bleed_shown}, {meets: nothing_left_to_reverse}]}
    unless:  # the kidneys clear dabigatran slowly in the old (72 hours is an estimate)
      all: [{anticoagulant_drug: dabigatran}, {hours_since_last_dose: {at_most: 72}}]
    pinned: >-
      Last dose of {anticoagulant_drug} {hours_since_last_dose} ago: stop it. Reversal only if the kidneys
      are poor, or a test shows that it still acts.
    message: >-
      The last dose of {anticoagulant_drug} was {hours_since_last_dose} ago, so it has probably worn off.
      Stop it, and check renal function and a level now. It needs reversal if the kidneys are poor, a
      test shows that it still acts, or the time is in doubt.
    source: own-caution
    wordings:
      warfarin:
        when: {anticoagulant_drug: warfarin}
        pinned: "INR {inr}: the warfarin is not acting, and needs no reversal. Stop it, and repeat the INR."
        message: >-
          With an INR of {inr} the warfarin is not acting, and the guideline's advice on reversal starts at
          1.3. Stop it, and repeat the INR, which can rise after a recent dose.
        source: aha-ich-2022

  # An "other bleed" may lie in an infarct, which the ICH guideline does not cover.
  agree_reversal:
    any_age: yes
    topic: anticoagulant
    when: {all: [{imaging: other_bleed}, {anticoagulant: yes}]}
    pinned: "Stop the anticoagulant, and agree its reversal now."
    message: >-
      Stop the anticoagulant, and find the agent, last dose and INR. Reverse it at once for subdural
      or epidural blood. For blood in an infarct, or from venous thrombosis, the specialist decides:
      there anticoagulation may even go on.
    source: own-caution

  reverse_anticoagulant:
    settled_by: {reversal_time: "begun?"}
    any_age: yes
    topic: anticoagulant
    when: {all: [{meets: bleed_shown}, {anticoagulant: yes}]}
    pinned: "Stop and reverse the anticoagulant now."
    message: >-
      Stop and reverse the anticoagulant at once, by the local protocol; find the agent, last dose
      and INR. Warfarin: four-factor PCC and IV vitamin K. Dabigatran: idarucizumab. A factor Xa
      inhibitor: PCC, or andexanet where it is sold. Heparin: protamine.
    source: aha-ich-2022
    wordings:
      one_of_two_reversed:
        when: {meets: reversed}
        pinned: "Stop the anticoagulant. If the recorded reversal was only of the thrombolytic, reverse this too."
        message: >-
          Stop the anticoagulant. A reversal is recorded: if it was only of the thrombolytic, reverse the
          anticoagulant too, at once and by the local protocol.
        source: own-caution

  reverse_warfarin:
    with: reverse_anticoagulant
    when: {anticoagulant_drug: warfarin}
    pinned: "For warfarin[, INR {inr}]: four-factor PCC and IV vitamin K."
    message: >-
      This patient takes warfarin[, with an INR of {inr}]: four-factor PCC, then IV vitamin K, and repeat
      the INR. Do not wait for an INR that is not back.
    source: aha-ich-2022
    wordings:
      slightly_raised:
        when: {inr: {below: 2}}
        pinned: "For warfarin, INR {inr}: IV vitamin K, and PCC is reasonable."
        message: >-
          This patient takes warfarin, with an INR of {inr}. From 1.3 to 1.9 four-factor PCC may be given,
          on weaker evidence. Give IV vitamin K, and repeat the INR.

  reverse_dabigatran:
    with: reverse_anticoagulant
    when: {anticoagulant_drug: dabigatran}
    pinned: "For dabigatran[, last dose {hours_since_last_dose} ago]: idarucizumab, or PCC without it."
    message: "This patient takes dabigatran: idarucizumab, or PCC without it."
    source: aha-ich-2022

  reverse_xa_inhibitor:
    with: reverse_anticoagulant
    when: {anticoagulant_drug: apixaban|rivaroxaban|edoxaban}
    pinned: >-
      For {anticoagulant_drug}[, last dose {hours_since_last_dose} ago]: PCC, or andexanet where it is
      sold.
    message: >-
      This patient takes {anticoagulant_drug}, a factor Xa inhibitor: PCC, or andexanet where it is
      sold.
    source: aha-ich-2022

  reverse_heparin:
    with: reverse_anticoagulant
    when: {anticoagulant_drug: heparin}
    pinned: "For heparin: protamine."
    message: "This patient is on heparin: protamine, which reverses a low-molecular-weight one in part."
    source: aha-ich-2022

  venous_bleed_exception:
    with: reverse_anticoagulant
    when: {all: [{imaging: ich}, {meets: suspected_venous_thrombosis}]}
    unless: {age: {at_least: 55}}  # then its signs are those of any bleed (an estimate)
    pinned: "This may be venous thrombosis: ask the specialist at once whether to reverse."
    message: >-
      The exception is a bleed that is probably from venous thrombosis: ask the specialist first, as
      that is treated with heparin.
    source: aha-venous-2024

  ask_anticoagulant_in_bleed:
    any_age: yes
    topic: anticoagulant
    when: {meets: bleed_shown}
    unless: {anticoagulant: no}
    pinned: "Find out now whether an anticoagulant is taken: it may need reversal."
    message: >-
      Find out now whether an anticoagulant is taken, and check the INR: it may need reversal at
      once, as the bleed may keep growing.
    source: aha-ich-2022

  correct_clotting:
    any_age: yes
    when:
      all:
        - meets: bleed_shown
        - any: [{impaired_clotting: yes}, {all: [{inr: {at_least: 1.5}}, {not_known: {anticoagulant: yes}}]}]
    pinned: "Impaired clotting: correct it now, with platelets for a low count, or factors. Call hematology."
    message: >-
      Clotting is impaired, so the bleed may keep growing. Correct it now with hematology: platelets for a
      severely low count, and factors for a deficiency.
    source: aha-ich-2015
    wordings:
      inr:
        when: {inr: {at_least: 1.5}}
        pinned: "Impaired clotting, INR {inr}: correct it now, with clotting factors. Call hematology."
        message: >-
          With an INR of {inr} the bleed may keep growing (the limit of 1.5 is an estimate). Correct it now
          with hematology, by clotting factors. Platelets are only for a severely low count.

  control_extreme_pressure_ich:
    topic: pressure
    when: {all: [{imaging: ich}, {systolic_bp: {above: 220}}]}
    pinned: >-
      Lower the pressure from {blood_pressure} now, smoothly, by no more than 60 systolic in the first
      hour. Agree the target with the specialist.
    message: >-
      Start lowering the pressure from {blood_pressure} now, smoothly and without swings, by no more
      than 60 systolic in the first hour (one protocol's limit). Above 220 the usual target of 140 is
      unproven: agree the target with the specialist.
    source: aha-ich-2022

  hold_pressure_ich:
    topic: pressure
    when: {all: [{imaging: ich}, {systolic_bp: {below: 150}}]}
    brief: "Keep the systolic pressure at 130-150."
    message: >-
      Measure the pressure often. Lower it if the systolic reaches 150, and never to under 130.
    source: aha-ich-2022
    wordings:
      under_the_floor:
        when: {systolic_bp: {below: 130}}
        pinned: "BP {blood_pressure} is under the floor of 130: give nothing that lowers it."
        brief: "Give nothing that lowers the pressure."
        message: >-
          BP {blood_pressure} is under 130, below which lowering may harm. Stop any drug that is lowering it,
          and measure it often. If it is low for this patient, look for the cause.
      diastolic:
        when: {all: [{diastolic_bp: {at_least: 110}}, {not_known: {meets: severe_in_pregnancy}}]}
        pinned: "BP {blood_pressure}: the diastolic is very high. Measure it again, and agree a target."
        message: >-
          The targets are systolic, and {blood_pressure} meets them, but its diastolic is very high. Measure
          it again, and agree a target with the specialist. Keep the systolic at 130 or more.
        source: own-caution
      fell_far:
        when: {earlier: {systolic_bp: {above: 200}}}
        pinned: >-
          BP is now {blood_pressure}, from a systolic over 200. If it fell by over 60 in an hour, ease off
          the treatment. Keep it at 130-150.
        message: >-
          BP is now {blood_pressure}, from a systolic over 200. A fall of over 60 within an hour (one
          protocol's limit) may harm: if so, ease off the treatment, and re-examine. Keep it at 130-150.

  control_pressure_ich:
    topic: pressure
    when: {imaging: ich}
    pinned: "Lower the pressure from {blood_pressure} smoothly, to a systolic of 140 within the hour."
    message: >-
      Lower a systolic pressure of 150-220 smoothly to 140 within the hour, to limit growth, and
      never to under 130 (AHA/ACC 2025 is reported to aim at 130-140). In a large bleed, agree the
      target with the specialist.
    source: aha-ich-2022
    wordings:
      unknown:
        when: {not_known: {systolic_bp: {at_least: 150}}}
        pinned: "Measure the pressure now, and lower a systolic of 150 or more smoothly towards 140."
      late:
        when: {hours_since_last_well: {above: 24}}
        pinned: >-
          Lower the pressure from {blood_pressure} gradually, towards a systolic of 140: the bleed may be
          over a day old. If it is new or has grown, lower it at once.
        message: >-
          Lower the pressure from {blood_pressure} gradually towards a systolic of 140, and never to
          under 130. The trials of fast lowering took patients in the first hours, when a bleed grows.
          This one may be over a day old. If it is new or has grown, lower it within the hour.
        source: own-caution
      far_above:
        when: {systolic_bp: {above: 200}}
        pinned: >-
          Lower the pressure from {blood_pressure} now, smoothly: by no more than 60 systolic in the
          first hour, then to 140.
        message: >-
          Start lowering the pressure from {blood_pressure} now, to limit growth: by no more than 60
          systolic in the first hour (one protocol's limit), then smoothly to 140, and never to under
          130. In a large bleed, agree the target with the specialist.
      was_far_above:
        when: {earlier: {systolic_bp: {above: 200}}}
        pinned: >-
          BP is now {blood_pressure}, from a systolic over 200. Lower it by no more than 60 in all in the
          first hour, then smoothly to 140.
        message: >-
          BP is now {blood_pressure}, from a systolic over 200. Lower it by no more than 60 in all in the
          first hour (one protocol's limit), then smoothly to 140, and never to under 130. From above 220,
          agree the target with the specialist.
      after_six_hours:
        when: {hours_since_last_well: {above: 6}}
        pinned: "Lower the pressure from {blood_pressure} now, smoothly, to a systolic of 140."
        message: >-
          Lower the pressure from {blood_pressure} smoothly to a systolic of 140, and never to under
          130. The evidence for haste is from the first 6 hours. In a large bleed, agree the target with
          the specialist.

  control_pressure:
    topic: pressure
    when: {imaging: sah}
    pinned: "Keep the pressure steady, at a target agreed with neurosurgery."
    message: >-
      Keep the pressure steady with short-acting drugs, at a target agreed with neurosurgery:
      extremes and swings do harm.
    source: aha-sah-2023
    wordings:
      high:
        when: {any: [{systolic_bp: {at_least: 160}}, {diastolic_bp: {at_least: 110}}]}
        pinned: >-
          BP {blood_pressure} is too high: lower it gradually now, to a target agreed with neurosurgery.
        message: >-
          BP {blood_pressure} is too high while an aneurysm may be unsecured (the limit of 160/110 is an
          estimate). Lower it gradually with short-acting drugs, to a target agreed with neurosurgery, and
          avoid swings and a low pressure.

  control_pressure_other_bleed:
    topic: pressure
    when: {imaging: other_bleed}
    pinned: "Agree a pressure target with the specialist."
    message: "Agree a pressure target with the specialist, and avoid both swings and a low pressure."
    source: own-caution

  refer_other_bleed:
    any_age: yes
    topic: call
    when: {imaging: other_bleed}
    pinned: "Call neurosurgery now. No thrombolysis or antithrombotic."
    request: "Please accept for neurosurgery, or advise now on the care here."
    calls: neurosurgery
    message: >-
      Call neurosurgery now, and the stroke center for blood in an infarct. No thrombolysis, and no
      antithrombotic unless they advise one.
    source: own-caution
    wordings:
      going:
        when: {destination: neurosurgery}
        pinned: "For neurosurgery: see that its team has the images, and hears of any change. No antithrombotic."
        message: >-
          The patient goes to neurosurgery. See that its team has the images, and hears of any change. No
          antithrombotic unless they advise one.
      after_thrombolysis:
        when: {thrombolysis_given: yes}
        pinned: "Call neurosurgery and the stroke center now. No antithrombotic."
        message: "Call neurosurgery and the stroke center now, and give no antithrombotic."

  neurosurgical_referral:
    any_age: yes
    topic: call
    when: {meets: bleed_shown}
    pinned: "Call neurosurgery now. No thrombolysis or antithrombotic."
    request: "Please accept for neurosurgery, or advise now on the care here."
    calls: neurosurgery
    message: >-
      Call neurosurgery now: hydrocephalus, a cerebellar bleed or an aneurysm needs urgent treatment.
      No thrombolysis, and stop any antithrombotic.
    source: aha-ich-2022
    wordings:
      going:
        when: {destination: neurosurgery}
        pinned: "For neurosurgery: see that its team has the images, and hears of any change. No antithrombotic."
        message: >-
          The patient goes to neurosurgery. See that its team has the images, and hears of any change. Give
          no antithrombotic.
        source: own-caution
      after_thrombolysis:
        when: {thrombolysis_given: yes}
        pinned: "Call neurosurgery now. No antithrombotic."
        message: "Call neurosurgery now, as the bleed may need surgery or a drain. Give no antithrombotic."
      sah:
        when: {imaging: sah}
        message: >-
          Call neurosurgery now, for transfer to a center that treats aneurysms and has neurocritical
          care. No thrombolysis, and stop any antithrombotic.
        source: aha-sah-2023

  cerebellar_surgery:
    any_age: yes
    when:
      all:
        - imaging: ich
        - any: [{ich_site: cerebellum},
                {all: [{meets: posterior_sign}, {not_known: {meets: higher_cortical_sign}}]}]
    unless: {ich_site: deep|lobar|brainstem}
    pinned: "Cerebellar bleed? It can need surgery or a drain within minutes: say so to neurosurgery."
    message: >-
      The signs fit a cerebellar or brainstem bleed. A cerebellar one needs surgery at once if the patient
      worsens, or with brainstem compression, hydrocephalus or a large volume.
    source: aha-ich-2022
    wordings:
      shown_and_failing:
        when:
          all:
            - ich_site: cerebellum
            - any: [{meets: not_alert}, {falling_consciousness: yes}, {worsened: yes},
                    {ich_volume_ml: {above: 15}}]
        pinned: "Cerebellar bleed[ of {ich_volume_ml}]: ask neurosurgery for surgery now."
        message: >-
          A cerebellar bleed needs surgery at once if the patient worsens, with brainstem compression or
          hydrocephalus, or above a volume of 15 cubic cm.
      shown:
        when: {ich_site: cerebellum}
        pinned: "A cerebellar bleed can need surgery or a drain within minutes: say so to neurosurgery."
        message: >-
          A cerebellar bleed needs surgery at once if the patient worsens, with brainstem compression or
          hydrocephalus, or above a volume of 15 cubic cm.
      failing:
        when: {any: [{meets: not_alert}, {falling_consciousness: yes}, {worsened: yes}]}
        pinned: "If the bleed is cerebellar, this patient needs surgery or a drain now."

  blood_in_ventricles:
    any_age: yes
    when: {all: [{meets: bleed_shown}, {intraventricular_blood: yes}]}
    pinned: "Blood in the ventricles: hydrocephalus can need a drain. Say so to neurosurgery."
    message: >-
      Blood in the ventricles can cause hydrocephalus, which needs a drain if it lowers consciousness. Say
      so to neurosurgery.
    source: aha-ich-2022

  sah_after_injury:
    topic: aneurysm
    when: {all: [{imaging: sah}, {head_injury: yes}]}
    pinned: "Ask neurosurgery about angiography: an aneurysm can cause a fall."
    message: >-
      After a head injury the SAH may be traumatic, but a ruptured aneurysm can also cause a fall.
      Ask neurosurgery whether angiography is needed.
    source: own-caution

  secure_aneurysm:
    topic: aneurysm
    when: {imaging: sah}
    pinned: "Angiography now: an aneurysm must be secured within 24 hours."
    message: >-
      Angiography, to find and secure an aneurysm within 24 hours before it bleeds again.
    source: aha-sah-2023

  give_nimodipine:
    with: secure_aneurysm
    unless: {meets: low_pressure}
    brief: "Enteral nimodipine, by the local protocol."
    message: "For an aneurysmal bleed start enteral nimodipine early, by the local protocol."
    source: aha-sah-2023

  treat_seizure_in_bleed:
    any_age: yes
    topic: seizure
    when: {all: [{meets: bleed_shown}, {seizure: yes}]}
    unless: {pregnancy: yes}
    pinned: "Treat the seizure."
    message: "Treat the seizure with an antiseizure drug, by the local protocol."
    source: aha-ich-2022

  check_clotting:
    when: {meets: bleed_shown}
    unless: {thrombolysis_given: yes}
    brief: "Blood count and clotting now."
    message: "Send a blood count and clotting tests now: a defect lets a bleed grow, and can be corrected."
    source: aha-ich-2022

  relieve_pain:
    when: {imaging: sah}
    brief: "Analgesia and an antiemetic."
    message: "Give analgesia, and an antiemetic if needed: pain and vomiting raise the pressure."
    source: recalled-practice

  angiography_in_bleed:
    when:
      all:
        - any: [{imaging: ich}, {imaging: other_bleed}]
        - any: [{meets: suspected_sah}, {sentinel_headache: yes}]
    brief: "CT angiography now, for an aneurysm."
    message: "The history fits a ruptured aneurysm too: ask for CT angiography now."
    source: own-caution

  angiography_in_young_ich:
    when: {all: [{imaging: ich}, {age: {below: 70}}]}
    unless: {any: [{meets: suspected_sah}, {sentinel_headache: yes}]}
    brief: "CT angiography if lobar, under 45 or not hypertensive."
    message: >-
      Ask for CT angiography if the bleed is lobar, and for any bleed under 45 or without known
      hypertension: it may have a vascular cause.
    source: aha-ich-2022

  no_platelets:
    when: {all: [{imaging: ich}, {antiplatelet: yes}]}
    unless: {impaired_clotting: yes}
    brief: "Platelets are not transfused for the antiplatelet alone, unless for surgery."
    message: "Do not transfuse platelets for aspirin: that harms, unless emergency surgery is planned."
    source: aha-ich-2022
