"""The program of test_programs.py. Its argument is the module to import first."""

import importlib
import os
import sys
from pathlib import Path

import pytest

importlib.import_module(sys.argv[1])

import torch  # noqa: E402
from comparison import assert_devices_agree, assert_same  # noqa: E402
from torch import nn  # noqa: E402

assert not torch.npu.is_initialized()


def train(device):
    model = nn.Sequential(nn.Conv2d(3, 4, 3), nn.Sigmoid(), nn.Flatten(), nn.Linear(64, 5))
    model.to(device)
    images, labels = torch.randn(8, 3, 6, 6).to(device), torch.randint(5, (8,)).to(device)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    for _ in range(7):
        optimizer.zero_grad()
        nn.functional.cross_entropy(model(images), labels).backward()
        optimizer.step()
    return model.state_dict()


def assert_refused(message):
    with pytest.raises(RuntimeError, match=message):
        torch.ones(2, dtype=torch.complex64).npu().ceil().cpu()


assert_devices_agree(train)

# In mode 2 the queue's thread meets the refusal, and torch_npu then stops the queue for good.
stops_at_a_refusal = os.environ["TASK_QUEUE_ENABLE"] == "2"
if not stops_at_a_refusal:
    assert_refused("aclnnCeil: self is COMPLEX64")
with pytest.raises(torch.OutOfMemoryError, match="NPU out of memory"):
    torch.empty(1 << 30, device="npu")
assert_same(torch.tensor([0.5, -1.5]).npu().ceil(), torch.tensor([1.0, -1.0]))

maps = Path("/proc/self/maps").read_text().splitlines()
threads = [path.read_text().strip() for path in Path("/proc/self/task").glob("*/comm")]
print("chip", torch.npu.get_device_name())
print("queue", "acl_thread" in threads)
print("openmp", len({line.split(None, 5)[5] for line in maps if "/libgomp" in line}))

if stops_at_a_refusal:
    assert_refused("aclnnCeil")
