"""Losses."""

import math
from functools import partial
from itertools import product

import torch
from harness.cases import FLAGS, cases, gradients, wide
from torch.nn import functional


@cases("MseLoss", "MseLossBackward")
def _(draw, name):
    for shape, reduction in product(((4, 5), (), (0, 2)), (0, 1, 2)):
        x, target = draw(*shape), draw(*shape[1:])
        given = {"self": x, "target": target, "reduction": reduction}
        if name == "MseLoss":
            yield given, torch.ops.aten.mse_loss(wide(x), wide(target), reduction)
            continue
        dy = draw(*shape) if reduction == 0 else draw()
        result = torch.ops.aten.mse_loss_backward(wide(dy), wide(x), wide(target), reduction)
        yield given | {"gradOutput": dy}, result


REDUCTIONS = ("none", "mean", "sum")
SHAPES = ((4, 5), (), (0, 2))


def loss_case(draw, name, loss, given, reduction, slopes="gradOutput"):
    """That of `loss(self, target)`, or of the gradient that the name stands for."""
    loss = partial(loss, reduction=REDUCTIONS[reduction])
    x, target = wide(given["self"]), wide(given["target"])
    result = loss(x, target)
    given = given | {"reduction": reduction}
    if not name.endswith("Backward"):
        return given, result
    dy = draw(*result.shape)
    if name.endswith("TargetBackward"):
        return given | {slopes: dy}, gradients(partial(loss, x), dy, target)
    return given | {slopes: dy}, gradients(lambda it: loss(it, target), dy, x)


@cases("L1Loss", "L1LossBackward", "SoftMarginLoss", "SoftMarginLossBackward")
def _(draw, name):
    def loss(x, target, reduction):
        function = functional.l1_loss if name.startswith("L1") else functional.soft_margin_loss
        return function(x, target.expand_as(x), reduction=reduction)

    for shape, reduction in product(SHAPES, range(3)):
        given = {"self": draw(*shape).round(), "target": draw(*shape[1:]).sign()}
        yield loss_case(draw, name, loss, given, reduction)


@cases("SmoothL1Loss", "SmoothL1LossBackward")
def _(draw, name):
    for shape, reduction, beta in product(SHAPES, range(3), (0, 0.75)):
        given = {"self": draw(*shape), "target": draw(*shape), "beta": beta}
        loss = partial(functional.smooth_l1_loss, beta=beta)
        yield loss_case(draw, name, loss, given, reduction, "gradOut")


@cases("BinaryCrossEntropy", "BinaryCrossEntropyBackward")
def _(draw, name):
    is_backward = name.endswith("Backward")
    for shape, reduction, weighted in product(SHAPES, range(3), FLAGS):
        x, weight = draw(*shape).sigmoid(), draw(*shape[1:]) if weighted else None
        given = {"self": x, "target": draw(*shape).sigmoid()}
        given["weightOptional" if is_backward else "weight"] = weight
        loss = partial(functional.binary_cross_entropy, weight=wide(weight))
        yield loss_case(draw, name, loss, given, reduction)
    certain = torch.tensor([0, 1], dtype=draw.dtype)
    given = {"self": certain, "target": certain.clone() if is_backward else 1 - certain}
    yield loss_case(draw, name, functional.binary_cross_entropy, given, 0)


@cases("BinaryCrossEntropyWithLogits", "BinaryCrossEntropyWithLogitsBackward")
def _(draw, name):
    for shape, reduction, *present in product(SHAPES, range(3), FLAGS, FLAGS):
        weight, positive = (draw(*shape[1:]).abs() if it else None for it in present)
        given = {"self": draw(*shape) * 2, "target": draw(*shape).sigmoid()}
        given |= {"weightOptional": weight, "posWeightOptional": positive}
        weights = {"weight": wide(weight), "pos_weight": wide(positive)}
        loss = partial(functional.binary_cross_entropy_with_logits, **weights)
        yield loss_case(draw, name, loss, given, reduction)
    x, target = torch.tensor([[-200, -200, 200, 200], [0, 1, 0, 1]], dtype=draw.dtype)
    loss = functional.binary_cross_entropy_with_logits
    yield loss_case(draw, name, loss, {"self": x, "target": target}, 0)


@cases("KlDiv", "KlDivBackward", "KlDivTargetBackward")
def _(draw, name):
    pairs = [(it, it) for it in SHAPES] + [((4, 1), (5,)), ((5,), (0, 1))]
    for (shape, other), reduction, is_log in product(pairs, range(3), FLAGS):

        def loss(x, target, reduction, is_log=is_log):
            return torch.kl_div(x, target, REDUCTIONS.index(reduction), log_target=is_log)

        target = draw(*other) if is_log else draw(*other).relu()
        given = {"self": draw(*shape), "target": target, "logTarget": is_log}
        yield loss_case(draw, name, loss, given, reduction)


@cases("MultilabelMarginLoss")
def _(draw):
    for shape, reduction, special in product(((6, 7), (5,), (), (0, 3)), range(3), FLAGS):
        x, target = draw(*shape, special=special), torch.randint(-1, (1, *shape)[-1], shape)
        results = torch.ops.aten.multilabel_margin_loss_forward(wide(x), target, reduction)
        if x.numel() == 0 and reduction > 0:  # PyTorch leaves the result unwritten.
            results = torch.tensor(math.nan if reduction == 1 else 0).double(), results[1]
        yield {"self": x, "target": target, "reduction": reduction}, results


@cases("CrossEntropyLoss", "CrossEntropyLossGrad")
def _(draw, name):
    for rows, reduction, weighted, smoothing in product((9, 1), REDUCTIONS, FLAGS, (0, 0.25)):
        x, weight = draw(rows, 20), draw(20).sigmoid() if weighted else None
        ignored = 2 if weighted else -100
        target = torch.tensor([0, 7, 19, ignored])[torch.randint(4, (rows,))]
        given = {"target": target, "weightOptional": weight, "reductionOptional": reduction}
        given |= {"ignoreIndex": ignored, "labelSmoothing": smoothing}
        loss = partial(functional.cross_entropy, target=target, weight=wide(weight))
        loss = partial(loss, ignore_index=ignored, reduction=reduction, label_smoothing=smoothing)
        result, logs = loss(wide(x)), wide(x).log_softmax(1)
        if name == "CrossEntropyLoss":
            yield given | {"x": x}, (result, logs, None, None)
        elif (target != ignored).any():
            dy = draw(*result.shape)
            yield given | {"gradLoss": dy, "logProb": logs}, gradients(loss, dy, x)


@cases("NLLLoss2d", "NLLLoss2dBackward")
def _(draw, name):
    for batch, reduction, ignored in product((2, 0), range(3), (2, -100)):
        x, weight, total = draw(batch, 4, 3, 5), draw(4).abs() + 1, draw().abs() + 1
        target = torch.tensor([0, 1, 2, 3, ignored])[torch.randint(5, (batch, 3, 5))]
        given = {"self": x, "target": target, "weight": weight}
        given |= {"reduction": reduction, "ignoreIndex": ignored}
        function = torch.ops.aten.nll_loss2d_forward
        if name == "NLLLoss2dBackward":
            dy = draw(*target.shape) if reduction == 0 else draw()
            given = {"gradOutput": dy} | given | {"totalWeight": total}
            function = torch.ops.aten.nll_loss2d_backward
        yield given, function(*(wide(it) if torch.is_tensor(it) else it for it in given.values()))


@cases("NLLLoss")
def _(draw):
    for rows, reduction, ignored in product(((9,), (), (0,)), (0, 1, 2), (2, -100)):
        x, weight = draw(*rows, 4), draw(4).abs() + 1
        target = torch.tensor([0, 1, 2, 3, ignored])[torch.randint(5, rows)]
        given = {"self": x, "target": target, "weight": weight}
        given |= {"reduction": reduction, "ignoreIndex": ignored}
        results = torch.ops.aten.nll_loss_forward(wide(x), target, wide(weight), reduction, ignored)
        yield given, results


@cases("NLLLossBackward")
def _(draw):
    for rows, reduction, ignored in product(((9,), (), (0,)), (0, 1, 2), (2, -100)):
        x, weight, total = draw(*rows, 4), draw(4), draw().abs() + 1
        target = torch.tensor([0, 1, 2, 3, ignored])[torch.randint(5, rows)]
        dy = draw(*rows) if reduction == 0 else draw()
        given = {"gradOutput": dy, "self": x, "target": target, "weight": weight}
        given |= {"reduction": reduction, "ignoreIndex": ignored, "totalWeight": total}
        values = (wide(it) if torch.is_tensor(it) else it for it in given.values())
        yield given, torch.ops.aten.nll_loss_backward(*values)


@cases("SoftmaxCrossEntropyWithLogits")
def _(draw):
    for shape in ((1, 1), (5, 3), (2, 20)):
        features, labels = draw(*shape), draw(*shape).softmax(1)
        loss = functional.cross_entropy(wide(features), wide(labels), reduction="none")
        yield {"features": features, "labels": labels}, (loss, wide(features).softmax(1) - labels)
