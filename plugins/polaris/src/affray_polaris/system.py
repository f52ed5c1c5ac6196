"""The plugin itself, its options, and the soldier by whom other games measure it."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, StrictInt

from affray import Bestiary, Model, Plugin, Soldier, message
from affray_polaris.gear import one_of
from affray_polaris.sheet import Attributes, Character

STARTING_LUCK = {"realistic": 11, "middle": 13, "heroic": 15}


class Options(Model):
    """What `[options.polaris]` may set."""

    campaign: Annotated[str, one_of(STARTING_LUCK, message("campaign"))] = "realistic"
    light: Annotated[str, one_of(["good", "poor", "dark", "none"], message("lighting"))] = "good"
    underwater: bool = False
    cramped_penalty: Annotated[StrictInt, Field(ge=-5, le=-3)] = -3
    cover_initiative: Annotated[StrictInt, Field(ge=-5, le=-3)] = -3
    small_spot_penalty: Annotated[StrictInt, Field(ge=-10, le=-7)] = -10


SOLDIER = Soldier(
    sheet={
        "attributes": {"FOR": 11, "CON": 11, "COO": 11, "ADA": 11, "PER": 11},
        "skills": {"melee": 10},
        "armour": 3,
        "weapons": [{"name": "sabre", "skill": "melee", "damage": "2d10+2"}],
    },
    # Measured against a twin who defends but does no harm.
    rounds=42.0,
    harm=4.3,
    excess=1.45,  # Tuned, from about half of a blow that lands.
    # Tuned. It takes 175 to fell him, but he is often wounded and in shock before that.
    points=158,
    run=20,
    armour=4,  # 3 of armour and 1 of damage resistance.
)

plugin = Plugin(
    "polaris",
    "Polaris, third edition: personal combat. Unofficial.",
    sheet=Character,
    options=Options,
    soldier=SOLDIER,
    saves=["luck", *Attributes.model_fields],
    demo=Path(__file__).with_name("demo.toml"),
    bestiary=Bestiary(Path(__file__).with_name("bestiary.toml"), credit=message("affray's own figures")),
    commands="affray_polaris.commands:app",
)
