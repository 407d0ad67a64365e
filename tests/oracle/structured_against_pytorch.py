"""Checks every structured operator against PyTorch, on the cases in structured_cases.py.
`make test-oracle` runs it; the argument is the path of libfoothill.so.
"""

import sys
import warnings
from pathlib import Path

import torch
from structured_cases import CASES, Draw

from bench.family.acl import CHIP, DTYPES, Foothill


def dtypes_of(op):
    """Those of its first tensor."""
    first = next(argument for argument in op["arguments"] if "aclTensor" in argument["type"])
    return [dtype for dtype, (name, _) in DTYPES.items() if name in first["dtypes"][CHIP]]


def assert_close(op, got, wanted, dtype):
    if op["accuracy"] == "exact" or not (got.is_floating_point() or got.is_complex()):
        torch.testing.assert_close(got, wanted.to(got.dtype), rtol=0, atol=0, equal_nan=True)
        return
    # One rounding to the result's type, after sums of a few dozen terms in float or double.
    is_wide = {got.dtype, dtype} <= {torch.float64, torch.complex128}
    torch.testing.assert_close(
        got.to(wanted.dtype),
        wanted,
        rtol=torch.finfo(got.dtype).eps,
        atol=1e-12 if is_wide else 2e-5,
        equal_nan=True,
    )


def check(foothill, op, dtype, given, results):
    """`given` names the arguments that are not null or 0. `results` follows the outputs' order."""
    results = results if isinstance(results, tuple) else (results,)
    names = [argument["name"] for argument in op["arguments"] if argument["role"] != "input"]
    for name, result in zip(names, results, strict=True):
        own = given.get(name, dtype)
        given[name] = torch.ones(result.shape, dtype=own) if isinstance(own, torch.dtype) else own
    unknown = given.keys() - {argument["name"] for argument in op["arguments"]}
    assert not unknown, f"no such arguments: {unknown}"
    values = [given.get(a["name"], None if "*" in a["type"] else 0) for a in op["arguments"]]
    foothill.bind(op, values)()
    for name, result in zip(names, results, strict=True):
        assert_close(op, given[name], result, dtype)


def main():
    warnings.simplefilter("ignore")
    foothill = Foothill(Path(sys.argv[1]))
    operators = foothill.operators("structured")
    failures, compared = [], 0
    for op in operators:
        cases = CASES.get(op["name"].removeprefix("aclnn"), lambda _: ())
        tried = 0
        for dtype in dtypes_of(op):
            for number, (given, results) in enumerate(cases(Draw(dtype))):
                tried += 1
                try:
                    check(foothill, op, dtype, given, results)
                    compared += 1
                except (AssertionError, RuntimeError) as error:
                    reason = " ".join(str(error).split())
                    failures.append(f"{op['name']} {dtype} case {number}: {reason}")
        if not tried:
            failures.append(f"{op['name']} has no case")
    print(*failures, sep="\n")
    print(
        f"{len(operators)} structured operators against PyTorch {torch.__version__}: "
        f"{compared} cases agree, {len(failures)} fail"
    )
    sys.exit(bool(failures) or not operators)


if __name__ == "__main__":
    main()
