"""Reads frequencies.yaml."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from microstroke.document import Fields, Node
from microstroke.knowledge.findings import Choice, Finding, Measure
from microstroke.knowledge.provenance import BASES, Provenance, read_provenance
from microstroke.knowledge.stroke_types import COARSE_TYPES, SITES, TYPES
from microstroke.knowledge.tables import Lesions, Shrinkage, SourceRow, Table, Term, Trend

SCORES: dict[str, Literal["sum", "average"]] = {"sum": "sum", "average": "average"}
ROUNDING_PERCENT = 0.51
MOST_LESIONS = 64
OTHERS = "others"  # as a row, it stands for every lesion that has none of its own
FITTED = "Then fitted to real cohorts, published ratios and a language model's judgments."


def read_terms(
    document: Node, findings: Mapping[str, Finding], sources: Collection[str]
) -> tuple[Term, ...]:
    """Read the tables, and gather them into terms: one for each group or lone table."""
    top = document.fields("version shrinkage signs_of_bleeding lesions tables groups")
    nodes = top["tables"].keyed_by(set(findings) - {"imaging"}, "finding")
    signs = top["signs_of_bleeding"].keyed_by(nodes, "finding with a table")
    reader = _Reader(findings, sources, _read_shrinkage(top["shrinkage"]), signs)
    lesions = reader.read_lesions(top["lesions"])
    group_of: dict[str, Node] = {}
    for group in top["groups"].mapping().values():
        members = group.fields("score findings", "weight")["findings"]
        names = members.several_of(nodes, "finding with a table")
        if group_of.keys() & names:
            raise members.error("a finding can be in one group only")
        if group.key in findings and group.key not in names:
            raise group.error("has the name of a finding that is not in it")
        group_of |= dict.fromkeys(names, group)

    owners: dict[Node, list[Table]] = {}
    for name, node in nodes.items():
        owner = group_of.get(name, node)
        if owner is not node and "weight" in node.mapping():
            raise node.error(f"takes its weight from its group, {owner.key}")
        owners.setdefault(owner, []).append(reader.read_table(node, lesions))
    if not any(table.lesions for table in reader.above.values()):
        raise top["tables"].error("at least one table must be `by_lesion`")
    return tuple(_read_term(owner, tuple(tables)) for owner, tables in owners.items())


def read_shares(
    node: Node, options: Collection[str], total: float, may_omit: bool = False
) -> tuple[float, ...]:
    """Read an amount for each option, which must add up to `total`, and return their shares."""
    amounts = {
        key: amount.number(0, total)
        for key, amount in node.mapping().items()
        if key in options or key not in ("size", "estimated")
    }
    if list(options) == ["yes", "no"] and list(amounts) == ["yes"]:
        amounts["no"] = total - amounts["yes"]
    if may_omit:
        amounts = dict.fromkeys(options, 0.0) | amounts
    if missing := [option for option in options if option not in amounts]:
        raise node.error(f"no figure for {', '.join(missing)}")
    if abs(sum(amounts.values()) - total) > ROUNDING_PERCENT:
        raise node.error(f"the shares sum to {sum(amounts.values()):g}, not {total:g}")
    recorded = sum(amounts[option] for option in options)
    if not recorded:
        raise node.error("every patient is unrecorded")
    return tuple(amounts[option] / recorded for option in options)


def _read_term(node: Node, tables: tuple[Table, ...]) -> Term:
    fields = node.mapping()
    if "weight" in fields and all(table.is_joint for table in tables):
        raise fields["weight"].error("these tables take the weight of `lesions`")
    score = SCORES.get(fields["score"].one_of(SCORES, "score"), "sum")
    return Term(node.key, *_read_weight(fields["weight"]), tables, score)


def _read_weight(node: Node) -> tuple[float, bool]:
    """Return a term's weight, and whether it was fitted."""
    if isinstance(node.value, str):
        return node.number(0, 1, default=1.0), False
    return node.fields("estimated fitted")["fitted"].number(0, 1), True


def _read_shrinkage(node: Node) -> Shrinkage:
    fields = node.fields("most_patients half_trust")
    most = fields["most_patients"].fields(" ".join(BASES))
    return Shrinkage({key: n.number(1) for key, n in most.items()}, fields["half_trust"].number(0))


@dataclass
class _Reader:
    """Reads tables in the file's order, so that each can depend on one above it."""

    findings: Mapping[str, Finding]
    sources: Collection[str]
    shrinkage: Shrinkage
    signs_of_bleeding: Fields
    above: dict[str, Table] = field(default_factory=dict)

    def read_lesions(self, node: Node) -> Lesions:
        fields = node.fields("weight kinds figures")
        kinds = [
            kind.fields("site label") for kind in fields["kinds"].entries(MOST_LESIONS).values()
        ]
        names = fields["kinds"].mapping()
        labels = {name: kind["label"].text() for name, kind in zip(names, kinds, strict=True)}
        lesion = Choice(node.key, "lesion", frozenset(), labels, {}, one_option=True)
        source_rows = self._read_rows(fields["figures"], lesion, TYPES, None)
        for name, *shares in zip(names, *(row.values for row in source_rows[0]), strict=True):
            if not any(shares):
                raise names[name].error("no type has a share of this lesion")
        weight, is_fitted = _read_weight(fields["weight"])
        return Lesions(
            *(lesion, TYPES, source_rows, self.shrinkage),
            sites=tuple(kind["site"].one_of(SITES, "site") for kind in kinds),
            weight=weight,
            weight_is_fitted=is_fitted,
        )

    def read_table(self, node: Node, all_lesions: Lesions) -> Table:
        finding = self.findings[node.key]
        lesions = all_lesions if "by_lesion" in node.mapping() else None
        ladder = _read_ladder(self.signs_of_bleeding[node.key], finding)
        is_apart = isinstance(finding, Choice) and (bool(ladder) or "weight" in node.mapping())
        is_joint = bool(lesions) and not is_apart
        extras = "given" if is_joint else "" if lesions else "given trend"
        blocks = "by_lesion" if lesions else "figures"
        fields = node.fields(
            blocks, "weight " + ("acts_between" if isinstance(finding, Measure) else extras)
        )
        parent, given, trend = None, None, None
        if "given" in fields and "trend" in fields:
            raise node.error("has both `given` and `trend`")
        if "given" in fields:
            parent = self._find_parent(fields["given"], Choice, by_lesion=bool(lesions))
            given = parent.finding if isinstance(parent.finding, Choice) else None
        if "trend" in fields:
            keys = fields["trend"].fields("by odds_ratio per source basis", "how")
            parent = self._find_parent(keys["by"], Measure, by_lesion=False)
            provenance = read_provenance(fields["trend"], self.sources)
            trend = Trend(keys["odds_ratio"].number(0.1, 10), keys["per"].number(1), provenance)
        rows = tuple(lesions.value_names) if lesions else TYPES
        source_rows = self._read_rows(fields[blocks], finding, rows, given)
        self.above[finding.name] = Table(
            *(finding, rows, source_rows, self.shrinkage),
            parent=parent,
            trend=trend,
            acts_between=_read_span(fields["acts_between"], finding),
            lesions=lesions,
            is_joint=is_joint,
            ladder=ladder,
        )
        return self.above[finding.name]

    def _find_parent(self, node: Node, kind: type[Finding], by_lesion: bool) -> Table:
        """Find the table that another depends on. Options by lesion also give shares by type."""
        fit = {
            name: table
            for name, table in self.above.items()
            if isinstance(table.finding, kind)
            and (bool(table.lesions) == by_lesion or (table.lesions and kind is Choice))
        }
        what = "numeric table above" if kind is Measure else "table of options above"
        return node.look_up(fit, what)

    def _read_rows(
        self, blocks: Node, finding: Finding, rows: tuple[str, ...], given: Choice | None
    ) -> tuple[tuple[SourceRow, ...], ...]:
        """Read a table's rows, once for each option of the finding that it is given."""
        forms = ["normal"] if isinstance(finding, Measure) else ["percent", "counts"]
        covers: dict[str, tuple[str, ...]] = {row: (row,) for row in rows}
        covers |= COARSE_TYPES if rows == TYPES else {OTHERS: (OTHERS,)}
        found: dict[str, dict[str, SourceRow]] = {o: {} for o in (given.options if given else [""])}
        required = "source basis when" if given else "source basis"
        for block in blocks.sequence():
            fields = block.fields(required, f"how size {' '.join(forms)}")
            provenance = read_provenance(block, self.sources)
            options = _read_options(fields["when"], found) if given else [""]
            used = [form for form in forms if form in fields]
            if len(used) != 1:
                raise block.error(f"needs exactly one of {', '.join(forms)}")
            for name, node in fields[used[0]].keyed_by(covers, "row").items():
                row = _read_row(node, finding, used[0], provenance, fields["size"])
                for option in options:
                    if twice := found[option].keys() & covers[name]:
                        raise node.error(f"a second figure for {min(twice)}")
                    found[option] |= dict.fromkeys(covers[name], row)
        for option, by_row in found.items():
            if OTHERS not in by_row and (missing := [row for row in rows if row not in by_row]):
                where = f" when {given.name} is {option}" if given else ""
                raise blocks.error(f"no figure for {', '.join(missing)}{where}")
        return tuple(tuple(own.get(row) or own[OTHERS] for row in rows) for own in found.values())


def _read_options(node: Node, known: Collection[str]) -> list[str]:
    """Read one option, or several that are written `a|b`."""
    return [node.holding(text).one_of(known, "option") for text in node.text().split("|")]


def _read_ladder(node: Node, finding: Finding) -> tuple[int, ...]:
    """Read a sign of bleeding's options, from the least like a bleed up. A number has none."""
    if not node:
        return ()
    if not isinstance(finding, Choice):
        node.one_of(["rising"], "order of a number")
        return ()
    if len(ladder := node.several_of(finding.options, "option")) < 2:
        raise node.error("expected at least two options, from the least like a bleed to the most")
    return tuple(map(list(finding.options).index, ladder))


def _read_row(
    node: Node, finding: Finding, form: str, provenance: Provenance, usual_size: Node
) -> SourceRow:
    """Read one row. If it was fitted, it also holds the estimate that the fit started from."""
    fields = node.mapping()
    if "estimated" in fields:
        if provenance.basis != "estimated":
            raise node.error(f"a fitted row is an estimate, so it cannot be {provenance.basis}")
        provenance = Provenance(provenance.source, "estimated", f"{provenance.how} {FITTED}")
    if not (written_size := fields["size"] or usual_size):
        raise node.error("missing key 'size'")
    size = written_size.number(1)
    if isinstance(finding, Measure):
        node.fields("mean sd", "size estimated")
        mean = fields["mean"].number(finding.low, finding.high)
        spread = fields["sd"].number(finding.step / 2, finding.high)
        return SourceRow((mean, spread), size, provenance, node)
    assert isinstance(finding, Choice)
    node.keyed_by(["size", "estimated", "unrecorded", *finding.options], "key")
    total = size if form == "counts" else 100
    unrecorded = fields["unrecorded"].number(0, total) / total
    shares = read_shares(node, finding.options, total, may_omit=finding.name == "lesions")
    return SourceRow(shares, size * (1 - unrecorded), provenance, node)


def _read_span(node: Node, finding: Finding) -> tuple[float, float]:
    if not node or not isinstance(finding, Measure):
        return (-float("inf"), float("inf"))
    if len(ends := node.sequence()) != 2:
        raise node.error("expected [lowest, highest]")
    low = ends[0].number(finding.low, finding.high)
    return (low, ends[1].number(low, finding.high))
