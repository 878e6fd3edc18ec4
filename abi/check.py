"""Holds shared libraries and their headers to the record of what was released."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import corpus
from headers import Headers

FACTS = "headers.txt"


def record_of(library: Path, records: Path) -> Path:
    return records / (library.name.partition(".")[0] + ".abi")


def differences(library: Path, headers: Headers, record: Path) -> str:
    current = corpus.read(library, headers)
    corpus.take_back_growth(current, ElementTree.parse(record).getroot(), headers)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, record.name)
        corpus.write(current, path)
        # To abidiff a renamed field is harmless, but it stops a program from compiling.
        compared = subprocess.run(
            ["abidiff", "--harmless", "--no-added-syms", "--no-default-suppression", record, path],
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return f"{library.name}: {compared.stdout}" if compared.returncode else ""


def breaks(libraries: list[Path], headers: Headers, records: Path) -> list[str]:
    facts = set(headers.facts())
    found = [f"The headers no longer have: {fact}"
             for fact in (records / FACTS).read_text().splitlines() if fact not in facts]
    found += [differences(each, headers, record_of(each, records)) for each in libraries]
    return [text for text in found if text]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true",
                        help="then record what was added; to record a break, delete the records")
    parser.add_argument("records", type=Path)
    parser.add_argument("headers", type=Path)
    parser.add_argument("libraries", type=Path, nargs="+", help="built with debugging information")
    given = parser.parse_args()
    headers = Headers(given.headers)

    if not given.record or (given.records / FACTS).exists():
        found = breaks(given.libraries, headers, given.records)
        print("\n".join(found) or "The interface is compatible with its record.")
        if found:
            return 1
    if given.record:
        given.records.mkdir(exist_ok=True)
        (given.records / FACTS).write_text("\n".join(headers.facts()) + "\n")
        for library in given.libraries:
            corpus.write(corpus.read(library, headers), record_of(library, given.records))
    return 0


if __name__ == "__main__":
    sys.exit(main())
