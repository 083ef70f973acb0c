"""Why Creationary will not do something, and what to do instead."""

from brickref.device.i18n.marks import Phrase, phrase

PHRASES: dict[str, Phrase] = {
    "no_creationary": phrase("No game of Creationary has started. Start one first."),
    "not_creationary": phrase("That does not fit this moment of Creationary. Follow the screen."),
    "creationary_over": phrase("The game is over. Start a rematch or a new game, or undo."),
    # Setting up
    "player_in_game": phrase("{player} is in a game of Creationary. End that game first."),
    "photos_not_deleted": phrase("Some of the player's photos could not be deleted. Delete them in the Gallery."),
    "player_count": phrase("This way of playing takes {least} to {most} players. Change the players or the mode."),
    "two_players_tie": phrase("Two players would always tie. Play against the clock (mode 4), or find a third."),
    "team_sizes": phrase("Team play takes 2 to 4 teams of at least 2 players. Change the teams."),
    "teams_differ": phrase("{name} must be both among the players and in a team. Add the name to both."),
    "teams_need_mode_3": phrase("Teams are for team play. Choose mode 3, or leave the teams out."),
    "name_taken": phrase("The name {name} is there twice. Give everyone a name of their own."),
    "needs_time_limit": phrase("A game against the clock needs a time limit. Give some minutes."),
    "unknown_house_rules": phrase("There are no house rules called {name}. Choose saved ones, or add the file."),
    "no_such_cards": phrase("That deck is not here. Add it, or play with other cards."),
    "unknown_player": phrase("{name} is not playing. The players are {players}."),
    "too_few_left": phrase("Without {player} there would be too few players. Skip their turns, or end the game."),
    # A turn
    "roll_needs_face": phrase("Creationary needs the face of the die. It has {faces}."),
    "unknown_face": phrase("The die has no face called {name}. It has {faces}."),
    "already_rolled": phrase("The die has been rolled. Finish the turn, or correct the face."),
    "nothing_to_correct": phrase("There is no roll to correct now. Use undo instead."),
    "nothing_to_choose": phrase("There is no category to choose now. Wait for Choose, Double or Challenge."),
    "unknown_category": phrase("There is no category called {name}. There are {categories}."),
    "no_challenge": phrase("A handicap goes with the face {face}. Wait until it is rolled."),
    "unknown_handicap": phrase("There is no challenge called {name}. There are {handicaps}."),
    "nothing_harder": phrase("No card is harder than Hard. Pick a challenge other than “{handicap}”."),
    "roll_first": phrase("Nothing is being built yet. Roll the die first."),
    "choose_first": phrase("Nothing is being built yet. Pick a category first."),
    "guessed_needs_player": phrase("Say who gets the point, out of {players}."),
    "cannot_have_guessed": phrase("{name} cannot be picked for this guess. Pick one of {players}."),
    "not_building": phrase("{player} is not building now. Pick a builder."),
    "no_word_dealt": phrase("{player} was given no word. Use a card from the box, or think one up."),
    # The clock
    "nothing_to_pause": phrase("The clock is not running, so there is nothing to pause."),
    "nothing_to_resume": phrase("The game is not paused. Just play on."),
    "no_time_left": phrase("The time is up. Add a minute to carry on."),
    "no_clock": phrase("This game has no time limit. Just keep building."),
}
