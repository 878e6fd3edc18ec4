"""The package's copies of the C declarations are those of the headers."""

import ctypes
import re
import subprocess

from conftest import ROOT
from headers import Headers
from wideberth import _library, _structs

HEADERS = Headers(ROOT / "include" / "wideberth")


def test_structs_have_the_layout_of_the_headers():
    lines = [f'#include "{path}"' for path in HEADERS.paths]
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
    letters = {"size_t": "z", "uint32_t": "u", "float": "f", "double": "d", "bool": "b",
               "uint64_t": "q", "wbr_vec3": "v"}
    declared = {
        name.removeprefix("wbr_"): "".join("p" if "*" in kind else letters.get(kind, "i")
                                           for kind, _ in function.parameters)
        for name, function in HEADERS.functions.items()}
    ours = {name: kinds + "p" for name, kinds in _library.FALLIBLE.items()}
    ours.update({name: kinds for name, (_, kinds) in _library.PLAIN.items()
                 if not name.startswith("python_")})
    assert ours == {name: declared[name] for name in ours}
