# The tests of each control in the hazard log, docs/safety.md, by the hazard's words there.

Low odds are taken to exclude a bleed:
  - test_without_imaging_a_bleed_is_never_put_under_five_percent
  - test_a_bleeds_bar_is_never_drawn_under_five_percent
  - test_stored_predictions_keep_the_floor_under_a_bleed
  - test_low_odds_of_a_bleed_never_read_as_denying_a_warning

The odds look surer than they are:
  - test_the_prior_is_never_passed_off_as_a_patients_odds
  - test_the_printed_range_is_as_wide_as_the_tables_sampling_error

The odds are wrong, or do not fit the population:
  - test_vignette
  - test_a_sign_of_bleeding_never_lowers_its_chance
  - test_a_severe_stroke_never_leads_with_a_lacune
  - test_a_lacune_never_leads_with_a_cortical_sign
  - test_sah_never_leads_in_an_awake_patient_with_a_focal_deficit_and_no_headache

A wrong site misleads:
  - test_the_site_withholds_no_call_and_no_test
  - test_the_location_never_contradicts_a_scans_report
  - test_an_occlusion_on_angiography_rules_out_a_lacune
  - test_no_site_is_named_in_doubt_under_an_alert_or_against_a_scan

An infarct leads and hides signs of a bleed:
  - test_a_warning_fires_although_an_infarct_leads
  - test_every_warning_and_every_screen_fit_80_by_24
  - test_the_warning_and_the_alert_are_the_last_things_to_leave_a_small_screen

No warning is read as reassurance:
  - test_likely_odds_of_a_bleed_are_not_shown_under_no_warning
  - test_findings_that_together_point_to_a_bleed_raise_a_pinned_warning
  - test_the_joint_warning_withholds_aspirin_where_there_is_no_scan
  - test_the_joint_warning_gives_way_to_a_scan_and_to_any_rule

A clear CT is taken to exclude SAH:
  - test_a_clear_scan_does_not_silence_the_signs_of_sah
  - test_after_a_clear_scan_the_signs_of_sah_are_still_asked

It suggests stopping too soon:
  - test_it_never_suggests_stopping_while_an_answer_could_raise_a_warning
  - test_the_offer_to_stop_names_the_safety_answers_that_were_skipped

An unknown counts as no:
  - test_unknown_changes_nothing
  - test_conditions_have_three_values

A scale is read as reassurance:
  - test_no_race_total_excludes_a_bleed_or_an_occlusion
  - test_a_low_abcd2_never_reassures

A child is assessed as an adult:
  - test_a_child_gets_no_odds_and_no_adult_steps

Hypoglycemia is taken for a stroke:
  - test_low_glucose_comes_before_any_ranking
  - test_a_meter_that_reads_lo_raises_the_alert_until_a_new_reading_replaces_it
  - test_a_glucose_that_is_likelier_in_the_other_unit_is_queried

A predicted type unlocks a drug:
  - test_no_answers_whatever_unlock_a_treatment_without_a_clear_scan_or_past_an_sah_warning
  - test_an_edited_condition_cannot_unlock_a_treatment

Advice is read as clearance for thrombolysis:
  - test_thrombolysis_needs_every_one_of_its_conditions
  - test_an_absolute_contraindication_withdraws_thrombolysis
  - test_only_guarded_items_recommend_such_a_drug_and_none_gives_a_dose

A bleed after thrombolysis is missed:
  - test_any_sign_of_a_bleed_after_thrombolysis_stands_above_everything
  - test_only_a_sign_that_is_new_since_the_drug_raises_the_alarm
  - test_a_bleed_on_a_later_scan_is_reversed_first
  - test_a_sign_that_comes_again_after_the_drug_raises_the_alarm_until_a_new_scan
  - test_an_alarm_for_the_pressure_does_not_end_in_silence
  - test_a_worsening_that_passes_counts_until_a_scan_or_a_denial
  - test_an_alarm_for_a_grave_sign_does_not_end_in_silence
  - test_a_sign_first_found_after_the_drug_asks_whether_the_patient_is_worse
  - test_a_first_grade_after_a_treatment_asks_whether_the_patient_is_worse
  - test_a_check_before_the_drug_does_not_hide_the_same_sign_after_it

An old clear scan reassures:
  - test_a_worsening_without_the_drug_outdates_the_scan_too
  - test_an_edited_step_cannot_unlock_a_treatment_on_an_outdated_scan
  - test_after_the_drug_there_is_no_countdown_no_offer_no_bar_and_no_tia
  - test_the_first_odds_and_syndrome_go_once_the_patient_is_worse
  - test_no_infarct_is_ranked_beside_a_suspected_bleed
  - test_a_worsening_that_is_the_first_news_since_the_scan_is_not_put_before_it
  - test_a_new_symptom_after_any_scan_asks_whether_the_patient_is_worse
  - test_no_antithrombotic_is_started_after_thrombectomy_on_the_first_scan

A check after a treatment is forgotten:
  - test_the_bell_rings_once_for_each_check_that_falls_due
  - test_a_check_rings_while_another_patient_is_in_front
  - test_a_second_treatment_does_not_excuse_an_overdue_check
  - test_an_alarm_and_then_a_check_that_is_due_stand_first_on_the_ward

A later answer hides a bleed, the drug or a new deficit:
  - test_a_bleed_outlasts_a_later_scan_until_it_is_corrected
  - test_a_bleed_that_one_side_saw_outlasts_the_other_sides_clear_scan
  - test_kept_thrombolysis_is_not_taken_back_unasked
  - test_a_sign_after_a_recovery_means_that_the_deficit_is_back

A bar to thrombolysis, or bleeding elsewhere, comes to light after the drug:
  - test_whatever_bars_thrombolysis_raises_an_alarm_once_it_is_begun
  - test_a_clear_head_scan_does_not_end_the_alarm_for_bleeding_elsewhere
  - test_an_onset_that_turns_out_earlier_questions_a_running_infusion
  - test_a_late_needle_is_judged_by_its_own_time

A treatment is wrongly withheld:
  - test_every_bar_to_thrombolysis_that_can_be_ruled_out_is_lifted_by_an_answer
  - test_every_bar_to_an_antiplatelet_that_can_be_ruled_out_is_lifted_by_an_answer
  - test_a_disabling_sign_never_passes_as_mild_unchallenged
  - test_no_window_is_called_closed_while_imaging_could_select_the_patient

Aspirin or a lumbar puncture comes before a scan:
  - test_aspirin_without_a_scan_needs_every_one_of_its_conditions
  - test_a_lumbar_puncture_follows_a_clear_scan_in_a_patient_fit_for_it

Two steps disagree, or one rests on an unknown:
  - test_no_step_offers_a_drug_that_another_forbids
  - test_a_deficit_that_clears_after_thrombolysis_gets_no_antiplatelet
  - test_a_step_names_the_answers_that_it_rests_on_until_they_are_known

An urgent step is out of sight:
  - test_a_bleed_on_the_scan_puts_its_actions_on_the_screen_at_once
  - test_what_to_do_now_outlasts_the_odds_and_a_cut_list_says_so

The questions use up the treatment window:
  - test_after_a_clear_scan_it_says_that_thrombolysis_is_not_assessed_until_it_is
  - test_the_window_closes_as_time_passes_although_nothing_is_done
  - test_the_window_closes_on_a_screen_that_nobody_touches
  - test_the_note_has_the_time_left_when_it_is_written
  - test_an_open_page_never_keeps_advice_that_time_has_withdrawn
  - test_the_last_screen_says_when_the_notes_plan_no_longer_holds
  - test_the_time_left_is_shown_only_when_it_is_short_and_thrombolysis_is_open

Advice forgets what came before:
  - test_the_fall_of_the_pressure_in_a_bleed_counts_from_where_it_began
  - test_an_alarm_does_not_cancel_the_request_for_thrombectomy
  - test_a_change_after_a_decision_pins_its_step
  - test_the_handover_has_the_highest_pressure_after_the_drug

The time last known well is misread:
  - test_a_time_in_the_future_or_with_two_meanings_is_asked_about
  - test_a_clock_that_was_set_back_makes_the_time_unknown
  - test_a_short_time_on_waking_is_queried_before_it_opens_the_window
  - test_a_clock_that_jumps_either_way_is_queried
  - test_a_deficit_cannot_be_found_before_the_patient_was_last_well

A tick list denies what nobody looked for:
  - test_what_is_passed_over_stays_unknown_unless_it_is_denied
  - test_a_second_tick_means_that_nobody_can_tell_and_a_third_clears_it
  - test_a_denial_typed_at_a_list_never_ticks_it
  - test_a_list_that_does_not_fit_says_so

A score lands on another item of the NIHSS, or a worsening hides behind an unscored one:
  - test_scores_typed_by_habit_land_on_their_own_items
  - test_a_score_that_contradicts_a_tick_is_queried
  - test_a_rise_of_four_is_a_worsening_even_with_an_item_that_has_no_score
  - test_a_half_done_repeat_raises_its_alarm_at_once_and_outlives_a_restart
  - test_a_repeated_nihss_carries_no_zero_past_a_worsening
  - test_a_low_nihss_is_asked_again_after_a_worsening
  - test_a_low_nihss_that_was_not_repeated_does_not_make_a_grave_deficit_minor

A repeated reading hides the first, or is ignored:
  - test_a_warning_outlasts_a_pressure_that_was_brought_down_and_a_later_one_raises_it
  - test_a_patient_who_worsens_is_asked_again_and_not_told_that_the_answers_disagree
  - test_worsening_after_a_scan_calls_for_another_even_while_the_reading_is_queried

A later finding is taken for the presentation, or an old one for the present:
  - test_whole_histories_on_a_desk_and_a_phone
  - test_a_coma_after_the_scan_does_not_turn_a_missed_bleed_into_a_found_one
  - test_a_deficit_that_returns_is_a_weakness_now_and_is_worked_up_for_thrombolysis
  - test_unknown_never_erases_a_reading
  - test_a_change_that_is_told_in_other_terms_is_no_correction
  - test_each_old_finding_is_told_with_the_time_of_its_own_examination
  - test_an_artery_that_has_opened_was_still_occluded

An event is typed late, or stamped by a slip:
  - test_a_change_counts_against_the_drug_by_the_times_and_not_by_the_typing
  - test_a_clear_scan_backdated_before_a_worsening_has_not_seen_it
  - test_a_second_press_opens_the_time_and_does_not_write_over_it
  - test_a_change_at_a_check_raises_an_alarm_that_outlasts_the_next_check
  - test_an_angiogram_proves_or_ends_the_suspicion

Typing meant for another prompt answers a question:
  - test_stray_lines_at_any_pace_leave_the_note_and_the_kept_case_as_they_were
  - test_stray_lines_store_no_diagnosis_in_the_round
  - test_typing_meant_for_another_question_changes_nothing_on_the_page
  - test_ticks_that_could_be_a_value_or_a_word_are_queried
  - test_a_key_whose_sequence_comes_in_pieces_records_nothing

A typed line is misread:
  - test_a_line_is_read_as_exactly_its_findings
  - test_an_unknown_word_never_adds_a_finding
  - test_nothing_counts_until_it_is_accepted_and_one_undo_takes_all_back
  - test_the_time_of_a_later_complaint_does_not_move_the_last_known_well
  - test_a_label_never_becomes_a_finding

A bed's name or one patient's reply becomes something else:
  - test_a_label_is_never_a_scan_result
  - test_one_patient_never_changes_the_glucose_unit
  - test_one_patients_case_mix_is_not_remembered_as_the_region

An impossible value is accepted:
  - test_impossible_values_are_refused_by_name
  - test_a_pressure_that_may_have_lost_a_digit_is_queried

One patient's answers go to another:
  - test_unfinished_answers_are_offered_but_never_given_to_a_new_patient
  - test_a_label_that_two_cases_share_names_neither

A note or a handover omits the decisive fact, or is misread:
  - test_every_finding_that_pins_a_step_is_in_the_handover
  - test_nothing_found_reads_as_denied_and_nothing_signed_is_jargon
  - test_a_bleed_after_thrombolysis_is_told_in_the_order_in_which_it_happened
  - test_a_consultation_goes_the_same_in_a_made_up_language

A stored note or chart misleads:
  - test_the_note_is_the_one_that_was_kept
  - test_what_came_later_is_an_addendum
  - test_the_note_says_what_was_believed_when_the_drug_was_given
  - test_the_chart_keeps_the_warnings_from_before_the_scan
  - test_the_chart_never_passes_the_prior_off_as_a_prediction
  - test_a_warning_that_an_amendment_put_on_an_open_screen_is_in_the_chart

A round stores the wrong diagnosis:
  - test_a_round_goes_oldest_first_and_stores_only_on_a_yes
  - test_a_round_leaves_a_colleagues_work_alone

Keeping or merging a case undoes other work:
  - test_an_amendment_stands_over_a_reopening_that_was_left_open
  - test_both_sides_update_a_case_and_every_note_is_kept
  - test_a_deleted_case_stays_deleted_until_it_is_asked_back
  - test_opposite_histories_that_both_sides_learned_later_are_a_conflict

A broken data folder blocks the bedside:
  - test_the_consultation_works_when_nothing_can_be_written

Cases are lost:
  - test_each_answer_survives_kill_9
  - test_nothing_typed_is_lost_to_a_lock
  - test_kill_in_mid_write
  - test_no_output_lands_on_the_data_folders_own_files
  - test_a_version_1_data_folder_opens_whole
  - test_an_answer_that_a_full_disk_refused_is_marked_and_saved_later
  - test_each_case_has_its_prediction_history_and_every_note
  - test_a_registry_that_has_vanished_is_not_read_as_having_no_cases

An import spoils stored cases:
  - test_any_other_difference_is_a_conflict
  - test_numbering_that_starts_again_amends_no_one
  - test_nothing_is_amended_by_row_number_unless_that_case_is_named
  - test_a_column_that_is_gone_is_named_and_takes_nothing_away
  - test_a_further_stroke_never_overwrites_the_first
  - test_a_row_without_a_day_is_given_to_neither_of_two_strokes
  - test_one_automatic_id_for_two_patients_stays_two_cases
  - test_an_id_at_two_sites_needs_its_site
  - test_a_correction_by_hand_outlasts_the_next_file
  - test_undo_asks_before_it_erases_work_done_by_hand

A stroke is counted twice, or a second one is dropped:
  - test_an_audit_and_an_import_agree_on_a_further_stroke
  - test_numbering_that_starts_again_within_a_file_loses_no_one
  - test_a_corrected_day_is_asked_about_and_not_doubled
  - test_the_hospitals_row_confirms_the_bedside_case_and_leaves_its_findings
  - test_a_site_under_a_new_name_stops_the_import
  - test_a_likely_duplicate_is_named_until_it_is_linked
  - test_a_years_duplicate_is_named_and_a_search_that_cannot_tell_says_so
  - test_a_year_ends_with_each_stroke_once_and_is_undone_step_by_step
  - test_numbered_rows_without_a_day_gain_their_ids_unless_they_say_little
  - test_an_id_without_its_zeros_is_the_same_case_behind_a_prefix
  - test_a_late_diagnosis_whose_id_finds_no_case_is_named
  - test_a_row_that_is_repeated_without_its_zeros_counts_once

A restore loses or mixes data:
  - test_a_backup_that_cannot_be_trusted_changes_nothing
  - test_a_restore_names_what_it_would_erase_and_needs_a_yes
  - test_a_killed_restore_is_all_or_nothing
  - test_a_restore_replaces_a_damaged_unfinished_consultation
  - test_a_file_that_cannot_be_used_is_refused_untouched
  - test_a_backup_with_a_foreign_schema_is_refused_unread
  - test_a_backup_without_a_checksum_says_so_before_and_after

An edit or learning spoils the knowledge:
  - test_a_fault_is_named_with_its_file_and_line
  - test_what_is_not_shown_to_help_is_not_adopted
  - test_cases_that_match_the_tables_teach_nothing
  - test_learned_tables_of_the_last_release_change_only_by_the_usual_checks_and_consent
  - test_nothing_is_learned_without_a_yes_or_against_an_objection
  - test_no_local_counts_turn_a_sign_of_bleeding_against_a_bleed

A hospital's copy of the knowledge misses a correction:
  - test_an_edited_copy_does_not_keep_advice_that_was_corrected
  - test_a_copy_made_today_takes_the_next_releases_corrections
  - test_an_edit_to_one_field_of_a_step_leaves_its_others_to_be_corrected
  - test_every_output_says_that_local_edits_are_in_use
  - test_edited_words_that_were_withdrawn_as_unsafe_stop_until_each_is_settled

An upgrade drops or distorts a hospital's edit:
  - test_a_shorter_window_is_not_dropped_because_its_condition_was_rewritten
  - test_an_edited_text_is_not_laid_over_a_wording_that_the_upgrade_adds
  - test_a_count_is_never_joined_with_another_releases_size
  - test_a_misnamed_file_is_not_passed_over
  - test_a_file_that_a_whole_copy_has_lost_is_not_passed_over

A note claims a review of advice that has since changed:
  - test_the_review_is_named_only_with_the_very_knowledge_that_was_signed

A file is misread, or an audit flatters:
  - test_a_column_of_which_one_answer_is_readable_stops_the_run
  - test_two_diagnosis_columns_that_disagree_stop_the_run
  - test_a_relatives_or_a_later_value_is_never_a_finding
  - test_every_row_is_accounted_for
  - test_imaging_is_never_an_input
  - test_an_audit_never_passes_off_learned_cases_as_fresh
  - test_one_word_that_is_not_understood_keeps_a_value_out
  - test_any_second_diagnosis_that_disagrees_stops_the_run
  - test_another_strokes_diagnosis_is_not_paired_with_the_first_findings
  - test_findings_come_from_the_first_contact
  - test_dates_that_could_be_misread_stop_only_what_needs_them
  - test_a_long_table_gives_the_bedside_row_wherever_it_stands
  - test_an_audit_that_scores_no_case_fails_and_says_why
  - test_after_learning_a_plain_audit_is_cross_validated
  - test_no_caller_gets_a_flattering_audit_by_forgetting_an_argument
  - test_an_admission_is_its_day_or_a_fault_and_never_60_years_early
  - test_a_number_of_single_precision_is_what_was_typed

The report misleads a committee, or names a patient:
  - test_a_few_patients_are_given_as_counts_and_never_as_a_rate
  - test_a_rare_miss_is_not_rounded_away
  - test_no_patient_is_named_unless_asked_for

A drafted profile reads less than no profile does:
  - test_an_unedited_draft_changes_nothing
  - test_a_draft_keeps_boxes_causes_and_columns_of_one_name
  - test_a_draft_stops_until_its_doubt_is_settled

A table's number is read in the wrong unit:
  - test_a_column_of_units_is_followed
  - test_no_unit_or_scan_is_guessed_and_none_refuses_an_import

The report hides a bleed, or flatters the recording:
  - test_page_one_counts_every_row_and_each_bleed_that_was_set_aside
  - test_an_answer_that_is_only_implied_is_not_recorded
  - test_one_sites_report_sets_it_beside_the_others_and_names_none_of_them

A mistyped time, a 00:00 for "not entered" or a change of summer time enters the care measures:
  - test_what_cannot_be_true_or_read_is_a_listed_fault_and_in_no_median
  - test_a_true_midnight_counts_and_a_lone_one_is_no_time
  - test_no_interval_runs_from_the_bedsides_door_to_the_hospitals_needle
  - test_a_change_of_summer_time_gives_the_true_minutes_or_none

Our care figures are taken for a scheme's official ones:
  - test_the_site_file_chooses_the_scheme_and_its_own_targets
  - test_each_scheme_agrees_with_an_independent_calculation

A spreadsheet's fractions of a day are read as minutes, or a column that cannot be read as nobody treated:
  - test_fractions_of_a_day_are_not_taken_for_minutes
  - test_a_drugs_name_is_a_thrombolysis_and_reasons_alone_give_no_rate

A time that cannot be read stops an import or the audit of the odds:
  - test_care_that_cannot_be_read_blocks_neither_the_odds_nor_an_import

A future risk is given to the wrong person:
  - test_outside_its_population_or_without_an_input_there_is_no_number

A study leaks its labels:
  - test_pure_noise_stays_near_chance
  - test_rows_of_one_patient_stay_in_one_fold

Typed text runs as a formula:
  - test_no_text_becomes_a_formula_or_a_link_in_a_workbook

A stale tab or a double tap changes an answer:
  - test_a_stale_tab_never_overwrites_an_answer
  - test_a_stale_tab_cannot_deny_a_list_that_has_been_left
  - test_a_stale_tab_can_neither_keep_nor_discard_what_it_has_not_seen
  - test_a_double_tap_neither_unticks_nor_answers_the_next_question
  - test_a_patient_goes_from_the_page_to_the_terminal_and_back
  - test_an_answer_that_is_being_queried_is_never_left_behind
  - test_an_entry_that_never_arrived_is_not_forgotten_when_the_server_answers_again
  - test_the_ward_lists_a_patient_whom_a_terminal_has_and_says_so

The page shows stale advice, or hides it:
  - test_a_page_whose_server_is_gone_says_so_unasked
  - test_an_idle_page_follows_the_patient
  - test_the_page_and_the_terminal_show_the_same_patient_alike
  - test_advice_clock_and_odds_stay_in_view_while_a_list_scrolls
  - test_on_a_small_screen_the_odds_give_way_before_any_urgent_step

A phone loses an answer or a case:
  - test_a_case_is_handed_over_only_once_the_share_sheet_has_taken_it
  - test_an_answer_that_was_drawn_survives_a_crash_and_a_restart
  - test_a_device_that_refuses_an_answer_says_so_and_catches_up
  - test_two_tabs_spoil_neither_a_patient_nor_the_registry
  - test_erasing_loses_nothing_that_was_not_named_and_agreed_to
  - test_a_case_is_due_until_it_is_saved_and_again_once_it_changes
  - test_saved_cases_are_erased_only_once_their_very_file_was_seen
  - test_a_refused_download_does_not_let_one_tap_erase_the_only_copy

A phone's clock is stale after sleep:
  - test_the_clock_is_right_after_sleep_and_in_the_phones_zone

A phone's version changes in mid-patient, or is broken:
  - test_a_new_version_waits_until_it_is_whole_and_no_patient_is_open
  - test_a_new_version_is_refused_while_a_patient_is_open
  - test_a_download_with_another_hash_is_never_used

Patient data escapes, or outlives its deletion:
  - test_no_command_opens_a_network_connection
  - test_an_internal_error_shows_no_patient_value
  - test_only_the_owner_can_read_the_data
  - test_delete_erases_the_consultation_that_a_crash_left
  - test_an_interruption_leaves_no_hidden_copy
  - test_a_full_device_still_erases_every_patient
  - test_what_the_device_refused_to_erase_is_not_called_erased
  - test_erasing_clears_a_chart_in_another_tab
  - test_any_history_of_lines_saves_no_name_and_is_undone_line_by_line
  - test_no_refusal_repeats_a_line

Another user or another site reaches the page:
  - test_without_the_key_no_page_is_given
  - test_a_request_for_another_host_is_refused_even_with_the_key
  - test_a_change_from_another_site_is_refused
  - test_the_key_is_not_sent_to_another_port
  - test_connections_without_the_key_cannot_shut_the_physician_out
  - test_only_a_request_with_the_key_may_be_large

Patient data gets into a cache, a log or markup:
  - test_no_page_is_cached_or_may_load_from_elsewhere
  - test_an_unforeseen_error_quotes_no_finding
  - test_users_text_never_becomes_markup_in_the_browser

Patient data leaves a phone, or travels in the site:
  - test_the_policy_lets_nothing_go_to_another_origin
  - test_learned_tables_go_along_without_fingerprints_or_a_row_that_shows_one_case
