"""Turns PyTorch's databases of operators, modules and optimisers into samples for any device."""

import copy
import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch
from torch.testing._internal.common_methods_invocations import op_db
from torch.testing._internal.common_modules import module_db
from torch.testing._internal.common_optimizers import optim_db
from torch.utils._pytree import tree_leaves, tree_map

MOST_SAMPLES = 40  # of one entry in one dtype

# Devices draw different numbers, so only the shapes and dtypes of these are compared.
RANDOM = re.compile(
    r"(new_)?empty.*|rand.*|bernoulli|cauchy|exponential|geometric|log_normal|multinomial|normal.*"
    r"|uniform|.*dropout.*|.*rrelu|.*fractional_?max_?pool.*|(pca|svd)_lowrank",
    re.IGNORECASE,
)
# PyTorch leaves open which of several equal elements these choose. So their indices are not
# compared, nor their gradients where the input repeats a value.
TIES = re.compile(r"kthvalue|median|nanmedian|m?sort|topk")
# Their vectors have no fixed sign. Each sample has a function that takes the signs away.
SIGNS = re.compile(r"(linalg\.)?svd|linalg\.eigh?")


@dataclass
class Sample:
    run: Callable  # of a device and a function that moves an argument there; gives a tree
    is_random: bool = False


@dataclass
class Entry:
    name: str
    dtypes: set
    make: Callable  # of a dtype

    def samples(self, dtype):
        torch.manual_seed(0)
        samples = list(self.make(dtype))
        return random.Random(0).sample(samples, min(MOST_SAMPLES, len(samples)))


def needing_gradients(tree):
    return [it for it in tree_leaves(tree) if torch.is_tensor(it) and it.requires_grad]


def gradients(outputs, inputs):
    """Of a weighted sum of the outputs. Every dtype holds the weights exactly."""
    outputs, inputs = needing_gradients(outputs), needing_gradients(inputs)
    if not outputs or not inputs:
        return []
    generator = torch.Generator().manual_seed(0)
    weights = [(torch.randint(-8, 9, it.shape, generator=generator) / 4).to(it) for it in outputs]
    return torch.autograd.grad(outputs, inputs, weights, materialize_grads=True)


def run_operator(op, sample, device, move):
    x, args, kwargs = tree_map(move, (sample.input, sample.args, sample.kwargs))
    if "device" in kwargs:
        kwargs["device"] = device
    if op.name == "tensor_split":  # it wants its indices on the CPU
        args = sample.args
    result = op(x, *args, **kwargs)
    if TIES.fullmatch(op.name) and not kwargs.get("stable"):
        result = result[0] if isinstance(result, tuple) else result
        if sample.input.detach().unique().numel() < sample.input.numel():
            result = result.detach()
    is_differentiated = needing_gradients(result) or SIGNS.fullmatch(op.name)
    invariant = sample.output_process_fn_grad(result) if is_differentiated else None
    slopes = gradients(invariant, (x, args, kwargs))
    return {"result": invariant if SIGNS.fullmatch(op.name) else result, "gradients": slopes}


def operator_samples(op, dtype):
    has_gradients = op.supports_autograd and dtype in op.supported_backward_dtypes("cpu")
    for sample in op.sample_inputs("cpu", dtype, requires_grad=has_gradients):
        drops = sample.kwargs.get("dropout_p")
        if op.name == "nn.functional.multi_head_attention_forward":
            drops = sample.args[9]
        yield Sample(partial(run_operator, op, sample), bool(drops or RANDOM.fullmatch(op.name)))


def run_module(original, call, device, move):
    module = copy.deepcopy(original)._apply(lambda tensor: move(tensor).detach())
    args, kwargs = tree_map(move, (call.args, call.kwargs))
    if args and isinstance(args[0], torch.nn.utils.rnn.PackedSequence):
        args = args[0]._replace(batch_sizes=call.args[0].batch_sizes), *args[1:]
    result = module(*args, **kwargs)
    slopes = gradients(result, (args, kwargs, list(module.parameters())))
    return {"result": result, "gradients": slopes, "buffers": list(module.buffers())}


def draws(module):
    if RANDOM.fullmatch(type(module).__name__):
        return getattr(module, "p", 1) > 0
    return isinstance(getattr(module, "dropout", None), float) and module.dropout > 0


def module_samples(info, dtype):
    for training in (False, True) if info.train_and_eval_differ else (False,):
        for given in info.module_inputs_func(info, "cpu", dtype, True, training):
            build, call = given.constructor_input, given.forward_input
            module = info.module_cls(*build.args, **build.kwargs).to(dtype).train(training)
            if info.is_lazy:
                module(*call.args, **call.kwargs)
            is_random = training and any(map(draws, module.modules()))
            yield Sample(partial(run_module, module, call), is_random)


def run_optimizer(info, options, start, _device, move):
    parameters = [move(it).requires_grad_() for it in start]
    optimizer = info.optim_cls(parameters, **copy.deepcopy(options))

    def closure():
        optimizer.zero_grad()
        loss = sum((it - 0.5).square().sum() for it in parameters)
        loss.backward()
        for it in parameters if info.only_supports_sparse_grads else ():
            it.grad = it.grad.to_sparse()
        return loss

    for _ in range(3):
        optimizer.step(closure)
    return parameters


def optimizer_samples(info, dtype):
    forms = [{it: True} for it in info.supported_impls if it != "differentiable"]
    for given in info.optim_inputs_func(device="cpu", dtype=dtype):
        for form in ({"foreach": False} if forms else {}, *forms):
            start = [torch.randn(shape).to(dtype) for shape in ((3, 4), (5, 1))]
            yield Sample(partial(run_optimizer, info, given.kwargs | form, start))


def entries():
    for op in op_db:
        yield Entry(f"op {op.full_name}", op.supported_dtypes("cpu"), partial(operator_samples, op))
    for info in module_db:
        name = f"module {info.module_cls.__name__}"
        if ".ao." not in info.module_cls.__module__:  # those are for quantising on the CPU
            yield Entry(name, set(info.dtypes), partial(module_samples, info))
    for info in optim_db:
        name = f"optimizer {info.optim_cls.__name__}"
        yield Entry(name, {torch.float32}, partial(optimizer_samples, info))
