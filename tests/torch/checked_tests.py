"""The tests that test_checker.py runs under the plug-in. Those named faulty must fail by it."""

import pytest
import torch


@pytest.mark.parametrize("size", [3, 100_000])
def test_faulty_read_of_empty(size):
    torch.ones(size, device="npu")  # its block is used again
    empty = torch.empty(size, device="npu")
    empty + 1  # the read


def test_faulty_read_of_empty_like_in_inference_mode():
    with torch.inference_mode():
        torch.empty_like(torch.ones(3, device="npu") + 1).sum()


def test_empty_is_filled_first():
    assert torch.empty(3, device="npu").fill_(2).sum().item() == 6


def test_faulty_download_of_empty():
    torch.empty(3, device="npu").cpu()


def test_empty_is_moved_or_filled_on_the_cpu():
    assert torch.empty(64, device="npu").log_normal_().min() > 0
    assert torch.distributions.Cauchy(torch.zeros(4, device="npu"), 1).sample().isfinite().all()
    layer = torch.nn.Linear(4, 4, device="meta").to_empty(device="npu").to(torch.bfloat16)
    layer.reset_parameters()
    grown = torch.cat([torch.empty(2, device="npu").clone(), torch.ones(2, device="npu")])
    assert grown[2:].sum() == 2


def download(waits):
    host = torch.empty(5, pin_memory=True)
    host.copy_(torch.ones(5, device="npu"), non_blocking=True)
    if waits:
        torch.npu.synchronize()
    return host.sum()  # the early look


def test_faulty_download():
    download(waits=False)


def test_download():
    assert download(waits=True) == 5


def upload(waits):
    host = torch.ones(5).pin_memory()
    device = host.to("npu", non_blocking=True)
    if waits:
        torch.npu.current_stream().synchronize()
    host.zero_()
    return device


def test_faulty_upload():
    upload(waits=False)


def test_upload():
    assert upload(waits=True).sum().item() == 5


def test_faulty_nan_in_backward():
    x = torch.zeros(3, device="npu", requires_grad=True)
    loss = torch.nn.Sequential(torch.nn.Identity())(x.sqrt()).sum()
    loss.backward()  # the first NaN or infinity


def test_only_a_warning():
    square = torch.ones(2, 2, dtype=torch.float64, device="npu")
    assert (square @ square).cpu().sum() == 8


def test_training():
    layer = torch.nn.TransformerEncoderLayer(16, 2, 32).npu()
    optimizer = torch.optim.AdamW(layer.parameters())
    for _ in range(2):
        optimizer.zero_grad()
        layer(torch.randn(4, 3, 16).npu()).square().mean().backward()
        optimizer.step()
    assert layer.linear1.weight.isfinite().all()
