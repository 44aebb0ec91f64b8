"""Times the SVM here and in scikit-learn, with the same points, kernel, cost and tolerance."""
import tempfile

import numpy
from safetensors.numpy import load_file
from sklearn.svm import SVC

from timing import java, median_milliseconds


def compare(threads, count, seconds):
    """Returns rows of task, our time and the peer's. The peer can use only one thread."""
    with tempfile.TemporaryDirectory() as folder:
        ours = java("SvmTimes", threads, count, seconds, f"{folder}/points")
        points = load_file(f"{folder}/points")["points"].astype(float)
    classes = numpy.arange(count) % 2
    svm = SVC(C=1, gamma=1 / points.shape[1], tol=1e-3)
    work = {"training": lambda: svm.fit(points, classes), "scoring": lambda: svm.decision_function(points)}
    return [(task, float(own), median_milliseconds(work[task], seconds)) for task, own in ours]
