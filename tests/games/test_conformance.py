"""What the referee may rely on in any game. Nothing here knows which game it is playing."""

import json
from functools import cache
from random import Random

import pytest
from game_driver import drive, opening, results, tables, turns
from msgspec.structs import replace

from companion import games
from companion.core.maps import Map
from companion.core.moves import Mark, Objection
from companion.core.phrases import say
from companion.protocol.dialogue import Ask, Beat, ask
from companion.shipped.words import catalogue, languages

LANGUAGES = languages()
LONGEST_GAME = 400


GAMES = {name: games.game(name) for name in games.GAME_IDS}


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


def offering(part):
    names = [name for name, game in GAMES.items() if getattr(game, part)]
    return pytest.mark.parametrize("game", names, indirect=True)


def sample(game):
    return _sample(next(name for name in GAMES if GAMES[name] is game))


@cache
def _sample(name):
    """Turns from all stages of wayward games at every table, set up by default and at random."""
    game, found = GAMES[name], []
    for seed in range(2 * len(tables(game))):
        chance = Random(seed)
        start = opening(game, seed, at_random=seed >= len(tables(game)))
        played = list(turns(game, start, chance, most=120, whim=0.5))
        found += [played[0], *chance.sample(played, min(6, len(played))), played[-1]]
    return found


@cache
def sayable(language):
    return set(catalogue(language).phrases())


@cache
def spoken(words, language):
    assert sayable(language).issuperset(words), (language, words)
    texts = [catalogue(language).line(clause).text for clause in words]
    assert all(text.strip() and "{" not in text for text in texts), (language, words)
    return " ".join(texts).casefold()


def check_words(words):
    assert words
    for language in LANGUAGES:
        spoken(words, language)


def check_siblings(choices):
    assert len({choice.id for choice in choices}) == len(choices), choices
    for language in LANGUAGES:
        sounds = [spoken(choice.words, language) for choice in choices]
        assert all(sounds)
        assert len(set(sounds)) == len(choices), sounds


def check_request(request, answer):
    if isinstance(request, Ask):
        check_words(request.prompt)
        check_siblings(request.choices)
        assert 0 <= request.focus < len(request.choices)
        assert request.view is None or request.view(answer)
    elif isinstance(request, Beat) and request.words:
        check_words(request.words)


def through_json(game, position):
    return game.read(json.loads(json.dumps(game.write(position), allow_nan=False)))


def edits(game):
    """Each way in which the table can show the box a position, as a function of the one before."""
    if not (offered := game.corrections):
        return []

    def move_a_piece(position):
        piece = yield from ask(say("ask.what_moved"), offered.pieces(position))
        place = yield from ask(say("ask.where_to"), offered.places(position, piece))
        return (yield from offered.arrive(offered.put(position, piece, place), place, True))

    return [move_a_piece, offered.afresh, *(kind.value for kind in offered.kinds if kind.value)]


def game_count(game, position):
    """Thousands of a small game; the bigger a position is, the dearer its moves are."""
    return 2000 if len(json.dumps(game.write(position))) < 500 else 200


def test_always_taking_the_first_move_finishes_a_game(game, record_property):
    openings = [opening(game, seed) for seed in range(4 * len(tables(game)))]
    lengths = []
    for seed in range(game_count(game, openings[0])):
        played = list(turns(game, openings[seed % len(openings)], Random(seed), LONGEST_GAME))
        for _, _, moves, move in played:
            assert len({each.after for each in moves}) == len(moves)
            assert game.impossible(move.after) is None
        end = played[-1][-1].after
        assert game.winners(end), f"game {seed} has stalled"
        assert set(game.winners(end)) <= set(end.colours)
        assert not any(game.moves(end, spin) for spin in results(game))
        lengths.append(len(played))
    lengths.sort()
    assert len(lengths) >= len(openings)
    median = lengths[len(lengths) // 2]
    record_property("turns", f"{len(lengths)} games: {lengths[0]}, {median}, {lengths[-1]}")


@pytest.mark.parametrize("at_random", [False, True])
def test_set_up_ends_in_a_possible_opening_with_the_players_and_rules_given(game, at_random):
    for seed, (players, rules) in enumerate(tables(game)):
        position = opening(game, seed, at_random, check_request)
        assert (len(position.colours), game.write(position).get("rules", {})) == (players, rules)
        assert game.impossible(position) is None
        assert not game.winners(position)


@offering("layout")
def test_what_the_box_is_taught_is_a_good_layout(game):
    layout = game.layout.check(game.layout.stand_in)
    assert layout | drive(game.layout.teach(layout)) == layout
    for seed in range(10):
        taught = drive(game.layout.teach(layout), Random(seed), check_request)
        assert game.layout.taught_key in taught
        assert game.layout.check(layout | taught) == layout | taught


def test_every_spin_has_moves_whose_outcomes_are_distinct_possible_and_skip_nobody(game):
    for position, *_ in sample(game)[::3]:
        for spin in results(game):
            outcomes = [move.after for move in game.moves(position, spin)]
            assert len(set(outcomes)) == len(outcomes) > 0
            assert not any(map(game.impossible, outcomes))
            assert {after.turn for after in outcomes} <= {position.turn, position.next_turn().turn}


def test_a_position_survives_being_written_as_json(game):
    for position, _, _, move in sample(game):
        assert through_json(game, position) == position
        assert through_json(game, move.after) == move.after


def test_judge_accepts_exactly_the_moves_and_can_say_why_not(game):
    chance, refused = Random(0), 0
    for position, spin, moves, chosen in sample(game):
        legal = {move.after: move for move in moves}
        other_spin = game.moves(position, chance.choice(results(game)))
        twice = game.moves(replace(chosen.after, turn=position.turn), spin)
        shown = [drive(edit(position), chance) for edit in edits(game)]
        others = [move.after for move in (*other_spin[:3], *twice[:1])]
        for proposed in {*legal, *others, *(each.next_turn() for each in (position, *shown))}:
            verdict = game.judge(position, spin, proposed)
            if game.winners(proposed) and game.move_to(position, spin, proposed):
                assert verdict == game.move_to(position, spin, proposed)
            elif proposed in legal:
                assert verdict == legal[proposed]
            else:
                assert isinstance(verdict, Objection)
                check_words(verdict.words)
                refused += 1
        wrong_player_next = game.judge(position, spin, chosen.after.next_turn())
        assert isinstance(wrong_player_next, Objection) != bool(game.winners(chosen.after))
    assert refused > len(sample(game))


def check_tree(paths):
    """No path ends where another goes on, and the choices at each fork can be told apart."""
    if paths == [()]:
        return
    assert all(paths), paths
    siblings = list(dict.fromkeys(path[0] for path in paths))
    check_siblings(siblings)
    for choice in siblings:
        check_tree([path[1:] for path in paths if path[0] == choice])


def test_the_choices_form_a_tree_in_which_no_two_siblings_look_or_sound_the_same(game):
    for _, _, moves, _ in sample(game):
        check_tree([move.choices for move in moves])
        assert not {"other", "more", "back"} & {c.id for move in moves for c in move.choices}


def test_everything_that_is_told_can_be_said_in_every_language(game):
    for page in game.how_to_play:
        check_words(page.words)
    for position, _, moves, chosen in sample(game):
        for words in (*game.describe(position), *game.describe(chosen.after)):
            check_words(words)
        for move in moves:
            prompts = [choice.prompt for choice in move.choices if choice.prompt]
            for words in (*prompts, *(step.words for step in move.steps if step.words)):
                check_words(words)


def test_a_move_is_told_up_to_its_outcome_and_each_moment_can_be_drawn(game):
    for position, _, moves, chosen in sample(game):
        for move in moves:
            assert replace(move.steps[-1].position, turn=move.after.turn) == move.after
        for choice in chosen.choices:
            assert isinstance(game.view(position, choice.mark, [m.mark for m in moves]), Map)
        for step in chosen.steps:
            assert game.view(step.position, chosen.mark, ()).pieces


@offering("corrections")
def test_a_run_of_random_edits_stays_readable_drawable_and_playable(game):
    chance = Random(0)
    for position, spin, *_ in sample(game)[::8]:
        for _ in range(6):
            edit = chance.choice(edits(game))
            edited = drive(edit(position), chance, check_request)
            assert through_json(game, edited) == edited
            assert game.view(edited, Mark(), ()).pieces
            if fault := game.impossible(edited):
                check_words(fault[0])
                continue
            position = edited
            moves = game.moves(position, spin)
            assert bool(moves) != bool(game.winners(position))
            assert not any(game.impossible(move.after) for move in moves)
            check_tree([move.choices for move in moves] or [()])
            for words in game.describe(position):
                check_words(words)


@offering("score")
def test_by_default_the_score_goes_to_the_winners(game):
    ends = [move.after for *_, move in sample(game) if game.winners(move.after)]
    assert ends
    for end in ends:
        assert drive(game.score(end), seen=check_request) == game.winners(end)


@offering("quick")
def test_the_quick_moves_can_be_told_apart_said_drawn_and_stored(game):
    for position, spin, moves, _ in sample(game):
        check_words(game.quick.result(spin))
        quick = game.quick.moves(position, spin)
        check_tree([move.choices for move in quick])
        assert {move.mark for move in quick} == {move.mark for move in moves}
        for move in quick:
            assert game.impossible(move.after) is None
            assert through_json(game, move.after) == move.after
            assert all(game.map(step.position, move.mark, ()) for step in move.steps)
            check_words(move.words + sum((step.words for step in move.steps), ()))


def test_a_tally_can_be_stored_said_and_played_on_and_keeps_the_turn(game):
    chance = Random(0)
    for position, spin, *_ in sample(game)[::4]:
        whole = game.tally.of(position)
        assert whole.onto(position).turn == whole.turn == position.turn
        for tally in (whole, whole.uncounted()):
            endings = tally.endings()
            for each in (tally, *(move.after for move in endings)):
                assert game.tally.read(json.loads(json.dumps(each.write()))) == each
            check_tree([move.choices for move in endings] or [()])
            if reminder := tally.reminder(game.write(position).get("rules", {}), spin, 0):
                check_words(reminder)
            if tally.has_counts:
                assert isinstance(tally.view(spin), Map)
                assert isinstance(drive(tally.edit(), chance, check_request), game.tally)
                for words in tally.describe():
                    check_words(words)


@offering("commentary")
def test_the_commentary_can_be_said(game):
    said = set()
    for seed in range(6):
        played = turns(game, opening(game, seed), Random(seed), LONGEST_GAME, whim=0.3)
        history = [(position, spin, move.after) for position, spin, _, move in played]
        said |= {game.commentary.remark(before, after) for before, _, after in history}
        said |= {page.words for page in game.commentary.look_back(history[-1][-1], history)}
    assert len(said) > 2
    for words in said - {()}:
        check_words(words)
