from printables.faces import Digits, Fence, Line, Picture, Row, Scripts, Sign, Words
from printables.fitting import BAND, fits, layouts, missing_glyphs
from tests.printables.samples import HALF, PLUS, X, number, polynomial, symbols, words

# Reserved by Unicode as non-characters, so no font has them.
NO_GLYPH = "\ufdd0\ufdd1"


def rows(face):
    [layout] = layouts([face], BAND)
    return [row["nodes"] for row in layout["rows"]]


def test_longer_faces_print_smaller_and_the_longest_are_flagged():
    phrase = "five less than the product of three and the square of a number"
    sizes = fits([number(7), words("twice a number"), words(phrase), words(" and ".join([phrase] * 4))])
    assert [fit.size_pt for fit in sizes] == sorted((fit.size_pt for fit in sizes), reverse=True)
    assert sizes[0].size_pt == 72
    assert sizes[2].size_pt > 16
    assert [fit.too_small for fit in sizes] == [False, False, False, True]


def test_a_picture_has_no_type_size():
    [fit] = fits([Picture("dice", (3,))])
    assert (fit.size_pt, fit.missing, fit.too_small) == (None, "", False)


def test_glyphs_that_no_font_has_are_named_for_each_face():
    faces = [words("café ×÷ π ≤ √ ½"), words(f"a{NO_GLYPH[0]}b{NO_GLYPH}"), symbols(Sign(NO_GLYPH[1]))]
    assert [fit.missing for fit in fits(faces)] == ["", NO_GLYPH, NO_GLYPH[1]]
    assert missing_glyphs(f"Déjà vu {NO_GLYPH[0]}") == NO_GLYPH[0]


def test_an_expression_stays_on_one_line_while_it_can_be_read():
    bracket = Fence("(", Row((Digits("2"), X, PLUS, Digits("13"))), ")")
    assert len(rows(symbols(bracket, bracket))) == 1


def test_a_long_polynomial_breaks_before_its_signs():
    first, *rest = rows(polynomial(9))
    assert rest
    assert "+" not in str(first[0])
    assert all(row[0][1][1] == ("sign", "+") for row in rest)
    assert not fits([polynomial(9)])[0].too_small


def test_wrapping_keeps_every_word_in_order():
    phrase = "the quotient of twenty-four and a number, decreased by seven"
    printed = [[node[1] for node in row if node[0] == "words"] for row in rows(words(phrase))]
    assert len(printed) > 1
    assert "".join(word for row in printed for word in row) == phrase.replace(" ", "")


def test_punctuation_stays_with_the_symbols_before_it():
    face = Line((Words("the square of "), X, Words(", plus the cube of "), X, Words(".")))
    assert all(row[0] not in (("words", ","), ("words", ".")) for row in rows(face))


def test_scripts_without_spaces_wrap():
    assert len(rows(words("一个数的两倍加上三再减去这个数的平方"))) > 1
    assert len(rows(words("Donaudampfschifffahrtsgesellschaftskapitän"))) > 1


def test_one_letter_among_arabic_or_hebrew_words_does_not_turn_the_line_round():
    faces = [words("x ועוד שלוש"), words("x زائد ثلاثة"), words("x plus trois")]
    assert [layout["rtl"] for layout in layouts(faces, BAND)] == [True, True, False]


def test_a_fractional_power_cannot_be_taken_for_a_mixed_number():
    assert "stack" not in str(rows(symbols(Scripts(Digits("8"), HALF))))
    assert "stack" in str(rows(symbols(Digits("8"), HALF)))


def test_an_empty_face_is_no_trouble():
    assert rows(Line(())) == rows(words("")) == []
