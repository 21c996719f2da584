"""Reads evidence.yaml: the patients and the published ratios that the tables are fitted to."""

import csv
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import numpy as np

import microstroke
from microstroke.auditing.audit import Audit
from microstroke.document import Node, read_document
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Answers, Cases, Codes, Floats, Indices, Mask
from microstroke.knowledge.shares import scale_to_shares
from microstroke.knowledge.stroke_types import LABEL_CODES, TYPES
from validation.counting import FOLDS, find_fold
from validation.invent_patients import RECIPES

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Sample:
    """Patients who share a mix of types, with their diagnoses or a model's judgments of them."""

    name: str
    cases: Cases
    folds: Indices
    worth: Floats  # how many times each patient counts
    labels: Codes | None = None
    judgments: Floats | None = None  # [type, case]
    types: tuple[str, ...] = TYPES  # those that the sample can hold
    measured: tuple[str, ...] = ()  # the diagnoses whose AUC is reported
    is_calibrated: bool = False  # its calibration slope for a bleed is held near 1
    boldness_is_free: bool = False  # its judges may be more or less sure than the tables

    def take(self, rows: Mask) -> "Sample":
        return replace(
            self,
            cases=self.cases.take(rows),
            folds=self.folds[rows],
            worth=self.worth[rows],
            labels=None if self.labels is None else self.labels[rows],
            judgments=None if self.judgments is None else self.judgments[:, rows],
        )


@dataclass(frozen=True)
class Ratio:
    """A published ratio of the odds of a bleed, between patients with and without some answers."""

    study: str
    name: str
    present: list[Answers]
    absent: list[Answers]
    bleed: str
    value: float
    low: float
    high: float
    is_binding: bool  # the fit must keep it inside its interval


@dataclass(frozen=True)
class TextbookPatient:
    """A patient in whom one type must lead, or others must stay under some chance."""

    answers: Answers
    leads: str | None
    under: dict[str, float]


@dataclass(frozen=True)
class Evidence:
    """All that the fit may see. The published cases are here without their diagnoses."""

    cohorts: list[Sample]
    judged: list[Sample]
    fresh: Sample  # it is only measured
    published: Sample
    ratios: list[Ratio]
    textbook: list[TextbookPatient]
    patterns_worth: (
        float  # how many times each of IST's infarcts counts toward its pattern of signs
    )

    def list_samples(self, held_out: int | None) -> list[Sample]:
        """List every sample, without the patients of a held-out fold."""
        samples = (*self.cohorts, *self.judged, self.published)
        return [sample.take(sample.folds != held_out) for sample in samples]


def read_evidence(knowledge: Knowledge, data: Path) -> tuple[Evidence, Codes]:
    """Return the evidence, and apart from it the published cases' diagnoses."""
    top = read_document(HERE / "evidence.yaml").fields(
        "cohorts patterns judged fresh published examined textbook ratios"
    )
    published, diagnoses = _read_published(top["published"], knowledge, data)
    evidence = Evidence(
        [_read_cohort(node, knowledge, data) for node in top["cohorts"].mapping().values()],
        [_read_judged(node, knowledge) for node in top["judged"].mapping().values()],
        _read_judged(top["fresh"], knowledge),
        published,
        _read_ratios(top["ratios"], knowledge),
        [
            _read_textbook_patient(node, top["examined"], knowledge)
            for node in top["textbook"].sequence()
        ],
        top["patterns"].fields("worth")["worth"].number(0),
    )
    return evidence, diagnoses


def deny_blanks(knowledge: Knowledge, cases: Cases) -> Cases:
    """Take every blank on the tick lists as no, as the bedside would record the patient."""
    for name in (name for names in RECIPES["tick_lists"].values() for name in names):
        is_blank = cases[name] == UNKNOWN
        if untestable := knowledge.questionnaire.questions[name].untestable_when:
            is_blank &= ~untestable.holds(cases)
        no = knowledge.questionnaire.findings[name].read("no")
        cases = cases.updated({name: np.where(is_blank, no, cases[name])})
    return cases


def join_cases(parts: list[Cases]) -> Cases:
    names = {name for part in parts for name in part.columns}
    columns = {name: np.concatenate([part[name] for part in parts]) for name in sorted(names)}
    return Cases(sum(part.count for part in parts), columns)


def _read_cohort(node: Node, knowledge: Knowledge, data: Path) -> Sample:
    fields = node.fields("file profile auc", "worth calibrated folds_by not_fitted")

    def audit_by(column: str | None) -> Audit:
        file, profile = data / fields["file"].text(), fields["profile"].text()
        return microstroke.audit(file, profile=profile, knowledge=knowledge, by=column)

    def read_column(column: str) -> list[str]:
        table = audit_by(column).table
        return table.extras[column].filter(table.flow.kept).to_list()

    audit = audit_by(None)
    folds, worth = np.arange(audit.scored) % FOLDS, np.ones(audit.scored)
    if "worth" in fields:
        worth *= fields["worth"].number(0)
    if "folds_by" in fields:
        folds = np.array([find_fold(site) for site in read_column(fields["folds_by"].text())])
    for column, value in fields["not_fitted"].mapping().items() if "not_fitted" in fields else ():
        worth[[cell == value.text() for cell in read_column(column)]] = 0
    return Sample(
        node.key,
        audit.setting.prepare_cases(audit.cases),
        folds,
        worth,
        labels=audit.replay.labels,
        types=audit.setting.types,
        measured=fields["auc"].several_of(LABEL_CODES, "diagnosis"),
        is_calibrated=fields["calibrated"].flag(),
    )


def _read_judged(node: Node, knowledge: Knowledge) -> Sample:
    rows = read_rows(HERE / node.fields("file worth")["file"].text())
    percents = [[row[f"percent_{name}"] for name in TYPES] for row in rows]
    sample = _build_judged(node, read_cases(rows, knowledge), percents)
    return replace(sample, boldness_is_free=True)


def _read_published(node: Node, knowledge: Knowledge, data: Path) -> tuple[Sample, Codes]:
    fields = node.fields("files reading worth")
    audits = [microstroke.audit(data / f, knowledge=knowledge) for f in fields["files"].texts()]
    reading = {row["id"]: row for row in read_rows(data / fields["reading"].text())}
    percents = [[reading[id][name] for name in TYPES] for audit in audits for id in audit.ids]
    cases = join_cases([audit.setting.prepare_cases(audit.cases) for audit in audits])
    return _build_judged(node, cases, percents), np.concatenate([a.replay.labels for a in audits])


def _build_judged(node: Node, cases: Cases, percents: list[list[str]]) -> Sample:
    # A judge's 0 means under half a percent.
    judgments = scale_to_shares(np.array(percents, np.float64).clip(0.2)).T
    worth = np.full(cases.count, node.mapping()["worth"].number(0))
    return Sample(node.key, cases, np.arange(cases.count) % FOLDS, worth, judgments=judgments)


def _read_ratios(studies: Node, knowledge: Knowledge) -> list[Ratio]:
    ratios = []
    for study in studies.mapping().values():
        fields = study.fields("source of items", "binding")
        fields["source"].one_of(knowledge.sources, "source")
        bleed = fields["of"].one_of(LABEL_CODES, "type")
        for name, node in fields["items"].mapping().items():
            item = node.fields("with is", "without binding")
            binds = (item["binding"] or fields["binding"]).flag()
            present, absent = (_read_patients(item.get(k), knowledge) for k in ("with", "without"))
            value, low, high = (number.number(0) for number in item["is"].sequence())
            ratios.append(Ratio(study.key, name, present, absent, bleed, value, low, high, binds))
    return ratios


def _read_textbook_patient(node: Node, usual: Node, knowledge: Knowledge) -> TextbookPatient:
    fields, questionnaire = node.fields("with", "leads under examined"), knowledge.questionnaire
    answers = _read_patients(fields["with"], knowledge)[0]
    if fields["examined"].flag():
        case = Cases.repeating(_read_patients(usual, knowledge)[0] | answers)
        answers = deny_blanks(knowledge, questionnaire.add_implied(case)).answers()
    limits = fields["under"].keyed_by(TYPES, "type") if "under" in fields else {}
    leads = fields["leads"].one_of(TYPES, "type") if "leads" in fields else None
    return TextbookPatient(answers, leads, {t: n.number(0, 100) / 100 for t, n in limits.items()})


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def read_cases(rows: list[dict[str, str]], knowledge: Knowledge) -> Cases:
    findings = knowledge.questionnaire.findings
    patients = [{n: f.read(row[n]) for n, f in findings.items() if row.get(n)} for row in rows]
    return knowledge.questionnaire.add_implied(Cases.of(patients))


def _read_patients(node: Node | None, knowledge: Knowledge) -> list[Answers]:
    """Read some answers as one patient, or as one for each value where a list is given."""
    choices = [
        [(name, text) for text in (n.texts() if isinstance(n.value, list) else [n.text()])]
        for name, n in (node.mapping() if node else {}).items()
    ]
    return [knowledge.questionnaire.read(entries) for entries in product(*choices)]
