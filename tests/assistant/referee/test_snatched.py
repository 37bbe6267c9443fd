"""Whole games in which the camera misses cards at random. Only the children's counts can be trusted."""

import random

import pytest

from tests.assistant.referee.desk import FOX, OWL, Desk

SEEDS = range(15)
CARDS = [f"{value}{copy}" for value in range(1, 6) for copy in "abcd"]
# Which of a turn's two cards lie face up for long enough.
GLIMPSES = [(True, True)] * 9 + [(True, False), (False, True), (False, False)]
REACHING = 0.2
"""How often an arm hides the first card on its way to the second."""
MOST_PAUSES = 8


def turn_up(desk, chance, pair):
    """Any question that follows is ignored, or answered by a guess."""
    turned = zip(pair, (FOX, OWL), chance.choice(GLIMPSES), strict=True)
    seen = [(name, at) for name, at, shows in turned if shows]
    for number, (name, at) in enumerate(seen):
        if number and chance.random() < REACHING:
            desk.take(seen[0][0]).wait(chance.uniform(0.5, 6)).put(*seen[0])
        desk.put(name, at).wait(1)
    desk.take(" ".join(name for name, _ in seen)).wait(chance.choice([2.5, 5]))
    for question in desk.summary.questions[:1]:
        if "I saw only" in question.text and chance.random() < 0.6:
            desk.table.play(chance.choice(question.answers).move)
            desk.wait(1)


def finish(desk, cards):
    for _ in range(MOST_PAUSES):
        for question in desk.wait(16).summary.questions[:1]:
            if question.wants_count:
                desk.tap("count", question.player, cards=cards[question.player])
            else:
                desk.table.play(question.answers[0].move)
    assert (desk.summary.over, desk.scores) == (True, list(cards.values()))


@pytest.mark.parametrize("players", [("fox", "owl"), ("fox", "owl", "bear")])
@pytest.mark.parametrize("seed", SEEDS)
def test_concentration_ends_with_the_true_score(seed, players):
    chance, desk = random.Random(seed), Desk("concentration", players, markers=False).tap("start")
    cards, left, seat = dict.fromkeys(players, 0), list(CARDS), 0
    while left:
        if desk.summary.turn not in (None, players[seat]) and not desk.summary.questions:
            desk.tap("turn", players[seat])
        first = chance.choice(left)
        others = [card for card in left if card != first]
        second = chance.choice([card for card in others if card[0] == first[0]] * 6 + others)
        turn_up(desk, chance, (first, second))
        if first[0] == second[0]:
            cards[players[seat]] += 2
            left = [card for card in others if card != second]
        else:
            seat = (seat + 1) % len(players)
    finish(desk, cards)


@pytest.mark.parametrize("seed", SEEDS)
def test_one_pass_of_war_ends_with_the_true_score(seed):
    chance, desk = random.Random(seed), Desk("war", deck="numbers-1-5", one_pass=True).tap("start")
    cards, dealt = {"fox": 0, "owl": 0}, chance.sample(CARDS, len(CARDS))
    # A last war with no card to lay face down can hide an unseen battle. The manual gives that limit.
    while dealt[2][0] == dealt[3][0]:
        chance.shuffle(dealt)
    pairs, stake = list(zip(dealt[::2], dealt[1::2], strict=True)), 0
    while pairs:
        if stake and len(pairs) > 1:
            pairs.pop()
            stake += 2
        (fox, owl), stake = pairs.pop(), stake + 2
        turn_up(desk, chance, (fox, owl))
        if fox[0] != owl[0]:
            cards["fox" if fox > owl else "owl"] += stake
            stake = 0
    finish(desk, {player: count + stake // 2 for player, count in cards.items()})
