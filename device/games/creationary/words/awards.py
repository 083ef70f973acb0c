"""The awards and records on Creationary's last screen. They share a small card, so they are short."""

from brickref.device.i18n.marks import Phrase, phrase, plural

PHRASES: dict[str, Phrase] = {
    "award_favourite": phrase("Our favourite"),
    "award_quickest": phrase("Quickest guess"),
    "award_most_guesses": phrase("Sharpest eyes"),
    "award_quickest_build": phrase("Speedy builder"),
    "award_most_builds": phrase("Master builder"),
    "award_handicap": phrase("Dared and won"),
    "award_hard_card": phrase("Lionheart"),
    "award_double": phrase("Lucky roll"),
    "award_guess": phrase("Detective"),
    "award_build": phrase("Clever hands"),
    "award_unguessed": phrase("Mystery maker"),
    "award_joined_in": phrase("Team spirit"),
    "fact_seconds": plural("In {count} second", "In {count} seconds"),
    "fact_guesses": plural("{count} right guess", "{count} right guesses"),
    "fact_builds": plural("{count} model guessed", "{count} models guessed"),
    "fact_hard_card": phrase("Built a Hard card"),
    "fact_double": phrase("Rolled {face}"),
    "fact_unguessed": phrase("Kept us guessing"),
    "fact_joined_in": phrase("Joined in"),
    "best_guess": plural("Guessed in {count} second", "Guessed in {count} seconds"),
    "best_build": plural("Built in {count} second", "Built in {count} seconds"),
    "best_cards": plural("{count} card in {time}", "{count} cards in {time}"),
    "record_cards": plural("Record for {time}: {count} card", "Record for {time}: {count} cards"),
    "record_quickest": plural("Record: guessed in {count} second", "Record: guessed in {count} seconds"),
}
