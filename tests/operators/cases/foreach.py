"""Operators over lists, and optimisers."""

import math
from itertools import product

import torch
from harness.cases import FLAGS, cases, wide

SHAPES = ((3, 40), (), (0, 2), (5, 1, 2), *[(7,)] * 20)


UNARY = {"Abs": torch.abs, "Neg": torch.neg, "Sign": torch.sgn, "Copy": torch.clone}
UNARY |= {"Reciprocal": torch.reciprocal, "Sqrt": torch.sqrt}
BINARY = {"Div": torch.div, "Maximum": torch.clamp_min, "Minimum": torch.clamp_max}
BINARY |= {"Mul": torch.mul, "Pow": torch.pow}
WITH_SCALAR = BINARY | {"Add": torch.add, "Sub": lambda x, y: x + -1 * y}

# The names of the lists, the name of the scalar or scalars, and PyTorch's function.
MEMBERWISE = {
    **{name: ("x", None, it) for name, it in UNARY.items()},
    **{f"{name}List": ("x1 x2", None, it) for name, it in BINARY.items()},
    **{f"{name}ScalarV2": ("x", "scalar", it) for name, it in WITH_SCALAR.items()},
    **{f"{name}ScalarList": ("x", "scalars", it) for name, it in WITH_SCALAR.items()},
    "AddListV2": ("x1 x2", "alpha", lambda a, b, alpha: a + alpha * b),
    "SubListV2": ("x1 x2", "alpha", lambda a, b, alpha: a - alpha * b),
    "AddcdivScalarV2": ("x1 x2 x3", "scalar", lambda a, b, c, value: a + value * b / c),
    "AddcmulScalarV2": ("x1 x2 x3", "scalar", lambda a, b, c, value: a + value * b * c),
    "AddcdivScalarList": ("x1 x2 x3", "scalars", lambda a, b, c, value: a + value * b / c),
    "AddcmulScalarList": ("x1 x2 x3", "scalars", lambda a, b, c, value: a + value * b * c),
    "LerpList": ("x1 x2 weight", None, torch.lerp),
    "LerpScalar": ("x1 x2", "weight", torch.lerp),
    "PowScalarAndTensor": ("x", "scalar", lambda x, base: base**x),
}


def operand(draw, name, shape):
    """Divisors and the terms of powers stay near 1, so that one rounding is all the error."""
    if not any(it in name.lower() for it in ("div", "pow", "reciprocal")):
        return draw(*shape)
    return (1 + 2 * torch.rand(shape) if draw.is_integer else 1 + draw(*shape) / 8).to(draw.dtype)


@cases(*(f"Foreach{name}" for name in MEMBERWISE))
def _(draw, name):
    lists, scalar_name, function = MEMBERWISE[name.removeprefix("Foreach")]
    is_bool = draw.dtype == torch.bool
    if is_bool and "Pow" in name:
        return
    numbers = (True,) if is_bool else (2, 1, 3) if draw.is_integer else (0.5, 2.0, -1.5)
    for shapes in (SHAPES[:1], SHAPES):
        given = {it: [operand(draw, name, shape) for shape in shapes] for it in lists.split()}
        rows = [list(map(wide, it)) for it in zip(*given.values(), strict=True)]
        if scalar_name == "scalars":
            scalars = [numbers[i % len(numbers)] for i in range(len(shapes))]
            given["scalars"] = torch.tensor(scalars) if "Addc" in name else scalars
        elif scalar_name:
            given[scalar_name], scalars = numbers[0], numbers[:1] * len(shapes)
        if scalar_name:
            rows = [[*row, scalar + 0] for row, scalar in zip(rows, scalars, strict=True)]
        results = [function(*row) for row in rows]
        if draw.is_integer and results[0].is_floating_point():
            given["out"] = torch.float32
        yield given, results


@cases("ForeachRoundOffNumberV2")
def _(draw):
    modes = {1: torch.round, 2: torch.floor, 3: torch.ceil, 5: torch.trunc, 7: torch.frac}
    for mode, function in modes.items():
        x = [(8 * draw(*shape, special=True)).round() / 4 for shape in SHAPES[:4]]
        yield {"x": x, "roundMode": mode}, [function(wide(it)) for it in x]


@cases("ForeachZeroInplace")
def _(draw):
    x = [draw(*shape, special=True) for shape in SHAPES]
    yield {"x": x}, [torch.zeros(shape) for shape in SHAPES]


@cases("ForeachNorm")
def _(draw):
    for p in (1, 2, 3.5, math.inf):
        x = [draw(*shape) for shape in SHAPES if 0 not in shape or p < math.inf]
        yield {"x": x, "scalar": p}, [torch.linalg.vector_norm(wide(it), p) for it in x]


@cases("ForeachNonFiniteCheckAndUnscale")
def _(draw):
    for odd_one, earlier in product((1, torch.finfo(draw.dtype).max, -math.inf, math.nan), (0, 1)):
        x, found = [draw(*shape) for shape in SHAPES], torch.tensor([float(earlier)])
        x[3][2, 0, :] = odd_one
        results = [wide(it).clone() for it in x], found.clone()
        torch._amp_foreach_non_finite_check_and_unscale_(*results, torch.tensor(0.25))
        yield {"scaledGrads": x, "foundInf": found, "invScale": torch.tensor(0.25)}, results


@cases("AmpUpdateScale")
def _(draw):
    for scale, steps, found in product((8, torch.finfo(draw.dtype).max), (0, 2), (0.0, 1.0)):
        given = {"currentScale": torch.tensor([scale], dtype=draw.dtype)}
        given |= {"growthTracker": torch.tensor([steps], dtype=torch.int32)}
        given |= {"foundInf": torch.tensor([found]), "updatedGrowthTracker": torch.int32}
        given |= {"growthFactor": 2, "backoffFactor": 0.25, "growthInterval": 3}
        grows = steps == 2 and scale == 8
        updated = scale * (0.25 if found else 2 if grows else 1)
        results = [updated], [0 if found else (steps + 1) % 3]
        yield given, tuple(torch.tensor(it, dtype=torch.double) for it in results)


@cases("ApplyAdamWV2")
def _(draw):
    # Each is exact as a float, which is how the operator takes them.
    numbers = {"lr": 2**-4, "beta1": 0.875, "beta2": 1 - 2**-10, "weightDecay": 0.25, "eps": 2**-8}
    for shape, step, amsgrad, maximize in product(((5, 300), ()), (0, 7), FLAGS, FLAGS):
        state = draw(*shape), draw(*shape), draw(*shape).abs(), draw(*shape).abs()
        given = dict(zip(("varRef", "mRef", "vRef", "maxGradNormOptionalRef"), state, strict=True))
        given |= {"grad": draw(*shape), "step": torch.tensor(step if amsgrad else float(step))}
        p, m, v, peak = results = tuple(wide(it).clone() for it in state)
        lr, beta1, beta2, decay, eps = numbers.values()
        torch._fused_adamw_(
            [p],
            [wide(given["grad"])],
            [m],
            [v],
            [peak] if amsgrad else [],
            [torch.tensor(step + 1.0)],
            lr=lr,
            beta1=beta1,
            beta2=beta2,
            weight_decay=decay,
            eps=eps,
            amsgrad=amsgrad,
            maximize=maximize,
        )
        yield given | numbers | {"amsgrad": amsgrad, "maximize": maximize}, results


def widened(lists):
    return tuple([wide(it).clone() for it in members] for members in lists)


@cases("FusedSgd")
def _(draw):
    for momentum, nesterov, is_first, scale in product((0, 0.75), FLAGS, FLAGS, (None, 4.0)):
        lists = [[draw(*shape) for shape in SHAPES[:5]] for _ in range(3 if momentum else 2)]
        given = dict(zip(("params", "grads", "momentumBuffers"), lists, strict=False))
        given |= {"gradScale": scale and torch.tensor(scale), "weightDecay": 0.25, "lr": 0.5}
        given |= {"momentum": momentum, "dampening": 0.125, "nesterov": nesterov}
        given |= {"maximize": is_first, "isFirstStep": is_first}
        params, grads, buffers = (*widened(lists), [])[:3]
        torch._fused_sgd_(
            params,
            grads,
            buffers,
            weight_decay=0.25,
            momentum=momentum,
            lr=0.5,
            dampening=0.125,
            nesterov=nesterov,
            maximize=is_first,
            is_first_step=is_first,
            grad_scale=given["gradScale"],
        )
        yield given, (params, grads, buffers or None)


@cases("FusedAdam")
def _(draw):
    numbers = {"lr": 0.1, "beta1": 0.9, "beta2": 0.999, "eps": 1e-3}
    for amsgrad, found in product(FLAGS, (None, 0.0, 1.0)):
        lists = [[draw(*shape) for shape in SHAPES[:5]] for _ in range(4 + amsgrad)]
        lists[3:] = ([it.abs() for it in members] for members in lists[3:])
        names = ("params", "grads", "expAvgs", "expAvgSqs", "maxExpAvgSqs")
        given = dict(zip(names, lists, strict=False)) | numbers
        scale, flag = (None, None) if found is None else torch.tensor([4.0, found])
        given |= {"steps": list(torch.arange(1.0, 6)), "gradScale": scale, "foundInf": flag}
        given |= {"weightDecay": 0.25, "amsgrad": amsgrad, "maximize": amsgrad}
        results = (*widened(lists), [])[:5]
        options = {"amsgrad": amsgrad, "maximize": amsgrad, "grad_scale": scale, "found_inf": flag}
        torch._fused_adam_(*results, given["steps"], weight_decay=0.25, **numbers, **options)
        yield given, tuple(it or None for it in results)
