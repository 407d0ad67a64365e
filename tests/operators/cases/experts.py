"""Routing tokens to experts."""

from itertools import product

import torch
from harness.cases import FLAGS, cases, gradients, wide
from torch.nn import functional


@cases("MoeTokenPermute", "MoeTokenPermuteGrad")
def _(draw, name):
    for shape, most in (((7, 3), 0), ((7, 3), 9), ((7, 3), -2), ((6,), 99), ((0, 2), 0)):
        tokens, indices = draw(shape[0], 5), torch.randint(4, shape)
        order, width = indices.flatten().argsort(stable=True), (*shape, 1)[1]

        def permuted(x, rows=order[: most or None] // width):
            return x[rows]

        if name == "MoeTokenPermute":
            given = {"tokens": tokens, "indices": indices, "numOutTokens": most}
            yield given | {"sortedIndicesOut": torch.int32}, (permuted(tokens), order.argsort())
            continue
        dy = draw(*permuted(tokens).shape)
        given = {"permutedOutputGrad": dy, "sortedIndices": order.argsort().int(), "numTopk": width}
        yield given, gradients(permuted, dy, tokens)


@cases("MoeTokenUnpermute", "MoeTokenUnpermuteGrad")
def _(draw, name):
    sizes = ((6, 3, 18), (6, 3, 11), (6, 3, 0), (4, 1, 7), (0, 2, 0))
    for (tokens, width, rows), weighted in product(sizes, FLAGS):
        x, probs, places = draw(rows, 5), draw(tokens, width), torch.randperm(tokens * width)

        def unpermuted(x, probs=None, places=places):
            chosen = functional.pad(x, (0, 0, 0, len(places)))[places]
            if probs is None:
                return chosen
            return (chosen.view(*probs.shape, 5) * probs[..., None]).sum(1)

        inputs = (x, probs) if weighted else (x,)
        result = unpermuted(*map(wide, inputs))
        given = {"permutedTokens": x, "sortedIndices": places.int()}
        given["probsOptional"] = probs if weighted else None
        if name == "MoeTokenUnpermute":
            yield given, result
            continue
        given["unpermutedTokensGrad"] = dy = draw(*result.shape)
        yield given, (*gradients(unpermuted, dy, *inputs), None)[:2]


def expert_counts(queues, first, kind):
    counts = torch.tensor([len(it) for it in queues])
    if kind < 2:
        return counts if kind else counts.cumsum(0)
    pairs = [[first + i, len(it)] for i, it in enumerate(queues) if it]
    return torch.tensor(pairs + [[0, 0]] * (8 - len(pairs)))


@cases("MoeInitRoutingV3")
def _(draw):
    settings = [
        {"activeExpertRangeOptional": span, "activeNum": most, "rowIdxType": kind}
        for span, most, kind in (([], -1, 0), ([2, 7], 0, 0), ([2, 7], 5, 1), ([0, 8], 99, 1))
    ] + [{"dropPadMode": 1, "expertCapacity": it} for it in (1, 4)]
    for setting, tokens, kind in product(settings, (9, 0), (0, 1, 2, None)):
        x, experts = (
            draw(tokens, 5),
            torch.tensor([0, 1, 2, 4, 5, 7])[torch.randint(6, (tokens, 2))],
        )
        scale = torch.rand(tokens) if kind else None
        first, end = setting.get("activeExpertRangeOptional") or (0, 8)
        choices = experts.flatten().tolist()
        queues = [[i for i, it in enumerate(choices) if it == e] for e in range(first, end)]
        if capacity := setting.get("expertCapacity"):
            active = [it for queue in queues for it in (queue + [-2] * capacity)[:capacity]]
            order = torch.tensor(active)
            rows = order.view(8, capacity) // 2
        else:
            active = [it for queue in queues for it in queue]
            order = experts.flatten().where(experts.flatten() >= first, 99).argsort(stable=True)
            rows = order[: max(setting["activeNum"], 0) or None] // 2
        places = [active.index(i) if i in active else -1 for i in range(len(choices))]
        counted = 1 if capacity and kind == 0 else kind

        given = setting | {"x": x, "expertIdx": experts.int(), "scaleOptional": scale}
        given |= {"expertNum": 8, "quantMode": -1, "expandedScaleOut": torch.float32}
        given |= {"expertTokensNumFlag": kind is not None, "expertTokensNumType": kind or 0}
        given |= {"expandedRowIdxOut": torch.int32, "expertTokensCountOrCumsumOut": torch.int64}
        # Row -1 is the padding.
        results = (
            functional.pad(x, (0, 0, 0, 1))[rows],
            order if setting.get("rowIdxType") else torch.tensor(places),
            None if kind is None else expert_counts(queues, first, counted),
            None if scale is None else functional.pad(scale, (0, 1))[rows.flatten()],
        )
        yield given, results
