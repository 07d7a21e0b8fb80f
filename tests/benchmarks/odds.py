"""How long odds take: `python -m tests.benchmarks.odds`. All times are the CPU's, in milliseconds."""

from contextlib import suppress
from functools import partial
from math import isclose
from statistics import median
from time import process_time
from timeit import repeat

from msgspec.structs import asdict

from bridge.admin.scenarios import Playthrough
from bridge.campaign.commands.odds import compare
from bridge.campaign.outbox import HOST, Sender
from bridge.library.presets import samples, shipped_presets
from bridge.server.event_loop import loading_is_over
from schemas.comparing import Compare
from schemas.errors import Illegal
from tests.benchmarks.sizes import print_table
from tests.support import icepool_questions as questions
from tests.support.seeds import machine

COVERS = ("margin", "any-success", "inverted")
SPLINTERING = ("splinter-classic", "splinter-chance")
HORIZON = 30
AT_RANDOM = {"gurps3": "marcus", "gurps4": "aldric"}


def _cpu_ms(work, times):
    """The median, with the garbage collector on, as it is in use."""
    return 1000 * median(repeat(work, "import gc; gc.enable()", process_time, repeat=times, number=1))


def _agree(ours, theirs):
    """Fractions exactly, and curves to within 1e-9."""
    if isinstance(ours, list | tuple):
        return all(_agree(*both) for both in zip(ours, theirs, strict=True))
    return isclose(ours, theirs, rel_tol=0, abs_tol=1e-9) if isinstance(ours, float) else ours == theirs


def _timed(question, ours, theirs, times):
    answers = []
    our_ms, icepool_ms = (_cpu_ms(lambda work=work: answers.append(work()), times) for work in (ours, theirs))
    if not _agree(answers[0], answers[-1]):
        raise AssertionError(f"icepool gives another answer to: {question}")
    return {"question": question, "ms": our_ms, "icepool_ms": icepool_ms, "ratio": icepool_ms / our_ms}


def measure():
    """One row a question. `ratio` is icepool's time over ours."""
    duels = [questions.splinter_fight(rule) for rule in SPLINTERING]
    fights = [questions.ogre_fight(cover) for cover in COVERS]
    blows = {
        "A d20 blow: absorbing, splintering and a helm": (questions.d20_blow(), questions.d20_blow_in_icepool),
        "A gurps3 blow: every ruleset on, 3d damage": (questions.gurps3_blow(), questions.gurps3_blow_in_icepool),
        "An opposed blow: shield dice and stamina": (questions.opposed_blow(), questions.opposed_blow_in_icepool),
    }
    return [
        *(_timed(name, partial(questions.our_blow, ours), theirs, times=31) for name, (ours, theirs) in blows.items()),
        _timed(
            f"{HORIZON} blows on a first-level fighter, under two presets",
            lambda: [questions.our_curves(duel, HORIZON) for duel in duels],
            lambda: [questions.splinter_fight_in_icepool(rule, HORIZON) for rule in SPLINTERING],
            times=11,
        ),
        _timed(
            f"{HORIZON} blows of an ogre's, under three presets",
            lambda: [questions.our_curves(fight, HORIZON) for fight in fights],
            lambda: [questions.ogre_fight_in_icepool(cover, HORIZON) for cover in COVERS],
            times=1,
        ),
    ]


def _comparison_ms(campaign, attack, preset):
    job = compare(campaign, Sender(HOST), Compare(id=1, attack=attack, presets=[preset], horizon=HORIZON))
    return _cpu_ms(job.run_here, 1)


def sample_comparisons(system):
    """The time, attack and preset of every blow between the two sides of a sample, under every preset."""
    campaign = Playthrough.of(samples()[system], machine()).campaign
    cast = [sheet.state for sheet in campaign.sheets.values()]
    presets = ["current", *(name for name, preset in shipped_presets().items() if preset.system == system)]
    for attacker, defender in [(one, other) for one in cast for other in cast if one.party != other.party]:
        for weapon in attacker.weapons:
            attack = {"attacker": attacker.id, "defender": defender.id, "weapon": weapon.name}
            for preset in presets:
                with suppress(Illegal):  # Such as a shield bash, under a preset that has none.
                    yield _comparison_ms(campaign, attack, preset), ", ".join(attack.values()), preset


def advice(system):
    """The comparison that a sample opens on, under its own rules, and then its advice as the console asks for it."""
    campaign = Playthrough.of(samples()[system], machine()).campaign
    [(_, picked)] = compare(campaign, Sender(HOST), Compare(id=1, presets=["current", "none"], horizon=1)).run_here()

    def timed(**fields):
        command = Compare(id=1, attack=asdict(picked), presets=["current"], **fields)
        return _cpu_ms(lambda: compare(campaign, Sender(HOST), command).run_here(), 3)

    return timed(), timed(advice=True, rough=True)


def random_location(system, defender):
    attack = {"attacker": "ogre", "defender": defender, "location": "random"}
    return _comparison_ms(Playthrough.of(samples()[system], machine()).campaign, attack, "current")


def _in_system(system):
    times = [ms for ms, _, _ in sample_comparisons(system)]
    yield "The median comparison between its sample's sides", median(times)
    yield "The slowest", max(times)
    alone, advised = advice(system)
    yield "The one that its sample opens on", alone
    yield "Its advice", advised
    if system in AT_RANDOM:
        yield "The ogre's blows, at a random location", random_location(system, AT_RANDOM[system])


if __name__ == "__main__":
    loading_is_over()
    print("| Milliseconds | Shieldwall | icepool | Theirs ÷ ours |\n|---|---|---|---|")
    for row in measure():
        print("| {question} | {ms:,.1f} | {icepool_ms:,.1f} | {ratio:.1f} |".format(**row))
    print()
    print_table({f"`{system}`": _in_system(system) for system in samples()}, "Milliseconds, for one preset")
