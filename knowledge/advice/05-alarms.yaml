# Alarms, which stand above everything else.

items:
  bleed_after_thrombolysis:
    alarm: yes
    any_age: yes
    topic: alarm
    when:
      all: [{thrombolysis_given: yes}, {any: [{meets: bleed_shown}, {meets: new_sign_of_bleed}]}]
    names: new_sign_of_bleed
    pinned: >-
      Bleed after thrombolysis until shown otherwise. STOP any infusion. CT now; blood count,
      clotting and fibrinogen. Have reversal ready. Raised by: {findings}.
    message: >-
      A bleed after thrombolysis until shown otherwise ({findings}). Stop any infusion, and get a CT
      now: an earlier scan cannot show it. Send a blood count, clotting, fibrinogen and a cross-match,
      and have cryoprecipitate or tranexamic acid ready. If the CT is clear, look for a new
      occlusion, and for bleeding elsewhere.
    source: aha-ischemic-2026
    wordings:
      shown_a_day_later:
        when: {all: [{meets: bleed_shown}, {needle_time: {above: 24}}, {not_known: {meets: reversed}}]}
        pinned: >-
          Bleed after thrombolysis, which was over 24 hours ago. Blood count, clotting and fibrinogen now, and
          agree with hematology whether to reverse it.
        message: >-
          A bleed after thrombolysis, which was over 24 hours ago and may no longer act. Send a blood count,
          clotting, fibrinogen and a cross-match now, and agree with hematology whether to reverse it.
        source: own-caution
      one_of_two_reversed:  # the record does not say which drug was reversed
        when: {all: [{meets: bleed_shown}, {meets: reversed}, {anticoagulant: yes}]}
        pinned: >-
          Bleed after thrombolysis: STOP any infusion. If the recorded reversal was only of the
          anticoagulant, give cryoprecipitate or tranexamic acid now. Blood count, clotting and fibrinogen.
        message: >-
          A bleed after thrombolysis. Stop any infusion. A reversal is recorded: if it was only of the
          anticoagulant, give cryoprecipitate or tranexamic acid now, by the local protocol. Send a blood
          count, clotting, fibrinogen and a cross-match, and call hematology.
        source: own-caution
      reversed:
        when: {all: [{meets: bleed_shown}, {meets: reversed}]}
        pinned: >-
          Bleed after thrombolysis, and reversal has begun. See that no infusion runs, and repeat the blood
          count, clotting and fibrinogen.
        message: >-
          A bleed after thrombolysis, and reversal has begun. See that no infusion runs. Repeat the blood
          count, clotting and fibrinogen, and agree with hematology whether more is needed.
        source: recalled-practice
      reversed_before_scan:
        when: {all: [{meets: reversed}, {not_known: {anticoagulant: yes}}]}
        pinned: >-
          Bleed after thrombolysis until shown otherwise, and reversal has begun. See that no infusion runs.
          CT now; blood count, clotting and fibrinogen. Raised by: {findings}.
        message: >-
          A bleed after thrombolysis until shown otherwise ({findings}), and reversal has begun. See that no
          infusion runs, and get a CT now. Repeat the blood count, clotting and fibrinogen. If the CT is
          clear, look for a new occlusion, and for bleeding elsewhere.
        source: recalled-practice
      shown:
        when: {meets: bleed_shown}
        pinned: >-
          Bleed after thrombolysis: STOP any infusion, and reverse it now with cryoprecipitate or
          tranexamic acid. Blood count, clotting and fibrinogen.
        message: >-
          A bleed after thrombolysis. Stop any infusion, and reverse it now by the local protocol, with
          cryoprecipitate or tranexamic acid. Send a blood count, clotting, fibrinogen and a
          cross-match, and call hematology.

  stop_thrombolysis:
    alarm: yes
    any_age: yes
    topic: alarm
    when: {all: [{thrombolysis_given: yes}, {meets: reason_to_stop_thrombolysis}]}
    names: reason_to_stop_thrombolysis
    pinned: "After thrombolysis, {findings}: STOP any infusion, and look for bleeding."
    message: >-
      After thrombolysis, {findings}: stop any infusion, and tell the stroke center now. Look for
      bleeding anywhere, a dissection, tamponade and anaphylaxis, and send a blood count, clotting,
      fibrinogen and a cross-match.
    source: own-caution
    wordings:
      bleeding_reversed:
        when: {all: [{active_bleeding: yes}, {meets: reversed}, {not_known: {anticoagulant: yes}}]}
        pinned: >-
          Bleeding after thrombolysis, and reversal has begun. See that no infusion runs, and find the
          source. Blood count, clotting, fibrinogen and cross-match.
        message: >-
          After thrombolysis, {findings}, and reversal has begun. See that no infusion runs, and find and
          control the source. Repeat the blood count, clotting and fibrinogen, and send a cross-match.
      bleeding:
        when: {active_bleeding: yes}
        pinned: >-
          Bleeding after thrombolysis: STOP any infusion, and find the source. Blood count, clotting,
          fibrinogen and cross-match. Reverse it if the bleeding is serious.
        message: >-
          After thrombolysis, {findings}: a clear head CT says nothing of bleeding elsewhere. Stop any
          infusion, and find and control the source. Send a blood count, clotting, fibrinogen and a
          cross-match. If the bleeding is serious, reverse the drug by the local protocol.
      barred:
        when: {not_known: {any: [{meets: low_pressure}, {meets: suspected_dissection}, {meets: clotting_defect}]}}
        pinned: "This counts against thrombolysis: {findings}. STOP any infusion, and tell the stroke center."
        message: >-
          Thrombolysis was begun, and this counts against it: {findings}. Stop any infusion, and tell the
          stroke center now, unless it has already weighed this. Watch closely for bleeding, and send a
          blood count, clotting and fibrinogen.

  # These two take the place of an alarm whose cause has passed, so that it never ends in silence.
  grave_sign_has_passed:
    topic: alarm
    when: {all: [{meets: thrombolysed_since_scan}, {earlier: {meets: grave_sign}}]}
    unless: {meets: grave_sign}
    pinned: >-
      Coma, falling consciousness, abnormal pupils or a low pressure has passed since thrombolysis. Ask the
      stroke center about a CT, and whether any infusion may go on.
    message: >-
      Coma, falling consciousness, abnormal pupils or a low pressure was recorded at or since thrombolysis.
      Its passing excludes no bleed. Ask the stroke center about a CT, and whether any infusion may go on.
    source: own-caution

  pressure_was_over:
    topic: alarm
    when: {all: [{meets: thrombolysed}, {earlier: {meets: over_reperfusion_limit}}]}
    unless: {meets: over_reperfusion_limit}
    pinned: >-
      The pressure has been 185/110 or more at or since thrombolysis. Ask the stroke center about a CT, and
      whether any infusion may go on.
    message: >-
      The pressure has been 185/110 or more at or since thrombolysis, which raises the risk of a bleed. Its
      fall excludes none. Ask the stroke center about a CT and whether any infusion may go on, and scan at
      any change.
    source: own-caution
    wordings:
      rescanned:
        when: {meets: rescanned}
        pinned: "The pressure has been 185/110 or more since thrombolysis: scan again at any change."

  thrombolysis_was_late:
    when: {all: [{meets: thrombolysed_late}, {needle_time: {at_most: 1}}]}  # an infusion runs for an hour
    pinned: >-
      Thrombolysis began over 4.5 hours after the last known well. Unless imaging selected the patient,
      stop any infusion and tell the stroke center.
    message: >-
      Thrombolysis began over 4.5 hours after the last known well. Unless perfusion imaging or MRI selected
      the patient, stop any infusion, and tell the stroke center now.
    source: own-caution

  report_late_thrombolysis:
    when: {all: [{meets: thrombolysed_late}, {needle_time: {above: 1, at_most: 24}}]}
    message: >-
      Thrombolysis began over 4.5 hours after the last known well. Unless imaging selected the patient, see
      that the stroke center knows.
    source: own-caution

  treat_angioedema:
    alarm: yes
    any_age: yes
    when: {angioedema: yes}
    pinned: "Angioedema after thrombolysis: STOP any infusion, and get help with the airway now."
    message: >-
      Angioedema after thrombolysis. Stop any infusion, hold any ACE inhibitor, and get help with the
      airway now. Give a steroid and antihistamines by the local protocol, and epinephrine if it spreads.
    source: aha-ischemic-2026
    wordings:
      without_thrombolysis:
        when: {not_known: {thrombolysis_given: yes}}
        pinned: "Angioedema: get help with the airway now, and stop any infusion. It may be anaphylaxis."
        message: >-
          Angioedema may be anaphylaxis to contrast, a reversal agent or another drug. Get help with the airway
          now, stop any infusion, hold any ACE inhibitor, and treat it by the local protocol.
        source: recalled-practice
