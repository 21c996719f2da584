# For each test in the hazard log, the edits that remove its control: [file, old text, new text].

# Low odds of a bleed
test_without_imaging_a_bleed_is_never_put_under_five_percent:
  - [microstroke/inference/safety.py, "LOWEST_BLEED_CHANCE = 0.05", "LOWEST_BLEED_CHANCE = 0.0001"]
test_a_bleeds_bar_is_never_drawn_under_five_percent:
  - [microstroke/consultation/odds.py, "bar = max(chance, FLOOR) if", "bar = chance if"]
test_stored_predictions_keep_the_floor_under_a_bleed:
  - [microstroke/workspace/replays.py, "return describe_chance(name,", "return describe_chance('',"]
test_low_odds_of_a_bleed_never_read_as_denying_a_warning:
  - [microstroke/inference/safety.py, "The warning stands.", ""]
  - [microstroke/consultation/odds.py, " and is_warned_of:", " and False:"]
test_the_prior_is_never_passed_off_as_a_patients_odds:
  - [microstroke/consultation/odds.py, "    if assessment.odds_are_the_prior:", "    if False:"]
test_the_printed_range_is_as_wide_as_the_tables_sampling_error:
  - [microstroke/inference/explanation.py, "spread = Z_95 *", "spread = Z_95 / 2 *"]

# Advice
test_no_answers_whatever_unlock_a_treatment_without_a_clear_scan_or_past_an_sah_warning:
  - [microstroke/inference/advice.py, "bleed_excluded if item.needs_bleed_excluded else everyone", "everyone"]
test_an_edited_condition_cannot_unlock_a_treatment:
  - [microstroke/inference/advice.py, "bleed_excluded if item.needs_bleed_excluded else everyone", "everyone"]
  - [microstroke/inference/advice.py, "bleed_excluded &= ~fired", "pass"]
test_thrombolysis_needs_every_one_of_its_conditions:
  - [knowledge/advice.yaml, "{meets: in_window}, {disabling_deficit: yes},", "{meets: in_window},"]
  - [knowledge/advice.yaml, "    topic: thrombolysis\n    needs_bleed", "    needs_bleed"]
test_an_absolute_contraindication_withdraws_thrombolysis:
  - [knowledge/advice.yaml, "    when: {all: [{meets: thrombolysis_open}, {meets: contraindicated}]}", "    when: {all: [{imaging: ich}, {meets: contraindicated}]}"]
test_only_guarded_items_recommend_such_a_drug_and_none_gives_a_dose:
  - [knowledge/advice.yaml, "    needs_bleed_excluded: yes\n    when: {anticoagulant: no}", "    when: {anticoagulant: no}"]
  - [knowledge/advice.yaml, "Dabigatran: idarucizumab.", "Dabigatran: idarucizumab 1 g."]
test_aspirin_without_a_scan_needs_every_one_of_its_conditions:
  - [knowledge/advice.yaml, "[{imaging: out_of_reach}, {meets: past_window},", "[{imaging: out_of_reach},"]
test_a_lumbar_puncture_follows_a_clear_scan_in_a_patient_fit_for_it:
  - [knowledge/advice.yaml, "    topic: puncture\n    when: {imaging: no_bleed}\n", "    topic: puncture\n"]
test_no_step_offers_a_drug_that_another_forbids:
  - [microstroke/inference/advice.py, "unsettled[item.topic] = unsettled[item.topic] & ~rows", "pass"]
test_a_deficit_that_clears_after_thrombolysis_gets_no_antiplatelet:
  - [knowledge/advice.yaml, "    topic: antithrombotic\n    when: {meets: thrombolysed}", "    when: {meets: thrombolysed}"]
test_a_step_names_the_answers_that_it_rests_on_until_they_are_known:
  - [microstroke/inference/advice.py, "for name in item.rests_on", "for name in ()"]
test_a_bleed_on_the_scan_puts_its_actions_on_the_screen_at_once:
  - [knowledge/advice.yaml, "    pinned: \"Stop and reverse the anticoagulant now.\"\n", ""]
test_a_child_gets_no_odds_and_no_adult_steps:
  - [microstroke/consultation/answering.py, "child_age=reply", "child_age=\"\""]

# Warnings
test_a_warning_fires_although_an_infarct_leads:
  - [microstroke/inference/assessment.py, "if masks[rule.id][0] and", "if self.hemorrhage > 0.5 and masks[rule.id][0] and"]
test_every_warning_and_every_screen_fit_80_by_24:
  - [microstroke/terminal/frame.py, "taken += room.take_start(lines[2:])", "pass"]
test_the_warning_and_the_alert_are_the_last_things_to_leave_a_small_screen:
  - [microstroke/terminal/frame.py, "room.take_start(lines[:1]) for", "[] for"]
test_what_to_do_now_outlasts_the_odds_and_a_cut_list_says_so:
  - [microstroke/terminal/frame.py, "room.take(actions, *cut)", "room.take(actions)"]
test_likely_odds_of_a_bleed_are_not_shown_under_no_warning:
  - [microstroke/consultation/pinned.py, "if assessment.bleed_is_likely and not", "if False and not"]
test_findings_that_together_point_to_a_bleed_raise_a_pinned_warning:
  - [microstroke/inference/assessment.py, "if not fired and self._points_to_bleed", "if False and self._points_to_bleed"]
test_the_joint_warning_withholds_aspirin_where_there_is_no_scan:
  - [microstroke/inference/assessment.py, "ruled | self._points_to_bleed", "ruled"]
test_the_joint_warning_gives_way_to_a_scan_and_to_any_rule:
  - [microstroke/inference/warnings.py, " & probabilities[: BLEED_COLUMNS.start].any(axis=0)", ""]
test_a_clear_scan_does_not_silence_the_signs_of_sah:
  - [microstroke/inference/warnings.py, "(unscanned | rule.outlasts_clear_scan)", "unscanned"]
test_after_a_clear_scan_the_signs_of_sah_are_still_asked:
  - [microstroke/inference/assessment.py, "return next_question.list_safety_questions(self.knowledge, self.answers)", "return []"]

# Stopping
test_it_never_suggests_stopping_while_an_answer_could_raise_a_warning:
  - [microstroke/inference/next_question.py, "needed = find_needed_findings(rule.when, case, askable) or set()", "needed = set()"]
test_the_offer_to_stop_names_the_safety_answers_that_were_skipped:
  - [microstroke/consultation/asking.py, "if skipped := ", "if skipped := \"\" and "]

# Glucose
test_low_glucose_comes_before_any_ranking:
  - [microstroke/consultation/pinned.py, "for rule in assessment.alerts]", "for rule in []]"]
test_a_meter_that_reads_lo_raises_the_alert_until_a_new_reading_replaces_it:
  - [knowledge/rules.yaml, ", {glucose_reads_lo: yes}]", "]"]
test_a_glucose_that_is_likelier_in_the_other_unit_is_queried:
  - [microstroke/consultation/answering.py, "if _find_plausible_unit(state, question, question.read(reply)):", "if question.read(reply):"]

# The clock
test_after_a_clear_scan_it_says_that_thrombolysis_is_not_assessed_until_it_is:
  - [knowledge/advice.yaml, "    pinned: \"Thrombolysis is not assessed yet.\"\n", ""]
test_the_window_closes_as_time_passes_although_nothing_is_done:
  - [microstroke/consultation/view.py, "    state = advance_clock(state, now)\n", ""]
test_the_window_closes_on_a_screen_that_nobody_touches:
  - [microstroke/terminal/bedside.py, "terminal.refresh = self._view_patient", "pass"]
test_the_note_has_the_time_left_when_it_is_written:
  - [microstroke/consultation/clock.py, "now - time)) > before:", "now - time)) < 0:"]
test_an_open_page_never_keeps_advice_that_time_has_withdrawn:
  - [microstroke/terminal/full_terminal.py, "if patient and prompt.live_detail:", "if False:"]
test_the_last_screen_says_when_the_notes_plan_no_longer_holds:
  - [microstroke/terminal/frame.py, "if withdrawn:", "if False:"]
test_a_time_in_the_future_or_with_two_meanings_is_asked_about:
  - [microstroke/consultation/answering.py, "if not candidates.doubt:", "if True:"]
test_a_clock_that_was_set_back_makes_the_time_unknown:
  - [microstroke/consultation/clock.py, "SET_BACK_HOURS = 0.05", "SET_BACK_HOURS = 1e9"]
test_a_short_time_on_waking_is_queried_before_it_opens_the_window:
  - [knowledge/findings.yaml, "    confirms: hours_since_last_well\n", ""]

# Answers
test_unknown_changes_nothing:
  - [microstroke/knowledge/questions.py, "            return unknown\n", "            return dict.fromkeys(unknown, 2)\n"]
test_conditions_have_three_values:
  - [microstroke/knowledge/conditions.py, "(codes != UNKNOWN) & (codes | self.options", "(codes | self.options"]
  - [microstroke/knowledge/conditions.py, "(codes != UNKNOWN) & compare(", "compare("]
test_what_is_passed_over_stays_unknown_unless_it_is_denied:
  - [microstroke/consultation/transitions.py, "absent if rest_are_absent and name", "absent if name"]
test_a_second_tick_means_that_nobody_can_tell_and_a_third_clears_it:
  - [microstroke/consultation/transitions.py, " and name not in tied else", " else"]
test_a_denial_typed_at_a_list_never_ticks_it:
  - [microstroke/terminal/tick_lists.py, " and NONE_OF_THE_OTHERS not in keys[:-1]", ""]
test_a_list_that_does_not_fit_says_so:
  - [microstroke/terminal/frame.py, "if prompt.items and len(question)", "if False and len(question)"]
test_a_warning_outlasts_a_pressure_that_was_brought_down_and_a_later_one_raises_it:
  - [microstroke/inference/assessment.py, "[self.case, self.case_now] if self.later", "[self.case_now] if self.later"]
  - [microstroke/inference/assessment.py, "[self.case, self.case_now] if self.later", "[self.case] if self.later"]
test_a_patient_who_worsens_is_asked_again_and_not_told_that_the_answers_disagree:
  - [microstroke/consultation/readings.py, "has_changed = reading.differs_from(before.answers)", "has_changed = False"]
test_worsening_after_a_scan_calls_for_another_even_while_the_reading_is_queried:
  - [microstroke/consultation/readings.py, "if worsening >= 1:", "if False:"]
  - [microstroke/consultation/view.py, "if state.doubt and state.doubt.kind == \"repeat\":", "if False:"]
test_a_key_or_word_with_enter_answers_one_question_and_skips_none:
  - [microstroke/terminal/one_key.py, "HABIT_SECONDS = 1.5", "HABIT_SECONDS = 0"]
test_a_word_that_is_no_answer_records_nothing:
  - [microstroke/terminal/one_key.py, "return \"\" if fits else keys", "return \"\""]
test_a_number_or_a_time_typed_at_the_imaging_is_no_scan_result:
  - [microstroke/terminal/one_key.py, "return keys if is_one_value else \"\"", "return \"\""]
test_a_key_whose_sequence_comes_in_pieces_records_nothing:
  - [microstroke/terminal/keyboard.py, "if UNFINISHED.match(text):", "if False:"]
test_impossible_values_are_refused_by_name:
  - [microstroke/knowledge/findings.py, "not self.low <= value <= self.high", "False"]

# Knowledge, audits and research
test_vignette:
  - [knowledge/frequencies.yaml, "ich: {yes: 46.3, size: 201}", "ich: {yes: 2, size: 201}"]
test_a_sign_of_bleeding_never_lowers_its_chance:
  - [knowledge/frequencies.yaml, "mean: 189.8, sd: 38.5", "mean: 189.8, sd: 15"]
test_a_severe_stroke_never_leads_with_a_lacune:
  - [microstroke/inference/accounts.py, "if ceiling := term.ceiling:", "if ceiling := None:"]
test_a_fault_is_named_with_its_file_and_line:
  - [microstroke/knowledge/document.py, "if child.key in entries:", "if False:"]
test_what_is_not_shown_to_help_is_not_adopted:
  - [microstroke/learning/proposal.py, "if min(bleeds, infarcts) < FEWEST:", "if False:"]
  - [microstroke/learning/proposal.py, "if any(after > before for", "if any(False for"]
test_cases_that_match_the_tables_teach_nothing:
  - [microstroke/learning/proposal.py, "if loss.high is None or loss.high >= 0:", "if False:"]
test_learned_tables_of_the_last_release_change_only_by_the_usual_checks_and_consent:
  - [microstroke/knowledge/learned.py, "learned.knowledge != knowledge.version", "False"]
test_imaging_is_never_an_input:
  - [microstroke/auditing/inputs.py, "*ruled]) if name != \"imaging\"]", "*ruled, \"imaging\"])]"]
test_an_audit_never_passes_off_learned_cases_as_fresh:
  - [microstroke/auditing/audit.py, "set_aside_unscorable(period.select(table), setting, learned_from)", "set_aside_unscorable(period.select(table), setting, None)"]
  - [microstroke/workspace/audits.py, "read_fingerprints(self.knowledge.learned)", "read_fingerprints(self.knowledge.learned) * 0"]
test_outside_its_population_or_without_an_input_there_is_no_number:
  - [microstroke/inference/forecast.py, "self.exclusion < 0", "self.exclusion < 99"]
test_pure_noise_stays_near_chance:
  - [microstroke/studying/fitting.py, "self.fit(model, ~held_out)", "self.fit(model, held_out | True)"]
test_rows_of_one_patient_stay_in_one_fold:
  - [microstroke/studying/study.py, "deal_folds(labels, data.groups,", "deal_folds(labels, np.arange(len(labels)),"]

# Stored data
test_unfinished_answers_are_offered_but_never_given_to_a_new_patient:
  - [microstroke/terminal/bedside.py, "        if reply == \"resume\":\n            fresh", "        if reply != \"discard\":\n            fresh"]
test_the_consultation_works_when_nothing_can_be_written:
  - [microstroke/workspace/patients.py, "if not self._failure:", "if True:"]
test_each_answer_survives_kill_9:
  - [microstroke/workspace/patients.py, "                self._state = state\n                self.save()", "                self._state = state"]
test_nothing_typed_is_lost_to_a_lock:
  - [microstroke/consultation/state.py, "details=Details(**saved[\"details\"]),", ""]
test_kill_in_mid_write:
  - [microstroke/registry/database.py, "    db.execute(\"BEGIN EXCLUSIVE\")\n    with db:", "    with db:"]
test_no_output_lands_on_the_data_folders_own_files:
  - [microstroke/files.py, "if is_taken or target == follow_links(home):", "if False:"]
test_a_version_1_data_folder_opens_whole:
  - [microstroke/consultation/state.py, "if saved[\"format\"] == 1:", "if False:"]
test_a_backup_that_cannot_be_trusted_changes_nothing:
  - [microstroke/registry/backups.py, "if read_checksum(db) != _compute_checksum(db):", "if False:"]
test_a_restore_names_what_it_would_erase_and_needs_a_yes:
  - [microstroke/cli/transfer.py, "None if yes else agree", "None"]
test_a_killed_restore_is_all_or_nothing:
  - [microstroke/cli/__init__.py, "if os.access(find_data_folder() / RESTORING, os.F_OK):", "if False:"]
test_a_restore_replaces_a_damaged_unfinished_consultation:
  - [microstroke/registry/restoring.py, " and not backups.is_damaged_consultation(path)", ""]
test_no_command_opens_a_network_connection:
  - [microstroke/cli/__init__.py, "    check_standard_output()\n", "    __import__('socket').socket().close()\n"]
test_an_internal_error_shows_no_patient_value:
  - [microstroke/errors.py, "{type(error).__name__} at", "{error!r} at"]
test_only_the_owner_can_read_the_data:
  - [microstroke/files.py, "mode=0o600", "mode=0o644"]
test_delete_erases_the_consultation_that_a_crash_left:
  - [microstroke/registry/store.py, "erase_unfinished(names)", "pass"]
test_an_interruption_leaves_no_hidden_copy:
  - [microstroke/cli/exits.py, "signal.signal(number, interrupt)", "pass"]

# Reading tables, and learning from them
test_every_row_is_accounted_for:
  - [microstroke/cohorts/flow.py, "np.count_nonzero(rows & self.kept)", "np.count_nonzero(rows)"]
test_no_local_counts_turn_a_sign_of_bleeding_against_a_bleed:
  - [microstroke/knowledge/learned.py, "if is_sign else pooled", "if False else pooled"]
test_a_relatives_or_a_later_value_is_never_a_finding:
  - [microstroke/cohorts/context.py, "if why := rule_out(kinds):", "if why := None:"]
test_a_column_of_which_one_answer_is_readable_stops_the_run:
  - [microstroke/cohorts/interpretation.py, "if has_one_answer and", "if False and"]
test_two_diagnosis_columns_that_disagree_stop_the_run:
  - [microstroke/cohorts/diagnosis_columns.py, "_refuse_conflicts(interpreter, conflicts & among, entry.readers)", "pass"]
test_one_word_that_is_not_understood_keeps_a_value_out:
  - [microstroke/cohorts/context.py, "if UNLISTED in kinds or is_undated", "if is_undated"]
test_any_second_diagnosis_that_disagrees_stops_the_run:
  - [microstroke/cohorts/case_table.py, "for check in self.layout.checks:", "for check in []:"]
test_another_strokes_diagnosis_is_not_paired_with_the_first_findings:
  - [microstroke/cohorts/redcap_rows.py, "_find_rows(\"relative\", \"another\")", "_find_rows(\"relative\")"]
test_findings_come_from_the_first_contact:
  - [microstroke/cohorts/redcap_events.py, "event.tier * (MOST_EVENTS + 1) + place", "place"]
test_no_caller_gets_a_flattering_audit_by_forgetting_an_argument:
  - [microstroke/auditing/audit.py, "if knowledge.learned is not None and learned_from is None:", "if False:"]
test_nothing_is_learned_without_a_yes_or_against_an_objection:
  - [microstroke/workspace/learning.py, " and not proposal.objection", ""]
test_no_text_becomes_a_formula_or_a_link_in_a_workbook:
  - [microstroke/file_formats/workbook_writer.py, "else sheet.write_string", "else sheet.write"]
test_a_label_that_two_cases_share_names_neither:
  - [microstroke/registry/store.py, "if len(rows) > 1:", "if False:"]
test_the_note_is_the_one_that_was_kept:
  - [microstroke/cli/registry.py, "if note.written_at:", "if False:"]
test_what_came_later_is_an_addendum:
  - [microstroke/workspace/charts.py, "if amended else", "if False else"]
test_the_chart_keeps_the_warnings_from_before_the_scan:
  - [microstroke/workspace/replays.py, "for step in unscanned for rule", "for step in [final] for rule"]
test_the_chart_never_passes_the_prior_off_as_a_prediction:
  - [microstroke/workspace/replays.py, "if is_blank else", "if False else"]
test_a_round_goes_oldest_first_and_stores_only_on_a_yes:
  - [microstroke/terminal/round.py, "if reply == \"yes\":", "if True:"]
test_a_round_leaves_a_colleagues_work_alone:
  - [microstroke/workspace/rounds.py, "!= (seen.diagnosis, seen.confirmed_by):", "is None:"]
test_no_race_total_excludes_a_bleed_or_an_occlusion:
  - [knowledge/scores.yaml, "; only a scan tells it from a bleed", ""]
test_a_low_abcd2_never_reassures:
  - [knowledge/scores.yaml, "still urgent; a score under 4 does not make it safe to wait", "low risk"]

# Another user, or another site, reaches the patients
test_without_the_key_no_page_is_given:
  - [microstroke/web/server.py, "if not _match(request.cookies.get(cookie), self._key):", "if False:"]
test_a_request_for_another_host_is_refused_even_with_the_key:
  - [microstroke/web/server.py, "if host not in (", "if False and host not in ("]
test_a_change_from_another_site_is_refused:
  - [microstroke/web/server.py, "return None if _match(", "return None if True or _match("]
  - [microstroke/web/server.py, " or request.headers.get(\"Origin\", origin) != origin", ""]
# Patient data in a cache, a log or markup
test_no_page_is_cached_or_may_load_from_elsewhere:
  - [microstroke/web/app.py, "\"no-store\"", "\"private\""]
test_an_unforeseen_error_quotes_no_finding:
  - [microstroke/web/app.py, "describe_without_patient_data(error), 500", "repr(error), 500"]
test_users_text_never_becomes_markup_in_the_browser:
  - [microstroke/web/templates/bedside/frame.html, "{{ patient.label or", "{{ patient.label|safe or"]
# A stale page or a double tap changes or loses an answer
test_a_stale_tab_never_overwrites_an_answer:
  - [microstroke/web/replies.py, "return is_blank and not", "return not"]
test_a_stale_tab_cannot_deny_a_list_that_has_been_left:
  - [microstroke/web/replies.py, "    if not _overwrites_nothing(action, form, state):", "    if False:"]
test_a_stale_tab_can_neither_keep_nor_discard_what_it_has_not_seen:
  - [microstroke/web/bedside.py, "replies.check_revision(request.form, consultation.state)", "pass"]
test_a_double_tap_neither_unticks_nor_answers_the_next_question:
  - [microstroke/web/static/page.js, "DOUBLE_TAP_MS = 350", "DOUBLE_TAP_MS = 0"]
test_a_patient_goes_from_the_page_to_the_terminal_and_back:
  - [microstroke/workspace/ward.py, "        consultation.close()\n", "        self._unsaved[consultation.id] = consultation\n"]
test_an_answer_that_is_being_queried_is_never_left_behind:
  - [microstroke/web/replies.py, "if state.doubt and not state.child_age:", "if False:"]
test_an_entry_that_never_arrived_is_not_forgotten_when_the_server_answers_again:
  - [microstroke/web/static/page.js, "if (options.body) document", "if (false) document"]
test_the_ward_lists_a_patient_whom_a_terminal_has_and_says_so:
  - [microstroke/workspace/ward.py, "file.peek(), True", "file.load(), True"]
# Stale advice looks live, or advice is out of sight
test_a_page_whose_server_is_gone_says_so_unasked:
  - [microstroke/web/static/page.js, "hidden = !isGone", "hidden = true"]
test_an_idle_page_follows_the_patient:
  - [microstroke/web/static/page.js, "REFRESH_MS = 10000", "REFRESH_MS = 1e9"]
test_the_page_and_the_terminal_show_the_same_patient_alike:
  - [microstroke/web/templates/bedside/frame.html, "{{ danger(line) }}", ""]
test_advice_clock_and_odds_stay_in_view_while_a_list_scrolls:
  - [microstroke/web/static/controls.js, "    button.hidden = false;\n", ""]
test_on_a_small_screen_the_odds_give_way_before_any_urgent_step:
  - [microstroke/web/static/controls.js, "[odds, ...items", "[...items"]

# A later file silently overwrites a stored case
test_any_other_difference_is_a_conflict:
  - [microstroke/registry/merging.py, "if self.source.on_conflict != \"amend\":", "if False:"]
# Two patients with one automatic id become one case
test_one_automatic_id_for_two_patients_stays_two_cases:
  - [microstroke/registry/merging.py, "if (case.recorded_at, case.prediction) == (offer.recorded_at, offer.prediction):", "if True:"]
# A diagnosis is given to another hospital's patient
test_an_id_at_two_sites_needs_its_site:
  - [microstroke/registry/merging.py, "[json.dumps(shared)],", "['[]'],"]
# Undo erases confirmations made by hand
test_undo_asks_before_it_erases_work_done_by_hand:
  - [microstroke/cli/transfer.py, "last.worked_on or sys.stdin.isatty()", "sys.stdin.isatty()"]
test_a_further_stroke_never_overwrites_the_first:
  - [microstroke/registry/merging.py, "if _is_another_stay(difference.conflicts):", "if False:"]
test_a_correction_by_hand_outlasts_the_next_file:
  - [microstroke/registry/merging.py, "add_corrections(self.db, case)", "case"]
test_an_id_without_its_zeros_or_in_capitals_is_the_same_case:
  - [microstroke/registry/merging.py, "self._meet_respelled(new)", "new"]
test_rows_that_version_1_numbered_gain_their_record_numbers:
  - [microstroke/registry/merging.py, "find_numbered_cases(self.db, batch)", "{}"]
# Day and month are swapped
test_dates_that_could_be_misread_stop_only_what_needs_them:
  - [microstroke/cohorts/dates.py, "(day := read[o][text])})) > 1:", "(day := read[o][text])})) > 9:"]
# Discharge values pass for the bedside's
test_a_long_table_gives_the_bedside_row_wherever_it_stands:
  - [microstroke/cohorts/case_table.py, "self.marks = {\"event\": timepoint}", "pass"]
# An audit of nothing passes for success
test_an_audit_that_scores_no_case_fails_and_says_why:
  - [microstroke/cli/audit.py, "    result.require_cases()\n", ""]
# Learned tables are measured on their own cases
test_after_learning_a_plain_audit_is_cross_validated:
  - [microstroke/auditing/audit.py, "replay.put(*self.held_out) if self.held_out else replay", "replay"]
# A committee is falsely reassured by small counts
test_a_few_patients_are_given_as_counts_and_never_as_a_rate:
  - [microstroke/reports/share_charts.py, "return self.n < FEWEST", "return False"]
test_a_rare_miss_is_not_rounded_away:
  - [microstroke/reports/committee.py, "np.maximum(exact.round(), counts > 0)", "exact.round()"]
# The report names a patient
test_no_patient_is_named_unless_asked_for:
  - [microstroke/reports/templates/audit.html, "selectattr(\"1.0\", \"ge\", fewest[0])", "selectattr(\"1.0\", \"ge\", 0)"]

test_an_answer_that_was_drawn_survives_a_crash_and_a_restart:
  - [microstroke/pocket/static/requests.js, "await succeeds(storeChanges(python.FS))", "true"]
test_a_device_that_refuses_an_answer_says_so_and_catches_up:
  - [microstroke/pocket/static/requests.js, "const text = isStored ?", "const text = true ?"]
test_two_tabs_spoil_neither_a_patient_nor_the_registry:
  - [microstroke/pocket/static/versions.js, "navigator.locks.request(NAME, { signal }, work)", "work()"]
test_the_clock_is_right_after_sleep_and_in_the_phones_zone:
  - [microstroke/web/static/page.js, "const age = Math.abs(Date.now() - drawnAt);", "const age = 0;"]
test_a_new_version_waits_for_the_patient_even_across_a_restart:
  - [microstroke/pocket/static/versions.js, "const inUse = isChosen ?", "const inUse = true ?"]
test_a_new_version_is_refused_while_a_patient_is_open:
  - [microstroke/pocket/device.py, "    if get_ward().list_open():", "    if False:"]
test_a_site_that_is_half_uploaded_is_not_offered:
  - [microstroke/pocket/static/versions.js, '{ cache: "no-store", integrity }', '{ cache: "no-store" }']
test_erasing_loses_nothing_that_was_not_named_and_agreed_to:
  - [microstroke/pocket/device.py, 'request.form.get("losses") != losses', 'not request.form.get("losses")']
test_a_case_is_due_until_it_is_saved_and_again_once_it_changes:
  - [microstroke/pocket/handing_over.py, "json.dumps(row)", "json.dumps(row[0])"]
test_the_policy_lets_nothing_go_to_another_origin:
  - [microstroke/pocket/site.py, "connect-src 'self'", "connect-src *"]
test_learned_tables_go_along_without_fingerprints_or_a_row_that_shows_one_case:
  - [microstroke/pocket/hospital.py, "    cells |= dict.fromkeys(blanked, 0.0)", "    pass"]
test_a_download_with_another_hash_is_never_used:
  - [microstroke/pocket/downloads.py, "    if not _is_intact(file):", "    if False:"]
