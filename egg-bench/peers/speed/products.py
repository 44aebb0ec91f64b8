"""Times the matrix product x W' with JMH, with the system's OpenBLAS and with PyTorch's BLAS."""
import ctypes
import json
import os
import subprocess
import tempfile
import time

for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(name, None)

import threadpoolctl
import torch

from timing import CLASSPATH

OPENBLAS = ctypes.CDLL("libopenblas.so.0", os.RTLD_DEEPBIND)


def openblas(x, w, out):
    row_major, plain, transposed = 101, 111, 112
    a, b, c = (ctypes.c_void_p(matrix.data_ptr()) for matrix in (x, w, out))
    (m, k), n = x.shape, len(w)
    return lambda: OPENBLAS.cblas_sgemm(row_major, plain, transposed, m, n, k, ctypes.c_float(1), a, k, b, k, ctypes.c_float(0), c, n)


def best_seconds(work):
    rounds = []
    for _ in range(5):
        count, start = 0, time.perf_counter()
        while time.perf_counter() - start < 0.5:
            work()
            count += 1
        rounds.append((time.perf_counter() - start) / count)
    return min(rounds)


def compare(threads):
    """Yields each shape with our GFLOP/s, OpenBLAS's and PyTorch's, at the best of five half-second rounds."""
    threadpoolctl.threadpool_limits(threads)
    OPENBLAS.openblas_set_num_threads(threads)
    torch.set_num_threads(threads)
    with tempfile.NamedTemporaryFile() as report:
        subprocess.run(["java", "-cp", CLASSPATH, "org.openjdk.jmh.Main", "ProductBenchmark", "-p", f"threads={threads}",
                        "-rf", "json", "-rff", report.name], check=True, capture_output=True)
        results = json.load(open(report.name))
    for result in results:
        shape = result["params"]["shape"]
        rows, inputs, outputs = map(int, shape.split("x"))
        x, w, out = torch.randn(rows, inputs), torch.randn(outputs, inputs), torch.empty(rows, outputs)
        seconds = [min(result["primaryMetric"]["rawData"][0]) / 1000,
                   best_seconds(openblas(x, w, out)), best_seconds(lambda: torch.mm(x, w.T, out=out))]
        yield shape, *(2e-9 * rows * inputs * outputs / s for s in seconds)
