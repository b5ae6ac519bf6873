import pickle

import pytest
from outflank import Game, Position, read_games, write_games


def details(game):
    return game.start, game.moves, game.black, game.white, game.event, game.score, game.winner


@pytest.mark.parametrize("extension", ["ggf", "sgf", "pgn", "csv", "json", "jsonl", "WTB"])
def test_games_come_back_as_they_were_written(extension, random_game, tmp_path):
    names = {"black": "Zoé", "white": "Bob", "event": "Open", "date": "2024"}
    games = [Game(random_game(seed), **names) for seed in range(5)]
    write_games(tmp_path / f"games.{extension}", iter(games))
    for source in [tmp_path / f"games.{extension}", tmp_path]:
        assert list(map(details, read_games(source))) == list(map(details, games))


@pytest.mark.parametrize("rules", ["othello", "6x6,free-pass", "reversi", "6x6,one-way"])
def test_a_pickle_keeps_the_game(rules, random_game):
    game = Game(random_game(1, rules), black="A]n\\n", date="2024-05-03")
    copy = pickle.loads(pickle.dumps(game))
    assert (details(copy), copy.date) == (details(game), "2024-05-03")


def test_play_makes_a_new_game_without_the_old_result():
    resigned = Game("(;GM[2]PB[Ann]RE[W+R];B[f5])")
    longer = resigned.play("d6c3")
    assert (resigned.moves, resigned.winner) == (["f5"], "white")
    assert (longer.moves, longer.winner, longer.black) == (["f5", "d6", "c3"], None, "Ann")


def test_a_bad_game_is_named_by_its_line(tmp_path):
    file, errors = tmp_path / "games.txt", []
    file.write_text("f5d6\nf5a1\nf5f6\n")
    with pytest.raises(ValueError, match="games.txt: line 2: move 2"):
        list(read_games(file))
    assert [game.moves[1] for game in read_games(file, on_error=errors.append)] == ["d6", "f6"]
    assert len(errors) == 1


def test_a_failed_write_leaves_the_file_as_it_was(tmp_path):
    file = tmp_path / "games.txt"
    file.write_text("f5\n")
    with pytest.raises(ValueError, match="game 2: the transcript format cannot hold"):
        write_games(file, [Game("f5d6"), Position(rules="6x6")])
    with pytest.raises(ValueError, match="unknown format 'doc'; the formats are transcript"):
        write_games(file, [Game("f5d6")], "doc")
    with pytest.raises(TypeError):
        write_games(file, [Game("f5d6"), None], "ggf")
    assert (file.read_text(), list(tmp_path.iterdir())) == ("f5\n", [file])


def test_what_a_format_holds_badly_is_a_warning(tmp_path):
    with pytest.warns(UserWarning, match="has no score"):
        write_games(tmp_path / "games.wtb", [Game("f5d6", date="2024")])


def test_a_missing_file_is_an_os_error(tmp_path):
    for missing in [tmp_path / "f5", "missing.ggf"]:
        with pytest.raises(FileNotFoundError):
            read_games(missing)
    with pytest.raises(FileNotFoundError):
        write_games(tmp_path / "missing" / "games.ggf", [])


def test_a_guessed_encoding_is_a_warning_and_can_be_given(tmp_path):
    file = tmp_path / "game.sgf"
    file.write_bytes("(;GM[2]PB[Zoé];B[f5])".encode("latin-1"))
    with pytest.warns(UserWarning, match="assuming the encoding"):
        list(read_games(file))
    assert [game.black for game in read_games(file, encoding="koi8-r")] == ["ZoИ"]
    with pytest.raises(ValueError, match="expected an encoding"):
        read_games(file, encoding="runes")
