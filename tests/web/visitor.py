"""Uses the pages as a browser without scripts would: by their links, fields and buttons."""

import re
from dataclasses import dataclass

from bs4 import BeautifulSoup

ENDINGS = {"m": "Min ago", "h": "Hours ago"}
DRAWINGS = re.compile(r"<symbol .*?</symbol>|<use [^>]*>")  # slow to parse, and without words


def read_text(element):
    return " ".join(element.get_text().split())


@dataclass
class Tab:
    """One tab. It keeps the page that it last drew, however old that grows."""

    client: object
    root: str = "http://localhost"
    response: object = None
    page: BeautifulSoup = None
    taps: int = 0

    def open(self, address="/", **options):
        place = "/" + self.root.split("/", 3)[3] if self.root.count("/") > 2 else ""
        if self.response is not None:
            assert address.startswith(place + "/"), f"{address} leaves the sub-folder"
            address = address.removeprefix(place)
        self.response = self.client.open(address, base_url=self.root, **options)
        if self.response.location:
            return self.open(self.response.location)
        self.page = BeautifulSoup(DRAWINGS.sub("", self.response.text), "html.parser")
        self.address = place + address
        assert self.response.status_code != 500, self.text
        return self

    def duplicate(self):
        return Tab(self.client, self.root, self.response, self.page)

    def reload(self):
        return self.open(self.page.select_one("[data-live]")["data-live"])

    def find(self, words):
        controls = self.page.main(["a", "button"]) + self.page(["a", "button"])
        starting = [each for each in controls if read_text(each).lower().startswith(words.lower())]
        assert starting, f"no {words!r} in: {self.text}"
        return next((each for each in starting if read_text(each) == words), starting[0])

    def tap(self, control, **typed):
        """Follow a link, or press a button after filling in some fields of its form."""
        self.taps += 1
        control = self.find(control) if isinstance(control, str) else control
        if control.name == "a":
            return self.open(control["href"])
        form = (
            self.page.find(id=control["form"])
            if control.has_attr("form")
            else control.find_parent("form")
        )
        fields = {
            field["name"]: field.get("value", field.string or "")
            for field in form.select(
                "input:not([type=radio], [type=file]), input[checked], textarea"
            )
        }
        for select in form.select("select"):
            option = select.select_one("[selected]") or select.option
            fields[select["name"]] = option.get("value", option.string)
        assert all(form.find(attrs={"name": name}) for name in typed), typed
        if control.has_attr("name"):
            fields[control["name"]] = control["value"]
        return self.open(form["action"], method="POST", data=fields | typed)

    def press(self, *controls):
        for control in controls:
            self.tap(control)
        return self

    def select(self, selector):
        return [read_text(element) for element in self.page.select(selector)]

    def read_field(self, name):
        return self.page.find("input", attrs={"name": name})["value"]

    @property
    def text(self):
        return read_text(self.page.find(id="page") or self.page)

    @property
    def answers(self):
        return "; ".join(self.select(".answer-list button > span:first-child"))

    @property
    def problem(self):
        return " ".join(self.select(".problem:not([hidden])"))

    def begin(self, label="ED 7"):
        """Start a patient, and answer up to the list of signs."""
        self.tap("New patient", label=label).tap("Not yet done").tap("Min ago", typed="80")
        return self.tap("Next", typed="6 mmol").tap("Next", typed="150/90").tap("Alert")

    def work_up(self, replies, knowledge):
        """Answer for a whole patient. Return the same replies as lines for the terminal."""
        lines = []
        while not self.page.select("[value=finish]"):
            screen = self.read_field("screen")
            if self.page.select(".tick"):
                lines.append(self._tick(knowledge.routine.screens[screen], replies))
            elif doubt := self.page.select_one("[value^='clarify ']"):
                self.tap(doubt)
                lines.append("1")
            else:
                lines.append(self._answer(screen, replies))
            assert not self.problem
        self.tap("Finish")
        return [*lines, ""]

    def _tick(self, screen, replies):
        keys = []
        for key, tick in screen.ticks.items():
            is_present = tick.finding.read(replies.get(tick.finding.name, "")) == tick.code
            if is_present and (box := self.page.select_one(f".tick[data-key='{key}']:not(.yes)")):
                self.tap(box)
                keys.append(key)
        self.tap("None of")
        return " ".join([*keys, "n"])

    def _answer(self, screen, replies):
        reply = replies.get(screen, "no" if self.page.select("[value='choose no']") else "")
        if screen == "age_and_sex":
            self.tap({"f": "Female", "m": "Male"}[replies["sex"]], typed=replies["age"])
            return replies["age"] + replies["sex"]
        if not reply:
            self.tap("Unknown")
        elif screen.startswith("hours_since"):
            number = reply.rstrip("mh")
            self.tap(ending := ENDINGS[reply.removeprefix(number)], typed=number)
            return f"{number} {ending}"
        elif self.page.select(".entry"):
            self.tap("Next", typed=reply)
        else:
            self.tap(self.page.select_one(f"[value='choose {reply}']"))
        return reply
