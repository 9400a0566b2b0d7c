"""Plays any game through its protocol alone."""

from itertools import product
from random import Random

from companion.core.moves import PLAYER_COUNTS
from companion.core.settings import COLOURS
from companion.protocol.dialogue import Ask, NoMap
from companion.protocol.game import Start

MOST_QUESTIONS = 2000


def drive(dialogue, chance=None, seen=None):
    """The dialogue's result when each question gets its default answer, or a random one
    that keeps the map."""
    answer = None
    for _ in range(MOST_QUESTIONS):
        try:
            request = dialogue.send(answer)
        except StopIteration as end:
            return end.value
        answer = None
        if isinstance(request, Ask):
            choices = [choice for choice in request.choices if choice.value is not NoMap]
            answer = (chance.choice(choices) if chance else request.choices[request.focus]).value
        if seen:
            seen(request, answer)
    raise AssertionError("the dialogue does not end")


def tables(game):
    """Every number of players with every combination of house rules."""
    return [
        (players, dict(zip(game.rules, switches, strict=True)))
        for players in PLAYER_COUNTS
        for switches in product((False, True), repeat=len(game.rules))
    ]


def opening(game, seed, at_random=False, seen=None):
    """Successive seeds go through all of `tables`."""
    chance, every = Random(seed), tables(game)
    players, rules = every[seed % len(every)]
    colours = tuple(chance.sample(list(COLOURS), players))
    layout = game.layout.check(game.layout.stand_in) if game.layout else {}

    def teach(lesson):
        return game.layout.check(layout | (yield from lesson()))

    start = Start(colours, chance.randrange(players), rules, layout, teach, seed)
    return drive(game.set_up(start), chance if at_random else None, seen)


def results(game):
    """Every spin that the game's wheel can give."""
    odds = game.wheel.odds
    hands = ([odds.labels[sector] for sector in hand] for hand in odds.draws)
    return ["\t".join(labels) for labels in product(*hands)]


def turns(game, position, chance, most, whim=0.0):
    """Each turn's position, spin, moves and chosen move: the first, or by whim any."""
    labels = results(game)
    for _ in range(most):
        if game.winners(position):
            return
        spin = chance.choice(labels)
        moves = game.moves(position, spin)
        assert moves, (game.write(position), spin)
        move = chance.choice(moves) if chance.random() < whim else moves[0]
        yield position, spin, moves, move
        position = move.after
