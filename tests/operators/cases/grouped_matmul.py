"""Products of groups."""

from itertools import accumulate, product

import torch
from harness.cases import FLAGS, cases, wide

SIZES = [3, 0, 11, 1]
ENDS = list(accumulate(SIZES))


def products(xs, weights, biases):
    results = [wide(x) @ wide(weight) for x, weight in zip(xs, weights, strict=True)]
    return [y + wide(bias) for y, bias in zip(results, biases, strict=True)] if biases else results


def row_groups(draw):
    """Every arrangement of one tensor or many. A single x has two rows after its last group."""
    for one_x, one_weight, one_out, biased, depth in product(FLAGS, FLAGS, FLAGS, FLAGS, (6, 0)):
        x, weight, bias = draw(ENDS[-1] + 2, depth), draw(4, depth, 5), draw(4, 5)
        xs = [it.clone() for it in x[:-2].split(SIZES)]
        results = products(xs, weight, list(bias) if biased else None)
        given = {"x": [x] if one_x else xs, "weight": [weight] if one_weight else list(weight)}
        if biased:
            given["biasOptional"] = [bias] if one_weight else list(bias)
        rest = torch.zeros(2 if one_x else 0, 5)
        given["splitItem"] = 2 * one_out + one_x
        yield given, [torch.cat([*results, rest])] if one_out else results


def independent(draw):
    xs, weights = [draw(2, 3, 4), draw(7, 2)], [draw(4, 5), draw(2, 9)]
    return {"x": xs, "weight": weights}, products(xs, weights, None)


@cases("GroupedMatmul")
def _(draw):
    yield independent(draw)
    for given, results in row_groups(draw):
        yield given | {"groupListOptional": ENDS}, results


@cases("GroupedMatmulV4")
def _(draw):
    given, results = independent(draw)
    yield given | {"groupType": -1}, results
    for kind, entries in enumerate((ENDS, SIZES)):
        listed = {"groupListOptional": torch.tensor(entries), "groupListType": kind}
        for given, results in row_groups(draw):
            yield given | listed, results
        x, weight = draw(ENDS[-1], 6).T, draw(ENDS[-1], 9)
        weights = list(weight.split(SIZES))
        results = products(x.split(SIZES, 1), weights, None)
        given = listed | {"x": [x], "groupType": 2}
        yield given | {"weight": [weight], "splitItem": 3}, [torch.stack(results)]
        yield given | {"weight": weights}, results
