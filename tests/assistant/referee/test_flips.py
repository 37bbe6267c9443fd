"""War, Snap and Concentration."""

import pytest

from assistant.web.cues import cue_for
from tests.assistant.referee.desk import FOX, MIDWAY, OWL, Desk

FAR_APART = ((-350, -180), (350, 180), (0, 0))


def test_war_needs_no_tap_and_a_flip_is_no_claim():
    desk = Desk("war").put("5a", OWL).wait(0.25).put("7a", FOX).wait(0.25)
    assert desk.scores == [21, 19]
    assert desk.round.last.reason.startswith("7 is more than 5")
    assert not desk.verdicts


def test_cards_dragged_to_the_winners_side_are_not_flipped_again():
    desk = Desk("war").put("7a", FOX).put("5a", OWL).wait().take("5a").wait(1).put("5a", FOX).wait()
    assert desk.kinds == ["flip", "flip"]


def test_a_war_is_followed_on_top_of_the_first_cards_and_a_peek_at_the_stake_is_no_flip():
    desk = Desk("war").put("5a", FOX).put("5b", OWL).wait().put("2a", FOX).put("9a", OWL).wait()
    assert desk.scores == [17, 23]
    desk.put("1a", FOX).put("3a", OWL).wait().take("5a 5b 2a 9a 1a 3a").wait()
    assert desk.put("8a", FOX).put("4a", OWL).wait().scores == [18, 22]


def test_a_flip_whose_partner_was_missed_is_never_compared_with_the_next_battle():
    desk = Desk("war").put("9a", FOX).wait().take("9a").wait().put("2a", FOX).put("5a", OWL).wait()
    assert (desk.scores, desk.asked[:20]) == ([19, 21], "I saw only this card")
    assert (desk.answer("Fox").wait().scores, desk.asked) == ([20, 20], "")
    assert desk.round.state.battle.cards == desk.codes("2a 5a")


def test_a_missed_battle_is_one_fewer_to_play_in_a_single_pass():
    desk = Desk("war", one_pass=True).put("9a", FOX).wait().take("9a").wait()
    state = desk.put("2a", FOX).put("5a", OWL).wait().answer("Fox").round.state
    assert (state.piles, state.put_by) == ((18, 18), (2, 2))


def test_a_half_seen_battle_is_asked_about_at_once_and_may_have_ended_a_war():
    desk = Desk("war").put("3a", FOX).put("3b", OWL).wait().take("3a 3b").put("9a", FOX).wait()
    assert desk.take("9a").wait().answer("Owl").scores == [17, 23]
    assert not desk.round.state.at_war


def test_tied_cards_that_are_picked_up_and_put_back_are_no_second_war():
    desk = Desk("war").put("4a", FOX).put("4b", OWL).wait().take("4a 4b").wait(1.5)
    desk.put("4a", FOX).put("4b", OWL).wait().take("4a 4b").put("1a", FOX).put("5a", OWL).wait()
    assert desk.scores == [17, 23]


def test_a_tied_card_half_covered_in_a_war_draws_no_complaint_while_cards_are_being_laid():
    desk = Desk("war").put("4a", FOX).put("4b", OWL).wait(1).take("4a").put("?", FOX)
    assert (desk.wait(8).hinted, "can't see" in desk.wait(10).hinted) == ("", True)


def test_a_question_about_a_missed_battle_gives_way_to_the_next_and_goes_with_an_undo():
    desk = Desk("war").put("9a", FOX).wait().take("9a").wait().put("8a", OWL).wait().take("8a").wait()
    assert [question.cards for question in desk.summary.questions] == [desk.codes("8a")]
    assert desk.tap("undo").wait(1).asked == ""


def test_a_full_game_with_a_half_seen_battle_goes_on_if_the_count_shows_that_it_is_not_over():
    desk = battles(Desk("war").put("9a", FOX).wait().take("9a").wait(), 20)
    assert (desk.summary.finished, desk.summary.winners, desk.asked) == (True, (), "")
    desk.tap("count", "fox", cards=1).tap("count", "owl", cards=39)
    assert (desk.summary.finished, desk.scores) == (False, [1, 39])
    assert battles(desk, 1).summary.winners == ("owl",)


def battles(desk, count):
    """Owl wins each."""
    for low, high in [(f"{n}{a}", f"{n + 5}{a}") for n in range(1, 6) for a in "abcd"][:count]:
        desk.put(low, FOX).put(high, OWL).wait(1).take(f"{low} {high}").wait(1)
    return desk


def test_a_single_pass_that_runs_out_early_is_settled_by_counting():
    desk = battles(Desk("war", one_pass=True), 19)
    assert desk.wait(5).asked == ""
    assert (desk.wait(10).answer("Yes").summary.finished, desk.wait(20).summary.winners) == (True, ())
    desk.tap("count", "fox", cards=2).tap("count", "owl", cards=38)
    assert (desk.scores, desk.summary.winners) == ([2, 38], ("owl",))


@pytest.mark.parametrize(("pause", "first_counted"), [(12, ""), (1, "1a")])
def test_cards_of_an_unseen_battle_that_turn_up_after_the_pass_decide_nothing(pause, first_counted):
    desk = battles(Desk("war", one_pass=True), 19).wait(pause).put(first_counted, MIDWAY).wait(1)
    desk.put("5d", FOX).put("10d", OWL).wait()
    assert (desk.summary.winners, [each.player for each in desk.summary.questions]) == ((), ["fox", "owl"])


def test_a_pass_that_ends_on_a_tie_says_whose_those_cards_are():
    desk = Desk("war", deck="numbers-1-5", one_pass=True)
    for low, high in [(f"{n}{a}", f"{n + 2}{a}") for n in (1, 2) for a in "abcd"] + [("5a", "5b")]:
        desk.put(low, FOX).put(high, OWL).wait(1).take(f"{low} {high}").wait(1)
    assert "War!" in cue_for(desk.round, desk.catalogue).words
    desk.put("5c", FOX).put("5d", OWL).wait(1)
    assert "A tie! Each take back your own cards. Owl wins" in cue_for(desk.round, desk.catalogue).words


def test_a_full_game_that_runs_out_early_asks_who_has_all_the_cards():
    desk = battles(Desk("war"), 19).wait(15).answer("Owl")
    assert (desk.scores, desk.summary.winners) == ([0, 40], ("owl",))


def test_a_pause_in_war_is_asked_about_late_and_seldom_and_a_flip_answers_it():
    desk = battles(Desk("war"), 1)
    assert (desk.wait(25).asked, "all the cards" in desk.wait(10).asked) == ("", True)
    assert desk.put("2a", FOX).put("9a", OWL).wait().take("2a 9a").asked == ""
    assert desk.wait(35).answer("No, play on").wait(80).asked == ""
    assert "all the cards" in desk.wait(15).asked


def test_war_goes_on_while_nobody_says_who_won_a_missed_battle():
    desk = Desk("war").put("9a", FOX).wait().take("9a").wait().put("2a", FOX).put("5a", OWL).wait()
    desk.take("2a 5a").wait().put("3a", FOX).put("6a", OWL).wait()
    assert desk.restart().put("8a", FOX).wait().answer("Fox").scores == [19, 21]
    assert (desk.take("3a 6a").put("1a", OWL).wait().scores, desk.asked) == ([20, 20], "")


def test_a_flip_that_has_left_the_table_is_not_played_against_the_other_players():
    desk = Desk("war").put("1a", FOX).wait().take("1a").wait(2).put("3a", OWL).wait(1)
    assert desk.scores == [20, 20]
    assert (desk.put("4a", FOX).wait().scores, desk.asked[:20]) == ([21, 19], "I saw only this card")


def test_a_card_swapped_after_its_battle_does_not_put_war_out_of_step():
    desk = Desk("war").put("1a", FOX).put("3a", OWL).wait().take("1a").put("4a", FOX).wait()
    desk.take("3a 4a").wait(2).put("2a", OWL).wait(1).put("5a", FOX).wait()
    assert desk.round.state.battle.cards == desk.codes("5a 2a")


def test_a_flip_that_is_changed_at_once_is_no_battle():
    desk = Desk("war").put("9a", FOX).wait().take("9a").wait(1).put("2a", FOX).put("5a", OWL).wait()
    assert (desk.scores, desk.asked) == ([19, 21], "")


def test_war_with_no_markers_asks_whose_the_first_card_is():
    desk = Desk("war", markers=False).put("7a", FOX).put("5a", OWL).wait()
    desk.table.play(desk.summary.questions[0].answers[0].move)
    assert (desk.wait().scores, desk.asked) == ([21, 19], "")


@pytest.mark.parametrize("game", ["war", "snap", "concentration"])
def test_a_flip_is_not_redone_after_an_undo_or_a_restart(game):
    desk = Desk(game).put("1a", FOX).wait().restart().wait()
    assert desk.kinds == ["flip"]
    assert desk.tap("undo").wait().restart().wait().kinds == []


@pytest.mark.parametrize("game", ["war", "snap", "concentration"])
def test_a_stray_or_held_card_is_no_flip(game):
    desk = Desk(game).put("1aC", FOX).put("2a", OWL, held=True).wait()
    assert "set C" in desk.hinted
    assert not desk.round.events


def test_a_snap_call_is_judged_on_a_card_that_has_not_yet_settled():
    desk = Desk("snap").put("4a", FOX).wait().put("4b", OWL, settled=False).wait(0.125)
    assert desk.tap("call", "fox").scores == [21, 19]


def test_a_buried_card_that_shows_is_not_on_top():
    desk = Desk("snap").put("4a", FOX).wait().put("5a", OWL).wait().put("6a", FOX).wait()
    assert desk.put("4b", OWL).wait().put("4a", FOX).wait().tap("call", "owl").verdicts == ["different"]


def test_piles_being_gathered_after_a_call_are_not_flips():
    desk = Desk("snap").put("4a", FOX).wait().put("4b", OWL).wait().tap("call", "owl").wait()
    desk.put("4a 4b", OWL, step=5).wait().take("4a 4b").wait()
    assert desk.kinds == ["flip", "flip", "call"]


def test_an_unread_flip_is_counted_and_named_when_it_can_be_read():
    desk = Desk("snap").put("?", FOX).wait()
    assert desk.summary.turn == "owl"
    assert desk.take("?").put("4a", FOX).wait().kinds == ["flip", "top"]


def test_concentration_judges_two_cards_at_once_however_far_apart():
    desk = Desk("concentration", markers=False).put("3a", FAR_APART[0]).wait()
    assert desk.put("3b", FAR_APART[1]).wait(0.125).scores == [2, 0]
    assert desk.wait().summary.turn == "fox"


def test_a_finger_left_on_a_card_does_not_hold_up_the_verdict():
    desk = Desk("concentration", markers=False).put("3a 3b", MIDWAY, step=200, settled=False)
    assert desk.wait(0.875).scores == [2, 0]


def test_a_miss_passes_the_turn_once_is_no_claim_and_leaves_no_reminder():
    desk = Desk("concentration", markers=False).put("3a", FAR_APART[0]).put("4a", FAR_APART[1]).wait()
    assert (desk.summary.turn, desk.verdicts) == ("owl", [])
    desk.take("3a 4a").wait(0.5)
    assert not (desk.referee.hints or desk.asked or desk.round.state.showing)
    assert desk.put("3a", FAR_APART[0], uncovered=True).put("3b", MIDWAY).wait().scores == [0, 2]


def test_a_card_not_yet_turned_back_is_not_the_next_players():
    desk = Desk("concentration", markers=False).put("3a", FAR_APART[0]).put("4a", FAR_APART[1]).wait()
    desk.take("4a").put("5a", MIDWAY).wait()
    assert (desk.summary.turn, "from the last turn" in desk.hinted) == ("owl", True)
    assert desk.take("3a").put("5b", FAR_APART[0]).wait().scores == [0, 2]


def test_a_card_left_up_counts_when_the_next_player_finds_its_match():
    desk = Desk("concentration", markers=False).put("3a", FAR_APART[0]).put("4a", FAR_APART[1]).wait()
    assert desk.take("4a").wait(0.5).put("3b", MIDWAY).wait(0.5).scores == [0, 2]
    assert desk.tap("undo").wait().scores == [0, 0]


def test_so_does_either_card_of_a_miss_that_was_never_turned_back():
    desk = Desk("concentration", markers=False).put("3a", FAR_APART[0]).put("4a", FAR_APART[1]).wait()
    assert desk.put("4b", MIDWAY).wait(0.5).scores == [0, 2]


def test_the_first_card_of_a_round_is_not_called_a_stray_since_its_set_may_be_the_tables():
    desk = Desk("concentration", markers=False).put("3aB", MIDWAY).wait()
    assert "strayed" not in desk.hinted
    desk.take("3aB").put("3a", MIDWAY).wait().put("4aB", FAR_APART[0]).wait()
    assert "strayed" in desk.hinted


def test_a_card_turned_down_and_up_again_beneath_a_hand_counts():
    desk = Desk("concentration", markers=False).put("3a", FAR_APART[0]).put("4a", FAR_APART[1]).wait()
    desk.take("4a").mark("3a", visible=False).wait(1).mark("3a", visible=True)
    assert desk.put("3b", MIDWAY).wait().scores == [0, 2]


def test_concentration_can_be_played_with_a_photo_of_each_turn():
    desk = Desk("concentration", markers=False).put("3a", FOX).put("4a", OWL).photo().photo()
    assert desk.take("4a").put("3b", MIDWAY).photo().scores == [0, 2]


@pytest.mark.parametrize("backs_show", [True, False])
def test_a_missed_pair_is_asked_about_when_the_table_is_bare_or_long_idle(backs_show):
    desk = Desk("concentration", markers=False)
    desk.backs = 20 * backs_show
    desk.wait().tap("count", "fox", cards=10).tap("count", "owl", cards=8)
    desk.backs = 2 * backs_show
    assert desk.wait(10).asked == ""
    desk.backs = 0
    desk.wait(7).answer("Yes")
    for player, cards in (("owl", 12), ("fox", 8)):
        assert (desk.wait(20).summary.winners, desk.asked) == ((), "")
        desk.tap("count", player, cards=cards)
    assert desk.wait().summary.winners == ("owl",)


@pytest.mark.parametrize(("pairs_before", "winners"), [(0, ("owl",)), (1, ())])
def test_a_turn_put_right_after_a_pair_was_won_calls_for_a_count_at_the_end(pairs_before, winners):
    desk = Desk("concentration", markers=False)
    for number, cards in enumerate(f"{n}{a} {n}{b}" for n in range(1, 6) for a, b in ("ab", "cd")):
        if number == pairs_before:
            assert not desk.tap("turn", "owl").summary.questions
        desk.put(cards, FAR_APART[0], step=300).wait(1).take(cards).wait(1)
    assert desk.summary.winners == winners
    assert desk.tap("count", "fox", cards=0).summary.finished
    assert desk.tap("count", "owl", cards=20).summary.winners == ("owl",)


@pytest.mark.parametrize("game", ["war", "concentration"])
def test_children_who_deal_again_are_told_how_to_start_the_next_round(game):
    desk = Desk(game).put("1a", FOX).put("2a", OWL).wait().tap("end")
    assert cue_for(desk.round, desk.catalogue).words.endswith("tap the big green button.")
    assert desk.wait(5).put("3a", MIDWAY).wait(30).hinted == ""
    assert "green button" in desk.take("1a 2a 3a").put("4a", FOX).wait().hinted
    assert desk.wait(15).hinted == ""


@pytest.mark.parametrize(("backs", "seconds"), [(18, 1), (14, 12)], ids=["all show", "some show"])
def test_cards_fumbled_during_the_deal_score_nothing(backs, seconds):
    desk = Desk("concentration", markers=False).wait(1)
    desk.backs = 10
    desk.put("1a 1b", FAR_APART[0], step=300).wait(3)
    assert (desk.round.started, "face down first" in desk.hinted) == (False, True)
    desk.take("1a 1b").backs = backs
    assert desk.put("2a 2b", FAR_APART[0], step=300).wait(seconds).scores == [2, 0]


@pytest.mark.parametrize("seconds", [0.5, 1.25, 3, 8])
@pytest.mark.parametrize("second_shows_early", [False, True])
def test_an_arm_that_hides_the_first_card_while_reaching_costs_nobody_their_pair(seconds, second_shows_early):
    desk = Desk("concentration", markers=False).put("2a", MIDWAY).wait(1).take("2a").wait(seconds)
    if second_shows_early:
        desk.put("2b", FAR_APART[0]).wait(0.75)
    desk.put("2a", MIDWAY).put("2b", FAR_APART[0]).wait(2)
    if desk.asked:
        assert seconds > 4
        desk.answer("Yes, a pair").wait(1)
    assert (desk.scores, desk.summary.turn, desk.hinted, desk.asked) == ([2, 0], "fox", "", "")


@pytest.mark.parametrize(("seconds", "counts"), [(1, False), (3, True)])
def test_a_card_that_could_have_gone_down_and_up_again_unseen_calls_for_a_count(seconds, counts):
    desk = Desk("concentration", markers=False).put("2a", MIDWAY).wait(1).take("2a").wait(seconds)
    assert desk.put("2a", MIDWAY).put("2b", FAR_APART[0]).wait().tap("end").summary.over != counts


@pytest.mark.parametrize(("pause", "first_counted"), [(5, ""), (20, ""), (1, "1a")])
def test_an_unseen_pair_that_turns_up_while_children_count_their_cards_decides_nothing(pause, first_counted):
    desk = Desk("concentration", markers=False)
    for cards in [f"{n}{a} {n}{b}" for n in range(1, 6) for a, b in ("ab", "cd")][:-1]:
        desk.put(cards, FAR_APART[0], step=300).wait(1).take(cards).wait(1)
    desk.wait(pause).put(first_counted, FOX).wait(1).put("5c", MIDWAY).wait(1).put("5d", OWL).wait()
    assert (desk.summary.winners, [each.player for each in desk.summary.questions]) == ((), ["fox", "owl"])


@pytest.mark.parametrize(("now_at", "settled"), [(MIDWAY, True), (FOX, False)])
def test_the_last_pair_is_trusted_after_a_pause_if_it_lies_where_it_was_seen(now_at, settled):
    desk = Desk("concentration", markers=False).put("5c", MIDWAY).put("1a", FAR_APART[0]).wait().take("5c 1a")
    for cards in [f"{n}{a} {n}{b}" for n in range(1, 6) for a, b in ("ab", "cd")][:-1]:
        desk.wait(1).put(cards, FAR_APART[0], step=300).wait(1).take(cards)
    assert desk.wait(8).put("5d", OWL).wait(1).put("5c", now_at).wait().summary.over == settled


def test_a_tap_starts_the_wait_for_a_bare_table_again():
    desk = find_pair(Desk("concentration", markers=False), 1).wait(50).answer("No, play on")
    assert desk.wait(1).tap("turn", "owl").wait(30).asked == ""


def test_a_pair_claimed_in_error_does_not_end_the_round_with_cards_still_down():
    desk = half_seen_turn_of_fox().answer("Yes, a pair")
    for cards in [f"{n}{a} {n}{b}" for n in range(1, 6) for a, b in ("ab", "cd")]:
        assert not desk.summary.finished
        desk.put(cards, FAR_APART[0], step=300).wait(1).take(cards).wait(1)
    assert desk.summary.finished


def half_seen_turn_of_fox():
    return Desk("concentration", markers=False).put("3a", MIDWAY).wait().take("3a").wait()


def find_pair(desk, value):
    cards = f"{value}a {value}b"
    return desk.put(cards, FAR_APART[0], step=300).wait().take(cards).wait(1)


@pytest.mark.parametrize(
    ("answer", "scores", "turn"),
    [
        ("Yes, a pair", [4, 0], "fox"),
        ("No, back to Fox", [2, 0], "fox"),
        ("No, over to Owl", [0, 2], "owl"),
    ],
)
@pytest.mark.parametrize("late", [False, True])
def test_a_half_seen_turn_comes_out_right_whenever_it_is_answered_for(answer, scores, turn, late):
    desk = half_seen_turn_of_fox()
    desk = find_pair(desk, 4).restart().wait().answer(answer) if late else find_pair(desk.answer(answer), 4)
    assert (desk.wait().scores, desk.summary.turn, desk.asked) == (scores, turn, "")


def test_a_round_ended_early_names_no_winner_after_a_half_seen_turn_until_all_have_counted():
    desk = find_pair(half_seen_turn_of_fox(), 4)
    assert desk.tap("end").wait().summary.winners == ()
    assert desk.tap("count", "owl", cards=2).wait().summary.winners == ()
    assert desk.tap("count", "fox", cards=2).wait().summary.winners == ("fox", "owl")


@pytest.mark.parametrize("order", [("fox", "owl"), ("owl", "fox")])
def test_pairs_moved_by_a_late_answer_are_counted_before_a_winner_is_named(order):
    desk = half_seen_turn_of_fox()
    for cards in [f"{n}{a} {n}{b}" for n in range(1, 6) for a, b in ("ab", "cd")][1:]:
        desk.put(cards, FAR_APART[0], step=300).wait(1).take(cards).wait(1)
    desk.wait(1).answer("Yes, a pair").wait(20).answer("Yes")
    for player in order:
        assert (desk.wait(20).summary.winners, desk.asked) == ((), "")
        desk.tap("count", player, cards={"fox": 2, "owl": 18}[player])
    assert desk.wait().summary.winners == ("owl",)


@pytest.mark.parametrize(("second_try", "settled"), [((8, 12), True), ((8, 10), True), ((12, 10), False)])
def test_counts_that_do_not_add_up_are_taken_again(second_try, settled):
    desk = half_seen_turn_of_fox().answer("No, over to Owl").wait(60).answer("Yes")
    desk.tap("count", "fox", cards=10).tap("count", "owl", cards=8)
    assert cue_for(desk.round, desk.catalogue).words.startswith("Those did not add up")
    desk.tap("count", "fox", cards=second_try[0]).tap("count", "owl", cards=second_try[1])
    assert desk.restart().summary.winners == (("owl",) if settled else ())


def test_undo_can_step_back_through_a_turn_whose_cards_have_gone():
    desk = Desk("concentration", markers=False).put("3a", FOX).wait().put("3b", OWL).wait().take("3a 3b")
    assert desk.wait().tap("undo").wait().tap("undo").wait().kinds == []


def test_three_cards_face_up_are_not_judged():
    desk = Desk("concentration", markers=False).put("3a 3b 4a", MIDWAY, step=120).wait()
    assert "More than two" in desk.hinted
    assert not desk.round.events
