# Whom to call, and the clock.

items:
  consider_cord_lesion:
    settled_by: {cord_lesion_excluded: "excluded?"}
    any_age: yes
    topic: cord
    when: {meets: suspected_cord_lesion}
    pinned: "Both legs are weak: spinal cord or aorta first. MRI of the spine, and image the aorta, now."
    message: >-
      Weakness of both legs with no sign above the neck is seldom a stroke. Think first of compression, a
      bleed or an infarct of the spinal cord, and of a dissected or blocked aorta. Look for a sensory level
      and a full bladder, feel the leg pulses, and image the spine and aorta now. If both are clear,
      record `cord_lesion_excluded`.
    source: recalled-practice
    wordings:
      four_limbs:
        when: {arm_weakness: yes}
        rests_on: [brainstem_signs]
        pinned: "All four limbs are weak, and the face is spared: cervical cord? MRI of the spine now."

  call_for_advice:
    topic: call
    when: {imaging: out_of_reach}
    unless: {meets: tia}
    pinned: "Call the stroke center for advice, and ask about any way to transfer."
    request: "Please advise: we cannot reach a scanner. Is there any way to transfer?"
    calls: stroke_center
    message: "Call the stroke center for advice now, and ask whether there is any way to transfer."
    source: own-caution

  occlusion_out_of_reach:
    with: call_for_advice
    when: {any: [{meets: large_vessel_signs}, {meets: basilar_signs}]}
    unless: {any: [{meets: too_late}, {meets: low_glucose}]}
    brief: "The signs fit a large-vessel or basilar occlusion, or a bleed."
    message: >-
      The signs fit a large-vessel or basilar occlusion, or a bleed. A thrombectomy center could treat
      an occlusion up to 24 hours from last known well.
    source: aha-ischemic-2026

  call_about_bleed_after_thrombolysis:
    topic: call
    when: {meets: may_bleed_from_thrombolysis}
    pinned: "Call the stroke center now, and neurosurgery if the CT shows a bleed."
    request: "Please advise now on reversal, and alert neurosurgery in case the CT shows a bleed."
    calls: stroke_center
    message: >-
      Call the stroke center now, and neurosurgery if the CT shows a bleed. If it shows none, go on to
      angiography: an occlusion may need thrombectomy.
    source: aha-ischemic-2026

  thrombectomy_despite_alarm:
    with: call_about_bleed_after_thrombolysis
    when: {all: [{any: [{meets: occlusion_shown}, {meets: large_vessel_signs}]}, {meets: reperfusion_open}]}
    unless: {any: [{meets: punctured}, {occlusion_site: none}, {meets: has_left_our_care}]}
    pinned: "If the CT is clear, a large-vessel occlusion still needs thrombectomy: tell that center now."
    request: "If the repeat CT is clear, please accept for angiography and thrombectomy."
    calls: thrombectomy_center
    message: >-
      The signs still suggest a large-vessel occlusion. Tell the thrombectomy center now, so that a clear
      repeat CT costs no time.
    source: own-caution
    wordings:
      shown:
        when: {meets: occlusion_shown}
        pinned: >-
          Occlusion shown ([{occlusion_side} ]{occlusion_site}): it still needs thrombectomy if the CT is
          clear. Tell that center now.
        request: >-
          If the repeat CT is clear, please accept for thrombectomy: occlusion on angiography
          ([{occlusion_side} ]{occlusion_site}).
        message: >-
          Angiography has shown an occlusion ([{occlusion_side} ]{occlusion_site}). Tell the thrombectomy
          center now, so that a clear repeat CT costs no time.

  after_thrombectomy:
    topic: call
    when: {meets: punctured}
    pinned: "Thrombectomy begun: pressure at most 180/105. Call the stroke unit, to agree the care after it."
    request: "Please accept for the care after thrombectomy."
    message: >-
      Thrombectomy has begun. Keep the pressure at or under 180/105 during it and for 24 hours, and agree
      the care and any antithrombotic with its team.
    source: aha-ischemic-2026
    wordings:
      later:
        when: {puncture_time: {above: 2}}  # an estimate of when it has ended
        pinned: >-
          After thrombectomy: pressure at most 180/105 in the first day. Call the stroke unit, and for a new
          occlusion the thrombectomy team at once.
        message: >-
          Keep the pressure at or under 180/105 for 24 hours after thrombectomy, and agree the care and any
          antithrombotic with its team. Call that team at once if an artery closes again.
        source: own-caution

  occlusion_shown:
    topic: call
    when: {meets: occlusion_shown}
    unless: {reperfusion_declined: yes}
    pinned: >-
      Occlusion shown ([{occlusion_side} ]{occlusion_site}[, ASPECTS {aspects}]): call a thrombectomy center
      now.
    request: "Please accept for thrombectomy: occlusion on angiography ([{occlusion_side} ]{occlusion_site})."
    calls: thrombectomy_center
    message: >-
      Angiography shows an occlusion ([{occlusion_side} ]{occlusion_site}[, ASPECTS {aspects}]). Call a
      thrombectomy center now, and send the images. Do not wait to see whether thrombolysis works. The
      center decides, also about a large infarct, a mild deficit or a late hour.
    source: aha-ischemic-2026
    wordings:
      going:
        when: {meets: leaves_hospital}
        pinned: >-
          Occlusion shown ([{occlusion_side} ]{occlusion_site}[, ASPECTS {aspects}]): see that the receiving
          team has the images, and can offer thrombectomy.
        message: >-
          Angiography shows an occlusion ([{occlusion_side} ]{occlusion_site}[, ASPECTS {aspects}]). See that
          the receiving team has the images, and can offer thrombectomy. Let nothing delay the transfer.

  check_occlusion_side:
    with: occlusion_shown
    when:
      all:
        - occlusion_site: ica|m1|m2
        - any: [{all: [{occlusion_side: left}, {side: left}]}, {all: [{occlusion_side: right}, {side: right}]}]
    pinned: "The occlusion and the weakness are both recorded on the {side}: check both sides."
    message: "An occlusion of this artery weakens the opposite limbs. Check both sides before you call."
    source: own-caution

  basilar_occlusion:
    topic: call
    when: {all: [{imaging: no_bleed}, {meets: basilar_suspected}]}
    settled_by: {occlusion_site: angiogram}
    pinned: "Basilar occlusion? CT angiography, and call a thrombectomy center now."
    request: "Please accept for angiography and thrombectomy: suspected basilar occlusion."
    calls: thrombectomy_center
    message: >-
      With a clear CT, coma or posterior signs that are severe, worsening or on both sides are a basilar
      occlusion until shown otherwise. Get CT angiography, and call a thrombectomy center now.
    source: own-caution
    wordings:
      going:
        when: {meets: leaves_hospital}
        pinned: >-
          Basilar occlusion? See that the receiving team knows, and can offer angiography and thrombectomy.
        message: >-
          This is a basilar occlusion until shown otherwise. See that the receiving team knows, and can offer
          angiography and thrombectomy. Let nothing delay the transfer.

  basilar_occlusion_before_scan:
    topic: call
    when: {meets: basilar_suspected}
    pinned: "Basilar occlusion or a bleed? Call a thrombectomy center with neurosurgery now."
    request: "Please accept for thrombectomy or neurosurgery: basilar occlusion or a bleed."
    calls: thrombectomy_center
    message: >-
      Coma, or posterior signs that are severe, worsening or on both sides, may be a basilar occlusion or
      a bleed. Call a center with thrombectomy and neurosurgery now: it takes CT with angiography to tell.
    source: own-caution
    wordings:
      going:
        when: {meets: leaves_hospital}
        pinned: >-
          Basilar occlusion or a bleed? See that the receiving team can offer thrombectomy and neurosurgery.
        message: >-
          This may be a basilar occlusion or a bleed, and it takes CT with angiography to tell. See that the
          receiving team knows, and can offer thrombectomy and neurosurgery.
      cerebellar:
        when: {meets: cerebellar_bleed_signs}
        pinned: "Basilar occlusion or a cerebellar bleed? Call a thrombectomy center with neurosurgery now."
        request: "Please accept for thrombectomy or neurosurgery: basilar occlusion or a cerebellar bleed."

  cerebellar_bleed_suspected:
    topic: call
    when: {meets: cerebellar_bleed_signs}
    unless: {any: [{meets: scanned}, {meets: low_glucose}, {meets: large_vessel_signs}]}
    pinned: "Cerebellar bleed or infarct? Call a stroke center with neurosurgery now."
    request: "Please accept, with neurosurgery at hand: possible cerebellar bleed or infarct."
    calls: neurosurgery
    message: >-
      Ataxia, vertigo or brainstem signs with headache, vomiting, a high pressure or an anticoagulant may be
      a cerebellar bleed, which can need surgery within minutes. Call a stroke center with neurosurgery now.
    source: own-caution

  large_vessel_suspected:
    topic: call
    when: {all: [{meets: large_vessel_signs}, {meets: reperfusion_open}]}
    unless: {any: [{meets: low_glucose}, {meets: suspected_cord_lesion}, {meets: no_occlusion}]}
    pinned: "Large-vessel occlusion suspected: call a thrombectomy center now."
    request: "Please accept for angiography and thrombectomy: suspected large-vessel occlusion."
    calls: thrombectomy_center
    message: >-
      The signs suggest a large-vessel occlusion. Call a thrombectomy center now, and let no test
      delay the call: thrombectomy helps up to 24 hours, also after waking or with an unknown onset.
    source: aha-ischemic-2026
    wordings:
      going:
        when: {meets: leaves_hospital}
        pinned: >-
          Large-vessel occlusion suspected: see that the receiving team knows, and can offer thrombectomy.
        message: >-
          The signs suggest a large-vessel occlusion. See that the receiving team knows, and can offer
          thrombectomy. Let no test delay the transfer.
      scanned: {when: {imaging: no_bleed}, settled_by: {occlusion_site: angiogram}}

  large_vessel_or_bleed:
    with: large_vessel_suspected
    unless: {meets: scanned}
    brief: "The large-vessel signs may be a bleed: CT with angiography."
    message: "A bleed gives the same signs: it takes CT with angiography to tell."
    source: aha-ischemic-2026

  hand_over:
    topic: call
    when: {meets: in_transfer}
    pinned: "The patient has left: see that the receiving team has the handover and any images."
    message: "The patient has left. See that the receiving team has the handover, the times and any images."
    source: own-caution

  call_after_thrombolysis:
    topic: call
    when: {thrombolysis_given: yes}
    pinned: "Call the stroke center, to agree the care after thrombolysis."
    request: "Please advise on the care after thrombolysis."
    calls: stroke_center
    message: >-
      Call the stroke center, to agree the care after thrombolysis. A deficit that clears after the drug is
      still a stroke, and needs the same watch.
    source: own-caution
    wordings:
      complicated:
        when: {any: [{angioedema: yes}, {meets: reason_to_stop_thrombolysis}]}
        pinned: "Call the stroke center now, about the complication."
        request: "Please advise now: thrombolysis has a complication, or something counts against it."
        message: "Call the stroke center now, about the complication and the care after thrombolysis."

  consider_tia:
    topic: call
    when: {meets: tia}
    pinned: "Possible TIA: call the stroke center now, for a specialist today."
    request: "Please have a stroke specialist see this patient today."
    calls: stroke_center
    message: >-
      The deficit has cleared: this may be a TIA, and the risk of stroke is highest in the first
      days. Call the stroke center now, for a specialist within 24 hours of onset, or as soon as
      possible if that has passed. If it returns, it is an acute stroke.
    source: nice-tia
    wordings:
      amyloid:
        when: {meets: suspected_amyloid_spells}
        pinned: "Call the stroke center now, for a specialist and an MRI today."
        request: "Please arrange a stroke specialist and an MRI today."
        message: >-
          The deficit has cleared, but these spells may come from a small bleed and not from a TIA. Call
          the stroke center now, for a specialist and an MRI today.
        source: amyloid-spells
      crescendo:
        when: {meets: crescendo}
        pinned: "Crescendo TIA[, {spells} spells in a week]: admit, and call the stroke center now."
        request: "Please admit today: crescendo TIA."
        message: >-
          Repeated spells warn of a stroke within days, whatever the ABCD2. Admit the patient, and call
          the stroke center now. If the deficit returns, it is an acute stroke.
        source: recalled-practice
      stenosis:
        when: {known_stenosis: yes}
        pinned: "Possible TIA with a known stenosis: admit, and call the stroke center now."
        request: "Please admit today: possible TIA with a known stenosis."
        message: >-
          A TIA beyond a stenosis carries a high risk of an early stroke, whatever the ABCD2. Admit the
          patient, and call the stroke center now. If the deficit returns, it is an acute stroke.
        source: recalled-practice

  call_for_sah:
    topic: call
    when: {meets: suspected_sah}
    unless: {meets: deficit_recorded}
    pinned: "Call the stroke center or neurosurgery now."
    request: "Please advise now, with neurosurgery: suspected SAH."
    calls: stroke_center
    message: "Call the stroke center or neurosurgery now: an aneurysm can bleed again at any time."
    source: aha-sah-2023

  late_presentation:
    topic: call
    when: {meets: too_late}
    pinned: "Call the stroke center: {hours_since_last_well} since last known well."
    request: "Please advise on treatment and admission."
    calls: stroke_center
    message: >-
      Call the stroke center. It is over 24 hours since last known well, but a deficit that was only
      just found, or is worsening, may still be treatable.
    source: aha-ischemic-2026

  call_about_minor_deficit:
    topic: call
    when: {meets: cleared_or_mild}
    pinned: "Call the stroke center now, and re-examine often."
    request: "Please advise now on treatment and admission."
    calls: stroke_center
    message: >-
      Call the stroke center now, and re-examine often: a deficit that worsens or returns may need
      reperfusion.
    source: aha-ischemic-2026

  call_stroke_center:
    topic: call
    pinned: "Call the stroke center now: it may still be treatable."
    request: "Please advise now on treatment and transfer."
    calls: stroke_center
    message: >-
      Call the stroke center now, and let no test delay the call: it may still be treatable within 24
      hours, also after waking or with an unknown onset.
    source: aha-ischemic-2026
    wordings:
      declined:
        when: {reperfusion_declined: yes}
        pinned: "Reperfusion is declined: call the stroke center again if the patient worsens."
        message: "Reperfusion is declined. Re-examine often, and call the stroke center again on any worsening."
        source: own-caution
      mimic:
        when: {all: [{imaging: no_bleed}, {meets: judged_a_mimic}]}
        pinned: "Not thought to be a stroke: agree that with the stroke center, and call again on any worsening."
        request: "Please advise: we do not think that this is a stroke."
        message: >-
          This is not thought to be a stroke. Agree that with the stroke center, re-examine often, and call
          again on any worsening.
        source: own-caution
      no_deficit:
        when: {meets: thunderclap_alone}
        request: "Please advise on the cause of a thunderclap headache."
        pinned: "Call the stroke center now, about the cause of the headache."
        message: "Call the stroke center now, about the cause of the headache, and again if a deficit appears."
        source: own-caution

  deteriorating:
    any_age: yes
    when: {any: [{falling_consciousness: yes}, {all: [{pupils_abnormal: yes}, {meets: not_alert}]}]}
    unless:  # with a fresh basilar occlusion the call is to the thrombectomy center
      any: [{meets: low_glucose},
            {all: [{imaging: no_bleed}, {meets: basilar_suspected}, {not_known: {meets: changed_since_scan}},
                   {not_known: {meets: past_24_hours}}]}]
    pinned: "Brain compression? Watch the airway, and tell neurosurgery now."
    request: "Neurosurgery is needed now: possible brain compression."
    message: >-
      Falling consciousness, or abnormal pupils in a patient who is not alert, may be a growing bleed,
      swelling or hydrocephalus. Watch the airway, tell neurosurgery now, and scan again if the patient
      has worsened since a scan.
    calls: neurosurgery
    source: own-caution

  confirm_last_well:
    topic: clock
    when: {all: [{meets: time_in_doubt}, {meets: reperfusion_open}]}
    unless: {thrombolysis_given: yes}
    pinned: "Woke with it: is the time given when the patient was found?"
    message: >-
      The patient woke with the deficit. Is the time given when the patient woke or was found? The
      windows run from when the patient was last known well, before sleep: confirm or correct it.
    source: aha-ischemic-2026

  # It leads with the time that has passed, as treatment is slower when much time seems to be left.
  time_left:
    topic: clock
    when: {all: [{any: [{not: {meets: past_24_hours}}, {meets: found_lately}]}, {meets: reperfusion_open}]}
    unless:
      any: [{thrombolysis_given: yes}, {meets: minor}, {meets: punctured}, {meets: has_left_our_care},
            {all: [{meets: thrombolysis_declined}, {meets: thrombectomy_unlikely}]}]
    pinned: "{hours_since_last_well} since last known well: treat as fast as possible."
    message: >-
      {hours_since_last_well} since last known well. Treat as fast as possible: the benefit of reperfusion
      fades by the minute.
    source: aha-ischemic-2026
    wordings:
      thrombolysis_ends_soon:
        when:
          all: [{meets: in_window}, {hours_since_last_well: {at_least: 3.5}},
                {not_known: {any: [{meets: thrombolysis_barred}, {meets: thrombolysis_declined}]}}]
        pinned: >-
          {hours_since_last_well} since last known well: treat as fast as possible. Only {left of 4.5}
          left for thrombolysis.
        message: >-
          {hours_since_last_well} since last known well. Treat as fast as possible: the benefit fades by the
          minute, and only {left of 4.5} is left of the usual window for thrombolysis.
      found:
        when: {all: [{meets: found_lately}, {not_known: {any: [{meets: in_window}, {meets: thrombolysis_declined}]}}]}
        pinned: >-
          Found {hours_since_found} ago[, last known well {hours_since_last_well} ago]: treatment may
          still be possible by MRI or perfusion imaging. Act as fast as possible.
        message: >-
          Found {hours_since_found} ago[, and last known well {hours_since_last_well} ago]. The stroke
          may be recent, and MRI or perfusion imaging can still select the patient. Act as fast as
          possible.
      thrombectomy_ends_soon:
        when:
          all: [{hours_since_last_well: {at_least: 22}},
                {any: [{meets: large_vessel_signs}, {meets: basilar_suspected}, {meets: occlusion_shown}]},
                {not_known: {meets: no_occlusion}}]
        pinned: >-
          {hours_since_last_well} since last known well: act as fast as possible. Only {left of 24} left for
          thrombectomy.
        message: >-
          {hours_since_last_well} since last known well. Act as fast as possible: only {left of 24} is
          left of the usual window for thrombectomy.
      thrombectomy_only:
        when: {meets: thrombolysis_declined}
        pinned: "[{hours_since_last_well} since last known well. ]Thrombectomy is still open for an occlusion: act fast."
        message: >-
          [{hours_since_last_well} since last known well. ]Thrombolysis is not given, but an occlusion may still
          have thrombectomy, whose benefit fades by the minute.
      late:
        when: {meets: past_window}
        pinned: >-
          {hours_since_last_well} since last known well: treatment may still be possible by imaging. Act as
          fast as possible.
        message: >-
          {hours_since_last_well} since last known well. Angiography, perfusion imaging or MRI can still
          select the patient for reperfusion, and its benefit fades. Act as fast as possible.

  swelling_suspected:
    topic: swelling
    when:
      all: [{imaging: no_bleed}, {meets: not_alert}, {meets: may_swell},
            {hours_since_last_well: {above: 12}}]
    unless: {meets: low_glucose}
    pinned: "Swelling? Call neurosurgery now, and scan again if consciousness has fallen."
    request: "Neurosurgery is needed now: possible swelling of the infarct."
    calls: neurosurgery
    message: >-
      Reduced consciousness this long after onset (12 hours is an estimate) may be swelling of a large
      or cerebellar infarct. Call neurosurgery now, and scan again if it has fallen since the last scan.
    source: aha-ischemic-2026

  check_severity:
    when: {meets: severity_in_doubt}
    unless: {any: [{meets: bleed_shown}, {meets: may_bleed_from_thrombolysis}]}
    pinned: "The answers on severity disagree: re-examine now, and correct them."
    message: >-
      The deficit is recorded as cleared, but the NIHSS, the level of consciousness or a sign says
      otherwise. Re-examine now, and correct the answer that does not hold. Until then treat it as a
      disabling stroke.
    source: own-caution
    wordings:
      called_mild:
        when: {meets: mild_is_queried}
        names: disabling_sign
        settled_by: {disabling_on_review: second look}
        pinned: >-
          Recorded as not disabling, but this usually counts as disabling: {findings}. Re-examine now.
        message: >-
          The deficit is recorded as not disabling, but this usually counts as disabling: {findings}.
          Re-examine now, and correct the answer or record `disabling_on_review`. Until then treat it as a
          disabling stroke.
        source: aha-ischemic-2026
