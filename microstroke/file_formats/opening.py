"""Opens a table by what the file holds, whatever it is called."""

import gzip
import io
import re
import zlib

from microstroke.errors import InputError
from microstroke.file_formats.data_frames import read_frame
from microstroke.file_formats.delimited import read_delimited
from microstroke.file_formats.json_lines import read_json_array, read_json_lines
from microstroke.file_formats.limits import MOST_BYTES, MOST_ROW_BYTES, allow_unpacked_bytes
from microstroke.file_formats.sheet import Guide, Sheet
from microstroke.file_formats.table_file import TableFile
from microstroke.files import decode

ZIP, GZIP = b"PK\x03\x04", b"\x1f\x8b"
OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an .xls or password-protected workbook",
    b"PAR1\x15": "a Parquet file",
    b"ARROW1\0": "an Arrow file",
    b"SQLite format 3\0": "an SQLite database",
    b"\0\x01\0\0Standard ": "an Access database",
    b"\0" * 12 + b"\xc2\xea\x81\x60": "a SAS data set",
    b"X\n\0\0\0": "an R data file",
    b"RDX3\n": "an R data file",
    b"%PDF-": "a PDF",
    b"BZh91AY": "packed with bzip2",
    b"\xfd7zXZ": "packed with xz",
    b"\x28\xb5\x2f\xfd": "packed with Zstandard",
    b"7z\xbc\xaf": "a 7-Zip archive",
}
STATA_OR_SPSS = re.compile(rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01|(?P<spss>\$FL[23])")
JSON_ARRAY = re.compile(rb"(?:(?:#|//|```)[^\n]*\n)*\[\s*(?=\{)")
# A list that is empty or starts with something else. A CSV file may start with `[id],[age]`.
OTHER_ARRAY = re.compile(
    rb'\[\s*(?:(?P<empty>\]\s*\Z)|\[|(?:null|true|false|-?[0-9.]+|"[^"\n]*")\s*(?:,|\]\s*\Z))'
)
# An object on the first line, or below a comment or a title. A note in a CSV file may hold one too.
JSON_LINES = re.compile(rb'\{|(?:(?:#[^\n]*|[^"\n{#][^"\n]*)?\n)+\{ *"[^"\n]+" *:')


def read_sheet(file: TableFile, guide: Guide) -> Sheet:
    """Read a file or frame as a sheet of text cells."""
    if file.frame is not None:
        return read_frame(file.frame)
    content = file.take_content()
    try:
        content = _unpack(content) if content.startswith(GZIP) else content
        for start, kind in OTHER_FILES.items():
            if content.startswith(start):
                raise InputError(f"is {kind}; save the table as CSV or plain .xlsx")
    except InputError as error:
        raise InputError(f"{file.path}: {error}") from None
    if not (content.isascii() or content.startswith(ZIP) or STATA_OR_SPSS.match(content)):
        text = decode(content, str(file.path))
        del content  # a third copy of a large file would be the peak of memory
        content = text.encode()
        del text
    try:
        return _read(content, guide, file.sheet_name)
    except InputError as error:
        raise InputError(f"{file.path}: {error}", error.field) from None


def _unpack(content: bytes) -> bytes:
    most = allow_unpacked_bytes(len(content))
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(most + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError("is a damaged or incomplete gzip file") from None
    if len(unpacked) > most:
        raise InputError(f"unpacks to more than the limit of {most:,} bytes for a file of its size")
    return unpacked


def _read(content: bytes, guide: Guide, sheet_name: str | None) -> Sheet:
    if len(content) > MOST_BYTES:
        raise InputError(f"larger, as UTF-8, than the limit of {MOST_BYTES:,} bytes")
    if content.startswith(ZIP):
        from microstroke.file_formats.workbook import read_workbook

        return read_workbook(content, guide, sheet_name)
    if kind := STATA_OR_SPSS.match(content):
        from microstroke.file_formats.stata_spss import read_stata_or_spss

        return read_stata_or_spss(content, "SPSS" if kind["spss"] else "Stata", guide)
    if b"\n" not in content[:MOST_ROW_BYTES] and b"\r" in content[:MOST_ROW_BYTES]:
        content = content.replace(b"\r", b"\n")
    start = content[:4096].lstrip()
    if b"\0" in start.partition(b"\n")[0]:
        raise InputError("not a text table; save it as CSV (UTF-8) or .xlsx")
    if opening := JSON_ARRAY.match(start):
        return read_json_array(content[content.index(opening[0]) + opening.end() :])
    if opening := OTHER_ARRAY.match(start):
        if opening["empty"]:
            raise InputError("is an empty JSON list, so it holds no cases")
        return read_json_array(content[content.index(b"[") + 1 :])
    if JSON_LINES.match(start):
        return read_json_lines(content)
    return read_delimited(content, guide)
