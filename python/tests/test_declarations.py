"""The package's copies of the C declarations are those of the headers."""

import ctypes
import re
import subprocess

from conftest import ROOT
from wideberth import _library, _structs

SOURCES = [*(ROOT / "include" / "wideberth").glob("*.h"), ROOT / "python" / "native.c"]


def test_structs_have_the_layout_of_the_headers():
    lines = [f'#include "{path}"' for path in SOURCES]
    for name, struct in vars(_structs).items():
        if not hasattr(struct, "_fields_"):
            continue
        c_name = "wbr" + re.sub("[A-Z]", lambda match: "_" + match[0].lower(), name)
        lines.append(f'_Static_assert(sizeof({c_name}) == {ctypes.sizeof(struct)}, "{name}");')
        for field, kind in struct._fields_:
            lines.append(f"_Static_assert(offsetof({c_name}, {field}) == "
                         f"{getattr(struct, field).offset} && sizeof((({c_name} *)0)->{field}) == "
                         f'{ctypes.sizeof(kind)}, "{name}.{field}");')
    assert len(lines) > 200
    subprocess.run(["cc", "-fsyntax-only", f"-I{ROOT}/include", "-xc", "-"], check=True,
                   input="\n".join(lines), text=True)


def test_functions_take_the_arguments_of_the_headers():
    letters = {"size_t": "z", "uint32_t": "u", "float": "f", "double": "d", "bool": "b", "void": "",
               "uint64_t": "q", "wbr_vec3": "v"}
    text = "".join(path.read_text() for path in SOURCES)
    declared = {
        name: "".join("p" if "*" in each else letters.get(each.split()[0], "i")
                      for each in parameters.split(","))
        for name, parameters in re.findall(r"WBR_API [^;(#]*?\bwbr_(\w+)\(([^;]*)\);", text)}
    ours = {name: kinds + "p" for name, kinds in _library.FALLIBLE.items()}
    ours.update({name: kinds for name, (_, kinds) in _library.PLAIN.items()})
    assert ours == {name: declared[name] for name in ours}
