#!/usr/bin/env python3
"""Times the paper's backbones here and in PyTorch Geometric, on the same graphs in the same run.

Both sides use float32, start with the batch on their device, and read the result back. A training
step is forward, backward, gradient clipping and AdamW. Times are medians in milliseconds.
"""
import argparse
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch_geometric.data import Batch, Data

from torch_networks import Backbone

CLASSPATH = str(Path(__file__).resolve().parent.parent / "target" / "lib" / "*")


def median_milliseconds(work, seconds):
    for _ in range(2):
        times, start = [], time.perf_counter()
        while time.perf_counter() - start < seconds or len(times) < 3:
            before = time.perf_counter()
            work()
            times.append(time.perf_counter() - before)
    return 1000 * statistics.median(times)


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
        loss = (logits().sigmoid() - labels).abs().mean()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        optimiser.zero_grad()
        loss.item()

    network.train(task == "training")
    return median_milliseconds(training if task == "training" else inference, seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="java", choices=["java", "nd4j", "cuda"])
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--graphs", type=int, default=2)
    parser.add_argument("--residues", type=int, default=600)
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("--classpath", default=CLASSPATH)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    with tempfile.TemporaryDirectory() as folder:
        settings = [args.engine, args.threads, args.graphs, args.residues, args.seconds, folder]
        ours = subprocess.run(
            ["java", "--add-modules", "jdk.incubator.vector", "-XX:+UseParallelGC", "-Xmn256m", "-cp", args.classpath,
             "bio.egg.bench.NetworkTimes", *map(str, settings)],
            check=True, stdout=subprocess.PIPE, text=True).stdout
        graphs = [load_file(f"{folder}/graph{g}") for g in range(args.graphs)]
        batch = Batch.from_data_list([
            Data(g["nodes"], torch.stack([g["source"], g["target"]]).long(), g["edges"]) for g in graphs
        ]).to("cuda" if args.engine == "cuda" else "cpu")
        print(f"# {batch.num_nodes} nodes, {batch.num_edges} edges\npreset\ttask\tours\tpeer\tratio")
        for preset, task, own in (line.split("\t") for line in ours.splitlines()):
            theirs = peer(json.loads(Path(folder, preset + ".json").read_text()), task, batch, args.seconds)
            print(f"{preset}\t{task}\t{float(own):.2f}\t{theirs:.2f}\t{theirs / float(own):.2f}", flush=True)


if __name__ == "__main__":
    main()
