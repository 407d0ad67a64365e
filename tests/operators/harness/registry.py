"""The calls of each operator that the library lists."""

from functools import partial
from importlib import import_module
from pathlib import Path

import torch
from cases import elementwise
from harness.call import Call
from harness.cases import CASES, Draw

from bench.family.acl import CHIP, DTYPES

for path in (Path(__file__).parent.parent / "cases").glob("*.py"):
    import_module(f"cases.{path.stem}")


def assert_close(op, dtype, got, wanted):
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


def output_for(result, dtype):
    if isinstance(result, list):
        return [output_for(member, dtype) for member in result]
    return None if result is None else torch.ones(result.shape, dtype=dtype)


def call_of(op, dtype, given, results):
    results = results if isinstance(results, tuple) else (results,)
    names = [argument["name"] for argument in op["arguments"] if argument["role"] != "input"]
    expected = dict(zip(names, results, strict=True))
    values = {it["name"]: None if "*" in it["type"] else 0 for it in op["arguments"]}
    assert given.keys() <= values.keys(), f"no such arguments: {given.keys() - values.keys()}"
    values |= given
    for name, result in expected.items():
        own = given.get(name, dtype)
        values[name] = output_for(result, own) if isinstance(own, torch.dtype) else own
    expected = {name: result for name, result in expected.items() if result is not None}
    return Call(op, values, expected, partial(assert_close, op, dtype))


def calls_of(op, dtype):
    """Those whose first tensor has that dtype."""
    if op["family"] == "elementwise":
        return elementwise.calls_of(op, dtype)
    first = next(argument for argument in op["arguments"] if "aclTensor" in argument["type"])
    if DTYPES[dtype][0] not in first["dtypes"][CHIP]:
        return []
    name = op["name"].removeprefix("aclnn")
    assert name in CASES, f"{name} needs a case in tests/operators/cases"
    return [call_of(op, dtype, *case) for case in CASES[name](Draw(dtype))]
