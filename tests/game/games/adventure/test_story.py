"""Steps, places, tests and things."""

import msgspec

from tests.game.family import say
from tests.game.games.adventure.heroes import Heroes

CHEST = """
[places.chest]
at = [14, 16]
[steps.open]
goal = "Open the chest"
reach = "chest"
win = true
"""
LID = CHEST + 'test = "pick_lock"\ngive = "hat"\n'
GUARD = '[figures.bones]\nlike = "skeleton"\nat = [14, 19]\ntemper = "guard"\n'
RIVER = "[scenery.river]\nfrom = [8, 0]\nto = [10, {}]\n"


def watched(toml):
    heroes = Heroes(toml=toml)
    heroes.plug_in_camera()
    heroes.send("new_adventure", adventure="own", party=["knight"])
    heroes.hold()
    return heroes


def test_the_camera_notices_a_figure_at_a_place():
    heroes = watched(CHEST)
    heroes.place(1, (4, 16))
    heroes.place(1, (9, 16))
    assert heroes.quest.won is None
    heroes.place(1, (12, 17))
    assert (heroes.title, heroes.snapshot.winners) == ("You did it!", ("heroes",))


def test_figures_are_known_by_their_flags_in_any_order_and_roughly():
    heroes = watched(CHEST + GUARD)
    heroes.choose("It is all built")
    heroes.place(1, (28, 3))
    assert [flag.at for flag in heroes.snapshot.map.flags] == [(4, 16)]
    heroes.place(2, (16, 21))
    assert heroes.title == "Put Knight Kim on the flag"
    heroes.place(3, (5, 14))
    assert (heroes["bones"].at, heroes["knight"].at, heroes.battle.turn) == ((16, 21), (5, 14), 1)


def test_the_camera_ticks_off_the_scenery():
    heroes = watched(CHEST + RIVER.format(24))
    assert heroes.title == "Build this: River"
    heroes.see_scenery((11, 3))
    assert heroes.title == "Build this: River"
    heroes.see_scenery(*((11, y) for y in range(3, 20, 2)))
    assert heroes.title == "Build this: Chest"
    heroes.see_scenery(*((11, y) for y in range(3, 20, 2)), (15.5, 17.5))
    assert heroes.title == "Put Knight Kim on the flag"


def test_a_move_is_measured_round_scenery_and_none_leads_through_it():
    heroes = Heroes(toml=CHEST + RIVER.format(30)).set_off()
    assert "35 pips" in heroes.why_not("move", guy="knight", to=[14, 16])
    heroes = Heroes(toml=CHEST + RIVER.format(32)).set_off()
    assert heroes.why_not("move", guy="knight", to=[14, 16]) == "There is no way through for Knight Kim."
    heroes.send("point", at=[14, 16])
    assert heroes.quest.won is None
    heroes.choose("The judge allows it")
    assert heroes.quest.won


def test_a_hero_without_the_skill_is_lent_a_die_and_throwing_it_tries_the_test():
    heroes = watched(LID)
    heroes.place(1, (4, 16))
    heroes.place(1, (12, 16))
    assert (heroes.choices[0], heroes.notes[0]) == ("Try it!", "Pick lock")
    heroes.throw(4)
    assert heroes.quest.won


def test_nobody_works_with_a_monster_at_their_elbow():
    heroes = Heroes(toml=LID + GUARD).set_off()
    assert heroes.why_not("attempt", guy="knight", step="open") == "Knight Kim has to go there first."
    heroes.send("move", guy="knight", to=[13, 17])
    assert heroes.why_not("attempt", guy="knight", step="open").startswith("Bones is in the way.")


def test_fixing_a_die_takes_back_what_the_story_made_of_it():
    heroes = Heroes(toml=LID.replace("win = true", 'show = "bones"') + GUARD + "[steps.end]\nturn = 9\nwin = true")
    heroes.set_off().send("move", guy="knight", to=[12, 16])
    heroes.send("attempt", guy="knight", step="open")
    heroes.roll(6)
    assert len(heroes.battle.pieces) == 2
    heroes.send("fix_die", throw=0, die=0, value=1)
    assert (len(heroes.battle.pieces), heroes.quest.step) == (1, "open")
    heroes.send("fix_die", throw=0, die=0, value=5)
    assert (len(heroes.battle.pieces), heroes.quest.step) == (2, None)


def test_undo_takes_back_a_win():
    heroes = Heroes(toml=CHEST).set_off()
    heroes.choose("Go to: Chest")
    assert heroes.quest.won
    heroes.send("undo")
    assert (heroes.quest.won, heroes.detail) == (None, "⭐ Open the chest")


def test_running_out_of_turns_loses_unless_the_goal_was_to_hold_out():
    for top, title in (("", "Out of time!"), ("hold_out = true\n", "You did it!")):
        heroes = Heroes(toml=f"turns = 1\n{top}{CHEST}").set_off()
        events = heroes.send("end_turn")
        assert heroes.title == title
        assert [type(event).__name__ for event in events].count("Won") == bool(top)
        assert not any("Victory" in line for line in heroes.log)


def test_a_heavy_thing_slows_its_carrier_until_it_is_dropped():
    heroes = Heroes(toml=CHEST + '[things.anvil]\nspeed = 4\n[steps.load]\ngive = "anvil"').set_off()
    assert heroes["knight"].speed == 4
    heroes.send("drop", guy="knight", item="anvil")
    assert (heroes["knight"].speed, heroes.choices[0]) == (12, "Take: Anvil")


def test_the_monsters_wait_while_the_story_is_told():
    heroes = Heroes(toml=CHEST.replace("win = true", 'say = "Empty!"') + GUARD + "[steps.end]\nturn = 9\nwin = true")
    heroes.set_off().send("move", guy="knight", to=[14, 16.5], pips=20)
    assert (say(heroes.quest.story), heroes.battle.phase) == ("Empty!", "acting")
    heroes.hold()
    assert heroes.wanted[0] == "attack"


def test_a_monster_can_become_a_friend():
    heroes = Heroes(toml=CHEST + GUARD + '[steps.peace]\nbefriend = "bones"').set_off()
    assert heroes["bones"].side == "heroes"


def test_the_story_and_the_names_follow_the_language():
    heroes = Heroes().set_off("bridge")
    heroes.send("set", language="de")
    assert (say(heroes["grumble"].name), say(heroes.quest.goal)) == ("Grummel", "Bringt Grummel zur Ruhe")


def test_a_battle_that_is_set_aside_keeps_its_pieces_and_portraits():
    heroes = Heroes()
    heroes.send("new_battle")
    heroes.set_off("cake")
    assert heroes.table.states["adventure"].battle.fight.pieces[0].number > 32
    heroes.send("go", to="battle")
    assert len(heroes.snapshot.battle.pieces) == 6


def test_the_last_hero_cannot_be_removed():
    heroes = Heroes(toml=CHEST).set_off()
    heroes.send("adjust_battle", turns=0)
    assert heroes.refused("remove_piece", guy="knight").code == "adventure_last_hero"


def test_a_figure_left_from_the_last_adventure_is_nobody_until_it_is_moved():
    heroes = watched(CHEST + GUARD)
    heroes.place(1, (15, 19))
    heroes.send("new_adventure", adventure="own", party=["knight"])
    heroes.choose("Go on", "It is all built")
    heroes.place(1, (4, 16))
    assert heroes.title == "Put Bones on the flag"


def test_figures_that_stand_ready_count_when_the_players_say_so():
    heroes = watched(CHEST)
    heroes.place(1, (5, 16))
    heroes.send("new_adventure", adventure="own", party=["knight"])
    heroes.choose("Go on", "It is all built", "Ready!")
    heroes.place(1, (13, 16))
    assert heroes.quest.won


def test_the_last_step_s_words_are_part_of_the_ending():
    heroes = Heroes(toml=f'won = "The end."\n{CHEST}say = "Gold!"').set_off()
    heroes.hold()
    assert heroes.lines == ["Gold! The end."]


def test_it_can_matter_that_the_one_with_the_thing_falls():
    toml = CHEST + GUARD + '[things.egg]\n[steps.lay]\ngive = "egg"\n[steps.splat]\nfallen = "egg"\nlose = true'
    heroes = Heroes(toml=toml).set_off(party=["knight", "wizard", "archer"])
    heroes.send("adjust_piece", guy="wizard", energy=0)
    assert heroes.quest.won is None
    heroes.send("adjust_piece", guy="knight", energy=0)
    assert heroes.title == "Not this time!"


def test_a_monster_at_the_limit_of_damage_is_saved_so_that_it_can_be_read_again():
    heroes = Heroes(toml=f'{CHEST}{GUARD}damage = "1d6-20"')
    heroes.send("new_adventure", adventure="own", difficulty="easy")
    state = heroes.table.states["adventure"]
    read = msgspec.json.decode(msgspec.json.encode(state), type=type(state))
    assert read.battle.fight.pieces[-1].punch.plus == -20


def test_a_guy_whom_the_judge_gives_the_monsters_is_no_hero():
    heroes = Heroes(toml=CHEST).set_off()
    heroes.send("add_piece", name="archer", side="monsters", at=[14, 16])
    assert heroes.quest.won is None
    heroes.send("adjust_piece", guy="knight", energy=0)
    assert heroes.quest.won is False


def test_the_players_keep_at_least_one_hero():
    heroes = Heroes(toml=CHEST).set_off(party=("knight", "wizard"))
    assert heroes.refused("hand_over", side="heroes").code == "adventure_play_a_hero"
    heroes.send("hand_over", guy="wizard")
    for command in ("hand_over", "remove_piece"):
        assert heroes.refused(command, guy="knight").code == "adventure_play_a_hero"


def test_a_test_whose_step_has_not_come_yet_is_refused():
    heroes = Heroes(toml=CHEST + 'after = "late"\ntest = "pick_lock"\n[steps.late]\nturn = 3\n').set_off()
    assert heroes.refused("attempt", guy="knight", step="open").reason.code == "adventure_not_now"


def test_the_heaviest_thing_in_hand_sets_the_speed():
    things = "[things.sack]\nspeed = 8\n[things.anvil]\nspeed = 4\n"
    gifts = '[steps.one]\nturn = 1\ngive = "sack"\n[steps.two]\nturn = 2\ngive = "anvil"\n'
    heroes = Heroes(toml=CHEST + things + gifts).set_off()
    speeds = [heroes["knight"].speed]
    heroes.send("end_turn")
    speeds.append(heroes["knight"].speed)
    for item in ("anvil", "sack"):
        heroes.send("drop", guy="knight", item=item)
        speeds.append(heroes["knight"].speed)
    assert speeds == [8, 4, 8, 12]


def test_whoever_opens_the_chest_gets_what_is_in_it_and_the_map_marks_them():
    cake = '[things.cake]\npicture = "🎂"\n[steps.home]\nturn = 9\ncarrying = "cake"\nwin = true\n'
    heroes = Heroes(toml=LID.replace("win = true\n", "").replace('"hat"', '"cake"') + cake)
    heroes.set_off(party=["knight", "wizard"])
    heroes.send("move", guy="knight", to=[12, 16])
    heroes.send("move", guy="wizard", to=[13, 18])
    heroes.send("attempt", guy="wizard", step="open")
    heroes.send("result", value=1)
    assert ("cake" in heroes.items("knight"), "cake" in heroes.items("wizard")) == (False, True)
    assert [marker.carries for marker in heroes.snapshot.map.figures] == [None, "🎂"]
