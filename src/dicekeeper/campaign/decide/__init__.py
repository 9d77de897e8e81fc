"""From a command to facts. Each module here decides the commands of one subject."""

from dicekeeper.campaign import access
from dicekeeper.campaign.commands import Command
from dicekeeper.campaign.decide import (  # noqa: F401 - importing a module registers its commands
    actions,
    characters,
    corrections,
    free_rolls,
    jousts,
    matters,
    minions,
    pools,
    reveals,
    story,
    table,
)
from dicekeeper.campaign.decide.turn import Turn, decides


def decide(turn: Turn, command: Command) -> None:
    """Record the command's facts in the turn, or raise a refusal, after which the turn is thrown away."""
    access.check_command(turn.state, turn.viewer, command)
    decides(command, turn)
