"""A player who has one switch, and knows of the box only what it says."""

from companion.core.phrases import phrase
from companion.core.settings import COLOURS
from companion.shipped.words import catalogue

REACTION_SECONDS = 0.6
PRESSES_BEFORE_UNDO = 40


class Listener:
    def __init__(self, language, game):
        self.text = lambda key, *arguments: catalogue(language).line(phrase(key, *arguments)).text
        self.wishes = ["language.name", f"wheel.{game}", "menu.title", "menu.play", "play.referee"]
        self.presses, self.undid, self.winner = 0, False, None
        self._last = ""

    def hears(self, said):
        """Whether to press."""
        self.undid |= said == self.text("referee.undone")
        self.winner = next((c for c in COLOURS if self.text("turns.wins", c) in said), self.winner)
        if self.winner:
            return False
        before, self._last = self._last, said
        if self.wishes:
            if (before, said) == (self.text("point.spin"), self.text("menu.title")):
                return True  # A menu that was opened by waiting is offered once more.
            if said == self.text(self.wishes[0]):
                return bool(self.wishes.pop(0))
            # "Something else" is the way to the menu from a list of moves.
            return self.wishes[0] == "menu.title" and said == self.text("move.other")
        return said != self.text("menu.title")

    def pressed(self):
        self.presses += 1
        if self.presses == PRESSES_BEFORE_UNDO:
            self.wishes = ["menu.title", "menu.undo"]
