"""All that Creationary stores: the game on the table, and what it remembers from earlier evenings."""

from typing import Literal

from brickref.game.games.creationary.cards import DEALT, USUAL_LEVEL, Card, Cards, Deck
from brickref.game.games.creationary.house import HouseRules
from brickref.game.model.clock import Clock
from brickref.game.model.players import Badge, Level
from brickref.game.model.rules import Context
from brickref.game.model.values import Frozen, public_id

Mode = Literal[1, 2, 3, 4]
ONE_BUILDER: Mode = 1
ONE_GUESSER: Mode = 2
TEAMS: Mode = 3
AGAINST_CLOCK: Mode = 4

EVERYONE = "all"  # the one side that plays against the clock

# The die is awaited; a category is being picked; the clock is yet to start; it has started; it has been stopped.
Phase = Literal["roll", "choose", "ready", "building", "stopped"]
EndedBy = Literal["rounds", "target", "players"]


class Origin(Frozen, frozen=True):
    """When a model was built. `build` is its own id, or None on a photo that may be of any of that turn's models."""

    evening: str
    game: str
    turn: int  # how many had been played before it
    category: str
    build: str | None


class GalleryPhoto(Frozen, frozen=True):
    """`player` is the builder's id. A photo from before players had one goes by the `builder`'s name."""

    key: str
    builder: str
    word: str | None = None
    player: str | None = None
    origin: Origin | None = None

    @property
    def name(self) -> str:
        """What snapshots call it."""
        return f"photo-{self.key}"


class PhotoEdit(Frozen, frozen=True):
    """A photo has been given another label, or with None, removed."""

    before: GalleryPhoto
    after: GalleryPhoto | None


class CreationaryBox(Frozen, frozen=True):
    ours: tuple[Card, ...] = ()
    decks: tuple[Deck, ...] = ()
    house_rules: tuple[HouseRules, ...] = ()
    gallery_full: bool = False
    photos: tuple[GalleryPhoto, ...] = ()  # the newest first

    def cards(self, source: Cards, deck: str | None = None) -> list[Card]:
        found = list(self.ours) if source in ("ours", "mixed") else []
        if source in ("family", "mixed"):
            found += [card for each in self.decks if deck in (None, each.name) for card in each.cards]
        return found

    @property
    def on_offer(self) -> tuple[Cards, ...]:
        stocked = {"ours": self.ours, "family": self.decks, "mixed": self.ours and self.decks}
        return ("box", *(source for source in DEALT if stocked[source]), "own")


CreationaryContext = Context[CreationaryBox]


class Setup(Frozen, frozen=True):
    """Who plays what. `players` sit clockwise, and the first one starts."""

    mode: Mode
    players: tuple[str, ...]
    teams: dict[str, tuple[str, ...]] = {}
    levels: dict[str, Level] = {}
    cards: Cards = "box"
    deck: str | None = None
    peek: bool = False  # words are shown on the table's screen while the others look away
    rules: HouseRules = HouseRules()
    overridden: tuple[str, ...] = ()  # the fields of named `rules` that were set for this game alone
    badges: dict[str, Badge] = {}  # by player, once the set-up is on the table

    @property
    def sides(self) -> tuple[str, ...]:
        """Those who have a score."""
        return tuple(self.teams or dict.fromkeys(map(self.side_of, self.players)))

    @property
    def minutes(self) -> float:
        return self.rules.clock_minutes if self.mode == AGAINST_CLOCK else self.rules.minutes

    @property
    def deals_words(self) -> bool:
        return self.cards in DEALT

    def side_of(self, player: str) -> str:
        if self.mode == AGAINST_CLOCK:
            return EVERYONE
        return next((team for team, members in self.teams.items() if player in members), player)

    def level_of(self, player: str) -> Level:
        return self.levels.get(player, USUAL_LEVEL)

    def left_of(self, player: str) -> str:
        return self.players[(self.players.index(player) + 1) % len(self.players)]


class Build(Frozen, frozen=True):
    """One builder's task. It has no `card` if that is a printed one, or a word in the builder's head."""

    builder: str
    level: Level
    card: Card | None = None
    dealt: bool = False
    own_word: bool = False  # no card could serve, so the builder thinks of a word
    guessed: bool = False

    @property
    def needs_word(self) -> bool:
        """Whether the word is on paper only, and not typed in."""
        return self.own_word and self.card is None


class Turn(Frozen, frozen=True):
    phase: Phase = "roll"
    face: str | None = None
    category: str | None = None
    handicap: str | None = None
    builds: tuple[Build, ...] = ()
    peekers: tuple[str, ...] = ()  # builders who are waiting to see their word on the screen
    showing: bool = False  # the first of them is seeing it now
    die: int | None = None  # the camera's id for the die, if it read the roll
    waited_s: float | None = 0.0  # of the `countdown`; None once that has been interrupted
    begun_s: float = 0.0  # how much of the clock had gone before this card

    @property
    def open_builds(self) -> tuple[Build, ...]:
        return tuple(build for build in self.builds if not build.guessed)

    def build_of(self, player: str) -> Build | None:
        return next((build for build in self.open_builds if build.builder == player), None)


class Model(Frozen, frozen=True):
    """A build that is over. `points` are what each side got for it."""

    builder: str
    category: str
    level: Level
    card: Card | None
    roller: str
    origin: Origin
    face: str | None = None
    handicap: str | None = None
    guessed: bool = False
    guesser: str | None = None  # if one player is known to have said it
    seconds: int | None = None
    points: dict[str, int] = {}
    photo: str | None = None  # the key of a photo that was taken before labels had an origin


class Vote(Frozen, frozen=True):
    """The vote for a favourite. `cast` has a model's id for each seat that has voted, or None for no vote."""

    cast: dict[str, str | None] = {}
    counted: bool = False


class Record(Frozen, frozen=True):
    seconds: float
    cards: int
    players: tuple[str, ...]


class Match(Frozen, frozen=True):
    """One game. `rollers` are still to roll in this round, and it is the first one's turn."""

    setup: Setup
    seed: int
    rollers: tuple[str, ...]
    scores: dict[str, int]
    clock: Clock
    turn: Turn = Turn()
    round: int = 1
    turns_played: int = 0
    cards_drawn: int = 0
    started: bool = False  # the one clock of mode 4 has been started
    paused: bool = False
    last_builds: tuple[Build, ...] = ()  # revealed, until the next roll
    passed: Turn | None = None  # against the clock, a pass can be taken back until the next roll
    tied: tuple[str, ...] = ()  # the sides in a tie-break
    away: dict[str, int] = {}  # the scores of players who left, in case they come back
    winners: tuple[str, ...] = ()
    record_before: Record | None = None
    ended_by: EndedBy | None = None  # also during a tie-break
    tied_at: int | None = None  # the score with which this tie-break began
    had_turn: tuple[str, ...] = ()  # read it through `turns_taken`
    without_phone: tuple[str, ...] = ()  # their words come to the table's screen
    log: tuple[Model, ...] = ()
    quickest_before_s: int | None = None  # the house record when this game began
    key: str = ""  # tells it from other games, which may have the same seed
    evening: str = ""  # the games of one evening share their exhibition
    photo_edits: tuple[PhotoEdit, ...] = ()  # so that undo can take them back
    vote: Vote | None = None

    @property
    def public_id(self) -> str:
        return public_id(self.key)

    @property
    def mode(self) -> Mode:
        return self.setup.mode

    @property
    def rules(self) -> HouseRules:
        return self.setup.rules

    @property
    def roller(self) -> str:
        return self.rollers[0]

    @property
    def chooser(self) -> str:
        return self.setup.left_of(self.roller) if self.turn.face == "double" else self.roller

    @property
    def contenders(self) -> tuple[str, ...]:
        """The sides that can score."""
        return self.tied or self.setup.sides

    @property
    def turns_taken(self) -> tuple[str, ...]:
        """Who has had their turn in this round, including any who have left since. A tie-break is no round."""
        done = () if self.tied or self.winners else (name for name in self.setup.players if name not in self.rollers)
        return tuple(dict.fromkeys((*self.had_turn, *done)))

    @property
    def on_the_clock(self) -> bool:
        """Whether time counts now, unless play is paused or someone is peeking."""
        return not self.winners and (self.started if self.mode == AGAINST_CLOCK else self.turn.phase == "building")

    @property
    def live(self) -> bool:
        return self.on_the_clock and not self.paused and not self.turn.peekers

    @property
    def passed_a_word(self) -> bool:
        return self.passed is not None and any(build.card for build in self.passed.builds)

    @property
    def out_of_time(self) -> bool:
        return self.clock.total_s > 0 and self.clock.remaining_s == 0

    @property
    def broke_record(self) -> bool:
        to_beat = self.record_before.cards if self.record_before else 0
        return bool(self.winners) and self.started and self.scores[EVERYONE] > to_beat

    @property
    def quickest_s(self) -> int | None:
        return min((model.seconds for model in self.log if model.seconds), default=None)

    @property
    def quickest_ever_s(self) -> int | None:
        return min(filter(None, (self.quickest_s, self.quickest_before_s)), default=None)

    def member_up(self, side: str) -> str:
        """A team's players take it in turns. Any other side is one player."""
        members = self.setup.teams.get(side, (side,))
        return members[self.turns_played % len(members)]


class History(Frozen, frozen=True):
    records: tuple[Record, ...] = ()
    seen: tuple[str, ...] = ()  # words that stay out until their pile is used up
    last_setup: Setup | None = None
    quickest_s: int | None = None  # the quickest guess ever

    def record(self, seconds: float) -> Record | None:
        return next((record for record in self.records if record.seconds == seconds), None)


class Creationary(Frozen, frozen=True):
    """Creationary's whole state. There is a `game`, or a `plan` for one that is being set up, or neither."""

    game: Match | None = None
    plan: Setup | None = None
    memory: History = History()

    @property
    def setup(self) -> Setup | None:
        return self.game.setup if self.game else self.plan
