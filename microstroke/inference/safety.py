"""The thresholds and sentences that guard against false comfort, each with its reason.

They are here and not in the YAML, so that no edited copy of the knowledge can weaken them.
docs/safety.md names the test that guards each.
"""

from microstroke.knowledge.stroke_types import ISCHEMIC, LABEL_CODES

# Even among the least suspicious tenth of the International Stroke Trial's patients, about 4% had
# a bleed (Sandercock 2011, Trials 12:101; counted from its public data).
LOWEST_BLEED_CHANCE = 0.05
# Likelier than not. The screen and the audit both call a bleed from here on.
LIKELY_BLEED_CHANCE = 0.5
# Estimated: from here on more questions only tell ICH from SAH, which the scan will do.
CLEAR_BLEED_CHANCE = 0.85
# Estimated: the questions may stop once all of the rest would this seldom change the leading type.
SETTLED_BELOW = 0.07

# The diagnoses that agree with each result of imaging. SAH can follow a clear CT (Perry 2011, BMJ
# 343:d4277), and an "other bleed" can lie in an infarct.
FITS_THE_SCAN = {
    "no_bleed": ISCHEMIC | LABEL_CODES["sah"],
    "ich": LABEL_CODES["ich"],
    "sah": LABEL_CODES["sah"],
    "other_bleed": ISCHEMIC,
}

SCOPE = "Adults only. The odds assume a stroke. Never delay a scan or a call for this tool."
NOT_A_DIAGNOSIS = "Decision support, not a diagnosis."
ADVICE_HEADING = "Next steps by urgency (from guideline summaries, not clinically reviewed):"
NO_WARNING = "No warning is not reassurance: only imaging excludes a bleed."
NO_WARNING_AFTER_SCAN = "No warning is not reassurance: a clear CT excludes ICH, not SAH."
LIKELY_WITHOUT_WARNING = "No rule warns, but a bleed is likelier than not."
WARNING_STANDS = "The warning stands."
ANSWERED_BY_SCAN = "Imaging has shown the bleed that this pointed to"
NOTHING_KNOWN = "Nothing is known yet of the type, so the odds are not yet this patient's."
RANKING_WITHHELD = "No infarct is ranked: SAH is still suspected and no focal deficit is recorded."
CLEAR_BLEED = "A bleed is likely, and only a scan will settle which kind."
