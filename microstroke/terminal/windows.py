"""Works a Windows console: lets it draw by control codes, and reads its keys and its resizing."""

import ctypes
import struct
import sys
import time

from microstroke.terminal.keyboard import END_OF_INPUT, RESIZED

assert sys.platform == "win32"

KERNEL = ctypes.WinDLL("kernel32")
KERNEL.GetStdHandle.restype = ctypes.c_void_p
INPUT, OUTPUT = (ctypes.c_void_p(KERNEL.GetStdHandle(number)) for number in (-10, -11))
OBEY_CONTROL_CODES = 4
# An INPUT_RECORD: its kind and, of a key, whether it is down, its code and its character.
RECORD = struct.Struct("<H2xi2xH2xH4x")
KEY_EVENT, RESIZE_EVENT, ALT = 1, 4, 0x12
MOST_RECORDS = 1024
WAIT_MS = 100  # Ctrl-C is noticed only between two waits
CONTROL_Z = "\x1a"


def allow_control_codes() -> None:
    """Switch them on, as the classic console of Windows 10 and 11 starts with them off."""
    mode = ctypes.c_ulong()
    if KERNEL.GetConsoleMode(OUTPUT, ctypes.byref(mode)):
        KERNEL.SetConsoleMode(OUTPUT, mode.value | OBEY_CONTROL_CODES)


def read_keys(seconds: float) -> list[str]:
    """Wait up to so many seconds for keys. `msvcrt` cannot tell an arrow key from the letter à."""
    records, count = ctypes.create_string_buffer(RECORD.size * MOST_RECORDS), ctypes.c_ulong()
    deadline = time.monotonic() + seconds
    keys: list[str] = []
    while not keys and time.monotonic() < deadline:
        if KERNEL.WaitForSingleObject(INPUT, WAIT_MS) > 0:
            continue
        if not KERNEL.ReadConsoleInputW(INPUT, records, MOST_RECORDS, ctypes.byref(count)):
            return [END_OF_INPUT]
        for kind, is_down, code, unit in RECORD.iter_unpack(records[: RECORD.size * count.value]):
            if kind == RESIZE_EVENT:
                keys.append(RESIZED)
            elif kind == KEY_EVENT and unit and (is_down or code == ALT):  # Alt+0228 ends on Alt
                keys.append(chr(unit).replace(CONTROL_Z, END_OF_INPUT))
    return keys
