"""Installs outside the checkout, as users do. They are slow and need the package index: `tox -e install`."""

import json
import os
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

pytestmark = pytest.mark.install

ROOT = Path(__file__).parents[2]
ALL = ["addon_initiative", "adnd", "battledawn", "d20pool", "derenworld", "polaris"]
CHOICES = {
    "polaris alone": (["polaris"], "polaris"),
    "adnd and derenworld": (["adnd", "derenworld"], "skirmish"),
    "everything": (ALL, "crossover"),
}


def run(*argv, cwd, **env):
    done = subprocess.run(list(map(str, argv)), cwd=cwd, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository of the working tree as it is, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for command in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=t", "-c", "user.email=t@t.example", "commit", "-m", "t"],
    ):
        run("git", *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheels(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run("uv", "build", "--all-packages", "--out-dir", folder, cwd=repository)
    return {wheel.name.split("-")[0].removeprefix("affray_"): wheel for wheel in folder.glob("*.whl")}


def with_pip(folder, *packages):
    run(sys.executable, "-m", "venv", folder / "venv", cwd=folder)
    run(folder / "venv/bin/pip", "install", "--no-compile", *packages, cwd=folder)
    return folder / "venv/bin/affray"


def with_uv_tool(folder, host, *others):
    extra = [word for other in others for word in ("--with", other)]
    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    run("uv", "tool", "install", "--python", sys.executable, host, *extra, cwd=folder, **places)
    return folder / "bin/affray"


@pytest.mark.parametrize("choice", CHOICES)
@pytest.mark.parametrize("source", ["wheels", "git"])
@pytest.mark.parametrize("install", [with_pip, with_uv_tool])
def test_install_and_play(install, source, choice, repository, wheels, tmp_path):
    (plugins, example), url = CHOICES[choice], f"git+{repository.as_uri()}"
    if source == "wheels":
        affray = install(tmp_path, wheels["affray"], *(wheels[name] for name in plugins))
    elif install is with_pip:
        affray = install(tmp_path, url, *(f"{url}#subdirectory=plugins/{name}" for name in plugins))
    else:
        affray = install(tmp_path, f"affray[{','.join(plugins)}] @ {url}")

    def report(*args):
        return json.loads(run(affray, *args, "--json", cwd=tmp_path))

    assert [(each["name"], each["error"]) for each in report("plugins")["plugins"]] == [
        (name, None) for name in plugins
    ]
    assert report("demo")["over"]
    assert report("run", repository / "examples" / f"{example}.toml")["over"]
    assert report("log")["events"]
    assert not report("simulate", repository / "examples" / f"{example}.toml", "-n", 20)["traced"]


def test_the_host_alone_says_how_to_get_a_game_and_has_its_templates(wheels, tmp_path):
    affray = with_uv_tool(tmp_path, f"{wheels['affray']}[web]")
    refusal = subprocess.run([affray, "demo"], cwd=tmp_path, capture_output=True, text=True)
    assert (refusal.returncode, "pip install . ./plugins/" in refusal.stderr) == (2, True)

    run(affray, "plugins", "new", "duel", "--system", cwd=tmp_path)
    run(
        "uv",
        "pip",
        "install",
        "--python",
        tmp_path / "tools/affray",
        "--no-deps",
        "./affray-duel",
        cwd=tmp_path,
    )
    assert "duel" in run(affray, "plugins", cwd=tmp_path)

    with subprocess.Popen(
        [affray, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True, cwd=tmp_path
    ) as server:
        try:
            link = server.stdout.readline().split()[-1]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            static, files = f"{link.partition('/gm/')[0]}/static", ROOT / "framework/src/affray/web/static"
            for address in (link, *(f"{static}/{file.name}" for file in files.iterdir())):
                with direct.open(address) as response:
                    assert response.status == 200
        finally:
            server.terminate()
