"""Three short games with nothing at stake, for learning to press."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import TypeVar

from companion.core.chance import Chance
from companion.core.phrases import Words, say
from companion.core.tunes import Tune
from companion.flows.menus.setting_lists import submenu
from companion.flows.way_to_play import MenuItem
from companion.protocol.dialogue import (
    UNTIL_TOLD,
    Ask,
    AwaitPress,
    Beat,
    Choice,
    Dialogue,
    ask,
    numbers,
    option,
)
from companion.protocol.scene import Poster, Scene

T = TypeVar("T")
ANIMALS: dict[str, Tune] = {
    "rabbit": "garden", "fox": "forest", "mole": "mole", "cat": "food", "dog": "countryside",
    "frog": "shortcut",
}  # fmt: skip
"""Each has a tune of its own, for a child who does not see it."""
PRAISE = ("practice.right", "practice.lovely", "practice.you_did_it")
ROUNDS = 5
MOST_TRIES = 3
"""A round ends after this many, so that a game ends however it goes."""
REMINDER_SECONDS = 45.0
WAITS = (2.0, 3.0, 4.0, 5.0)
"""The seconds before the cue vary, so that counting cannot take the place of listening."""
REWARD_SECONDS, SHOWN_SECONDS = 2.0, 1.5


def practise(player: str, whim: Chance) -> Dialogue[None]:
    games = _Games(player, whim)
    items: list[MenuItem] = [
        option("practice.surprise", "cake", partial(games.play, games.surprise)),
        option("practice.timing", "timer", partial(games.play, games.wait_then_press)),
        option("practice.choice", "fox", games.find_the_animals),
    ]
    yield from submenu(say("switch.practice"), items)


class _Games:
    def __init__(self, player: str, whim: Chance) -> None:
        self._player, self._whim = player, whim
        self._animals, self._praise = self._varied(list(ANIMALS)), self._varied(PRAISE)
        self._count = 2

    def _shuffled(self, things: Sequence[T]) -> list[T]:
        left = list(things)
        return [left.pop(self._whim(len(left))) for _ in things]

    def _varied(self, things: Sequence[str]) -> Iterator[str]:
        """Yields all of them in ever new orders, and none twice running."""
        last = ""
        while True:
            order = self._shuffled(things)
            if order[0] == last:
                order.reverse()
            yield from order
            last = order[-1]

    def _poster(self, picture: str, words: Words, festive: bool = False) -> Scene:
        return Scene(Poster((picture,), festive), caption=words, player=self._player)

    def _reward(self, animal: str) -> Beat:
        words = say("practice.animal", animal) + say(next(self._praise))
        return Beat(words, ANIMALS[animal], self._poster(animal, words, True), REWARD_SECONDS)

    def play(self, one_round: Callable[[int, str], Dialogue[None]]) -> Dialogue[None]:
        for number, animal in enumerate(islice(self._animals, ROUNDS)):
            yield from one_round(number, animal)
        words = say("practice.done")
        yield Beat(words, "win", self._poster("trophy", words, True), REWARD_SECONDS)
        yield UNTIL_TOLD

    def surprise(self, number: int, animal: str) -> Dialogue[None]:
        words = say("practice.press_again" if number else "practice.hiding")
        yield AwaitPress(self._poster("press", words), self._player, REMINDER_SECONDS, "surprise")
        yield self._reward(animal)

    def wait_then_press(self, number: int, animal: str) -> Dialogue[None]:
        waiting = self._poster("timer", say("practice.wait"))
        cue = self._poster("press", say("practice.now"))
        for _ in range(MOST_TRIES):
            seconds = self._shuffled(WAITS)[0]
            if (yield AwaitPress(waiting, self._player, seconds)):
                yield Beat(say("practice.not_yet"), scene=waiting)
            else:
                yield AwaitPress(cue, self._player, REMINDER_SECONDS, "timing", "chime")
                yield self._reward(animal)
                return
        if number < ROUNDS - 1:
            yield Beat(say("practice.missed"))

    def find_the_animals(self) -> Dialogue[None]:
        self._count = yield from ask(say("practice.how_many"), numbers((2, 3, 4)), self._count)
        yield from self.play(self._find)

    def _find(self, number: int, wanted: str) -> Dialogue[None]:
        others = self._shuffled([animal for animal in ANIMALS if animal != wanted])
        animals = self._shuffled([wanted, *others[: self._count - 1]])
        choices = [Choice(each, say("practice.animal", each), each, each) for each in animals]
        prompt, place = say("practice.find", wanted), animals.index(wanted)
        for tries_left in reversed(range(MOST_TRIES)):
            # For a child who can neither hear nor read the question.
            yield Beat((), scene=self._poster(wanted, prompt), seconds=SHOWN_SECONDS)
            yield UNTIL_TOLD
            found = yield Ask(prompt, choices, player=self._player, beside=(wanted,), wanted=place)
            if found == wanted:
                yield self._reward(wanted)
                return
            words = say("practice.animal", found)
            if tries_left:
                words += say("practice.nearly")
            elif number < ROUNDS - 1:
                words += say("practice.missed")
            yield Beat(words, "try", self._poster(found, words))
