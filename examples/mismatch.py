"""A mistake that hangs on hardware. Run it with: torchrun --nproc-per-node 2 mismatch.py"""

import os

import torch
import torch.distributed as dist

rank = int(os.environ["LOCAL_RANK"])
torch.npu.set_device(rank)
dist.init_process_group("hccl")

correct = torch.tensor(0.5 if rank == 0 else 0, device="npu")
dist.all_reduce(correct)
print(correct.item())
