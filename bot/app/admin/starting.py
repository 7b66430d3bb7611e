"""Starting an encounter."""

from collections.abc import Sequence
from copy import deepcopy

from bot.app import story
from bot.app.admin import lookup
from bot.app.admin.confirming import AsksFirst
from bot.app.admin.encounters import stop
from bot.app.admin.house import offer_new_defaults
from bot.app.admin.lookup import AnyScenario, Earlier, EarlierSide
from bot.app.transaction import AdminCommand, Transaction
from bot.render.post import say
from bot.render.reply import Announcement
from bot.render.text import escape, small
from bot.store import channels
from bot.store.channels import Record
from bot.store.documents import dump, exported_size
from rules.basics.refusal import Refusal
from rules.campaign import seats
from rules.campaign.prep import start_prepared
from rules.campaign.taking_seats import Seated, seat_party
from rules.engine import spawning
from rules.engine.events import Event
from rules.engine.inputs import Text
from rules.engine.orders import SLOW
from rules.engine.scene import Scene
from rules.files.export import require_exportable
from rules.games import CLOCK
from rules.games.carrying_over import keep_side
from rules.games.shared.seating import Join
from rules.rulebook import REFEREE
from rules.state.campaign import MOST_GMS
from rules.state.kinds import AnyUnit
from rules.state.map import Movement
from rules.state.seats import Seats
from rules.state.unit import Unit
from rules.turns.next_turn import NextTurn

SOLO = "freighter-rescue"


class Start(AsksFirst, verb="encounter start", flags=SLOW):
    """Start an encounter in this channel or thread, with you as its GM."""

    name: Text | None = None
    """What to call it"""
    scenario: AnyScenario | None = None
    """A fight that is ready to play, or one that you have saved"""
    movement: Movement | None = None
    """How fighters move on the map. By default there is no map"""
    keep: EarlierSide | None = None
    """A side to carry over from the last encounter"""
    encounter: Earlier | None = None
    """The encounter to keep that side from. By default your last"""
    autopilot: bool = False
    """Have Babcom play every unit that has no player"""
    party: bool | None = None
    """Seat each player's character. By default, only in a scenario that you have saved"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        require_may_start(transaction)
        # Bad options are refused before the question is asked.
        question = self.ask_before_replacing(transaction.running)
        defaults = [] if question else make_way(transaction)
        scene = transaction.scene
        if self.party and not scene.party.living:
            raise Refusal("There is no party here yet. Players make characters with /pc create.")
        if self.encounter and not self.keep:
            raise Refusal("Add the keep option, to say which side of that encounter carries over.")
        earlier, kept, left = self._carried_over(transaction)
        saved = lookup.find_scenario(transaction, self.scenario) if self.scenario else None
        if saved:
            events = start_prepared(scene, saved, self.name, self.movement, kept)
        else:
            events = spawning.start(scene, self.name, self.scenario, self.movement, kept)
        if question:
            return question
        scene.encounter.intentions.autopilot |= self.autopilot
        is_secret = bool(saved) or lookup.is_secret_homebrew(transaction, self.scenario)
        scene.notes.secret_inputs = is_secret or (bool(kept) and all(u.hidden for u in kept))
        if party := (bool(saved) if self.party is None else self.party):
            events = deepcopy(events)  # They name the units as they were before anyone took one.
        begun = begin(transaction, earlier, kept, party=party)
        return [*defaults, *events, *left, *begun, *offer_new_defaults(transaction)]

    def _carried_over(
        self, transaction: Transaction
    ) -> tuple[Seats, Sequence[AnyUnit], Sequence[Event]]:
        """The earlier encounter's seats, the units kept from it, and news of those left behind."""
        if not self.keep:
            return Seats(), [], []
        last = transaction.scene_of(lookup.find_encounter(transaction, self.encounter))
        last.party = transaction.scene.party  # A pilot who has yet to eject may spend Fortune.
        return last.seats, *keep_side(last, self.keep)


class PlaySolo(AdminCommand, verb="play solo", flags=SLOW, command=False):
    """Begin the freighter rescue against the autopilot, with the caller in its first fighter."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        scene = transaction.scene
        if transaction.running:
            raise Refusal("An encounter is running here now. /play opens it.")
        transaction.records.require_may_run("start an encounter. Play solo in a DM with me")
        movement = scene.catalogue.scenario(SOLO).usual_movement
        events = spawning.start(scene, scenario=SOLO, movement=movement)
        scene.encounter.intentions.autopilot = True
        begin(transaction, Seats(), solo=True)
        transaction.reload()
        for order in (Join.order(), NextTurn.order()):
            events += REFEREE.carry_out(transaction.scene, order).events
        transaction.save_scene()
        return events


def require_may_start(transaction: Transaction) -> None:
    records = transaction.records
    records.require_may_run("start an encounter")
    story.require_room(transaction)
    if transaction.running and transaction.caller.user not in records.campaign.gms:
        transaction.scene.require_gm("replace a running encounter. Use another channel or a thread")


def begin(
    transaction: Transaction,
    earlier: Seats,
    units: Sequence[Unit] = (),
    news: str = "",
    *,
    party: bool = False,
    solo: bool = False,
) -> list[Event]:
    """Make the scene's encounter this channel's. Its GMs are the caller and the campaign's.

    These units keep the players that they had in the earlier seats.
    """
    scene, caller, records = transaction.scene, transaction.caller, transaction.records
    scene.seats, scene.running = _new_seats(transaction, earlier, units, solo=solo), True
    seats.welcome_back(scene)
    seated = CLOCK.settle(scene, seat_party(scene)) if party else []
    record = Record(caller.interaction, True, scene.seats, dump(scene.encounter))
    require_exportable(exported_size(record.document))
    transaction.channel.latest = record
    channels.save_channel(transaction.db, transaction.channel)
    transaction.save_document(record, record.document)
    records.settle_here()
    records.keep(scene.party)
    records.seat(record.id, seats.seated(scene))
    opening = f"Run by {escape(caller.name)}. {_next_step(scene, seated)}".strip()
    return [*seated, *scene.notes.asides, Announcement(say(news, small(opening)))]


def _new_seats(
    transaction: Transaction, earlier: Seats, units: Sequence[Unit], *, solo: bool
) -> Seats:
    caller, previous = transaction.caller, transaction.channel.latest
    claims = {unit.id: earlier.claims[unit.id] for unit in units if unit.id in earlier.claims}
    names = {user: earlier.name(user) for user in claims.values()}
    gms = {caller.user: caller.name} | transaction.records.campaign.gms
    told = [*previous.seats.told] if previous else []
    return Seats(gms=[*gms][:MOST_GMS], claims=claims, names=names | gms, solo=solo, told=told)


def _next_step(scene: Scene, seated: Sequence[Event]) -> str:
    if any(isinstance(event, Seated) for event in seated):
        return ""
    if scene.encounter.visible(gm=False):
        return "Players: **Join**, or `/unit claim` a unit."
    return "Next: `/unit add`."


def make_way(transaction: Transaction) -> list[Event]:
    """End any running encounter, and leave the scene blank for the next."""
    defaults = stop(transaction)
    transaction.reload()
    return defaults
