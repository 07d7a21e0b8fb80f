import operator
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from engine.odds.symbolic_int import Span, SymbolicInt, formula

small = st.integers(-12, 12)
thresholds = small | st.fractions(-12, 12, max_denominator=4) | st.sampled_from([-2.5, 0.0, 0.5, 7.25])
SUMS = [operator.add, operator.sub, operator.mul, lambda x, n: n - x, lambda x, n: n + x, lambda x, n: n * x, max, min]
OTHERS = [
    lambda x, n: x // (n or 1),
    lambda x, n: x % (n or 1),
    lambda x, n: n // (x or 1),
    lambda x, n: int(x / 2),
    lambda x, n: int(x * Fraction(3, 2)),
    lambda x, n: abs(x),
    lambda x, n: x + x,
    lambda x, n: x - (x + n),
    lambda x, n: len(f"{x:+}"),
    lambda x, n: {0: n}.get(x, 1),
    lambda x, n: int(x in range(n)),
    lambda x, n: int(x < -x + n),
]
TESTS = [operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne, lambda x, n: bool(x)]
steps = st.lists(st.tuples(st.sampled_from(SUMS * 3 + OTHERS), small, st.sampled_from(TESTS), thresholds), max_size=4)


def follow(number, program):
    verdicts = []
    for operation, operand, test, threshold in program:
        number = operation(number, operand)
        verdicts.append(test(number, threshold))
    return number, verdicts


@given(small, steps)
def test_one_run_is_right_for_every_start_in_its_span(start, program):
    span = Span(start)
    result, verdicts = follow(SymbolicInt(span), program)
    scale, offset = formula(result, span)
    assert span.low <= start <= span.high
    for other in range(max(span.low, -40), min(span.high, 40) + 1):
        assert follow(other, program) == (scale * other + offset, verdicts)


def test_sums_and_comparisons_leave_the_span_wide():
    span = Span(9)
    hp = SymbolicInt(span) - 5
    assert hp > 0
    assert 40 - hp >= 10
    assert (span.low, span.high, formula(hp, span)) == (6, 35, (1, -5))
