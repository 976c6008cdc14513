"""A step of all ResNet-50's layers at 224 px as stock torch takes it: fp32, eager, with nothing tuned.

python stock_step.py STEPS
"""

import statistics
import sys
import time

import timm
import torch

BATCH = 32


def main(steps: int) -> None:
    model = timm.create_model("resnet50", num_classes=10)
    optimizer = torch.optim.AdamW(model.parameters())
    images, labels = torch.randn(BATCH, 3, 224, 224), torch.randint(10, (BATCH,))
    seconds = []
    for _ in range(steps):
        started = time.perf_counter()
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(model(images), labels).backward()
        optimizer.step()
        seconds.append(time.perf_counter() - started)
    print(BATCH / statistics.median(seconds[2:]))


if __name__ == "__main__":
    main(int(sys.argv[1]))
