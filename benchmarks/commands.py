"""How long each command keeps a person waiting: on a usual fight, and on one ten times its size."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

AFFRAY = str(Path(sys.executable).with_name("affray"))
SKIRMISH = (Path(__file__).parent.parent / "examples" / "skirmish.toml").read_text()
BLOCK = "Wolf: AC 7; MV 18; HD 2+2; #AT 1; D 2-5\n"
COMMANDS = [
    "run fight.toml", "log", "report --all", "start fight.toml", "status", "do next", "do undo", "do redo",
    "do why", "rules fight.toml", "odds fight.toml --action=fighter1_attack_orc1", "simulate fight.toml",
    "import blocks.txt", "fights", "fights export", "roster",
]  # fmt: skip


def best(argv, runs=3):
    times = []
    for _ in range(runs):
        start = perf_counter()
        subprocess.run(argv, stdout=subprocess.DEVNULL, check=True)
        times.append(perf_counter() - start)
    return min(times) * 1000


def table(scale):
    os.environ["AFFRAY_DB"] = f"{scale}.db"
    Path("fight.toml").write_text(
        SKIRMISH.replace("= 4\n", f"= {4 * scale}\n").replace("= 8\n", f"= {8 * scale}\n")
    )
    Path("blocks.txt").write_text(BLOCK * 20 * scale)
    return [best([AFFRAY, *(word.replace("_", " ") for word in command.split())]) for command in COMMANDS]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for command, usual, large in zip(COMMANDS, table(1), table(10), strict=True):
            print(f"{command:52}{usual:7.0f} ms{large:7.0f} ms")
        os.environ["AFFRAY_DB"] = "1.db"
        for command in ("demo", "plugins", "odds 3d6"):
            print(f"{command:52}{best([AFFRAY, *command.split()]):7.0f} ms")
        light = "import typer, rich.console, pluggy"
        for command, imports in (
            ("roll d20", light),
            ("do hurt orc1 1", f"{light}, pydantic, sqlalchemy.orm"),
        ):
            ours, bare = best([AFFRAY, *command.split()], 15), best([sys.executable, "-c", imports], 15)
            print(f"{command:52}{ours:7.0f} ms, {ours / bare:.2f} × the {bare:.0f} ms of: {imports}")
