"""The thresholds and sentences that guard against false comfort, each with its reason.

They are here and not in the YAML, so that no edited copy of the knowledge can weaken them.
The hazard log, docs/safety.md, lists each.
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

SCOPE = "Adults only. The odds assume a stroke. Never delay a scan or a call for them."
ADVICE_HEADING = "Next steps by urgency (from guideline summaries, not clinically reviewed):"
REVIEWED_ADVICE_HEADING = "Next steps by urgency (from guideline summaries, reviewed locally):"
NO_WARNING = "No warning has fired. Only imaging can exclude a bleed."
NO_WARNING_AFTER_SCAN = "No warning has fired. A clear CT excludes ICH, but can miss SAH."
LIKELY_WITHOUT_WARNING = "Taken together, the findings make a bleed likely."
WARNING_STANDS = "The warning stands."
ANSWERED_BY_SCAN = "Imaging has shown the bleed that this pointed to"
NOTHING_KNOWN = "Nothing is known of this patient's type yet: these are the usual odds."
RANKING_WITHHELD = "No infarct is ranked: SAH is still suspected and no focal deficit is recorded."
NOT_EXCLUDED = "A bleed is not excluded"
SCAN_BEFORE_DRUG = "A bleed is not excluded: the clear scan came before the thrombolysis."
SCAN_BEFORE_WORSENING = "A bleed is not excluded: the clear scan came before the worsening."
SAH_NOT_EXCLUDED = "SAH is not excluded by CT alone."
RANGES = "Sampling error only, in tables that are mostly estimates (95% ranges)"
