"""EGG's architectures on PyTorch Geometric's own layers, built from their JSON form."""
import torch
from torch import nn
from torch_geometric import nn as geometric
from torch_geometric.utils import scatter


class Steps(nn.ModuleList):
    """A list of dense steps; `side` is the width of the side input."""

    def __init__(self, steps, inputs, side=0):
        super().__init__()
        self.steps = steps
        widths = [inputs]
        for step in steps:
            width = widths[-1]
            if step["step"] == "dense":
                joined = width + sum(widths[skip] for skip in step["skips"]) + side * step["side"]
                width = step["width"]
                self.append(nn.Linear(joined, width))
            elif step["step"] == "activate":
                self.append({"RELU": nn.ReLU, "SIGMOID": nn.Sigmoid}[step["function"]]())
            elif step["step"] == "dropout":
                self.append(nn.Dropout(step["rate"]))
            else:
                norms = {"LAYER": nn.LayerNorm, "BATCH": nn.BatchNorm1d, "GRAPH": geometric.GraphNorm}
                self.append(norms[step["over"]](width))
            widths.append(width)
        self.width = widths[-1]

    def forward(self, x, batch=None, batch_size=None, side=None):
        outputs = [x]
        for step, module in zip(self.steps, self):
            more = [outputs[skip] for skip in step.get("skips", [])] + ([side] if step.get("side") else [])
            x = torch.cat([x, *more], 1) if more else x
            x = module(x, batch, batch_size) if isinstance(module, geometric.GraphNorm) else module(x)
            outputs.append(x)
        return x


class EdgeModel(nn.Module):
    def __init__(self, steps):
        super().__init__()
        self.steps = steps

    def forward(self, source, target, edges, size, batch):
        return self.steps(torch.cat([source, target, edges], 1), batch, size)


class NodeModel(nn.Module):
    def __init__(self, message, update):
        super().__init__()
        self.message, self.update = message, update

    def forward(self, x, index, edges, size, batch):
        messages = self.message(torch.cat([x[index[0]], edges], 1))
        received = scatter(messages, index[1], dim_size=len(x), reduce="mean")
        return self.update(torch.cat([x, received], 1), batch, size)


class Backbone(nn.Module):
    def __init__(self, architecture, nodes, edges):
        super().__init__()
        self.layers = nn.ModuleList()
        for layer in architecture["layers"]:
            if layer["layer"] == "dense":
                self.layers.append(Steps(layer["nodes"], nodes))
                nodes = self.layers[-1].width
            elif layer["layer"] == "meta":
                edge = Steps(layer["edge"], 2 * nodes + edges)
                message = Steps(layer["message"], nodes + edge.width)
                update = Steps(layer["update"], nodes + message.width)
                self.layers.append(geometric.MetaLayer(EdgeModel(edge), NodeModel(message, update)))
                nodes, edges = update.width, edge.width
            elif layer["layer"] == "transformer":
                self.layers.append(geometric.TransformerConv(
                    nodes, layer["channels"], layer["heads"], layer["concatenate"], layer["gated"], layer["dropout"], edges))
                nodes = layer["channels"] * (layer["heads"] if layer["concatenate"] else 1)
            else:
                self.layers.append(geometric.TopKPooling(nodes, layer["ratio"]))
        self.merge = Steps(architecture["merge"], edges + nodes)
        gate, pooled = (Steps(architecture[name], self.merge.width) for name in ("gate", "map"))
        self.pool = geometric.AttentionalAggregation(gate, pooled)
        self.head = Steps(architecture["head"], pooled.width)

    def forward(self, x, index, edges, batch, size):
        for layer in self.layers:
            if isinstance(layer, Steps):
                x = layer(x, batch, size)
            elif isinstance(layer, geometric.MetaLayer):
                x, edges, _ = layer(x, index, edges, size, batch)
            elif isinstance(layer, geometric.TransformerConv):
                x = layer(x, index, edges)
            else:
                x, index, edges, batch, _, _ = layer(x, index, edges, batch)
        incoming = scatter(edges, index[1], dim_size=len(x), reduce="mean")
        return self.head(self.pool(self.merge(torch.cat([incoming, x], 1)), batch, dim_size=size))
