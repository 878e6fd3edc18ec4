import os
import subprocess
from pathlib import Path

import pytest

from headers import Headers

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["WIDEBERTH_LIBRARY"]).resolve().parent
HEADERS = Headers(ROOT / "include" / "wideberth")
EVERY_HEADER = "#include <wideberth/io.h>\n#include <wideberth/wideberth.h>\n"
CC = os.environ.get("CC", "cc")
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{ROOT}/include"]


def build_program(folder, text, *more):
    """Links C to the shared libraries, so that it can use nothing else."""
    (folder / "program.c").write_text(text)
    subprocess.run([CC, "-std=c11", *STRICT, "program.c", *more, "-o", "program", f"-L{BUILD}",
                    f"-Wl,-rpath,{BUILD}", "-lwideberth_io", "-lwideberth", "-lm"],
                   cwd=folder, check=True)
    return folder / "program"


@pytest.fixture
def folder(tmp_path):
    """A place to write in, from which examples/ is found as from the project's root."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    return tmp_path
