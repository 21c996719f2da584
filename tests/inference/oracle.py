"""The arithmetic of docs/model.md in plain Python, straight from the YAML. It shares no code with the engine."""

import math
from collections import defaultdict
from functools import cache
from itertools import pairwise

TYPES = ["thrombosis", "embolus", "lacune", "ich", "sah"]
COARSE = {"ischemic": TYPES[:3], "hemorrhagic": TYPES[3:]}


def normalized(amounts):
    total = sum(amounts.values())
    return {key: amount / total for key, amount in amounts.items()}


def read_weight(entry):
    weight = entry.get("weight", 1)
    return float(weight["fitted"] if isinstance(weight, dict) else weight)


class Oracle:
    def __init__(self, files):
        self.findings, self.frequencies = files["findings"]["findings"], files["frequencies"]
        self.tables = self.frequencies["tables"] | {"lesions": self.frequencies["lesions"]}
        self.lesions = self.frequencies["lesions"]["kinds"]
        self.prior = files["priors"]["harvard"]["percent"]
        self.parameters = cache(self.parameters)

    def parameters(self, name, when=None):
        shrinkage, rows, trust = self.frequencies["shrinkage"], {}, {}
        table = self.tables[name]
        for block in table.get("by_lesion") or table["figures"]:
            if when and when not in block["when"].split("|"):
                continue
            form = next(form for form in ("normal", "percent", "counts") if form in block)
            for key, cells in block[form].items():
                values = {
                    option: float(cell) for option, cell in cells.items() if option != "estimated"
                }
                size = values.pop("size", None) or float(block["size"])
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
        if "by_lesion" in table:
            rows, trust = (
                {lesion: each.get(lesion, each.get("others")) for lesion in self.lesions}
                for each in (rows, trust)
            )
        options = {option for values in rows.values() for option in values}
        middle = {o: sum(values.get(o, 0) for values in rows.values()) / len(rows) for o in options}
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
        if "by_lesion" in table and row in TYPES:
            return self.mix(name, self.parameters("lesions")[row])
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

    def mix(self, name, lesions):
        rows = self.parameters(name)
        options = next(iter(rows.values()))
        return normalized({o: sum(w * rows[n][o] for n, w in lesions.items()) for o in options})

    def weigh_lesions(self, row, names, answers):
        return {
            lesion: share * math.prod(self.likelihood(name, lesion, answers) for name in names)
            for lesion, share in self.parameters("lesions")[row].items()
        }

    def capped(self, name, by_type, answers):
        ladder = self.frequencies["signs_of_bleeding"][name]
        for lower, upper in pairwise(ladder):
            gain = min(by_type[t][upper] / by_type[t][lower] for t in TYPES[3:])
            for t in TYPES[:3]:
                by_type[t] = by_type[t] | {upper: min(by_type[t][upper], by_type[t][lower] * gain)}
        return {t: sum(map(normalized(by_type[t]).get, answers[name].split("|"))) for t in TYPES}

    def factors(self, name, lesions, answers):
        if "by_lesion" in self.tables[name]:
            return self.capped(name, {t: self.mix(name, lesions[t]) for t in TYPES}, answers)
        if isinstance(self.frequencies["signs_of_bleeding"].get(name), list):
            return self.capped(name, {t: self.shares(name, t, answers) for t in TYPES}, answers)
        return {t: self.likelihood(name, t, answers) for t in TYPES}

    def assess(self, answers):
        """The chance of each type, and of each site."""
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
        known = [name for name in self.tables if name in answers]
        caused = [name for name in known if "by_lesion" in self.tables[name]]
        joint = [name for name in caused if name not in self.frequencies["signs_of_bleeding"]]
        lesions = {t: self.weigh_lesions(t, joint, answers) for t in TYPES}
        weight = read_weight(self.tables["lesions"])
        odds = {t: float(self.prior[t]) * sum(lesions[t].values()) ** weight for t in TYPES}
        groups = {n: g for g in self.frequencies["groups"].values() for n in g["findings"]}
        for name in (name for name in known if name not in joint):
            group = groups.get(name, self.tables[name])
            weight = read_weight(group)
            if group.get("score") == "average":
                weight /= sum(member in answers for member in group["findings"])
            odds = {t: odds[t] * f**weight for t, f in self.factors(name, lesions, answers).items()}
        types, sites = normalized(odds), defaultdict(float)
        for t in TYPES:
            chances = self.weigh_lesions(t, caused, answers)
            for lesion in chances if answers.get("brainstem_signs") == "yes" else ():
                if self.lesions[lesion]["site"] not in ("brainstem", "cerebellum"):
                    chances[lesion] /= 4
            for lesion, chance in normalized(chances).items():
                sites[self.lesions[lesion]["site"]] += types[t] * chance
        return types, dict(sites)
