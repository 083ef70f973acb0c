"""The awards and records at the end of a battle."""

from brickref.device.i18n.marks import Phrase, phrase, plural

PHRASES: dict[str, Phrase] = {
    "battle_award_biggest_blow": phrase("Biggest blow"),
    "battle_fact_biggest_blow": plural("{count} Energy Point", "{count} Energy Points"),
    "battle_award_luck": phrase("Luckiest dice"),
    "battle_fact_luck": phrase("{high} high out of {dice}"),
    "battle_award_knockouts": phrase("Champion"),
    "battle_fact_knockouts": plural("Beat up {count} foe", "Beat up {count} foes"),
    "battle_award_helped": phrase("Helping hand"),
    "battle_fact_helped": plural("Helped a friend up", "Helped up {count} times"),
    "battle_award_checks": phrase("Clever clogs"),
    "battle_fact_checks": plural("Passed a test", "Passed {count} tests"),
    "battle_award_spells": phrase("Magic fingers"),
    "battle_fact_spells": plural("{count} spell worked", "{count} spells worked"),
    "battle_award_dodges": phrase("Hard to hit"),
    "battle_fact_dodges": plural("Stopped {count} blow", "Stopped {count} blows"),
    "battle_award_hits": phrase("Sharp eye"),
    "battle_fact_hits": plural("{count} hit", "{count} hits"),
    "battle_award_endured": phrase("Tough as a brick"),
    "battle_fact_endured": plural("Took {count} point", "Took {count} points"),
    "battle_award_pips": phrase("Fast feet"),
    "battle_fact_pips": plural("Went {count} pip", "Went {count} pips"),
    "battle_award_attacks": phrase("Brave heart"),
    "battle_fact_attacks": plural("{count} attack", "{count} attacks"),
    "battle_award_comrade": phrase("True friend"),
    "battle_record_biggest_blow": phrase("Biggest blow ever: {count}"),
    "battle_record_hits": phrase("Most hits by one Guy: {count}"),
    "battle_record_dodges": phrase("Most blows stopped: {count}"),
}
