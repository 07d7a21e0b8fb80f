"""How long exact odds take, beside icepool on the same questions: `python -m tests.benchmarks.odds`."""

from functools import partial
from statistics import median
from time import process_time
from timeit import repeat

from tests.support import icepool_questions as questions

COVERS = ("margin", "any-success", "inverted")
SPLINTERING = ("splinter-classic", "splinter-chance")
HORIZON = 30


def _cpu_ms(work, times):
    """The median, with the garbage collector on, as it is in use."""
    return 1000 * median(repeat(work, "import gc; gc.enable()", process_time, repeat=times, number=1))


def _timed(question, target_ms, ours, theirs, times):
    if ours() != theirs():
        raise AssertionError(f"icepool gives another answer to: {question}")
    our_ms, icepool_ms = _cpu_ms(ours, times), _cpu_ms(theirs, times)
    return {
        "question": question,
        "target_ms": target_ms,
        "ms": our_ms,
        "icepool_ms": icepool_ms,
        "ratio": our_ms / icepool_ms,
    }


def measure():
    """One row a question, in milliseconds of CPU time. `ratio` is ours over icepool's."""
    duels = [questions.splinter_fight(rule) for rule in SPLINTERING]
    fights = [questions.ogre_fight(cover) for cover in COVERS]
    return [
        _timed(
            "a gurps3 blow: every ruleset on, 3d damage",
            20,
            partial(questions.our_blow, questions.gurps3_blow()),
            questions.gurps3_blow_in_icepool,
            times=31,
        ),
        _timed(
            "a d20 blow: absorbing, splintering and a helm",
            3,
            partial(questions.our_blow, questions.d20_blow()),
            questions.d20_blow_in_icepool,
            times=101,
        ),
        _timed(
            f"{HORIZON} blows on a first-level fighter, under two presets",
            2000,
            lambda: [questions.our_curves(duel, HORIZON) for duel in duels],
            lambda: [questions.splinter_fight_in_icepool(rule, HORIZON) for rule in SPLINTERING],
            times=11,
        ),
        _timed(
            f"{HORIZON} blows of an ogre's, under three presets",
            2000,
            lambda: [questions.our_curves(fight, HORIZON) for fight in fights],
            lambda: [questions.ogre_fight_in_icepool(cover, HORIZON) for cover in COVERS],
            times=1,
        ),
    ]


if __name__ == "__main__":
    for row in measure():
        print("{question}: {ms:.1f} ms (target {target_ms}); icepool {icepool_ms:.1f} ms; {ratio:.2f}x".format(**row))
