"""Lays a profile over one table's header, which gives its layout."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from zoneinfo import ZoneInfo

from microstroke.cohorts.dates import ORDERS
from microstroke.cohorts.diagnosis_columns import ROLES
from microstroke.cohorts.flow import Stops
from microstroke.cohorts.guessing import ColumnNames, guess_omitted
from microstroke.cohorts.layout import COMBINATIONS, Layout, MappedColumn, MappedFinding, TimeSource
from microstroke.cohorts.patterns import is_backwards, is_comparable, matches
from microstroke.cohorts.profile import Profile, find_columns, is_pattern, rule_out_column
from microstroke.cohorts.recoding import NO, YES, Recoding, Words
from microstroke.cohorts.redcap import split_checkbox
from microstroke.cohorts.times import MINUTES_TO, TIME_NAMES
from microstroke.cohorts.vocabulary import load_vocabulary, plain
from microstroke.document import Fields, Node
from microstroke.errors import InputError, find_nearest, quote
from microstroke.file_formats.sheet import Sheet
from microstroke.knowledge.cases import UNKNOWN
from microstroke.knowledge.findings import Choice, Finding, Measure, squash_name
from microstroke.knowledge.questions import Question
from microstroke.knowledge.stroke_types import COARSE_TYPES, LABEL_CODES, TYPES

COLUMN_KEYS = "column columns values no_may_be_missing role ticked combine unknown_if"
EDIT = "EDIT"  # a draft's place for a meaning; until it is filled in, the value is read as usual


def apply_profile(profile: Profile, sheet: Sheet, names: ColumnNames, stops: Stops) -> Layout:
    """Return what a profile says of this sheet. If the reading goes on, faulty entries are left."""
    builder, top = _LayoutBuilder(profile, sheet, names), profile.entries
    with stops:
        builder.set_words()
    if not profile.is_drafted:
        with stops:
            top = Fields(top | guess_omitted(sheet, names, profile))
    for name, node in top["findings"].mapping().items():
        with stops:
            builder.add_finding(name, node)
    for key, node in top.items():
        with stops:
            builder.add(key, node)
    layout = builder.layout
    if builder.is_provisional:
        layout.lacking = [entry.target.name for entry in layout.findings if not entry.columns]
    layout.findings = [entry for entry in layout.findings if entry.columns]
    return layout


class _LayoutBuilder:
    """Finds the columns that a profile's entries name, and puts them into a layout."""

    def __init__(self, profile: Profile, sheet: Sheet, names: ColumnNames) -> None:
        self.profile, self.sheet, self.names = profile, sheet, names
        self.layout = Layout(profile.name, profile=profile)
        self.words, self.is_provisional = names.words, False

    def set_words(self) -> None:
        """Take the profile's words for yes and no, and its codes for a missing value."""
        top = self.profile.entries
        own = top["words"].fields("", "yes no unknown")
        yes, no, unknown = (_list_texts(own[key]) for key in ("yes", "no", "unknown"))
        if both := set(map(squash_name, yes)) & set(map(squash_name, no)):
            raise top["words"].error(f"{quote(min(both))} cannot mean both yes and no")
        self.words = self.words.add_truth(dict.fromkeys(yes, YES) | dict.fromkeys(no, NO))
        self.layout.missing = top["missing"].texts() + unknown
        self.is_provisional = top["provisional"].flag()

    def add_finding(self, name: str, node: Node) -> None:
        """Add one of the profile's `findings`, unless it is known only after the scan."""
        questionnaire, earlier = self.names.questionnaire, self.layout.findings
        joint = {name: q for name, q in questionnaire.questions.items() if q.form != "single"}
        known = [
            own for own in (*questionnaire.findings, *joint) if own not in questionnaire.events
        ]
        node.holding({name: node}).keyed_by(known, "finding")
        if name in joint:
            entries = self.read_pair(node, joint[name])
        else:
            entries = [self.read_entry(node, questionnaire.findings[name])]
        after_scan = set(map(plain, self.profile.entries["after_scan"].texts()))
        for entry in entries:
            columns = {plain(self.sheet.header[position]) for position in entry.positions}
            # A draft may name the scan's result, for an import. An audit never asks for it.
            if columns & after_scan or (name == "imaging" and not self.profile.is_drafted):
                raise node.error("is known only after the scan, so it cannot be an input")
            if any(entry.target is own.target and own.columns for own in earlier):
                raise node.error(f"gives {entry.target.name} a second time")
        earlier += entries

    def add(self, key: str, node: Node) -> None:
        """Add one of the profile's keys, other than its findings."""
        layout, names = self.layout, self.names
        match key:
            case "diagnosis":
                entry = self.read_entry(node, names.diagnosis)
                layout.diagnosis = entry if entry.columns else None
            case "confirmed_by":
                entry = self.read_entry(node, names.method)
                layout.method = entry if entry.columns else None
            case "compared":
                entries = (self.read_entry(own, names.diagnosis) for own in node.sequence())
                layout.checks = [own for entry in entries for own in entry.columns]
            case "id" | "site" | "admitted" | "born":
                setattr(layout, key, next(iter(self.find_columns(node)), None))
            case "site_name":
                layout.site_name = " ".join(node.text().split())
            case "date_order":
                layout.date_order = node.one_of(ORDERS, "order")
            case "times":
                layout.times = self.read_times(node)
            case "time_zone":
                try:
                    layout.time_zone = ZoneInfo(node.text())
                except (KeyError, ValueError, OSError):
                    raise node.error("expected a time zone such as Europe/London") from None
            case "gcs":
                layout.coma_scale = self.read_coma_scale(node)
            case "units":  # each column has a column of units, or else one unit
                layout.units = {
                    position: next(iter(find_columns(self.sheet, unit.text())), unit.text())
                    for name, unit in node.mapping().items()
                    for position in self._find(name, unit)
                }
            case "keep":
                layout.keep = [
                    self._read_test(
                        self._find(name, own, is_required=True)[0], own, layout.findings
                    )
                    for name, own in node.mapping().items()
                ]
            case "types":
                layout.types = _read_types(node)
            case "note":
                layout.notes.append(node.text())
            case "left_out":
                layout.left_out = {
                    position: why
                    for why, columns in node.mapping().items()
                    for name in columns.texts()
                    for position in find_columns(self.sheet, name)
                }

    def read_entry(self, node: Node, target: Finding) -> MappedFinding:
        """Read the entry of a finding or of the diagnosis."""
        if isinstance(node.value, str):
            return MappedFinding(target, self._read_columns(node, target))
        fields, entries = node.mapping(), [node]
        if "from" in fields:
            entries = node.fields("from", "combine unknown_if")["from"].sequence()
        combine = fields["combine"].one_of(COMBINATIONS, "way") or "agree"
        if combine == "any" and not _is_yes_no(target):
            raise fields["combine"].error("`any` is for yes-or-no findings")
        columns = [own for entry in entries for own in self._read_columns(entry, target)]
        tests = fields["unknown_if"].mapping().values()
        unknown_if = [self._read_test(n, own) for own in tests for n in self._find(own.key, own)]
        return MappedFinding(target, columns, combine, unknown_if)

    def find_columns(self, node: Node) -> list[int]:
        return self._find(node.text(), node)

    def find_bedside_columns(self, node: Node) -> list[int]:
        """Find a finding's columns. One under a heading that rules it out must be named in full."""
        found = find_columns(self.sheet, node.text()) or self.find_columns(node)
        objections = {n: rule_out_column(self.sheet, n, node.text()) for n in found}
        allowed = [position for position in found if not objections[position]]
        if found and not allowed:
            name = quote(self.sheet.write_full_name(found[0]))
            raise node.error(
                f"{name} is {objections[found[0]]}, so it cannot be an input. If it was known at "
                "the bedside, give that whole name"
            )
        return self._check_single(node.text(), allowed, node)

    def read_pair(self, node: Node, question: Question) -> list[MappedFinding]:
        """Read an entry for one column that holds, say, 180/110."""
        usual = Recoding(question.findings[0], self.words, self.layout.missing)
        positions = self.find_bedside_columns(node)
        entries, accepted = [], question.example
        if question.form == "units":
            accepted = f"a number with its unit, as {accepted}, or one whose unit is under `units`"
        for finding in question.findings:
            read = partial(_read_part, question, usual, finding.name)
            columns = [MappedColumn(position, read, accepted) for position in positions]
            entries.append(MappedFinding(finding, columns))
        return entries

    def read_coma_scale(self, node: Node) -> dict[str, int]:
        """Read `gcs: COLUMN`, or the columns by part, as in `gcs: {E: Eyes, V: Voice}`."""
        known = load_vocabulary().groups["coma_columns"]
        parts = {"total": node} if isinstance(node.value, str) else node.keyed_by(known, "part")
        return {part: n for part, own in parts.items() for n in self.find_bedside_columns(own)[:1]}

    def read_times(self, node: Node) -> dict[str, list[TimeSource]]:
        """Read a profile's `times`, without the sources whose columns a provisional one lacks."""
        entries: dict[str, list[TimeSource]] = {}
        for name, entry in node.keyed_by(TIME_NAMES, "time").items():
            is_several = isinstance(entry.value, dict) and "from" in entry.value
            for source in entry.fields("from")["from"].sequence() if is_several else [entry]:
                others = "only_if" if name in MINUTES_TO else "date not_entered only_if"
                is_bare = isinstance(source.value, str)
                keys = {"column": source} if is_bare else source.fields("column", others)
                found = {key: n for key, own in keys.items() for n in self.find_columns(own)[:1]}
                if keys.keys() - found.keys() <= {"date", "not_entered"}:
                    entries.setdefault(name, []).append(TimeSource(**found))
        return entries

    def _read_test(
        self, position: int, node: Node, findings: Sequence[MappedFinding] = ()
    ) -> MappedColumn:
        """Read a test of a column. A number, such as age, is also read as its finding reads it."""
        numbers = self.sheet.numbers_of_labels.get(position, {})
        listed = node.value if isinstance(node.value, list) else [node]
        patterns = [_check_pattern(own.text(), own) for own in listed]
        measures = [m for m in findings if isinstance(m.target, Measure)]
        mapped = [(m.target, s) for m in measures for s in m.columns if s.position == position]
        test = partial(_test_cell, patterns, self.words, numbers, mapped[:1])
        return MappedColumn(position, test, " or ".join(patterns))

    def _find(self, name: str, node: Node, is_required: bool = False) -> list[int]:
        """Find the columns of a name. A provisional profile lets them be absent."""
        found = self._check_single(name, find_columns(self.sheet, name), node)
        if found or (self.is_provisional and not is_required):
            return found
        match = find_nearest(name, self.sheet.names)
        hint = f"; did you mean {quote(match)}?" if match else ""
        raise node.error(f"the table has no column {quote(name)}{hint}")

    def _check_single(self, name: str, found: list[int], node: Node) -> list[int]:
        if len(found) > 1 and not is_pattern(name):
            raise node.error(f"the table has {len(found)} columns named {quote(name)}")
        return found

    def _read_columns(self, node: Node, target: Finding) -> list[MappedColumn]:
        """Read a column's name, or an entry with `column` or `columns` and their meanings."""
        fields = (
            Fields(column=node) if isinstance(node.value, str) else node.fields("", COLUMN_KEYS)
        )
        if ("column" in fields) == ("columns" in fields):
            raise node.error("needs either `column` or `columns`")
        doubtful_no = fields["no_may_be_missing"].flag()
        if doubtful_no and not _is_yes_no(target):
            raise fields["no_may_be_missing"].error("is for yes-or-no findings")
        role = fields["role"].one_of(ROLES, "role")
        values = {
            _check_pattern(pattern, meaning): _read_code(meaning, target)
            for pattern, meaning in fields["values"].mapping().items()
            if meaning.value != EDIT
        }
        if role == "cause":
            for cause in load_vocabulary().undetermined_causes:
                values.setdefault(cause, LABEL_CODES["ischemic"])
        recoding = Recoding(target, self.words, self.layout.missing, values, doubtful_no)
        names = fields["columns"].sequence() if "columns" in fields else [fields["column"]]
        is_finding = isinstance(target, Choice | Measure)
        find = self.find_bedside_columns if is_finding else self.find_columns
        positions = [position for name in names for position in find(name)]
        if "ticked" in fields:
            ticked = _read_code(fields["ticked"], target)
            return [self._read_box(position, recoding, ticked) for position in positions]
        numbers = self.sheet.numbers_of_labels
        recodings = {n: replace(recoding, numbers_of_labels=numbers.get(n, {})) for n in positions}
        return [MappedColumn(n, own.read, own.accepted, own, role) for n, own in recodings.items()]

    def _read_box(self, position: int, usual: Recoding, ticked: int) -> MappedColumn:
        """Read a checkbox, which may hold its own label. Only a box for yes says no if unticked."""
        unticked = NO if _is_yes_no(usual.target) and ticked == YES else UNKNOWN
        labels = dict.fromkeys((split_checkbox(self.sheet.header[position]) or ())[1:], ticked)
        recoding = replace(usual, values=usual.values | {"no": unticked, "yes": ticked} | labels)
        return MappedColumn(position, recoding.read, "Checked, Unchecked, 1 or 0")


def _list_texts(node: Node) -> list[str]:
    """Read one text, or a list of them."""
    return [node.text()] if node and not isinstance(node.value, list) else node.texts()


def _read_types(node: Node) -> tuple[str, ...]:
    named = node.several_of([*TYPES, *COARSE_TYPES], "type")
    types = {member for name in named for member in COARSE_TYPES.get(name, [name])}
    if len(types) < 2:
        raise node.error("needs at least two types to tell apart")
    return tuple(name for name in TYPES if name in types)


def _test_cell(
    patterns: list[str],
    words: Words,
    numbers_of_labels: dict[str, str],
    measures: list[tuple[Finding, MappedColumn]],
    text: str,
) -> int:
    """Return YES if a cell matches a pattern, as it is written or as a measure reads it."""
    read = (measure.write(code) for measure, own in measures if (code := own.read_or_none(text)))
    pairs = list(product(patterns, [numbers_of_labels.get(text, text), text, *read]))
    if any(matches(pattern, spelling, words.truth) for pattern, spelling in pairs):
        return YES
    if words.is_unknown(text) or any(is_comparable(*pair) for pair in pairs):
        return NO
    raise InputError("not comparable")


def _read_part(question: Question, usual: Recoding, finding: str, text: str) -> int:
    return UNKNOWN if usual.is_blank(text) else question.read(text)[finding]


def _check_pattern(text: str, node: Node) -> str:
    if is_backwards(text):
        raise node.error("a span goes from the lower end to the higher")
    return text


def _is_yes_no(target: Finding) -> bool:
    return isinstance(target, Choice) and target.is_yes_no


def _read_code(node: Node, target: Finding) -> int:
    text = node.text()
    try:
        return target.read(text)
    except InputError as error:
        raise node.error(str(error)) from None
