"""Runs the single-file Java programs of this folder on the launcher's latest build."""
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


def run(program, *args):
    """Returns the lines that the program prints."""
    subprocess.run([ROOT / "egg", "--version"], stdout=subprocess.DEVNULL, check=True)
    build = Path((ROOT / "target/launcher/egg-cli").read_text().strip())
    classpath = (build / "classpath").read_text().strip()
    java = ["java", "--add-modules=jdk.incubator.vector", "-XX:+UseSerialGC", "-cp", classpath]
    return subprocess.check_output([*java, HERE / f"{program}.java", *map(str, args)], text=True).splitlines()
