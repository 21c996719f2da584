"""Packs files into one, which the browser lays out as folders without copying or inflating each."""

import json

Files = dict[str, bytes]


def pack_files(files: Files) -> bytes:
    """Return a line of JSON that gives each path's size, and then the contents in that order."""
    sizes = {path: len(files[path]) for path in sorted(files)}
    return b"".join([json.dumps(sizes).encode(), b"\n", *(files[path] for path in sizes)])
