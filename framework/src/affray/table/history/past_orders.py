"""Finds the order that a tactic gave. No line holds it, so the line in which it was carried out is run again."""

from contextlib import suppress

from affray.engine.combat.turns import perform
from affray.engine.model.agenda import ROUND
from affray.engine.model.values import Order
from affray.errors import AffrayError
from affray.table.command_runner import CommandRunner
from affray.table.commands import lines
from affray.table.dice_source import DiceSource
from affray.table.history.command_history import History, moved


def order_carried_out(history: History, runner: CommandRunner, number: int, actor: str) -> str:
    """Return the last order that somebody carried out on a numbered line, or earlier in its round.

    It is given as typed, without actor or target. It is empty if there is none that could take a target.
    """
    before, round_ = history.snapshot(), None
    for link in history.story():
        after, before = before, moved(before, link.command, forward=False)
        if link.number > number:
            continue
        round_ = after["time"] // ROUND if round_ is None else round_
        if not link.previous or after["time"] // ROUND < round_:
            break
        text, faces = lines.split_dice(link.command.line)
        dice = DiceSource(faces)
        dice.spare, dice.overrides = list(link.command.dice), list(link.command.overrides)
        # A runner of its own, since a line may change the scene that a runner keeps.
        loaded = CommandRunner(runner.plugins).load(before, dice)
        with suppress(AffrayError):
            lines.run(loaded, text)
        for step in reversed(loaded.ctx.finished):
            if step.entry.call.step is perform and step.entry.actor.name == actor:
                order: Order = step.entry.call.args[0]
                if loaded.scene.rulebook.actions[step.entry.actor.system][order.action].aim == "nobody":
                    return ""
                options = (
                    f"{name} {value}" if isinstance(value, int) else value for name, value in order.options
                )
                return " ".join([order.action, *options])
    return ""
