# Care, the cause, and where the patient goes.

items:
  watch_after_thrombolysis:
    when: {meets: thrombolysed}
    unless: {needle_time: {above: 24}}
    brief: "Pressure and examination every 15 minutes at first; watch the tongue and lips for angioedema."
    message: >-
      Check the pressure and examine the patient every 15 minutes for 2 hours, every 30 for 6 more, and then
      hourly to 24 hours. Watch the tongue and lips for angioedema, above all on an ACE inhibitor.
    source: aha-ischemic-2026

  watch_airway:
    topic: airway
    when: {brainstem_signs: yes}
    unless: {meets: cleared}
    brief: "Watch the airway."
    message: "Watch the airway: bulbar weakness can obstruct it even in an alert patient."
    source: aha-ischemic-2026

  swallow_screen:
    unless: {meets: cleared}
    brief: "Nothing by mouth until a swallow screen."
    message: >-
      Nothing by mouth until a swallow screen: aspiration causes pneumonia. Oxygen only if hypoxic,
      to above 94%.
    source: aha-ischemic-2026
    wordings:
      ich: {when: {imaging: ich}, source: aha-ich-2022}
      other_bleed: {when: {meets: bleed_shown}, source: own-caution}

  control_glucose:
    topic: glucose
    when: {any: [{glucose_mg_dl: {above: 180}}, {glucose_mmol_l: {above: 10}}]}
    brief: "Aim for a glucose of 140-180 mg/dL (7.8-10 mmol/L)."
    message: "If the glucose stays high, aim for 140-180 mg/dL (7.8-10 mmol/L), and no lower."
    source: aha-ischemic-2026

  watch_for_swelling:
    topic: swelling
    when: {all: [{imaging: no_bleed}, {meets: may_swell}]}
    unless: {any: [{meets: cleared}, {meets: low_glucose}]}
    brief: "Watch for swelling of the brain."
    message: >-
      A large or cerebellar infarct can swell. Check consciousness often, and transfer early to where
      there is neurosurgery (these signs of one are an estimate).
    source: aha-ischemic-2026

  consider_seizure:
    topic: seizure
    when: {seizure: yes}
    brief: "Treat a seizure that goes on or recurs."
    message: >-
      Treat a seizure that goes on or recurs. A deficit after one may be post-ictal, but a stroke can
      cause a seizure: manage it as a stroke until shown otherwise.
    source: recalled-practice

  consider_posterior_stroke:
    when: {any: [{vertigo: yes}, {gait_ataxia: yes}]}
    unless:
      any: [{meets: bleed_shown}, {brainstem_signs: yes}, {meets: weakness}, {meets: cortical_sign},
            {thrombolysis_given: yes}, {meets: occlusion_shown}]
    pinned: Vertigo or unsteady gait may be a posterior stroke, even with a clear CT.
    message: >-
      Vertigo or unsteady gait may be a posterior stroke: neither a low ROSIER nor a clear CT
      excludes it.
    source: grace-3

  examine_vertigo:
    with: consider_posterior_stroke
    topic: vertigo
    when: {vertigo: yes}
    unless: {any: [{meets: deficit_recorded}, {meets: cleared}, {meets: not_alert}]}
    brief: "HINTS by a trained examiner."
    message: >-
      With nystagmus, a trained examiner does HINTS first; without it, grade the gait. A central or
      unclear result, or no such examiner, is managed as a stroke.
    source: grace-3

  mri_for_posterior_stroke:
    with: consider_posterior_stroke
    when: {imaging: no_bleed}
    brief: "MRI if a stroke is still possible."
    message: "If a stroke is still possible, ask for MRI with angiography, and let it delay no treatment."
    source: grace-3

  ask_vertigo_and_gait:
    unless:
      any: [{meets: bleed_shown}, {meets: not_alert}, {meets: deficit_recorded}, {vertigo: yes},
            {thrombolysis_given: yes}, {all: [{vertigo: no}, {gait_ataxia: no}]}]
    brief: "Ask about vertigo, and test gait."
    message: "Ask about vertigo and test gait: a low ROSIER and a clear CT both miss posterior strokes."
    source: grace-3

  prevent_leg_clots:
    when:
      all: [{meets: scanned},
            {any: [{meets: not_alert}, {all: [{leg_weakness: yes}, {not_known: {meets: cleared_or_mild}}]},
                   {nihss: {at_least: 10}}]}]
    brief: "Pneumatic compression against leg clots."
    message: "While the patient is immobile, prevent leg clots with pneumatic compression, not stockings."
    source: aha-ischemic-2026
    wordings:
      ich: {when: {imaging: ich}, source: aha-ich-2022}
      other_bleed: {when: {meets: bleed_shown}, source: own-caution}

  find_the_cause:
    when: {imaging: no_bleed}
    unless:
      any: [{meets: sah_without_deficit}, {meets: no_sign_of_infarct}, {meets: bells_palsy},
            {meets: forehead_untested}, {meets: suspected_cord_lesion}, {meets: may_bleed_from_thrombolysis}]
    brief: "ECG, troponin, rhythm monitoring and carotid imaging."
    message: >-
      Whichever type of infarct leads: ECG, troponin and rhythm monitoring, and carotid
      imaging within 48 hours if it may be anterior. The cause decides prevention.
    source: aha-prevention-2021
    wordings:
      vessels_imaged_now:
        when: {any: [{meets: reperfusion_open}, {meets: needs_vessels_imaged}]}
        brief: "ECG, troponin and rhythm monitoring."

  examine_the_valve:
    with: find_the_cause
    when: {valve_disease: yes}
    brief: "Echocardiography."
    message: >-
      Valve disease: ask for echocardiography. A mechanical valve, or moderate or severe mitral
      stenosis with AF, needs warfarin, which the specialist times.
    source: aha-prevention-2021

  look_for_heart_thrombus:
    with: find_the_cause
    when: {recent_mi: yes}
    brief: "Echocardiography today, for a ventricular thrombus after the heart attack."
    message: >-
      After a recent heart attack, ask for echocardiography today: a ventricular thrombus needs an
      anticoagulant. Agree the antithrombotics with cardiology.
    source: own-caution

  give_statin:
    with: find_the_cause
    unless: {meets: other_cause}
    brief: "Lipids, and a statin."
    message: "Measure the lipids. Most patients need a high-intensity statin, once they can swallow."
    source: aha-prevention-2021

  admit:
    when:
      any:
        - any: [{meets: bleed_shown}, {thrombolysis_given: yes}]
        - all: [{imaging: no_bleed},
                {any: [{meets: high_risk_tia}, {meets: not_alert}, {seizure: yes},
                       {all: [{meets: deficit_recorded}, {not_known: {meets: cleared}}]}]}]
    unless:
      any: [{meets: bells_palsy}, {meets: forehead_untested}, {meets: low_glucose}, {meets: leaves_hospital},
            {destination: intensive_care}, {all: [{meets: departed}, {destination: stroke_unit|ward}]}]
    brief: "Admit to a stroke unit."
    message: >-
      Admit the patient to a stroke unit: its care lowers death and dependence at any age or severity.
    source: aha-ischemic-2026
    wordings:
      home:
        when: {destination: home}
        brief: "Admission is advised: record why the patient goes home, and arrange urgent follow-up."
        message: "These findings call for admission. Record why the patient goes home, and arrange urgent follow-up."
        source: own-caution
      sah:
        when: {imaging: sah}
        brief: "Admit to neurocritical care."
        message: "Admit the patient to neurocritical care, at a center that treats aneurysms."
        source: aha-sah-2023
      ich:
        when: {imaging: ich}
        brief: "Admit to a stroke unit or neurocritical care."
        message: >-
          Admit the patient to a stroke unit or, with a large bleed or hydrocephalus, to neurocritical
          care.
        source: aha-ich-2022
      other_cause:
        when:
          any: [{imaging: other_bleed}, {meets: suspected_cord_lesion}, {meets: suspected_brain_infection},
                {meets: suspected_pres}, {meets: no_sign_of_infarct}, {meets: suspected_dissection},
                {meets: suspected_amyloid_spells}, {meets: judged_a_mimic}]
        brief: "Admit; agree the ward with the specialist."
        message: >-
          Admit the patient, and agree the ward with the specialist, as this may not be a plain stroke.
        source: own-caution
      tia:
        when: {meets: tia}
        message: >-
          Admit the patient to a stroke unit, at least until the vessels are imaged: this TIA is a high
          risk.
        source: recalled-practice
