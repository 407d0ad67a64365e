"""Writes the operators' public headers, docs/support.md and the list of released symbols, from
`foothill ops --json` on stdin.

`make operator-files` runs it, and a test checks that the committed files are what it writes.
"""

import argparse
import json
import re
import sys
import textwrap
from collections import defaultdict
from pathlib import Path
from typing import Any

Operator = dict[str, Any]

WIDTH = 100
NOTICE = "Written by `make operator-files` from the rows in src/ops."
RELEASED = "tests/packaging/released_symbols.txt"
CHIP = "Ascend910B3"
GROUPS = {
    "float": ["FLOAT16", "FLOAT", "DOUBLE", "BFLOAT16"],
    "int": ["INT8", "INT16", "INT32", "INT64", "UINT8"],
    "uint": ["UINT16", "UINT32", "UINT64"],
    "bool": ["BOOL"],
    "complex": ["COMPLEX64", "COMPLEX128"],
}
LEGEND = """\
# Support table

{notice}

Foothill has {count} operators. The dtypes are those of the first tensor input on Atlas A2; the two
older product lines lack BFLOAT16. `foothill ops NAME` gives every argument on every chip, and
[operators.md](operators.md) and [structured-operators.md](structured-operators.md) explain
promotion, accuracy and what is left out.

{groups}

The dtypes are what Foothill accepts. The [evidence](portability.md) says how much is known of what
an Atlas A2 accepts: the vendor's page, something reported, or nothing, so that they are assumed.

A † marks a header whose name only follows the vendor's pattern. A program that includes
`aclnnop/aclnn_ops.h` depends on no such name.
"""
TABLE = """
## {title}

Back ends: {backends}.

| `aclnn`… | In place too | Result | Dtypes | Evidence | Accuracy | `aclnnop/aclnn_`… |
|---|---|---|---|---|---|---|
"""
FAMILIES = {"elementwise": "Element-wise", "structured": "Structured"}
# Functions of one call, which have no row.
SINGLE_CALLS = {
    "aclnnop/aclnn_trans_matmul_weight.h": (
        "*weightTensorSize = the elements of a weight of that shape, once it is padded to tiles.",
        "aclnnStatus aclnnCalculateMatmulWeightSizeV2(const aclIntArray* tensorShape, "
        "aclDataType dataType, uint64_t* weightTensorSize)",
    )
}
# ggml includes these, and calls nothing in them.
EMPTY_HEADERS = ("ger", "grouped_matmul_v3", "recurrent_gated_delta_rule", "sum")
LAUNCH = "void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream"


def comment(text: str) -> str:
    return textwrap.fill(f"{text} */", WIDTH, initial_indent="/* ", subsequent_indent=" * ")


def wrapped(items: str, indent: str) -> str:
    # Lines break after commas only.
    glued = ", ".join(part.replace(" ", "\0") for part in items.split(", "))
    lines = textwrap.fill(glued, WIDTH, initial_indent=indent, subsequent_indent=indent)
    return lines.replace("\0", " ")


def declaration(signature: str) -> str:
    head, parameters = signature.split("(")
    return f"ACL_FUNC_VISIBILITY {head}(\n{wrapped(f'{parameters};', '    ')}"


def equation(op: Operator) -> str:
    written = [a for a in op["arguments"] if a["role"] != "input"]
    # BatchNorm's running statistics come before its result, but may be absent.
    result = next((a for a in written if a["role"] == "output" or not a["optional"]), written[0])
    meaning: str = op["meaning"]
    if result["role"] == "in place":
        meaning = re.sub(r"\bself\b", result["name"], meaning)
    return f"{result['name']} = {meaning}."


def guarded(name: str, summary: str, body: str) -> str:
    guard = "FOOTHILL_" + re.sub(r"\W", "_", name).upper() + "_"
    return f"{comment(f'{summary} {NOTICE}')}\n#ifndef {guard}\n#define {guard}\n\n{body}\n#endif\n"


def header(name: str, ops: list[Operator]) -> str:
    launch = f"({LAUNCH})"
    parts = [
        '#include "../aclnn/aclnn_base.h"\n\n#ifdef __cplusplus\nextern "C" {\n#endif\n',
        *(
            f"{comment(equation(op))}\n{declaration(op['signature'])}\n"
            f"{declaration('aclnnStatus ' + op['name'] + launch)}\n"
            for op in ops
        ),
    ]
    if name in SINGLE_CALLS:
        meaning, signature = SINGLE_CALLS[name]
        parts.append(f"{comment(meaning)}\n{declaration(signature)}\n")
    parts.append("#ifdef __cplusplus\n}\n#endif\n")
    summary = f"`foothill ops {ops[0]['name']}` lists the dtypes."
    if not any(op["header_confirmed"] for op in ops):
        summary += " The vendor's name for this header is unconfirmed."
    return guarded(name, summary, "\n".join(parts))


def headers_without_rows(with_rows: set[str]) -> dict[str, str]:
    summary = "Programs include this header, but Foothill has none of its operators."
    base = '#include "../aclnn/aclnn_base.h"\n'
    names = {f"aclnnop/aclnn_{name}.h" for name in EMPTY_HEADERS} - with_rows
    return {f"include/{name}": guarded(name, summary, base) for name in names}


def dtypes(op: Operator) -> str:
    first = next(a for a in op["arguments"] if "aclTensor" in a["type"] and a["use"] == "operand")
    left = list(first["dtypes"][CHIP])
    names = []
    for group, members in GROUPS.items():
        if set(members) <= set(left):
            names.append(group)
            left = [dtype for dtype in left if dtype not in members]
    text = ", ".join(names + left)
    if not op["dtypes_confirmed"]:
        return text
    older = [chip for chip in ("Ascend310P3", "Ascend910A") if chip not in op["chips"]]
    return f"{text}; not on {' or '.join(older)}" if older else text


def backends(ops: list[Operator]) -> str:
    (having,) = {tuple(op["backends"]) for op in ops}  # a family has one answer
    text = " and ".join(f"`{name}`" for name in having)
    return text if "cuda" in having else f"{text}; [`cuda`](cuda.md) refuses most with 161002"


def family_table(title: str, ops: list[Operator]) -> str:
    names = {op["name"] for op in ops}
    lines = [TABLE.format(title=title, backends=backends(ops))]
    for op in sorted(ops, key=lambda op: op["name"].replace("Inplace", "")):
        name = op["name"].removeprefix("aclnn")
        if name.startswith("Inplace") and op["name"].replace("Inplace", "") in names:
            continue
        accuracy = {"ulp": f"{op['ulp']} ULP", "near": f"near {op['ulp']}"}
        cells = [
            name,
            "yes" if f"aclnnInplace{name}" in names else "",
            re.sub(r"([|*<])", r"\\\1", op["meaning"]),
            dtypes(op),
            op["grades"][CHIP],
            accuracy.get(op["accuracy"]) or op["accuracy"],
            op["header"].removeprefix("aclnnop/aclnn_") + ("" if op["header_confirmed"] else " †"),
        ]
        lines.append(f"| {' | '.join(cells)} |\n")
    return "".join(lines)


def support_table(ops: list[Operator]) -> str:
    groups = "\n".join(f"- {group}: {', '.join(members)}" for group, members in GROUPS.items())
    return LEGEND.format(notice=NOTICE, count=len(ops), groups=groups) + "".join(
        family_table(title, [op for op in ops if op["family"] == family])
        for family, title in FAMILIES.items()
    )


def with_new_symbols(released: Path, ops: list[Operator]) -> str:
    """The list only grows, so that a test can tell when a released function has gone."""
    lines = set(released.read_text(encoding="utf-8").splitlines() if released.exists() else ())
    lines |= {
        f"libopapi.so {op['name']}{phase}" for op in ops for phase in ("", "GetWorkspaceSize")
    }
    return "".join(f"{line}\n" for line in sorted(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="the folder to write include/ and docs/ in")
    root = parser.parse_args().root
    ops = json.load(sys.stdin)["operators"]

    by_header = defaultdict(list)
    for op in ops:
        by_header[op["header"]].append(op)
    files = {f"include/{name}": header(name, members) for name, members in by_header.items()}
    includes = "".join(f'#include "{Path(name).name}"\n' for name in sorted(by_header))
    files["include/aclnnop/aclnn_ops.h"] = guarded(
        "aclnnop/aclnn_ops.h", "Every operator.", includes
    )
    files |= headers_without_rows(set(by_header))
    files["docs/support.md"] = support_table(ops)
    files[RELEASED] = with_new_symbols(root / RELEASED, ops)
    for name, text in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
