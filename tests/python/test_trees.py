import pickle
from pathlib import Path

import pytest
from outflank import Game, Position, read_games, write_games

FIXTURES = Path(__file__).parents[1] / "fixtures"
NOTES = {
    "comment": "Two lines]\n{of} text \\ é",
    "introduction": "Instead",
    "marks": ["!?", "$14"],
    "markup": [("circle", "a1", None), ("label", "b2", "A"), ("arrow", "c3", "d4")],
    "score": -1.25,
    "time": 2.5,
    "clock": 57.0,
    "depth": 12,
    "nodes": 2**40,
}


def contents(game):
    details = game.black, game.site, game.round, game.comment, game.ratings, game.tags
    notes = [[getattr(node, name) for name in ("moves", "tags", *NOTES)] for node in game.nodes()]
    return details, game.start, game.winner, notes


@pytest.fixture
def study():
    game = Game("(;GM[2]PB[Ann]BR[1800]RE[W+R]ZZ[kept];B[f5]YY[too];W[d6];B[c3])")
    game = Game(game, site="Paris", round="3", comment="A study")
    return game.main_line()[1].play("f6").annotate(**NOTES).play("e6f4").game


def test_notes_are_read_as_they_were_set(study):
    f5 = study.main_line()[1]
    assert [child.move for child in f5.children] == ["d6", "f6"]
    assert {name: getattr(f5.children[1], name) for name in NOTES} == NOTES
    assert (study.tags, f5.tags) == ([("ZZ", "kept")], [("YY", "too")])
    assert (study.moves, study.winner, study.ratings) == (["f5", "d6", "c3"], "white", (1800, None))
    assert study.nodes()[-1].position == Position("f5f6e6f4")
    assert (f5.parent, study.root.parent, study.root.move) == (study.root, None, None)


@pytest.mark.parametrize("extension", ["sgf", "pgn"])
def test_a_file_keeps_the_whole_tree(study, extension, tmp_path):
    write_games(tmp_path / f"study.{extension}", [study])
    assert list(map(contents, read_games(tmp_path))) == [contents(study)]


def test_a_pickle_keeps_the_whole_tree_and_the_place_in_it(study):
    node = study.root.play("d3").promote().game.nodes()[-2]
    copy = pickle.loads(pickle.dumps(node))
    assert (copy.moves, contents(copy.game)) == (["f5", "f6", "e6"], contents(node.game))


def test_a_format_without_variations_warns_of_them(study, tmp_path):
    with pytest.warns(UserWarning, match="leaves out .*variations"):
        write_games(tmp_path / "study.txt", [study])


def test_an_edit_leaves_the_old_game_as_it_was(study):
    before, f6 = contents(study), study.main_line()[1].children[1]
    assert (f6.promote().game.moves, f6.promote().game.winner) == (["f5", "f6", "e6", "f4"], None)
    assert [child.move for child in f6.remove().children] == ["d6"]
    assert study.root.remove().game.moves == []
    assert (f6.annotate(score=None).score, f6.annotate(score=None).depth) == (None, 12)
    assert contents(study) == before


@pytest.mark.parametrize(
    ("notes", "error", "cause"),
    [
        ({"marks": ["!!!"]}, ValueError, "marks cannot be"),
        ({"markup": [("star", "a1", None)]}, ValueError, "cannot draw"),
        ({"markup": [("arrow", "a1", "j10")]}, ValueError, "no square j10"),
        ({"score": float("nan")}, ValueError, "score cannot be nan"),
        ({"time": -1}, ValueError, "time cannot be -1"),
        ({"depth": -1}, ValueError, "depth cannot be -1"),
        ({"colour": "red"}, TypeError, "colour"),
        ({"comment": 3}, TypeError, "int"),
    ],
)
def test_a_bad_note_is_refused(study, notes, error, cause):
    with pytest.raises(error, match=cause):
        study.root.annotate(**notes)


def test_the_pickles_of_the_first_release_load():
    game, position = pickle.loads((FIXTURES / "version-1.pickle").read_bytes())
    assert (game.black, game.date, game.moves) == ("Ann", "2024-05-03", ["f5", "d6", "c3"])
    assert position == Position(rules="free-pass").play("f5 pass")
