"""Invented patients, written in short, and drawn at random around a fixed core."""

from microstroke import diagnose

SHORT = {
    "CLEAR": "imaging=no_bleed glucose=6mmol bp=160/90 consciousness=alert",
    "PLAIN": "anticoagulant=no neck_stiffness=no prior_hemorrhage=no head_injury=no fever=no "
    "neck_or_chest_pain=no pregnancy=no headache=no atrial_fibrillation=no",
    "WEAK": "arm_weakness=yes disabling_deficit=yes",
    "MINOR": "arm_weakness=yes nihss=2 disabling_deficit=no",
    "NO_CORTEX": "aphasia=no neglect=no hemianopia=no gaze_deviation=no",
}


def read(text):
    """Read `CLEAR H=2 aphasia=yes`, where H is the hours since last well. The last value stands."""
    words = " ".join(SHORT.get(word, word) for word in text.split())
    return dict(pair.split("=") for pair in words.replace("H=", "hours_since_last_well=").split())


def result(text):
    return diagnose(read(text))


def pinned(shown):
    return {line.id: line.text for line in shown.patient.pinned}


def steps(shown):
    return {step.id: step.message for step in shown.advice}


def draw(random, choices):
    """Pick one of the ways of each line, or leave the line out. A line reads `a=1 | a=2 b=3`."""
    return " ".join(random.choice(["", *line.split("|")]) for line in choices)
