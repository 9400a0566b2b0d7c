"""The lines of food grow side by side, and the family says whose real one is longest."""

from companion.core.phrases import Words, phrase, say
from companion.games.picnic.food_lines import lines
from companion.games.picnic.position import Gathering, leaders
from companion.protocol.dialogue import Beat, Choice, Dialogue, Pause, ask, option, players
from companion.protocol.scene import Poster, Scene

GROWING_SECONDS = 0.35


def score(outing: Gathering) -> Dialogue[tuple[str, ...]]:
    """Returns the winners, as the family finds them. The box's estimate is offered first."""
    longest, words = max(map(len, outing.food)), say("picnic.score.lay_out")
    if outing.counted:
        yield Beat(words, scene=Scene(lines(outing, 0)))
        for shown in range(1, longest + 1):
            yield Beat((), "food", Scene(lines(outing, shown), caption=words), GROWING_SECONDS)
    else:  # Lines of the pineapples alone would look like a result.
        yield Beat(words, scene=Scene(Poster(("picnic",)), caption=words))
    yield Pause(4)
    answers: list[tuple[str, ...]] = [leaders(outing)] if outing.counted else []
    answers += [(colour,) for colour in outing.colours if (colour,) not in answers]
    choices = [Choice("-".join(who), _names(who), _picture(who), who) for who in answers]
    choices.append(option("picnic.score.tie", "fair", ()))
    prompt = say("picnic.score.whose")
    view = (lambda _: lines(outing, longest)) if outing.counted else None
    winners = yield from ask(prompt, choices, view=view, can_go_back=False)
    return winners or (yield from _tie(outing))


def _names(who: tuple[str, ...]) -> Words:
    names = tuple(phrase("player", colour) for colour in who)
    return (say("picnic.score.shared") + names) if len(who) > 1 else names


def _picture(who: tuple[str, ...]) -> str:
    return "players" if len(who) > 1 else f"seat:{who[0]}"


def _tie(outing: Gathering) -> Dialogue[tuple[str, ...]]:
    """Asks who shares the win, one player after another."""
    tied: list[str] = []
    while len(tied) < len(outing.colours):
        choices = players(colour for colour in outing.colours if colour not in tied)
        if len(tied) > 1:
            choices.insert(0, option("answer.nobody_else", "yes", ""))
        prompt = say("picnic.score.who_else" if tied else "picnic.score.whose")
        answer = yield from ask(prompt, choices)
        if not answer:
            break
        tied.append(answer)
    return tuple(colour for colour in outing.colours if colour in tied)
