"""The loss of connectionist temporal classification."""

import math
from itertools import product

import torch
from harness.cases import FLAGS, cases, wide

# The third sequence has too few frames for its targets, and the last two have none.
FRAMES = [9, 7, 2, 5, 0, 0]
LENGTHS = [4, 3, 3, 0, 0, 1]


def sequences(draw):
    """The arguments that both operators take, with PyTorch's loss and table."""
    for blank, is_flat in product((0, 3), FLAGS):
        x = wide(draw(9, 6, 4)).log_softmax(2).to(draw.dtype)
        targets = torch.randint(3, (6, 5)) + (blank == 0)
        is_given = torch.arange(5) < torch.tensor(LENGTHS)[:, None]
        targets = targets[is_given].int() if is_flat else targets.where(is_given, -1)
        given = {"logProbs": x, "targets": targets, "inputLengths": FRAMES}
        given |= {"targetLengths": LENGTHS, "blank": blank}
        yield given, *torch._ctc_loss(wide(x), targets, FRAMES, LENGTHS, blank)


def padded(table, width):
    """PyTorch leaves the places that are not in use as it finds them."""
    result = torch.full((*table.shape[:2], width), -math.inf, dtype=table.dtype)
    for i, (frames, length) in enumerate(zip(FRAMES, LENGTHS, strict=True)):
        result[i, :frames, : 2 * length + 1] = table[i, :frames, : 2 * length + 1]
    return result


def first_alone(given):
    """The first sequence, with no batch axis."""
    alone = {"logProbs": given["logProbs"][:, 0], "targets": given["targets"].flatten()[:4]}
    return given | alone | {"inputLengths": FRAMES[:1], "targetLengths": LENGTHS[:1]}


@cases("CtcLoss")
def _(draw):
    for given, loss, table in sequences(draw):
        yield given, (loss, padded(table, 16))
        yield first_alone(given), (loss[0], padded(table, 9)[:1])


@cases("CtcLossBackward")
def _(draw):
    for (given, loss, table), zeroes in product(sequences(draw), FLAGS):
        dy, x = draw(6), wide(given["logProbs"])
        dx = torch.ops.aten._ctc_loss_backward(
            wide(dy), x, given["targets"], FRAMES, LENGTHS, loss, table, given["blank"], zeroes
        )
        saved = {"gradOut": dy, "negLogLikelihood": loss.to(draw.dtype)}
        saved["logAlpha"] = padded(table, 16).to(draw.dtype)
        yield given | saved | {"zeroInfinity": zeroes}, dx
        yield first_alone(given) | {name: it[:1] for name, it in saved.items()}, dx[:, 0]
