"""The judge outranks the program."""

from tests.game.games.battle.field import PHONE, Field, beat_up, box, duel, guy


def test_a_refused_action_can_be_allowed():
    field = duel(guy("Ann", "sword", fight=1), guy("Bob", fight=2), 9)
    field.send("attack", guy="Bob", target="Ann", judge=True)
    assert (field.wanted, field.log[-1]) == (("attack", 2, 4), "The judge allows it.")


def test_and_with_the_button_the_refusal_is_shown_first():
    field = duel(guy("Ann", "sword", fight=1), pips=9)
    field.choose("Something else", "Pick a target", "Bob", "Sword")
    assert field.detail == "Bob is 9 pips away, and this reaches 3. Move closer."
    assert field.choices[field.snapshot.prompt.cursor] == "Back"
    field.choose("The judge allows it")
    assert field.wanted == ("attack", 1, 4)


def test_any_number_can_be_set():
    field = duel(guy("Ann"))
    field.send("adjust_piece", guy="Ann", energy=50, manna=7, actions=5, speed=3, skills={"Fight in melee": 9})
    ann = field["Ann"]
    assert (ann.energy, ann.manna, ann.actions, ann.speed, ann.skills) == (50, 7, 5, 3, {"fight_in_melee": 9})
    field.send("adjust_battle", turns=7, scores={"Blue": 4})
    assert (field.battle.turn_limit, field.snapshot.scores["Blue"]) == (7, 4)


def test_so_can_an_animals_speeds_and_how_long_a_guy_stays_down():
    field = duel(guy("Ann", ride=1, rides="horse"))
    assert field.refused("adjust_piece", guy="Ann", speeds=[1, 2, 3]).code == "battle_not_an_animal"
    field.send("adjust_piece", guy="horse", speeds=[1, 2, 3], size=2, damage={"count": 1})
    assert "can go 6" in field.why_not("move", guy="Ann", pips=7)
    beat_up(field, "Bob")
    field.send("adjust_piece", guy="Bob", up_on=2)
    assert not field.next_turn()["Bob"].down


def test_numbers_can_be_set_with_the_button():
    field = duel(guy("Ann"))
    field.choose("More", "The judge", "Change a Guy", "Bob", "Energy Points", "-5", "-1", "-1")
    assert (field.title, field["Bob"].energy) == ("Energy Points: 3", 3)
    field.choose("Back", "Equipment", "Helmet")
    assert field["Bob"].energy == 5


def test_energy_stands_a_guy_up():
    field = duel(guy("Ann"))
    beat_up(field, "Bob")
    field.send("adjust_piece", guy="Bob", energy=4)
    assert (field["Bob"].down, field["Bob"].energy) == (False, 4)


def test_a_monster_has_its_own_speed_and_the_judge_plays_it():
    field = duel(guy("Ann", avoid=1), ending="side_down")
    field.send("add_piece", name="Troll", speed=5, at=[0, 8], skills={"fight_in_melee": 2}, damage={"plus": 4})
    field.send("end_turn")
    field.send("end_turn")
    assert field.refused("move", guy="Troll", pips=11).code == "battle_too_far"
    field.send("move", guy="Troll", to=[0, 3])
    field.send("attack", guy="Troll", target="Ann")
    field.roll([6, 6], 1)
    assert field["Ann"].energy == 6
    field.roll(1, 2, 3)
    assert field.battle.order == ("monsters", "Blue", "Red")
    beat_up(field, "Troll")
    assert not field.snapshot.winners
    field.send("remove_piece", guy="Troll")
    assert [piece.key for piece in field.battle.pieces] == ["Ann", "Bob"]


def test_a_task_can_take_both_actions():
    field = duel(guy("Ann"))
    field.send("spend_action", guy="Ann", what="builds a bridge", actions=2)
    assert field.snapshot.player == "Blue"


def test_undo_takes_back_one_step_at_a_time():
    field = duel(guy("Ann", "sword", fight=1), guy("Bob"))
    before = field.battle
    field.send("attack", guy="Ann", target="Bob")
    field.roll(6, 6)
    field.send("undo")
    assert (field["Bob"].energy, field.wanted[0]) == (10, "damage")
    field.send("undo")
    field.send("undo")
    assert field.battle == before


def test_the_log_tells_the_story_and_can_be_read_with_the_button():
    field = duel(guy("Ann", "sword", fight=1), guy("Bob", energy=5), 10, ending="side_down")
    field.send("move", guy="Ann", to=[8, 0])
    field.send("attack", guy="Ann", target="Bob")
    field.roll(6, 6)
    assert field.log == [
        "Red and Blue meet in battle!",
        "Turn 1 begins.",
        "First to go: Red.",
        "Ann moves 8 pips.",
        "Ann hits Bob for 8 Energy Points (Sword).",
        "Bob is beaten up and falls down!",
        "Victory for Red!",
    ]
    field.choose("The story so far")
    assert field.lines == field.log


def test_setting_the_turn_changes_only_the_counter():
    field = duel(guy("Ann"), turns=3, ending="turns")
    beat_up(field, "Bob")
    field.send("adjust_battle", turn=7, turns=0)
    assert (field.battle.turn, field["Bob"].up_on, field.battle.turn_limit) == (7, 10, None)
    field.next_turn()
    assert (field.battle.turn, field.battle.ending, field["Bob"].down) == (8, "judge", True)


def test_turns_and_scores_are_set_with_the_button_and_leave_one_line_each():
    field = duel(guy("Ann"))
    field.choose("More", "The judge", "Scores and turns", "This turn", "+5", "-1", "Back", "Blue", "+1", "+1")
    assert (field.battle.turn, field.snapshot.scores["Blue"]) == (5, 2)
    assert field.log[-3:] == ["First to go: Red.", "The judge makes it turn 5.", "The judge rules for Blue: Score 2."]


def test_a_monster_and_an_animal_of_ones_own_need_no_phone():
    field = duel(guy("Ann"))
    for kind in ("Monster", "Animal"):
        field.choose("More", "The judge", "Add a monster", kind, "Measure by hand")
    field.choose("More", "The judge", "Change a Guy", "Monster", "Speed", "+5", "Back", "Dice of damage", "+1", "Back")
    field.choose("Size", "+1", "Back", "Spells", "Zap", "Back", "Back", "Animal", "Temper", "Speed: fast", "-5")
    monster, animal = field["monster"], field["animal"]
    assert (monster.speed, monster.damage.count, monster.size, monster.spells[0].key) == (17, 2, 1, "zap")
    assert (animal.speeds, animal.temper) == ((8, 14, 15), "unfriendly")


def test_a_monster_that_joins_during_initiative_rolls_too():
    field = duel(guy("Ann"))
    field.send("end_turn")
    field.send("end_turn")
    field.send("add_piece", name="dragon", at=[9, 9])
    field.roll(1, 2, 6)
    assert field.battle.order == ("monsters", "Blue", "Red")


def test_an_animal_that_is_mounted_before_it_is_placed_is_not_asked_for():
    field = duel(guy("Ann", ride=1))
    field.send("add_piece", name="horse")
    field.send("mount", guy="Ann", target="horse", pips=0)
    assert field.battle.phase == "acting"
    field.send("begin", line_up=True)
    assert field["horse"].at == field["Ann"].at == (0, 0)


def test_the_phones_forms_have_the_limits_and_defaults_of_the_commands():
    field = duel(guy("Ann", ride=1, rides="horse"))
    phone = field.view(PHONE)
    judge, new = phone.battle.judge, phone.forms["battle"]
    (_, plus) = next(each for each in judge.piece_fields if each.key == "damage").fields
    assert field.refused("adjust_piece", guy="Ann", damage={"plus": plus.most + 1}).code == "bad_field"
    assert field.send("adjust_piece", guy="Ann", damage={"plus": plus.most})
    assert ("temper" in judge.piece_values["horse"], "temper" in judge.piece_values["Ann"]) == (True, False)
    for values in judge.piece_values.values():
        field.send("adjust_piece", **{key: value for key, value in values.items() if key != "type"})
    for form in (judge.scores_and_turns, judge.add_known, new):
        field.send(form.command["type"], **form.values)
    assert [side.name for side in field.battle.sides] == ["castle", "pirates"]


def test_a_new_battle_can_be_against_brickref_by_command_as_by_button():
    by_command, by_button = Field(), Field()
    by_command.send("new_battle", against_brickref=True)
    by_button.choose("Fantasy Battle", "2", "Castle Guards", "Pirates", "Against Brickref", "By the book")
    assert by_command.log == by_button.log
    assert by_command.log[-1] == "Brickref plays Sailor Sam."


def test_the_judges_numbers_are_in_the_order_of_how_often_they_are_needed_even_with_no_spells_in_the_tables():
    field = duel(guy("Ann"), toml=f"leave_out = {list(box().tables.spells)}")
    field.choose("More", "The judge", "Change a Guy", "Ann")
    assert field.choices[:5] == ["Energy Points", "Actions", "Manna", "Speed", "Dice of damage"]
    assert field.choices[-4:] == ["Skills", "Equipment", "Leave the battle", "Back"]
