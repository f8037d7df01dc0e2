"""Sets markers whose labels are what PyTorch says that it has reserved on the device."""

import torch

import memmark


def mark_reserved():
    torch.cuda.synchronize()
    memmark.mark(str(torch.cuda.memory_reserved()))


torch.zeros(1, device="cuda")
mark_reserved()
tensors = [torch.zeros(size, device="cuda") for size in (1000, 3_000_000, 50_000_000)]
mark_reserved()
tensors.pop()
mark_reserved()
torch.cuda.empty_cache()
mark_reserved()
