"""Trains a small network on the NPU to tell two spirals apart. Nothing here names Foothill."""

import math

import torch
import torch_npu  # noqa: F401
from torch import nn

torch.manual_seed(0)
labels = torch.arange(512, device="npu") % 2
radii = torch.rand(512, device="npu")
angles = 3 * math.pi * radii + math.pi * labels
points = torch.stack([radii * angles.cos(), radii * angles.sin()], dim=1)

model = nn.Sequential(nn.Linear(2, 64), nn.ReLU(), nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 2))
model.to("npu")
optimizer = torch.optim.AdamW(model.parameters(), lr=0.01)

print(f"Training on {points.device}, an {torch.npu.get_device_name()}")
for step in range(301):
    scores = model(points)
    loss = nn.functional.cross_entropy(scores, labels)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    if step % 50 == 0:
        accuracy = (scores.argmax(dim=1) == labels).float().mean()
        print(f"step {step:3}  loss {loss.item():.4f}  accuracy {accuracy.item():.0%}")
