"""The arithmetic of docs/model.md in plain Python, straight from the YAML. It shares no code with the engine."""

import math
from functools import cache

TYPES = ["thrombosis", "embolus", "lacune", "ich", "sah"]
COARSE = {"ischemic": TYPES[:3], "hemorrhagic": TYPES[3:]}


def normalized(amounts):
    total = sum(amounts.values())
    return {key: amount / total for key, amount in amounts.items()}


class Oracle:
    def __init__(self, files):
        self.findings, self.frequencies = files["findings"]["findings"], files["frequencies"]
        self.tables = self.frequencies["tables"] | {
            "examination": self.frequencies["groups"]["examination"]
        }
        self.prior = files["priors"]["harvard"]["percent"]
        self.parameters = cache(self.parameters)

    def parameters(self, name, when=None):
        shrinkage, rows, trust = self.frequencies["shrinkage"], {}, {}
        for block in (b for b in self.tables[name]["figures"] if b.get("when") == when):
            form = next(form for form in ("normal", "percent", "counts") if form in block)
            for key, cells in block[form].items():
                values = {
                    option: float(cell) for option, cell in cells.items() if option != "estimated"
                }
                size = values.pop("size")
                if form != "normal":
                    total = size if form == "counts" else 100
                    values.update({"no": total - values["yes"]} if "yes" in values else {})
                    size *= 1 - values.pop("unrecorded", 0) / total
                    values = normalized({o: s * size + 0.5 for o, s in normalized(values).items()})
                counted = min(size, float(shrinkage["most_patients"][block["basis"]]))
                for row in COARSE.get(key, [key]):
                    rows[row], trust[row] = (
                        values,
                        counted / (counted + float(shrinkage["half_trust"])),
                    )
        middle = {o: sum(values[o] for values in rows.values()) / len(rows) for o in values}
        if form == "normal":
            return {
                r: {o: trust[r] * v[o] + (1 - trust[r]) * middle[o] for o in v}
                for r, v in rows.items()
            }
        return {
            r: normalized({o: v[o] ** trust[r] * middle[o] ** (1 - trust[r]) for o in v})
            for r, v in rows.items()
        }

    def acting(self, name, answers):
        low, high = map(float, self.tables[name].get("acts_between", ("-inf", "inf")))
        return min(max(float(answers[name]), low), high)

    def shares(self, name, row, answers):
        table = self.tables[name]
        if parent := table.get("given"):
            before = self.shares(parent, row, {})
            options = answers[parent].split("|") if parent in answers else before
            mix = normalized({option: before[option] for option in options})
            rows = {option: self.parameters(name, option)[row] for option in mix}
            return {o: sum(mix[p] * rows[p][o] for p in mix) for o in next(iter(rows.values()))}
        shares = self.parameters(name)[row]
        if (trend := table.get("trend")) and trend["by"] in answers:
            distance = self.acting(trend["by"], answers) - self.parameters(trend["by"])[row]["mean"]
            ratio = float(trend["odds_ratio"]) ** (distance / float(trend["per"]))
            return normalized({"yes": shares["yes"] * ratio, "no": shares["no"]})
        return shares

    def likelihood(self, name, row, answers):
        if span := self.findings[name].get("range"):
            curve = self.parameters(name)[row]

            def density(x):
                return math.exp(-(((x - curve["mean"]) / curve["sd"]) ** 2) / 2)

            whole = sum(map(density, range(int(span["from"]), int(span["to"]) + 1)))
            return density(self.acting(name, answers)) / whole
        shares = self.shares(name, row, answers)
        return sum(shares[option] for option in answers[name].split("|"))

    def factor(self, group, row, answers):
        known = [name for name in group["findings"] if name in answers]
        if group["score"] == "mixture":
            chance = sum(
                share * math.prod(self.likelihood(name, picture, answers) for name in known)
                for picture, share in self.parameters("examination")[row].items()
            )
            top = group["ceiling"]
            if row == top["type"] and top["finding"] in answers:
                excess = float(answers[top["finding"]]) - float(top["halved_at"])
                chance /= 1 + float(top["odds_ratio"]) ** excess
        else:
            chance = math.prod(self.likelihood(name, row, answers) for name in known)
        averaged = len(known) if known and group["score"] == "average" else 1
        weight = group.get("weight", 1)
        return chance ** (
            float(weight["fitted"] if isinstance(weight, dict) else weight) / averaged
        )

    def probabilities(self, answers):
        for kind, whole in (
            ("thunderclap_headache", "headache"),
            ("repeated_same_tia", "prior_tia"),
        ):
            if answers.get(kind) == "yes":
                answers = answers | {whole: "yes"}
            if answers.get(whole) == "no":
                answers = answers | {kind: "no"}
        if float(answers.get("limb_power", 5)) < 5:
            for one, other in (("arm_weakness", "leg_weakness"), ("leg_weakness", "arm_weakness")):
                if answers.get(one) == "no":
                    answers = answers | {other: "yes"}
        groups = list(self.frequencies["groups"].values())
        grouped = {name for group in groups for name in group["findings"]}
        for name, table in self.frequencies["tables"].items():
            if name not in grouped:
                groups.append(
                    {"findings": [name], "score": "sum", "weight": table.get("weight", 1)}
                )
        return normalized(
            {
                t: float(self.prior[t]) * math.prod(self.factor(g, t, answers) for g in groups)
                for t in TYPES
            }
        )
