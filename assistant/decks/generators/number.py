"""Topics about whole numbers."""

from random import Random

from assistant.decks.generators.topic import Book, Family, Topic, bracketed
from assistant.english import listed

_PLACES = (("thousand", 1000), ("hundred", 100), ("ten", 10), ("one", 1))
_MOST_BLOCKS = 399


def _sums(random: Random, level: int) -> Family:
    middle = random.randint(*((6, 19), (15, 49), (41, 99))[level])
    for total in (middle - 1, middle, middle + 1):
        cards = [f"{part} + {total - part}" for part in random.sample(range(1, total), 3)]
        if level:
            extra = random.randint(2, 9 * level)
            cards.append(f"{total + extra} - {extra}")
        yield Book(total, [str(total), *cards])


def _place_value(random: Random, level: int) -> Family:
    digits = random.sample(range(1, 10), (2, 2, 3)[level]) + [0] * bool(level)
    for _ in range(4):
        random.shuffle(digits)
        number = int("".join(map(str, digits)))
        counts = [(number // size % 10, name, size) for name, size in _PLACES if number // size % 10]
        if number < 10:
            continue
        named = [_counted(count, name) for count, name, _ in counts]
        cards = [listed(named), listed(_regrouped(number))]
        if len(counts) > 1:
            parts = [str(count * size) for count, _, size in counts]
            cards += [" + ".join(parts), " + ".join(reversed(parts)), listed(named[::-1])]
        if number <= _MOST_BLOCKS:
            cards.append(f"blocks {number}")
        yield Book(number, [f"{number:,}", *cards])


def _regrouped(number: int) -> list[str]:
    """With one of the largest place exchanged for ten of the next: 34 is 2 tens and 14 ones."""
    counts = [int(digit) for digit in str(number)]
    counts[:2] = counts[0] - 1, counts[1] + 10
    places = _PLACES[-len(counts) :]
    return [_counted(count, name) for count, (name, _) in zip(counts, places, strict=True) if count]


def _counted(count: int, name: str) -> str:
    return f"{count} {name}{'s' * (count != 1)}"


def _multiplication(random: Random, level: int) -> Family:
    tables, most = (((2, 3, 4, 5, 10), 6), (range(3, 10), 9), (range(6, 13), 12))[level]
    a, start = random.choice(tables), random.randint(3, most - 1)
    for b in (start, start + 1):
        product = a * b
        cards = [f"{b} × {a}", f"{b - 1} × {a} + {a}", f"{b + 1} × {a} - {a}", f"{a} times {b}"]
        cards += [
            f"{n} × {product // n}" for n in range(2, 13) if product % n == 0 and 1 < product // n <= 12
        ]
        if b <= 4:
            cards.append(" + ".join([str(a)] * b))
        yield Book(product, [str(product), *cards])


def _integers(random: Random, level: int) -> Family:
    a, b = random.sample(range(1, (9, 13, 21)[level]), 2)
    for p, q in ((a, b), (a, -b), (-a, b), (-a, -b)):
        value = p + q
        cards = [f"{p} + {bracketed(q)}", f"{p} - {bracketed(-q)}", f"{q} - {bracketed(-p)}"]
        cards.append(f"{abs(q)} {'more' if q > 0 else 'less'} than {p}")
        if level:
            divisor = random.choice((-4, -3, -2, 2, 3))
            cards.append(f"{bracketed(value * divisor)} ÷ {bracketed(divisor)}")
            cards += [f"({n})({value // n})" for n in (-3, -2) if value % n == 0]
        yield Book(value, [str(value), *cards])


def _order_of_operations(random: Random, level: int) -> Family:
    a, b, c = random.sample(range(2, (6, 8, 10)[level]), 3)
    pairs = [
        [(f"{a} + {b} × {c}", a + b * c), (f"({a} + {b}) × {c}", (a + b) * c)],
        [(f"{a * c + b * c} - {b} × {c}", a * c), (f"({a + b} - {b}) × {c + 1}", a * (c + 1))],
    ]
    if level:
        pairs += [
            [(f"{a * c} + {b * c} ÷ {c}", a * c + b), (f"({a * c} + {b * c}) ÷ {c}", a + b)],
            [(f"{a * b * c} ÷ {b} × {c}", a * c * c), (f"{a * b * c} ÷ ({b} × {c})", a)],
        ]
    if level == 2:
        pairs += [
            [(f"{a} + {b}^2", a + b * b), (f"({a} + {b})^2", (a + b) ** 2)],
            [(f"{a} × {b}^2", a * b * b), (f"{a}^2 × {b}", a * a * b)],
        ]
    for text, value in random.choice(pairs):
        yield Book(value, [text, str(value), *random.sample(_ways_to_make(value, random, level), 2)])


def _ways_to_make(value: int, random: Random, level: int) -> list[str]:
    a, b = random.sample(range(2, 6), 2)
    ways = [f"{value + a * b} - {a} × {b}", f"{value + a + b} - ({a} + {b})"]
    if value > a * b:
        ways.append(f"{value - a * b} + {a} × {b}")
    ways += [f"{n} × ({value // n + a} - {a})" for n in (2, 3, 5) if value % n == 0 and value > n]
    if level and value > a:
        ways.append(f"{value - a} + {a * b} ÷ {b}")
    if level == 2:
        ways.append(f"{value + a * a} - {a}^2")
    return ways


TOPICS = (
    Topic("sums", "Sums", "1–3", _sums),
    Topic("place-value", "Place value", "1–4", _place_value),
    Topic("multiplication-facts", "Multiplication facts", "3–4", _multiplication),
    Topic("order-of-operations", "Order of operations", "5–7", _order_of_operations),
    Topic("integers", "Integers", "6–7", _integers),
)
