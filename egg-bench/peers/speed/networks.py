#!/usr/bin/env python3
"""Times the paper's backbones here and in PyTorch Geometric, on the same graphs in the same run.

Both sides use float32, start with the batch on their device, and read the result back. A training
step is forward, backward, gradient clipping and AdamW. Times are medians in milliseconds.
"""
import argparse
import json
import tempfile
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch_geometric.data import Batch, Data

from timing import CLASSPATH, java, median_milliseconds
from torch_networks import Backbone


def step(network, optimiser, loss):
    loss.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
    optimiser.step()
    optimiser.zero_grad()
    loss.item()


def peer(architecture, task, batch, seconds):
    device, size = batch.x.device, batch.num_graphs
    network = Backbone(architecture, batch.x.shape[1], batch.edge_attr.shape[1]).to(device)
    optimiser = torch.optim.AdamW(network.parameters(), 1e-5, fused=True)
    labels = (torch.arange(size, device=device) + 0.5) / size

    def logits():
        return network(batch.x, batch.edge_index, batch.edge_attr, batch.batch, size)[:, 0]

    def inference():
        with torch.inference_mode():
            logits().cpu()

    def training():
        step(network, optimiser, (logits().sigmoid() - labels).abs().mean())

    network.train(task == "training")
    return median_milliseconds(training if task == "training" else inference, seconds)


def compare(engine, threads, graphs, residues, seconds, classpath=CLASSPATH):
    """Returns rows of preset, task, our time and the peer's."""
    torch.set_num_threads(threads)
    with tempfile.TemporaryDirectory() as folder:
        ours = java("NetworkTimes", engine, threads, graphs, residues, seconds, folder, classpath=classpath)
        saved = [load_file(f"{folder}/graph{g}") for g in range(graphs)]
        batch = Batch.from_data_list([
            Data(g["nodes"], torch.stack([g["source"], g["target"]]).long(), g["edges"]) for g in saved
        ]).to("cuda" if engine == "cuda" else "cpu")
        return [(preset, task, float(own), peer(json.loads(Path(folder, preset + ".json").read_text()), task, batch, seconds))
                for preset, task, own in ours]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="java", choices=["java", "nd4j", "cuda"])
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--graphs", type=int, default=2)
    parser.add_argument("--residues", type=int, default=600)
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("--classpath", default=CLASSPATH)
    print("preset\ttask\tours\tpeer\tratio")
    for preset, task, own, theirs in compare(**vars(parser.parse_args())):
        print(f"{preset}\t{task}\t{own:.2f}\t{theirs:.2f}\t{theirs / own:.2f}")


if __name__ == "__main__":
    main()
