#!/usr/bin/env python3
"""Compares ESM-2 with transformers on seeded random weights of the 35M model's shape, on one thread.

Usage: esm_vs_transformers.py [--fixture FOLDER]

With --fixture it writes the unit test's tiny checkpoint and its expected outputs instead.
"""
import json
import random
import sys
import tempfile
import time
from pathlib import Path

import torch
from safetensors.torch import load_file
from transformers import EsmConfig, EsmForMaskedLM

RESIDUES = "LAGVSERTIDPKQNFYMHWCX"


def checkpoint(folder, layers, width, heads, spread):
    torch.manual_seed(1)
    config = EsmConfig(
        vocab_size=33, pad_token_id=1, mask_token_id=32, num_hidden_layers=layers, hidden_size=width,
        num_attention_heads=heads, intermediate_size=4 * width, position_embedding_type="rotary",
        token_dropout=True, emb_layer_norm_before=False, layer_norm_eps=1e-5)
    model = EsmForMaskedLM(config).eval()
    for weights in model.parameters():
        weights += spread * torch.randn_like(weights)
    model.save_pretrained(folder)
    return model


def embed(model, sequence):
    tokens = torch.tensor([[0, *(4 + RESIDUES.index(letter) for letter in sequence), 2]])
    return model.esm(tokens, torch.ones_like(tokens)).last_hidden_state[0]


def fixture(folder):
    model = checkpoint(folder, 2, 12, 2, 0.3)
    # One head gets scores far beyond what the exponential of a float can hold.
    model.esm.encoder.layer[0].attention.self.query.weight[:6] *= 100
    model.save_pretrained(folder)
    tokens = torch.arange(6)[None]
    expected = {
        "embedding": embed(model, "GLDALQITV")[:3, :3],
        "logits": model(tokens, torch.ones_like(tokens)).logits[0, :3, :3],
        "protein": embed(model, "MKXWCHYPSERNFA")[1:-1],
    }
    text = json.dumps({key: [round(x, 6) for x in value.flatten().tolist()] for key, value in expected.items()})
    Path(folder, "expected.json").write_text(text + "\n")


def compare():
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    import egg_java

    random.seed(1)
    sequences = ["A" + "".join(random.choices(RESIDUES, k=length - 1)) for length in (100, 300, 1000)]
    with tempfile.TemporaryDirectory() as folder:
        model = checkpoint(folder, 12, 480, 20, 0.04)
        ours = egg_java.run("EsmTimes", folder, *sequences)
        print("residues", "egg_ms", "transformers_ms", "largest_difference", sep="\t")
        for number, (sequence, took) in enumerate(zip(sequences, ours), 1):
            times = []
            for _ in range(5):
                start = time.thread_time()
                expected = embed(model, sequence)[1:-1]
                times.append(time.thread_time() - start)
            difference = (load_file(f"{folder}/{number}.out")["x"] - expected).abs().max()
            print(len(sequence), f"{float(took):.0f}", f"{1000 * min(times):.0f}", f"{difference:.1e}", sep="\t")


torch.set_num_threads(1)
with torch.no_grad():
    fixture(sys.argv[2]) if sys.argv[1:2] == ["--fixture"] else compare()
