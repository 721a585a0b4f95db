"""`run.py`, the editable install, and the package away from its checkout."""

import re
import shutil
import subprocess
import sys
import tomllib
import venv
import zipfile

import pytest
from jupyter_core.paths import jupyter_config_path
from jupyter_server.services.config import ConfigManager
from lessons import NOTEBOOKS

ROOT = NOTEBOOKS.parent


@pytest.mark.skipif(sys.platform == "win32", reason="there, .venv holds no link")
def test_an_environment_whose_python_is_gone(tmp_path):
    for name in ("run.py", "requirements.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    venv.create(tmp_path / ".venv", symlinks=True)
    for link in (tmp_path / ".venv" / "bin").glob("python*"):
        link.unlink()
        link.symlink_to(tmp_path / "gone")
    ended = subprocess.run([sys.executable, tmp_path / "run.py"], capture_output=True, text=True)
    assert "Delete the folder" in ended.stderr and "Traceback" not in ended.stderr


@pytest.mark.slow
@pytest.mark.needs("hatchling")
def test_the_editable_install_keeps_the_folders_name_out_of_its_pth_file(tmp_path, monkeypatch):
    from hatchling import build

    monkeypatch.chdir(ROOT)
    with zipfile.ZipFile(tmp_path / build.build_editable(tmp_path)) as wheel:
        [name] = [it for it in wheel.namelist() if it.endswith(".pth")]
        assert re.fullmatch(rb"import \w+", wheel.read(name).strip())


@pytest.mark.needs("hatchling")
def test_the_editable_install_needs_only_what_the_project_declares(tmp_path, monkeypatch):
    """uv reads the requirements from pyproject.toml, and so misses any that the build adds."""
    from hatchling import build

    monkeypatch.chdir(ROOT)
    with zipfile.ZipFile(tmp_path / build.build_editable(tmp_path)) as wheel:
        [name] = [it for it in wheel.namelist() if it.endswith("/METADATA")]
        required = re.findall(r"(?m)^Requires-Dist: ([\w-]+)", wheel.read(name).decode())
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert set(required) == {re.match(r"[\w-]+", it)[0] for it in project["dependencies"]}


@pytest.mark.slow
@pytest.mark.needs("hatchling")
def test_the_wheel_plays_away_from_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    code = "import lesson_lib as L; print(L.__file__);"
    code += "L.export(L.show(L.astar, L.helsinki()), 'a.html')"
    used = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert used.startswith(str(tmp_path.resolve())) and "mount(" in (tmp_path / "a.html").read_text(
        "utf-8"
    )
    assert list(tmp_path.glob("*.data/data/etc/jupyter/*/lesson_lib.json"))


def test_python_finds_the_package_from_any_folder_and_prints_no_error(tmp_path):
    command = [sys.executable, "-c", "import lesson_lib"]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")


def test_jupyter_is_told_to_load_the_extension_that_saves_stills():
    config = ConfigManager(read_config_path=jupyter_config_path()).get("jupyter_server_config")
    assert config["ServerApp"]["jpserver_extensions"]["lesson_lib.widgets.saving"]
