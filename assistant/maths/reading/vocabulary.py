"""The English that cards may use, apart from numbers: each expression, its part of speech and its meaning."""

from assistant.maths.reading.number_names import NUMBER_WORDS
from assistant.maths.units import UNITS

_IS = (
    "is", "are", "is equal to", "equals", "equal", "gives", "yields", "makes", "make", "results in", "was",
    "is the same as", "will be", "is equivalent to", "amounts to", "totals", "equal to", "give",
    "is the same amount as", "has the same value as", "must be", "must equal", "will give", "leaves",
)  # fmt: skip
_MORE = ("more than", "greater than", "larger than", "bigger than", "higher than")
_LESS = ("less than", "fewer than", "smaller than", "lower than")
_OUTCOMES = ("sum", "difference", "product", "quotient")
_SIGNS = {"nonnegative": ">=", "nonpositive": "<=", "nonzero": "!="}
_AS = tuple(f"as {size} as" for size in ("much", "many", "large", "big", "great", "long"))


def _is(*comparisons: str) -> tuple[str, ...]:
    return tuple(f"{verb} {words}" for verb in ("is", "are", "must be") for words in comparisons)


def _not(comparisons: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{no} {words}" for no in ("no", "not") for words in comparisons)


def _or_equal(comparisons: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(form for words in comparisons for form in (f"{words} or equal to", f"equal to or {words}"))


def _the(*names: str) -> tuple[str, ...]:
    return tuple(f"{article}{name}" for name in names for article in ("the ", ""))


_ENTRIES: tuple[tuple[str, str, tuple[str, ...]], ...] = (
    ("IS", "=", _IS),
    ("IS", "!=", (*_is("not equal to", "not", "different from"), "does not equal", "doesn't equal")),
    ("IS", "<", _is(*_LESS, "below", "under")),
    ("IS", ">", _is(*_MORE, "above", "over")),
    ("IS", "<=", (*_is(*_or_equal(_LESS), *_not(_MORE), "at most", "a maximum of"), "does not exceed")),
    ("IS", ">=", _is(*_or_equal(_MORE), *_not(_LESS), "at least", "a minimum of")),
    ("IS", "<=", ("cannot exceed", "must not exceed", *(f"cannot be {more}" for more in _MORE))),
    ("IS", ">=", tuple(f"cannot be {less}" for less in _LESS)),
    ("IS", "!=", ("cannot be", "cannot equal", "is not the same as")),
    ("BOUND", "<=", (*_or_equal(_LESS), *_not(_MORE), "at most")),
    ("BOUND", ">=", (*_or_equal(_MORE), *_not(_LESS), "at least")),
    ("BOUND", "!=", ("not equal to", "except")),
    *(("OR_BEYOND", "<=", (f"or {less}",)) for less in ("less", "fewer")),
    *(("OR_BEYOND", ">=", (f"or {more}",)) for more in ("more", "greater")),
    *(("SIGNED", sign, (word, f"non {word[3:]}")) for word, sign in _SIGNS.items()),
    ("REALS", "", tuple(
        f"{which}{that}" for which in ("all real numbers", "all numbers", "all reals", "any real number")
        for that in ("", " that are")
    )),
    ("NO_SOLUTION", "", ("no solution", "no solutions", "no real solution", "no real solutions")),
    ("EXCEEDS", ">", ("exceeds",)),
    ("IS_BETWEEN", "", (*_is("between"), "lies between")),
    ("IS_BETWEEN", "<", _is("strictly between")),
    ("IS_NOT_BETWEEN", "", _is("not between")),
    ("IS_WITHIN", "", _is("within")),
    ("IS", "=", ("is either",)),
    ("IS", "<", tuple(f"is either {less}" for less in _LESS)),
    ("IS", ">", tuple(f"is either {more}" for more in _MORE)),
    ("BETWEEN", "", ("between",)),
    ("ENDS", "<=", ("inclusive",)),
    ("ENDS", "<", ("exclusive",)),
    ("IS_TO", "", ("is to",)),
    ("PLUS", "add", ("plus",)),
    ("PLUS", "sub", ("less", "take away")),
    ("MINUS", "sub", ("minus",)),
    ("PLUS", "±", ("plus or minus",)),
    ("CHANGED", "add", ("increased by",)),
    ("CHANGED", "sub", ("decreased by", "diminished by", "reduced by")),
    ("THAN", "add", _MORE),
    ("THAN", "sub", _LESS),
    ("THAN", "off", ("off",)),
    ("ONTO", "add", ("added to",)),
    ("ONTO", "sub", ("subtracted from", "taken from", "taken away from")),
    ("ONTO", "div", ("divided into",)),
    ("TIMES", "mul", ("times", "multiplied by", "groups of", "group of", "lots of", "rows of", "sets of")),
    ("TIMES", "mul", ("equal groups of", "jumps of", "copies of", "columns of", "row of", "set of")),
    ("TIMES", "div", ("parts out of", "part out of", "out of every")),
    ("TIMES", "div", ("divided equally among", "divided among")),
    ("SPLIT", "", ("split into", "shared into", "split equally into", "divided equally into")),
    ("GROUPS", "", ("groups", "equal groups", "equal parts", "equal shares")),
    ("ARRAY", "", ("array",)),
    ("FOR", "", ("for",)),
    ("FOR_EVERY", "", ("for every", "for each", "to every")),
    ("TOGETHER", "add", ("added together", "combined", "altogether")),
    ("TOGETHER", "mul", ("multiplied together",)),
    ("DISTANCE_FROM", "distance", _the("distance from")),
    ("UNKNOWN", "", ("think of a number", "take a number", "pick a number")),
    ("ROUNDED", "", ("rounded to the nearest", "to the nearest")),
    ("ROUND", "", ("round",)),
    ("REMAINDER", "", _the("remainder when", "remainder of")),
    ("MOD", "", ("mod", "modulo")),
    ("TIMES", "mul", tuple(f"times {words}" for words in _AS)),
    ("TIMES_MORE", "", tuple(f"times {words}" for words in _MORE)),
    ("TIMES", "div", ("divided by", "out of", "per", "shared by", "shared between", "shared among")),
    ("TIMES", "div", ("shared equally by", "shared equally between", "shared equally among")),
    *(("PER", unit, (f"per {unit}",)) for unit in UNITS if unit in NUMBER_WORDS),
    ("OVER", "div", ("over",)),
    ("OF", "", ("of", *_AS)),
    ("SCALE", "2", ("twice", "double", *(f"twice {words}" for words in _AS), *_the("double of"))),
    ("SCALE", "3", ("thrice", "triple", "treble", *_the("triple of"))),
    ("SCALE", "4", ("quadruple",)),
    ("SCALED", "2", ("doubled", "double it", "double the result")),
    ("SCALED", "3", ("tripled", "triple it", "triple the result")),
    ("SCALED", "1/2", ("halved", "halve it", "halve the result")),
    ("NEGATIVE", "neg", ("negative",)),
    ("NEGATIVE", "", ("positive",)),
    ("RAISED", "2", ("squared", "square it", "square the result")),
    ("RAISED", "3", ("cubed", "cube it", "cube the result")),
    ("TO_THE", "", ("to the", "raised to the", "raised to")),
    ("TO_THE_POWER", "", tuple(
        f"{verb}to {power}" for verb in ("", "raised ")
        for power in ("the power of", "the power", "a power of", "the exponent")
    )),
    ("POWER", "", ("power",)),
    ("NTH_OF", "pow", ("power of",)),
    ("NTH_OF", "root", ("root of",)),
    ("MARK", "percent", ("percent", "per cent")),
    ("MARK", "degrees", ("degrees", "degree")),
    ("MARK", "radians", ("radians", "radian")),
    ("MARK", "factorial", ("factorial",)),
    ("PAIR", "add", _the("sum of", "total of")),
    ("PAIR", "sub", _the("difference of")),
    ("PAIR", "between", _the("difference between")),
    ("PAIR", "distance", _the("distance between", "positive difference of", "positive difference between")),
    ("PAIR", "mul", _the("product of")),
    ("PAIR", "div", _the("quotient of")),
    ("PAIR", "mean", _the("average of", "mean of")),
    ("PAIR", "gcd", _the(*(
        f"{name} of" for name in (
            "gcd", "gcf", "hcf", "greatest common factor", "greatest common divisor", "highest common factor",
        )
    ))),
    ("PAIR", "lcm", _the("lcm of", "least common multiple of", "lowest common multiple of")),
    ("RATIO", "compared", _the("ratio of", "ratio")),
    ("EACH", "square", _the("squares of")),
    ("EACH", "cube", _the("cubes of")),
    ("EACH", "reciprocal", _the("reciprocals of")),
    ("EACH", "sqrt", _the("square roots of")),
    ("FUNCTION", "square", _the("square of")),
    ("FUNCTION", "cube", _the("cube of")),
    ("FUNCTION", "sqrt", _the("square root of", "square root", "principal square root of", "root")),
    ("FUNCTION", "sqrt", _the("positive square root of")),
    ("FUNCTION", "cbrt", _the("cube root of", "cubed root of", "cube root")),
    ("FUNCTION", "neg", _the("opposite of", "negative of", "additive inverse of")),
    ("FUNCTION", "reciprocal", _the("reciprocal of", "multiplicative inverse of")),
    ("FUNCTION", "abs", _the("absolute value of")),
    ("FUNCTION", "ln", _the("natural log of", "natural logarithm of", "ln of")),
    ("FUNCTION", "log", _the("log of", "logarithm of", "common log of", "common logarithm of")),
    ("FUNCTION", "sin", _the("sine of", "sin of", "sine")),
    ("FUNCTION", "cos", _the("cosine of", "cos of", "cosine")),
    ("FUNCTION", "tan", _the("tangent of", "tan of", "tangent")),
    ("FUNCTION", "sec", _the("secant of")),
    ("FUNCTION", "csc", _the("cosecant of")),
    ("FUNCTION", "cot", _the("cotangent of")),
    ("FUNCTION", "", ("the value of", "the result of")),
    ("LOG_BASE", "", _the("log base", "logarithm base", "log to the base", "logarithm to the base")),
    ("QUANTITY", "", ("the quantity", "the quantity of", "quantity")),
    ("ALL", "", ("all", "then", "and then")),
    ("ADD", "add", ("add",)),
    ("SUBTRACT", "sub", ("subtract", "take")),
    ("ACT", "mul", ("multiply",)),
    ("ACT", "div", ("divide",)),
    ("SHARE", "div", ("share",)),
    ("ACT", "add", ("increase",)),
    ("ACT", "sub", ("decrease", "reduce")),
    ("UNKNOWN", "", tuple(
        f"{which} {noun}" for noun in ("number", "value", "variable")
        for which in ("a", "the", "some", "that", "this", "the same", "an unknown", "a certain")
    )),
    ("WHAT", "", ("what", "what number", "what value", "which number", "how much", "how many", "blank")),
    ("WHAT_PERCENT", "", ("what percent",)),
    ("ITSELF", "", ("itself",)),
    *(("ITSELF", name, (f"its {name}",)) for name in ("square", "cube", "reciprocal")),
    ("ITSELF", "neg", ("its opposite",)),
    ("ITSELF", "sqrt", ("its square root",)),
    ("FUNCTION", "next", ("the number after", "the number just after", "the number that comes after")),
    ("FUNCTION", "next", ("the next number after",)),
    ("FUNCTION", "previous", ("the number before", "the number just before", "the number that comes before")),
    ("NUMBER_BETWEEN", "", ("the number between",)),
    ("PAIR", "mean", ("halfway between", "the number halfway between")),
    ("WHEN", "", ("when", "if")),
    ("WHEN", "", tuple(f"the {name} when" for name in ("result", *_OUTCOMES))),
    ("IS", "=", tuple(
        f"{then}{words}" for then in ("", "then ")
        for words in ("the result is", "the answer is", "you get", "we get")
    )),
    ("OUTCOME_IS", "=", tuple(f"the {name} is" for name in _OUTCOMES)),
    ("IS_DONE", "add turned", ("is added to",)),
    ("IS_DONE", "sub turned", ("is subtracted from", "is taken from")),
    ("IS_DONE", "add", ("is increased by",)),
    ("IS_DONE", "sub", ("is decreased by",)),
    ("IS_SCALED", "2", ("is doubled",)),
    ("IS_SCALED", "3", ("is tripled",)),
    ("IS_SCALED", "1/2", ("is halved",)),
    ("IS_DONE", "mul", ("is multiplied by",)),
    ("IS_DONE", "div", ("is divided by",)),
    *((word.upper(), "", (word,)) for word in ("and", "or", "to", "from", "by", "the", "as", "more")),
)  # fmt: skip

VOCABULARY = {tuple(words.split()): (kind, meaning) for kind, meaning, all_ in _ENTRIES for words in all_}
LONGEST_ENTRY = max(map(len, VOCABULARY))
KNOWN_WORDS = frozenset(word for words in VOCABULARY for word in words) | NUMBER_WORDS
