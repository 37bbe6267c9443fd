"""Topics with letters, and radicals."""

from fractions import Fraction
from random import Random

from assistant.decks.generators.topic import Book, Family, Topic, linear, terms
from assistant.maths.verdicts import Assumptions


def _language(random: Random, level: int) -> Family:
    a, b = random.sample(range(2, (10, 7, 10)[level]), 2)
    times = "twice" if a == 2 else f"{a} times"
    one_step = [
        Book((1, -a), [f"{a} less than x", f"x - {a}", f"-{a} + x", f"{a} subtracted from x"]),
        Book((-1, a), [f"x less than {a}", f"{a} - x", f"-x + {a}", f"{a} decreased by x"]),
        Book((1, a), [f"{a} more than x", f"x + {a}", f"{a} + x", f"the sum of x and {a}"]),
        Book((a, 0), [f"{times} x", f"{a}x", f"x · {a}", f"the product of {a} and x"]),
        Book((Fraction(1, a), 0), [f"x divided by {a}", f"x/{a}", f"x ÷ {a}", f"the quotient of x and {a}"]),
    ]
    if level == 0 or (level == 1 and random.random() < 1 / 3):
        yield from one_step
        return
    for c, sign, whole, than in ((b, "+", "sum", "more"), (-b, "-", "difference", "less")):
        grouped = [f"{a}(x {sign} {b})", linear(a, a * c), f"{a * b} {than} than {times} x"]
        yield Book((a, a * c), [f"{times} the {whole} of x and {b}", *grouped])
        loose = [linear(a, c), terms((c, ""), (a, "x")), f"the {whole} of {a}x and {b}"]
        yield Book((a, c), [f"{b} {than} than {times} x", *loose])
    if level == 2:
        turned = [f"{b} - {a}x", linear(-a, b), f"the difference of {b} and {a}x"]
        yield Book((-a, b), [f"{a}x less than {b}", *turned])


def _distributive(random: Random, level: int) -> Family:
    a, b = random.randint(2, (6, 6, 5)[level]), random.randint(1, (4, 3, 3)[level])
    inside = random.choice((2, 3)) if level == 2 else 1
    signs = ((1, 1), (1, -1), (-1, 1), (-1, -1))[: (1, 4, 4)[level]]
    # Multiplying only the first term of a(x + ab) gives a(x + b).
    for (outer_sign, inner_sign), size in ((pair, size) for pair in signs for size in (b, a * b)):
        outer, inner = a * outer_sign, size * inner_sign
        slope, constant = outer * inside, outer * inner
        step = 2 if inner == 1 else 1
        cards = [
            f"{outer}({linear(inside, inner)})",
            linear(slope, constant),
            terms((outer, f"({linear(inside, inner - step)})"), (outer * step, "")),
            f"{-outer}({terms((-inner, ''), (-inside, 'x'))})" if level else f"{outer}({inner} + x)",
        ]
        yield Book((slope, constant), cards)


def _like_terms(random: Random, level: int) -> Family:
    a, b = random.sample(range(2, (7, 8, 10)[level]), 2)
    other = random.choice((("",), ("", "y"), ("y", "x^2"))[level])
    for p, q in [(a, b), (b, a), (a + b, 0), (a, -b)][: (3, 4, 4)[level]]:
        split, extra = random.randint(1, p - 1), random.randint(1, 4)
        cards = [
            terms((p, "x"), (q, other)),
            terms((split, "x"), (q, other), (p - split, "x")),
            terms((p + extra, "x"), (q, other), (-extra, "x")),
            terms((q + extra + 1, other), (p, "x"), (-extra - 1, other)),
        ]
        yield Book((p, q, other if q else ""), cards)


def _equations(random: Random, level: int) -> Family:
    a, b = random.randint(2, (4, 5, 7)[level]), random.randint(1, (4, 6, 9)[level])
    start = a * random.randint(1, (6, 4, 4)[level])
    # Adding where one should subtract, or multiplying where one should divide, gives a neighbour's answer.
    for x in (start, start + 2 * b, start // a, -start)[: (3, 4, 4)[level]]:
        one_step = [f"x + {b} = {x + b}", f"x - {b} = {x - b}", f"{a}x = {a * x}"]
        one_step += [f"x/{a} = {x // a}"] * (x % a == 0)
        two_steps = [
            f"{a}x + {b} = {a * x + b}",
            f"{a}x - {b} = {a * x - b}",
            f"{a}(x + {b}) = {a * (x + b)}",
        ]
        both_sides = [
            f"{linear(a + 1, b)} = {linear(a, x + b)}",
            f"{a}(x - {b}) = {linear(1, (a - 1) * x - a * b)}",
            f"{b} - {a}x = {b - a * x}",
        ]
        cards = (one_step, [*two_steps, random.choice(one_step)], [*both_sides, random.choice(two_steps)])
        yield Book(x, [f"x = {x}", *cards[level]])


def _power(exponent: int, count: int = 1) -> str:
    name = {0: "", 1: "x"}.get(exponent, f"x^{exponent}" if exponent > 0 else f"x^({exponent})")
    return terms((count, name))


def _exponents(random: Random, level: int) -> Family:
    a, b = random.sample(range(2, (7, 6, 5)[level]), 2)
    # Pupils add exponents that should be multiplied, and the other way round.
    for n in (a + b, a * b, abs(a - b), -a - b, -a * b)[: (3, 5, 4)[level]]:
        count, extra = random.choice((2, 4, 6, 8)) if level == 2 else 1, random.randint(2, 4)
        first = next(part for part in (a, b, a + b) if part != n)
        top = n + extra if n > 0 else extra
        cards = [
            f"({_power(top, 2 * count)})/({_power(top - n, 2)})" if count > 1 else f"x^{top}/x^{top - n}"
        ]
        if level or n > first:
            cards.append(f"{_power(first, count)} · {_power(n - first)}")
        if n > 1:
            cards.append(f"{_power(1, count)} · {_power(n - 1)}")
        if n < 0:
            cards.append(f"{count}/{_power(-n)}")
        if n % a == 0 and n != a:
            outer = n // a
            cards.append(terms((count, f"(x^{a})^{outer}" if outer > 0 else f"(x^{a})^({outer})")))
        cards.append(
            f"({_power(n + extra + 1, count)})/x^{extra + 1}" if count > 1 else f"x^{top + 1}/x^{top + 1 - n}"
        )
        yield Book((count, n), [_power(n, count), *cards])


def _factoring(random: Random, level: int) -> Family:
    lead = random.choice((2, 3)) if level == 2 else 1
    a, b = random.sample([n for n in range(1, (8, 7, 7)[level]) if lead == 1 or n % lead], 2)
    for p, q in ((a, b), (a, -b), (-a, b), (-a, -b)) if level else ((a, b), (a, b + 1), (a + 1, b)):
        first, second = linear(lead, p), linear(1, q)
        cards = [
            terms((lead, "x^2"), (lead * q + p, "x"), (p * q, "")),
            f"({first})({second})",
            terms((lead, "x^2"), (lead * q, "x"), (p, "x"), (p * q, "")),
            terms((lead, f"x({second})"), (p, f"({second})")),
        ]
        yield Book((lead, lead * q + p, p * q), cards)


def _radicals(random: Random, level: int) -> Family:
    roots = ((2, 3, 5), (2, 3, 5, 7), (2, 3, 5, 6, 7))[level]
    a, b = random.randint(2, (6, 6, 7)[level]), random.choice(roots)
    for count, root in ((a, b), (b, a), (a + 1, b)):
        if root in roots:
            part = random.randint(1, count - 1)
            whole, rest = terms((part, f"√{root}")), terms((count - part, f"√{root}"))
            plain = [f"√{count * count} · √{root}", f"{whole} + {rest}"]
            mixed = [f"√{part * part * root} + √{(count - part) ** 2 * root}", f"√{count} · √{count * root}"]
            divided = [f"{count * root}/√{root}", f"√{2 * count * count * root}/√2"]
            others = random.sample((plain, plain + mixed, mixed + divided)[level], 2)
            yield Book((count, root), [f"{count}√{root}", f"√{count * count * root}", *others])


TOPICS = (
    Topic("language-of-algebra", "The language of algebra", "6–8", _language),
    Topic("distributive-property", "The distributive property", "6–8", _distributive),
    Topic("like-terms", "Like terms", "6–8", _like_terms),
    Topic("linear-equations", "Linear equations", "7–9", _equations),
    Topic("exponent-laws", "Exponent laws", "8–9", _exponents, Assumptions(nonzero=True)),
    Topic("factoring", "Factoring quadratics", "9–10", _factoring),
    Topic("radicals", "Radicals", "9–11", _radicals),
)
