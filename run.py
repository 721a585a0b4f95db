"""`python run.py` opens the course, and `python run.py test` tests it. Both set it up first."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def python(*arguments: str) -> int:
    """Run the course's own Python, which alone answers Ctrl+C."""
    # The installation compiles nothing. If Python could not save the modules that it compiles,
    # every kernel would take seconds longer to start.
    environment = dict(os.environ)
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    process = subprocess.Popen([str(PYTHON), *arguments], cwd=ROOT, env=environment)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue


def set_up() -> None:
    """Install, unless the same requirements were installed in this same folder before."""
    stamp = HOME / "installed"
    wanted = os.fsencode(ROOT)
    wanted += (ROOT / "requirements.txt").read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    try:
        if stamp.exists() and stamp.read_bytes() == wanted and python("-c", "pass") == 0:
            return
        print("Installing the course into .venv. This happens once.", flush=True)
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"The course's own Python cannot start: {error}\nDelete the folder {HOME}, "
            "and run this again. Your notebooks are not in that folder."
        )
    # Python compiles a module when it is first imported, and most of these never are.
    if python("-m", "pip", "install", "--quiet", "--no-compile", "-r", "requirements.txt"):
        sys.exit("The installation failed; see above. Check your connection and run this again.")
    stamp.write_bytes(wanted)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (an older Python must get this far)
        sys.exit("The course needs Python 3.11 or newer: https://www.python.org/downloads/")
    set_up()
    if sys.argv[1:2] == ["test"]:
        sys.exit(python("-m", "pytest", *sys.argv[2:]))
    opening = "--LabApp.default_url=/lab/tree/notebooks/01_state_spaces.ipynb"
    sys.exit(python("-m", "jupyterlab", opening, f"--notebook-dir={ROOT}", *sys.argv[1:]))
