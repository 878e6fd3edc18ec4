"""The headers keep the conventions that base.h states."""

import subprocess

import pytest

from conftest import CC, EVERY_HEADER, HEADERS, ROOT, STRICT, build_program

SIZED = [name for name, struct in HEADERS.structs.items() if struct.kind == "sized"]


@pytest.mark.parametrize("compiler", [[CC, "-xc", "-std=c11"], ["c++", "-xc++", "-std=c++11"]])
def test_each_header_compiles_alone(compiler):
    subprocess.run([*compiler, *STRICT, "-fsyntax-only", *HEADERS.paths], check=True)


def test_two_headers_gather_the_rest():
    included = subprocess.check_output([CC, "-xc", "-M", f"-I{ROOT}/include", "-"], text=True,
                                       input=EVERY_HEADER)
    assert [path.name for path in HEADERS.paths if str(path) not in included] == []


def test_every_declaration_is_understood():
    text = "".join(path.read_text() for path in HEADERS.paths)
    assert len(HEADERS.functions) == text.count("\nWBR_API ")
    assert len(HEADERS.structs) == sum(line.startswith("typedef struct") and line.endswith("{")
                                       for line in text.splitlines())


def test_every_struct_says_whether_it_may_grow():
    assert [name for name, struct in HEADERS.structs.items() if struct.kind == "unmarked"] == []
    assert {name for name in HEADERS.structs if name.endswith("_options")} <= set(SIZED)


def test_no_new_field_can_hide_in_the_padding_of_a_sized_struct(folder):
    lines = []
    for name in SIZED:
        last = HEADERS.structs[name].last_field
        lines.append(f"_Static_assert(offsetof({name}, {last}) + sizeof((({name} *)0)->{last}) == "
                     f'sizeof({name}), "{name} ends in padding");')
    build_program(folder, EVERY_HEADER + "\n".join(lines) + "\nint main(void) {}")


def test_a_call_that_returns_a_status_takes_the_error_last():
    for name, (result, parameters) in HEADERS.functions.items():
        assert (result == "wbr_status") == (parameters[-1:] == [("wbr_error *", "error")]), name


def test_whatever_is_made_comes_last_and_can_be_destroyed():
    for name, (_, parameters) in HEADERS.functions.items():
        for kind, _ in parameters:
            if kind.endswith("**") and not kind.startswith("const"):
                assert parameters[-2][0] == kind, name
                assert kind.rstrip(" *") + "_destroy" in HEADERS.functions, name
