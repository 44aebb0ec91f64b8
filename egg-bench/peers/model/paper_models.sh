#!/usr/bin/env bash
# Trains one of the paper's backbones on its features, and then that backbone's energy network.
# Usage: paper_models.sh LABELS FOLDER tm|qs metalayer|transformer BACKBONE_EPOCHS ENERGY_EPOCHS
set -euo pipefail
egg=${EGG:-$(dirname "$0")/../../../egg}
options=(--labels "$1" --cache "$2/graphs" --threads 1 --resume)
regression=$3-regression-$4
energy=$3-ebm-$4
"$egg" train "${options[@]}" --preset "$regression" --epochs "$5" -o "$2/$regression.safetensors"
"$egg" train "${options[@]}" --preset "$energy" --epochs "$6" -o "$2/$energy.safetensors" \
  --backbone "$2/$regression.safetensors"
