"""Optimisers, autocast and GradScaler."""

import math
import threading
from contextlib import nullcontext
from functools import partial

import pytest
import torch
from comparison import assert_devices_agree
from torch import nn

FORMS = {"plain": {"foreach": False}, "foreach": {"foreach": True}, "fused": {"fused": True}}


def problem(device):
    """A model, and a function that gives its loss."""
    model = nn.Sequential(nn.Linear(8, 16), nn.LayerNorm(16), nn.GELU(), nn.Linear(16, 4))
    inputs, labels = torch.randn(32, 8).to(device), torch.randint(4, (32,)).to(device)
    return model.to(device), lambda: nn.functional.cross_entropy(model(inputs), labels)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (torch.optim.SGD, {"lr": 0.1, "momentum": 0.9}),
        (torch.optim.AdamW, {"lr": 0.01}),
    ],
    ids=["SGD", "AdamW"],
)
def test_optimiser(kind, options, form):
    def train(device):
        model, loss_of = problem(device)
        optimizer = kind(model.parameters(), weight_decay=0.01, **options, **FORMS[form])
        losses = []
        for _ in range(10):
            optimizer.zero_grad()
            losses.append(loss_of())
            losses[-1].backward()
            nn.utils.clip_grad_norm_(model.parameters(), 0.5)
            optimizer.step()
        assert losses[-1] < losses[0]
        return {"losses": torch.stack(losses), **model.state_dict()}

    assert_devices_agree(train)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16], ids=str)
def test_autocast(dtype):
    def step(device):
        model, loss_of = problem(device)
        with torch.autocast(device, dtype):
            assert model[0](torch.ones(1, 8, device=device)).dtype == dtype
            loss = loss_of()
        loss.backward()
        return {"loss": loss} | {name: p.grad for name, p in model.named_parameters()}

    # The devices round to the narrow dtype at different points.
    assert_devices_agree(step, 4 * torch.finfo(dtype).eps)


# torch_npu's fused AdamW drops the scale and the overflow flag, so SGD stands for the fused form.
@pytest.mark.parametrize("form", FORMS)
def test_grad_scaler_skips_an_overflow_and_grows_again(form):
    def train(device):
        model, loss_of = problem(device)
        kind = partial(torch.optim.SGD, momentum=0.9) if form == "fused" else torch.optim.AdamW
        optimizer = kind(model.parameters(), lr=0.01, **FORMS[form])
        scaler = torch.amp.GradScaler(device, init_scale=1024, growth_interval=2)
        scales = []
        for factor in (1, math.inf, 1, 1, 1):
            optimizer.zero_grad()
            scaler.scale(loss_of() * factor).backward()
            scaler.step(optimizer)
            scaler.update()
            scales.append(scaler.get_scale())
        assert scales == [1024, 512, 512, 1024, 1024]
        return model.state_dict()

    assert_devices_agree(train)


@pytest.mark.parametrize("is_asked_for", [False, True])
def test_a_backward_pass_has_a_thread_of_its_own_only_on_request(is_asked_for):
    x, threads = torch.ones(2, device="npu", requires_grad=True), []
    x.register_hook(lambda _: threads.append(threading.get_ident()))
    with torch.autograd.set_multithreading_enabled(True) if is_asked_for else nullcontext():
        x.sin().sum().backward()
    assert (threads != [threading.get_ident()]) == is_asked_for
