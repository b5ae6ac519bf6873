import pickle
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest
from outflank import Engine, Game, Position

FIXTURES = Path(__file__).parents[1] / "fixtures"
TEN = Position(rules="10x10")


def minimax(position):
    scores = [-minimax(position.play(move)) for move in position.legal_moves()]
    return max(scores, default=position.final_score)


@pytest.mark.parametrize("rules", ["othello", "6x6,anti", "10x10", "reversi"])
def test_solve_agrees_with_minimax(rules, engine, random_game):
    for position in random_game(3, rules).positions()[-8:]:
        result = engine.solve(position, lines=None)
        assert (result.score, result.basis) == (minimax(position), "exact")
        expected = {move: -minimax(position.play(move)) for move in position.legal_moves()}
        assert {line.move: line.score for line in result.lines} == (
            expected or {None: position.final_score}
        )


def test_wld_and_a_window_prove_less(engine):
    start = Position(rules="4x4")
    sign, bound = engine.solve(start, wld=True), engine.solve(start, window=(-2, 2))
    assert (sign.score < 0, sign.basis) == (True, "wld")
    assert (-10 <= bound.score <= -2, bound.basis) == (True, "bound")


@pytest.mark.parametrize("depth", [0, 6])
def test_analysis_is_that_of_the_command_line(depth, command):
    [record] = command("analyze", "tiger", "--depth", depth, "--multipv", 3, "--threads", 1)
    result = asdict(Engine(threads=1).analyze("tiger", depth=depth, lines=3))
    del result["seconds"]
    assert result == {name: record[name] for name in result}


def test_the_evaluation_is_that_of_the_command_line(engine, command):
    assert engine.evaluate("tiger") == command("analyze", "tiger", "--depth", 0)[0]["score"]


def test_a_review_is_that_of_the_command_line(command, random_game):
    game = next(it for seed in range(99) if "pass" in (it := random_game(seed)).moves[:-3])
    [record] = command("review", game.to_text(), "--depth", 2, "--exact", 8, "--threads", 1)
    review = Engine(threads=1).review(game, depth=2, exact=8)
    found = [(str(it.position), it.move, it.loss, it.mark) for it in review.moves]
    assert found == [(it["board"], it["move"], it["loss"], it["mark"]) for it in record["moves"]]
    assert review.turning_point.number == record["turning_point"]
    assert asdict(review.white).items() <= record["white"].items()
    assert review.game.move_scores[0] == review.moves[0].score
    assert pickle.loads(pickle.dumps(review)).moves == review.moves


def test_limits_and_chosen_moves_apply(engine):
    assert 5000 <= engine.analyze("tiger", nodes=5000).nodes < 50_000
    assert engine.analyze("tiger", time=0.01).basis == "estimate"
    result = engine.analyze("f5", depth=4, moves=["f4", "f6"], lines=None)
    assert {line.move for line in result.lines} == {"f4", "f6"}


def test_progress_sees_each_iteration_and_may_end_the_search():
    engine, depths = Engine(threads=1), []
    engine.analyze("tiger", depth=5, progress=lambda result: depths.append(result.depth))
    assert depths == [1, 2, 3, 4, 5]
    assert engine.solve("tiger", progress=lambda _: True).basis == "estimate"
    with pytest.raises(ZeroDivisionError):
        engine.solve("tiger", progress=lambda _: 1 / 0)
    with pytest.raises(RuntimeError):
        engine.solve("tiger", progress=lambda _: engine.clear())
    assert engine.solve(Position(rules="4x4")).score == -10


def test_options_reach_the_engine_and_survive_a_pickle(engine):
    def first_moves(**options):
        engines = (pickle.loads(pickle.dumps(Engine(seed=it, **options))) for it in range(12))
        return [each.play("tiger", depth=4).move for each in engines]

    assert len(set(first_moves())) == 1
    assert len(set(first_moves(book_variety=8))) > 1
    assert first_moves(level=1) == first_moves(level=1) != first_moves()
    assert Engine(eval_file="general").evaluate("tiger") != engine.evaluate("tiger")
    assert Engine(book_file=FIXTURES / "version-1.book").book("tiger") != engine.book("tiger")
    assert engine.book(Position(rules="10x10")) == []


def test_a_batch_has_the_weights_that_the_engine_was_made_with(engine, tmp_path):
    file = Path(shutil.copy(FIXTURES / "version-1.weights", tmp_path))
    own, position = Engine(eval_file=file), Position(rules="4x4")
    file.write_text("The next round of training is being written here.")
    in_batch = own.evaluate_batch(*position.bitboards, rules=position.rules)
    assert in_batch == own.evaluate(position) != engine.evaluate(position)


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda _: Engine(threads=0), "threads cannot be 0"),
        (lambda _: Engine(hash=2**70), "hash cannot be"),
        (lambda _: Engine(level=21), "level cannot be 21"),
        (lambda _: Engine(seed=-1), "seed cannot be -1"),
        (lambda _: Engine(book_variety=float("nan")), "book_variety cannot be nan"),
        (lambda _: Engine(eval_file=__file__), "test_engine.py: "),
        (lambda _: Engine(book_file="missing.book"), "missing.book: "),
        (lambda _: Engine(eval_file=FIXTURES / "version-1.weights").evaluate(TEN), "not 10x10"),
        (lambda it: it.analyze("f5", depth=-1), "depth cannot be -1"),
        (lambda it: it.analyze("f5", time=float("inf")), "time cannot be inf"),
        (lambda it: it.analyze("f5", nodes=0), "nodes cannot be 0"),
        (lambda it: it.analyze("f5", lines=0), "lines cannot be 0"),
        (lambda it: it.analyze("f5", moves=["a1"]), "illegal move a1"),
        (lambda it: it.analyze("f5", moves=[]), "moves cannot be empty"),
        (lambda it: it.play("f5", depth=0), "depth cannot be 0"),
        (lambda it: it.solve("f5", window=(2, 2)), "the lower first"),
        (lambda it: it.solve("f5", window=(0, 2), wld=True), "together"),
        (lambda it: it.review(Game()), "no moves to review"),
    ],
)
def test_bad_input_raises_value_error_with_the_cause(call, cause, engine):
    with pytest.raises(ValueError, match=cause):
        call(engine)


def test_none_is_not_taken_for_the_start(engine):
    with pytest.raises(TypeError):
        engine.evaluate(None)


def test_the_books_moves_have_bounds_around_their_scores(engine):
    lines = engine.book("f5")
    assert len(lines) == 3
    assert all(line.lower < line.score < line.upper for line in lines)


def test_a_review_can_leave_out_the_first_moves(engine):
    game = Game("d3c3b3b2f5a3a1c1e3")
    review = engine.review(game, ply=6, depth=2)
    assert [(each.ply, each.move) for each in review.moves] == [(6, "a1"), (7, "c1"), (9, "e3")]
    assert all(each.position == game.positions()[each.ply] for each in review.moves)
    with pytest.raises(ValueError, match="after the first 10"):
        engine.review(game, ply=10)
