"""What the scripts in the folders below share: the project's root, and running Java beside them.

A script reaches this module with `sys.path.insert(0, str(Path(__file__).resolve().parents[1]))`.
"""
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


def run(program, *args):
    """Runs a single-file Java program of any of these folders on the launcher's latest build, and returns its lines."""
    subprocess.run([ROOT / "egg", "--version"], stdout=subprocess.DEVNULL, check=True)
    build = Path((ROOT / "target/launcher/egg-cli").read_text().strip())
    classpath = (build / "classpath").read_text().strip()
    java = ["java", "--add-modules=jdk.incubator.vector", "-XX:+UseSerialGC", "-cp", classpath]
    (source,) = HERE.rglob(f"{program}.java")
    return subprocess.check_output([*java, source, *map(str, args)], text=True).splitlines()
