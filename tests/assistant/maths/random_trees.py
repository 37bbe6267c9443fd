"""Random expressions, sound rewrites of them, and an evaluator that shares no code with the judge's."""

from fractions import Fraction

import mpmath

from assistant.maths.tree import TRUE_SIGNS, Num, Op, Var, changed_once, number, op

MP = mpmath.mp.clone()
MP.dps = 150
TINY = MP.mpf(10) ** -60
RATIONAL = ("add", "add", "sub", "mul", "mul", "div", "neg", "square")
ALGEBRAIC = (*RATIONAL, "abs", "sqrt", "cbrt")
EVERYTHING = (*ALGEBRAIC, "ln", "exp", "sin", "cos", "tan", "power", "arctan")


class NoValue(Exception):
    pass


def random_tree(chance, depth, kinds=EVERYTHING, names="xy"):
    if depth == 0 or chance.random() < 0.15:
        return Var(chance.choice(names)) if names and chance.random() < 0.6 else number(chance.randint(1, 6))
    kind = chance.choice(kinds)
    a, b = (random_tree(chance, depth - 1, kinds, names) for _ in range(2))
    if kind in ("square", "sqrt", "cbrt"):
        return op("pow", a, chance.randint(2, 3)) if kind == "square" else op("root", a, 2 + (kind == "cbrt"))
    if kind == "power":
        return op("pow", a, random_tree(chance, 1, RATIONAL, names))
    return op(kind, a, b) if kind in ("add", "sub", "mul", "div") else op(kind, a)


def sound_rules(node):
    """Changes that keep the value and the domain."""
    if isinstance(node, Op) and node.kind in TRUE_SIGNS:
        a, b = node.args
        yield op(node.kind, op("sub", a, b), 0)
        yield op(node.kind, op("mul", 3, a), op("mul", 3, b))
        yield op(node.kind, op("neg", b), op("neg", a))
        return
    yield op("sub", op("add", node, 2), 2)
    yield op("div", op("mul", 3, node), 3)
    match node:
        case Op("add" | "mul" as kind, (a, b)):
            yield op(kind, b, a)
        case Op("sub", (a, b)):
            yield op("neg", op("sub", b, a))
        case Op("div", (a, b)):
            yield op("mul", a, op("pow", b, op("neg", 1)))
        case Op("abs", (a,)):
            yield op("root", op("pow", a, 2), 2)
        case Op("root", (a, Num() as n)):
            yield op("div", op("root", op("mul", 2 ** int(n.value), a), n), 2)
        case Op("ln", (a,)):
            yield op("div", op("ln", op("pow", a, 3)), 3)
        case Op("exp", (a,)):
            yield op("pow", op("exp", op("div", a, 2)), 2)
        case Op("sin", (a,)):
            yield op("cos", op("sub", op("div", Op("pi"), 2), a))
        case Op("cos", (a,)):
            yield op("sub", 1, op("mul", 2, op("pow", op("sin", op("div", a, 2)), 2)))
        case Op("tan", (a,)):
            yield op("div", op("sin", a), op("cos", a))
    match node:
        case Op("mul", (a, Op("add" | "sub" as kind, (b, c)))):
            yield op(kind, op("mul", a, b), op("mul", a, c))
        case Op("pow", (a, Num(2))):
            yield op("mul", a, a)
        case Op("abs", (Op("mul" | "div" as kind, (a, b)),)):
            yield op(kind, op("abs", a), op("abs", b))


def tempting_rules(node):
    """Changes that keep the value only sometimes, or that change the domain."""
    match node:
        case Op(kind, args) if kind in TRUE_SIGNS:
            yield op(kind, *(op("pow", side, 2) for side in args))
            yield op(kind, *(op("mul", Var("x"), side) for side in args))
            yield op(kind, *(op("exp", side) for side in args))
            yield op(kind, *(op("ln", side) for side in args))
            yield op(kind, *(op("div", 1, side) for side in args[::-1]))
            return
        case Op("abs", (a,)):
            yield a
        case Op("root", (Op("mul" | "div" as kind, (a, b)), n)):
            yield op(kind, op("root", a, n), op("root", b, n))
        case Op("ln", (Op("mul", (a, b)),)):
            yield op("add", op("ln", a), op("ln", b))
        case Op("pow", (a, Op("add", (m, n)))):
            yield op("mul", op("pow", a, m), op("pow", a, n))
        case Op("pow", (a, Op("mul", (m, n)))):
            yield op("pow", op("pow", a, m), n)
        case Op("pow", (Op("mul", (a, b)), n)):
            yield op("mul", op("pow", a, n), op("pow", b, n))
    yield op("root", op("pow", node, 2), 2)
    yield op("pow", op("root", node, 2), 2)
    yield op("exp", op("ln", node))
    yield op("div", 1, op("div", 1, node))
    yield op("arctan", op("tan", node))


def rewritten(chance, tree, rules, times):
    for _ in range(times):
        tree = chance.choice(list(changed_once(tree, rules)))
    return tree


def as_float(value):
    return MP.mpf(value.numerator) / value.denominator if isinstance(value, Fraction) else value


def _snapped(value):
    """Rounding error must not hide a zero, or the fraction in an exponent."""
    if abs(value) > 10**40 or TINY < abs(value) < 10**-30:
        raise OverflowError
    return MP.mpf(0) if abs(value) <= TINY else value


def _power(base, exponent):
    if base == 0:
        if exponent <= 0:
            raise NoValue
        return base
    if abs(exponent) > 500:
        raise OverflowError
    size = abs(base) ** exponent
    if size < 10**-30:
        raise OverflowError
    if base > 0:
        return size
    exact = Fraction(str(exponent)).limit_denominator(10**12)
    if abs(as_float(exact) - exponent) > TINY or exact.denominator % 2 == 0:
        raise NoValue
    return -size if exact.numerator % 2 else size


def _divide(a, b):
    if b == 0:
        raise NoValue
    return a / b


def _log(a):
    if a <= 0:
        raise NoValue
    return MP.log(a)


_OPERATIONS = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "div": _divide,
    "neg": lambda a: -a,
    "abs": abs,
    "pow": _power,
    "root": lambda a, n: _power(a, 1 / n),
    "ln": _log,
    "exp": lambda a: _power(+MP.e, a),
    "sin": MP.sin,
    "cos": MP.cos,
    "tan": lambda a: _divide(MP.sin(a), _snapped(MP.cos(a))),
    "arctan": MP.atan,
    "arcsin": MP.asin,
    "pi": lambda: +MP.pi,
    "e": lambda: +MP.e,
}


def _evaluate(node, point):
    if isinstance(node, Num):
        return as_float(node.value)
    if isinstance(node, Var):
        return as_float(point[node.name])
    args = [_evaluate(arg, point) for arg in node.args]
    if node.kind in TRUE_SIGNS:
        return int(MP.sign(_snapped(args[0] - args[1]))) in TRUE_SIGNS[node.kind]
    return _snapped(_OPERATIONS[node.kind](*args))


def evaluate(node, point):
    """A 150-digit value, a truth, or None where there is neither. Extreme sizes raise OverflowError."""
    try:
        return _evaluate(node, point)
    except NoValue:
        return None


def alike(a, b):
    if isinstance(a, bool) or isinstance(b, bool):
        return bool(a) == bool(b)
    return a is b if a is None or b is None else abs(a - b) < TINY
