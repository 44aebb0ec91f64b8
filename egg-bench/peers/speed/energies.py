"""Times the paper's energy networks here and in PyTorch.

The peer infers as the authors do, on all 1,000 points of the grid. Its training step draws the
noise and takes the loss as tensors, for the whole batch at once.
"""
import json
import tempfile
from pathlib import Path

import torch

from networks import step
from timing import java, median_milliseconds
from torch_networks import Steps


def peer(width, recipe, task, seconds):
    network = Steps(recipe["steps"], width + 1, side=1).train(task == "training")
    optimiser = torch.optim.AdamW(network.parameters(), 1e-5, fused=True)
    batch, loss = recipe["settings"]["batchSize"], recipe["loss"]
    embeddings = torch.randn(batch, width)
    grid = torch.linspace(0.05, 0.95, 1000).logit()[None]
    labels = (torch.arange(batch)[:, None] + 0.5) / batch

    def energies(x, logits):
        y = logits.reshape(-1, 1)
        return network(torch.cat([x.repeat_interleave(logits.shape[1], 0), y], 1), side=y).view_as(logits)

    def inference():
        with torch.inference_mode():
            energies(embeddings[:1], grid).argmax().item()

    def training():
        gamma = loss["spreads"][0]
        other = torch.where(labels + gamma < 1, labels + gamma, labels - gamma)
        noise = torch.randn(batch, loss["samples"] + 1)
        noise[:, 0] *= loss["beta"] ** 0.5
        logits = labels.logit() + noise * (other.logit() - labels.logit()).abs() / 0.675
        step(network, optimiser, -(energies(embeddings, logits) + noise**2 / 2).log_softmax(1)[:, 0].mean())

    return median_milliseconds(training if task == "training" else inference, seconds)


def compare(threads, seconds):
    """Returns rows of preset, task, our time and the peer's."""
    torch.set_num_threads(threads)
    with tempfile.TemporaryDirectory() as folder:
        return [(preset, task, float(own), peer(**json.loads(Path(folder, preset + ".json").read_text()), task=task, seconds=seconds))
                for preset, task, own in java("EnergyTimes", threads, seconds, folder)]
