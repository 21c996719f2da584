import csv
import io
from random import Random

import numpy as np

from microstroke import diagnose
from microstroke.inference.simulation import draw_answers, draw_columns, draw_uniform
from microstroke.knowledge.findings import Choice
from microstroke.knowledge.stroke_types import TYPES
from microstroke.patient.clock import read_clock
from microstroke.workspace.patients import list_open_patients


def assessed(text, **options):
    """From `age=70 headache=yes`."""
    return diagnose(dict(pair.split("=") for pair in text.split()), **options)


def list_open(knowledge):
    """The open patients of the data folder."""
    return list_open_patients(knowledge, knowledge.prior(), read_clock())[0]


def random_findings(knowledge, random, known=0.5):
    """Any accepted combination, however unlikely, with sets of options among the answers."""
    findings = {}
    for name, table in knowledge.tables.items():
        if random.random() < known:
            finding = table.finding
            top = finding.code_count - isinstance(finding, Choice)
            findings[name] = finding.write(random.randrange(1, top))
    if "side" in findings:  # it takes no set
        findings["side"] = findings["side"].partition("|")[0]
    if findings.get("headache") == "no":
        findings.pop("thunderclap_headache", None)
    if findings.get("prior_tia") == "no":
        findings.pop("repeated_same_tia", None)
    if findings.get("arm_weakness") == findings.get("leg_weakness") == "no":
        findings.pop("limb_power", None)
    if float(findings.get("diastolic_bp", 0)) >= float(findings.get("systolic_bp", 999)):
        del findings["diastolic_bp"]
    return findings


def draw_types(shares, count, random):
    return draw_columns(np.array([shares]), np.zeros(count, np.intp), draw_uniform(random, count))


def invented_rows(knowledge, count, seed=0, known=0.4):
    """Patients drawn from the tables, as rows of a case table."""
    random = Random(seed)
    types = draw_types(knowledge.prior().shares, count, random)
    cases = draw_answers(knowledge, {}, knowledge.tables, types, random)
    findings = knowledge.questionnaire.findings
    return [
        {"id": f"{row:04}", "diagnosis": TYPES[types[row]]}
        | {
            name: findings[name].write(int(cases[name][row]))
            if name == "age" or random.random() < known
            else ""
            for name in knowledge.tables
        }
        for row in range(count)
    ]


def as_csv(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def read_back(result):
    """An audit's scored cases as id -> (diagnosis, findings)."""
    labels = result.scored_cases()["diagnosis"]
    write = result.setting.knowledge.questionnaire.write
    return {i: (labels[row], write(result.cases.answers(row))) for row, i in enumerate(result.ids)}
