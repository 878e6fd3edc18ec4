"""The check refuses each kind of break in a small library, and allows each kind of growth."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECK = Path(__file__).resolve().parents[1] / "check.py"
HEADER = """#include <stddef.h>
#define WBR_API
#define WBR_MOST 10
typedef enum wbr_kind { WBR_ROUND = 0, WBR_SQUARE = 1 } wbr_kind;
typedef enum wbr_flag { WBR_UNUSED_BIT = 4 } wbr_flag;
typedef struct wbr_thing wbr_thing;
/// Final.
typedef struct wbr_point {
    double x, y;
} wbr_point;
typedef struct wbr_options {
    size_t size;
    wbr_point at;
    double step, gap;
    wbr_kind kind;
} wbr_options;
/// May grow.
typedef struct wbr_answer {
    int count;
} wbr_answer;
WBR_API const wbr_answer *wbr_ask(wbr_thing *thing, const wbr_options *options, float limit);
WBR_API void wbr_drop(wbr_thing *thing);
"""
SOURCE = """#include "small.h"
struct wbr_thing { int secret; };
const wbr_answer *wbr_ask(wbr_thing *thing, const wbr_options *options, float limit) { return 0; }
void wbr_drop(wbr_thing *thing) {}
"""
APPENDED = ("wbr_kind kind;", "wbr_kind kind; double later;")
GROWTH = {
    "no change": [],
    "an added function": [("secret; };", "secret; }; void wbr_later(void) {}")],
    "an added enumerator": [("WBR_SQUARE = 1", "WBR_SQUARE = 1, WBR_OVAL = 2")],
    "a field after a sized struct": [APPENDED],
    "a field after a struct that may grow": [("int count;", "int count; wbr_point later;")],
    "a changed private struct": [("int secret;", "double other, secret;")],
}
BREAKS = {
    "a removed function": ("wbr_drop", [("void wbr_drop(wbr_thing *thing) {}", "")]),
    "a changed argument": ("wbr_ask", [("float limit", "double limit")]),
    "an added argument": ("wbr_drop", [("*thing)", "*thing, int how)")]),
    "reordered fields": ("step", [("step, gap", "gap, step")]),
    "a renamed field": ("count", [("int count", "int total")]),
    "a retyped field": ("count", [("int count", "float count")]),
    "a changed enumerator": ("WBR_SQUARE", [("WBR_SQUARE = 1", "WBR_SQUARE = 2")]),
    "a changed bit that no function names": ("WBR_UNUSED_BIT", [("BIT = 4", "BIT = 8")]),
    "a changed macro": ("WBR_MOST", [("MOST 10", "MOST 9")]),
    "a field after a final struct": ("wbr_point", [("x, y;", "x, y, z;")]),
    "a field in old padding": ("later", [("wbr_kind kind;", "wbr_kind kind; int later;")]),
    "a field in the middle": ("later", [("step, gap", "step, later, gap")]),
    "reordered fields in a struct that grew": ("step", [APPENDED, ("step, gap", "gap, step")]),
    "a change beneath a struct that grew": ("wbr_point", [APPENDED, ("x, y;", "y, x;")]),
}


def check(folder, edits, *options, debug="-g"):
    header, source = HEADER, SOURCE
    for old, new in edits:
        assert old in header + source
        header, source = header.replace(old, new), source.replace(old, new)
    (folder / "small.h").write_text(header)
    (folder / "small.c").write_text(source)
    subprocess.run(["cc", debug, "-shared", "-fPIC", "small.c", "-o", "libsmall.so"], cwd=folder,
                   check=True)
    return subprocess.run([sys.executable, CHECK, *options, "record", ".", "libsmall.so"],
                          cwd=folder, capture_output=True, text=True)


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    check(folder, [], "--record").check_returncode()
    return folder / "record"


@pytest.fixture
def folder(released, tmp_path):
    shutil.copytree(released, tmp_path / "record")
    return tmp_path


def test_the_record_holds_nothing_private(released):
    text = (released / "libsmall.abi").read_text()
    assert "wbr_thing" in text and "secret" not in text and str(released.parent) not in text


@pytest.mark.parametrize("name", GROWTH)
def test_growth_passes(folder, name):
    ran = check(folder, GROWTH[name])
    assert ran.returncode == 0, ran.stdout + ran.stderr


@pytest.mark.parametrize("name", BREAKS)
def test_a_break_fails_and_is_named(folder, name):
    word, edits = BREAKS[name]
    ran = check(folder, edits)
    assert ran.returncode == 1 and word in ran.stdout, ran.stdout + ran.stderr


def test_a_break_cannot_be_recorded(folder):
    edits = BREAKS["a changed argument"][1]
    assert check(folder, edits, "--record").returncode == check(folder, edits).returncode == 1


def test_a_library_without_debugging_information_is_refused(folder):
    ran = check(folder, [], debug="-g0")
    assert ran.returncode == 1 and "debugging information" in ran.stderr
