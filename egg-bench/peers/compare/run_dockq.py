"""Runs DockQ's command in one process, for each JSON list of arguments on standard input."""
import contextlib
import io
import json
import sys

from DockQ import DockQ

DockQ.progress_map = lambda work, mappings, **options: [work(mapping) for mapping in mappings]
for line in sys.stdin:
    sys.argv = ["DockQ", *json.loads(line)]
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(SystemExit):
        DockQ.main()
    for function in vars(DockQ).values():
        if hasattr(function, "cache_clear"):
            function.cache_clear()
