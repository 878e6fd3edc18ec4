"""A library's interface in libabigail's XML."""

import subprocess
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from headers import Headers

ABIDW = ["abidw", "--exported-interfaces-only", "--drop-undefined-syms", "--no-corpus-path",
         "--no-comp-dir-path", "--no-show-locs", "--no-elf-needed", "--no-architecture",
         "--no-parameter-names", "--type-id-style", "hash"]


def _make_opaque(struct: Element) -> None:
    kept = {key: struct.attrib[key] for key in ("name", "is-struct", "visibility", "id")}
    struct.clear()
    struct.attrib.update({**kept, "is-declaration-only": "yes"})


def _reachable(functions: list[Element], types: dict[str, Element]) -> list[Element]:
    found: dict[str, Element] = {}
    waiting = list(functions)
    while waiting:
        for each in waiting.pop().iter():
            used = each.get("type-id")
            if used and used not in found:
                found[used] = types[used]
                waiting.append(types[used])
    return list(found.values())


def read(library: Path, headers: Headers) -> Element:
    """The exported functions and the public types that they reach, in an order of their own.

    abidw's --drop-private-types keeps any private struct that is defined in a .c file, and its
    order follows the source files. Either would change the record when the interface had not.
    """
    corpus = ElementTree.fromstring(subprocess.check_output([*ABIDW, str(library)]))
    functions, types = [], {}
    for unit in corpus.findall("abi-instr"):
        corpus.remove(unit)
        for each in unit:
            if each.tag == "class-decl" and each.get("name") not in headers.structs:
                _make_opaque(each)
            if "elf-symbol-id" in each.attrib:
                functions.append(each)
            elif "id" in each.attrib:
                types[each.attrib["id"]] = each

    described = {each.get("name") for each in functions}
    missing = [each.attrib["name"] for each in corpus.iter("elf-symbol")
               if each.get("name") not in described]
    if missing:
        raise SystemExit(f"{library} has no debugging information for {missing[0]}")
    unit = ElementTree.SubElement(corpus, "abi-instr", {"address-size": "64", "path": "public",
                                                        "language": "LANG_C11"})
    unit.extend(sorted(_reachable(functions, types) + functions,
                       key=lambda each: (each.tag, each.get("name", ""), each.get("id", ""))))
    return corpus


def _take_back_fields(struct: Element, recorded: Element, kind: str) -> None:
    added = struct[len(recorded):]
    size = recorded.attrib["size-in-bits"]
    # A field in a sized struct's old padding would be read from bytes that its caller never set.
    if not added or kind == "sized" and int(added[0].attrib["layout-offset-in-bits"]) < int(size):
        return
    del struct[len(recorded):]
    struct.set("size-in-bits", size)


def take_back_growth(corpus: Element, record: Element, headers: Headers) -> None:
    """Removes the enumerators and fields that base.h allows to be added since the record.

    A suppression for abidiff would also hide every other change to a type that grew.
    """
    known = {each.get("name") for each in record.iter("enumerator")}
    for enum in corpus.iter("enum-decl"):
        enum[:] = [each for each in enum if each.tag != "enumerator" or each.get("name") in known]

    recorded = {each.get("name"): each for each in record.iter("class-decl") if len(each)}
    for struct in list(corpus.iter("class-decl")):
        name = struct.attrib["name"]
        if len(struct) and name in recorded and headers.structs[name].kind in ("sized", "growing"):
            _take_back_fields(struct, recorded[name], headers.structs[name].kind)


def write(corpus: Element, path: Path) -> None:
    ElementTree.indent(corpus, " ")
    path.write_text(ElementTree.tostring(corpus, "unicode") + "\n", encoding="utf-8")
