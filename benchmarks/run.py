"""Times every command and library call, on invented inputs of several sizes.

uv run --extra dev python benchmarks/run.py [PART ...] [--peer PEER.py]
"""

import argparse
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

import audit
import bedside
import care
import frames
import pocket
import research
import small_commands
import web
import year

import registry

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts",
        nargs="*",
        help="bedside, small, audit, care, frames, registry, year, research, web or pocket",
    )
    parser.add_argument("--peer", help="a script to set the audit beside; see audit.py")
    arguments = parser.parse_args()
    parts = {
        "bedside": bedside.main,
        "small": small_commands.main,
        "audit": partial(audit.main, peer=arguments.peer),
        "care": care.main,
        "frames": frames.main,
        "registry": registry.main,
        "year": year.main,
        "research": research.main,
        "web": web.main,
        "pocket": pocket.main,
    }
    sys.stdout.reconfigure(line_buffering=True)
    for name in arguments.parts or parts:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["MICROSTROKE_HOME"] = scratch
            print(f"\n== {name}")
            parts[name](Path(scratch))
