"""The lines of food grow side by side, and the family says whose real one is longest."""

from companion.core.phrases import Words, say
from companion.games.picnic.food_lines import lines
from companion.games.picnic.position import Gathering, leaders
from companion.protocol.dialogue import Beat, Choice, Dialogue, Pause, ask, option, players
from companion.protocol.scene import Scene

GROWING_SECONDS = 0.35


def score(outing: Gathering) -> Dialogue[tuple[str, ...]]:
    longest, words = max(map(len, outing.food)), say("picnic.score.lay_out")
    yield Beat(words, scene=Scene(lines(outing, 0)))
    for shown in range(1, longest + 1):
        yield Beat((), "food", Scene(lines(outing, shown), caption=words), GROWING_SECONDS)
    yield Pause(4)
    estimate = [leaders(outing)] * outing.counted
    answers = dict.fromkeys([*estimate, *((colour,) for colour in outing.colours)])
    choices = [Choice("-".join(who), _names(who), _picture(who), who) for who in answers]
    choices.append(option("picnic.score.tie", "fair", ()))
    prompt = say("picnic.score.whose")
    picture = lines(outing, longest)
    winners = yield from ask(prompt, choices, view=lambda _: picture, can_go_back=False)
    return winners or (yield from _tie(outing))


def _names(who: tuple[str, ...]) -> Words:
    names = tuple(say("player", colour)[0] for colour in who)
    return say("picnic.score.shared") + names if len(who) > 1 else names


def _picture(who: tuple[str, ...]) -> str:
    return "players" if len(who) > 1 else f"seat:{who[0]}"


def _tie(outing: Gathering) -> Dialogue[tuple[str, ...]]:
    tied: list[str] = []
    while others := [colour for colour in outing.colours if colour not in tied]:
        enough = [option("answer.nobody_else", "yes", "")] * (len(tied) > 1)
        prompt = say("picnic.score.who_else" if tied else "picnic.score.whose")
        if not (colour := (yield from ask(prompt, enough + players(others)))):
            break
        tied.append(colour)
    return tuple(colour for colour in outing.colours if colour in tied)
