"""What the voice says in a battle."""

from brickref.device.i18n.marks import Phrase, phrase, plural

PHRASES: dict[str, Phrase] = {
    "battle_call_up": phrase("Your go, {side}"),
    "battle_call_up_2": phrase("Forward, {side}!"),
    "battle_call_player": phrase("{player}, your {guy}."),
    "battle_call_one_more": phrase("One more, {who}! {what}"),
    "battle_call_one_more_2": phrase("Go on, {who}! {what}"),
    "battle_call_player_throws": plural(
        "{player}, throw {count} die for {who}.", "{player}, throw {count} dice for {who}."
    ),
    "battle_call_turns_left": plural("This is the last turn!", "Only {count} turns left!"),
    "battle_call_award": "{who}: {award}!",
    "battle_call_initiative": plural(
        "{who}: {count} die, to see who starts.", "{who}: {count} dice, to see who starts."
    ),
    "battle_call_attack": plural("{who} attacks with {count} die.", "{who} attacks with {count} dice."),
    "battle_call_defence": plural("{who} defends with {count} die.", "{who} defends with {count} dice."),
    "battle_call_damage": plural("{count} die for the damage.", "{count} dice for the damage."),
    "battle_call_throw": plural("{who}, roll {count} die.", "{who}, roll {count} dice."),
    "battle_call_needs": phrase("Every {difficulty} or more counts."),
    "battle_call_hit": plural("A hit! {target} loses {count} point.", "A hit! {target} loses {count} points."),
    "battle_call_hit_2": plural("Bam! {guy} hits for {count} point.", "Bam! {guy} hits for {count} points."),
    "battle_call_miss": phrase("Missed!"),
    "battle_call_miss_2": phrase("Not this time, {guy}!"),
    "battle_call_miss_3": phrase("So close, {guy}!"),
    "battle_call_hurt": plural("Ouch! {target} loses {count} point.", "Ouch! {target} loses {count} points."),
    "battle_call_hurt_2": plural("Ow! That costs {target} {count} point.", "Ow! That costs {target} {count} points."),
    "battle_call_safe": phrase("Phew, {target}, that was close!"),
    "battle_call_safe_2": phrase("Ha, missed!"),
    "battle_call_safe_3": phrase("Not a scratch on {target}!"),
    "battle_call_felled": phrase("Oh no, {guy} falls down!"),
    "battle_call_manages": phrase("{guy} manages it!"),
    "battle_call_fails": phrase("Not quite, {guy}!"),
    "battle_call_fails_2": phrase("Nearly, {guy}!"),
    "battle_call_fizzles": phrase("The spell fizzles out."),
    "battle_call_fizzles_2": phrase("Nothing but sparks, {guy}!"),
    "battle_call_falls": phrase("{guy} falls down!"),
    "battle_call_falls_2": phrase("Down goes {guy}!"),
    "battle_call_record": phrase("And that is a new record!"),
}
