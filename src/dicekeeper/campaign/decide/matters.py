"""What can be done to any matter: accept, decline, cancel, set a deadline, link a post."""

from dicekeeper.campaign import access
from dicekeeper.campaign import commands as c
from dicekeeper.campaign import facts as f
from dicekeeper.campaign.decide.minions import declared_skills
from dicekeeper.campaign.decide.turn import Turn, decides
from dicekeeper.campaign.matters import Matter, Wait
from dicekeeper.rules.refusal import Conflict, Forbidden, Illegal


@decides.register
def accept(command: c.Accept, turn: Turn) -> None:
    matter, wait = _invitation(turn, command)
    if wait.step == "terms":
        raise Conflict("other_step_owed", step=wait.step)
    if command.skills and matter.kind != "contest":
        raise Illegal("skills_only_in_contests")
    contestant = (
        turn.state.characters[wait.character.id] if wait.character and matter.kind == "contest" else None
    )
    skills = declared_skills(contestant, command.skills) if contestant else ()
    turn.record(f.Accepted(matter=matter.id, skills=skills, for_absent=turn.stands_in(wait)))


@decides.register
def decline(command: c.Decline, turn: Turn) -> None:
    matter, wait = _invitation(turn, command)
    turn.record(
        f.Closed(
            matter=matter.id,
            ending="declined",
            character=wait.character,
            note=command.note,
            for_absent=turn.stands_in(wait),
        )
    )


@decides.register
def cancel(command: c.Cancel, turn: Turn) -> None:
    matter = turn.open_matter(command.matter)
    if not access.may_cancel(turn.state, turn.viewer, matter):
        raise Forbidden("gm_only")
    turn.record(f.Closed(matter=matter.id, ending="cancelled", note=command.note))


@decides.register
def set_deadline(command: c.SetDeadline, turn: Turn) -> None:
    turn.record(f.DeadlineSet(matter=turn.open_matter(command.matter).id, hours=command.hours))


@decides.register
def link_post(command: c.LinkPost, turn: Turn) -> None:
    matter = turn.matter(command.matter)
    if not access.may_link_post(turn.state, turn.viewer, matter):
        raise Forbidden("not_your_matter")
    if command.post != matter.post:
        turn.record(f.PostLinked(matter=matter.id, post=command.post))


def _invitation(turn: Turn, command: c.Accept | c.Decline) -> tuple[Matter, Wait]:
    matter = turn.open_matter(command.matter)
    if matter.first_step is None:
        raise Conflict("begun_already")
    return matter, turn.step(matter, matter.first_step.step, for_others=command.for_absent)
