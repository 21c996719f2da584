"""Random edits to a copy of today's knowledge are found and made again, exactly."""

import json
from copy import deepcopy
from random import Random

import pytest

from microstroke.document import parse_document, write_json
from microstroke.knowledge.folder import DOCUMENTS
from microstroke.knowledge.local.copies import read_copy
from microstroke.knowledge.local.edits import apply_edits
from microstroke.knowledge.local.originals import Original


def list_places(content):
    keys = content if isinstance(content, dict) else range(len(content))
    for key in keys:
        yield content, key
        if not isinstance(content[key], str):
            yield from list_places(content[key])


def edit_at_random(content, random):
    places = list(list_places(content))
    (holder, key), (other, other_key) = random.choice(places), random.choice(places)
    new = random.choice([f"ours {random.random()}", deepcopy(other[other_key])])
    action = random.choice(["change", "remove", "add", "shuffle"])
    if action == "change":
        holder[key] = new
    elif action == "remove" and key != "signs_of_bleeding":
        del holder[key]
    elif isinstance(holder, dict):
        holder[f"ours {random.random()}"] = new
    elif action == "add":
        holder.insert(key, new)
    else:
        random.shuffle(holder)


@pytest.mark.parametrize("name", DOCUMENTS)
def test_before_any_upgrade_a_copy_means_just_what_it_says(knowledge, name):
    shipped = {each: knowledge.document(each) for each in ("findings", "rules", name)}
    original, random = Original.of("today", shipped), Random(name)
    for _ in range(10):
        content = json.loads(write_json(shipped[name]))
        for _ in range(4):
            edit_at_random(content, random)
        mine = parse_document(json.dumps(content), "mine")
        edited = apply_edits(shipped, read_copy(name, mine, original, shipped))[name]
        result = parse_document(write_json(edited), "result")
        assert Original.of("", {name: result}) == Original.of("", {name: mine})
