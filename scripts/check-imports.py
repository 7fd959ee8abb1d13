#!/usr/bin/env python3
"""Fails if source files of one crate import each other, directly or in a ring.

A name counts as imported from the file that defines it, however many re-exports lie between. Tests and the
deprecated aliases in `released.rs` are left out. Run it in the repository's root.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# A path of names from the crate's root, such as ("study", "Session").
Name = tuple[str, ...]

COMMENT_OR_STRING = re.compile(r"""//[^\n]*|r#".*?"#|'\\?"'|"(?:\\.|[^"\\])*["]""", re.DOTALL)
TEST_MODULE = re.compile(r"^#\[cfg\(test\)\]\n(?:pub\S* )?mod \w+ \{.*?^\}", re.DOTALL | re.MULTILINE)
USE = re.compile(r"\b(pub\S* )?use ([^;]+);")
PATH = re.compile(r"(?<![\w:])\w+(?:::\w+)+")


@dataclass
class Module:
    file: Path
    # What each `use` brings in, by the name that it has here.
    imports: dict[str, Name]
    # The paths that the file's own code depends on.
    needs: list[Name]


def flatten(tree: str) -> Iterator[tuple[str, Name]]:
    """Turns `a::{b, c::{d as e}}` into each name with its full path."""
    prefixes: list[Name] = [()]
    for text, delimiter in re.findall(r"([^{},]*)([{},]|$)", tree):
        spelled, _, alias = text.strip().partition(" as ")
        path = prefixes[-1] + tuple(part for part in spelled.split("::") if part)
        if delimiter == "{":
            prefixes.append(path)
            continue
        if spelled:
            path = path[:-1] if path[-1] == "self" else path
            yield alias or path[-1], path
        if delimiter == "}":
            prefixes.pop()


def read_module(file: Path) -> Module:
    text = TEST_MODULE.sub("", COMMENT_OR_STRING.sub("", file.read_text()))
    code = USE.sub("", text)
    module = Module(file, {}, [tuple(path.split("::")) for path in PATH.findall(code)])
    for is_reexport, tree in USE.findall(text):
        for name, path in flatten(tree):
            # An inline module may import what its own file defines.
            if re.search(rf"\b(struct|enum|trait|type|const) {re.escape(name)}\b", code) and path[0] == "super":
                continue
            module.imports[name] = path
            if not is_reexport or re.search(rf"(?<!mod )\b{re.escape(name)}\b", code):
                module.needs.append(path)
    return module


def read_crate(source: Path) -> dict[Name, Module]:
    modules = {}
    for file in sorted(source.rglob("*.rs")):
        parts = file.relative_to(source).with_suffix("").parts
        if not {"tests", "released", "main"} & set(parts):
            modules[parts[:-1] if parts[-1] in ("mod", "lib") else parts] = read_module(file)
    return modules


def defining_module(crate: dict[Name, Module], here: Name, path: Name) -> Name | None:
    """Follows `path` from the module `here`. Gives `None` for a name from another crate."""
    start = here
    for index, part in enumerate(path):
        imported = crate[here].imports.get(part)
        if part == "crate":
            here = ()
        elif part == "super":
            here = here[:-1]
        elif (*here, part) in crate:
            here = (*here, part)
        elif imported and imported[0] != part:
            return defining_module(crate, here, imported + path[index + 1 :])
        elif part != "self":
            return None if here == start or imported else here
    # A bare module is no dependency. What is used from it is.
    return None


def rings(crate: dict[Name, Module]) -> Iterator[list[Path]]:
    graph = {
        name: {other for path in module.needs if (other := defining_module(crate, name, path)) not in (None, name)}
        for name, module in crate.items()
    }
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
            return
        except graphlib.CycleError as error:
            ring: list[Name] = error.args[1][::-1]
            yield [crate[name].file for name in ring]
            graph[ring[0]].remove(ring[1])


def main() -> None:
    sources = [root.parent for depth in ("*", "*/*") for root in sorted(Path().glob(f"{depth}/src/lib.rs"))]
    found = [ring for source in sources for ring in rings(read_crate(source))]
    for ring in found:
        print(" -> ".join(map(str, ring)))
    if found or not sources:
        sys.exit("These files import each other." if found else "Run this in the repository's root.")


if __name__ == "__main__":
    main()
