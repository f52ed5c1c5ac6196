"""A house rule. Try it: affray simulate examples/skirmish.toml --load examples/criticals.py --compare house"""

from affray import Plugin

plugin = Plugin("house")
criticals = plugin.rule("criticals", "A natural 20 doubles the damage.")


@criticals.modifies("damage")
def double(ctx, who, occasion):
    if occasion.after and occasion.after.shows(20):
        return criticals.modifier(0, "natural 20", times=2)
    return None
