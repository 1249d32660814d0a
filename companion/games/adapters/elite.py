"""Elite Dangerous: the journal's entries and Status.json, as state and events."""

from collections.abc import Callable
from typing import Any

from pydantic import AliasGenerator, BaseModel, ConfigDict
from pydantic.alias_generators import to_pascal

from companion.events import GameEvent

_FLAGS = {"docked": 0, "landed": 1, "supercruise": 4, "scooping": 11, "overheating": 20, "interdicted": 23}
_SHIELDS_UP, _LOW_FUEL, _IN_SHIP = 1 << 3, 1 << 19, 1 << 24
_ON_FOOT, _LOW_OXYGEN = 1 << 0, 1 << 6
_EVENTS = {
    "Bounty": "bounty",
    "CockpitBreached": "canopy_breached",
    "Died": "death",
    "DockingDenied": "docking_denied",
    "DockingGranted": "docking_granted",
    "FSDJump": "jump",
    "HeatDamage": "heat_damage",
    "LoadGame": "match_start",
    "MissionCompleted": "mission_completed",
    "Promotion": "promotion",
    "Shutdown": "match_end",
    "StartJump": "jump_starting",
    "UnderAttack": "under_attack",
}


class _Native(BaseModel):
    model_config = ConfigDict(alias_generator=AliasGenerator(validation_alias=to_pascal), allow_inf_nan=False)


class _Fuel(_Native):
    fuel_main: float | None = None


class _Status(_Native):
    flags: int = 0
    flags2: int = 0
    fuel: _Fuel = _Fuel()
    cargo: float | None = None
    balance: int | None = None
    legal_state: str | None = None


class _Entry(_Native):
    """The fields that are used, of any kind of entry."""

    star_system: str | None = None
    star_class: str | None = None
    station_name: str | None = None
    docked: bool = False
    name: str | None = None
    ship: str | None = None
    ship_type: str | None = None
    rebuy: int | None = None
    health: float | None = None
    hull_health: float | None = None
    fighter: bool = False
    player_pilot: bool = True
    shields_up: bool | None = None
    fuel_level: float | None = None
    remaining_jumps_in_route: int | None = None
    landing_pad: int | None = None
    reason: str | None = None
    target: str | None = None
    reward: int | None = None
    total_reward: int | None = None


class Elite:
    def __init__(self) -> None:
        self._journal: dict[str, Any] = {}
        self._status: dict[str, Any] = {}
        self._in_menu = False

    @property
    def state(self) -> dict[str, Any]:
        return {} if self._in_menu else self._journal | self._status

    def read_status(self, fields: dict[str, Any]) -> None:
        status = _Status.model_validate(fields)
        self._in_menu = not (status.flags or status.flags2)
        self._status = {name: bool(status.flags >> bit & 1) for name, bit in _FLAGS.items()}
        self._status |= {"on_foot": bool(status.flags2 & _ON_FOOT), "low_oxygen": bool(status.flags2 & _LOW_OXYGEN)}
        self._status |= {"credits": status.balance, "legal": status.legal_state}
        if status.flags & _IN_SHIP:  # in a buggy or a fighter these are that vehicle's
            self._status |= {"shields": bool(status.flags & _SHIELDS_UP), "low_fuel": bool(status.flags & _LOW_FUEL)}
            self._status |= {"fuel": status.fuel.fuel_main, "cargo": status.cargo}

    def read_entry(self, fields: dict[str, Any]) -> GameEvent | None:
        kind = str(fields.get("event"))
        if kind == "ReceiveText":
            return GameEvent(
                "chat", {"from": _localised(fields).get("From"), "text": _localised(fields).get("Message")}
            )
        if kind not in _EVENTS and kind not in _STATEFUL:
            return None
        entry = _Entry.model_validate(_localised(fields))
        data = entry.model_dump(exclude_unset=True)
        if kind == "Shutdown":
            data = {key: self._journal.get(key) for key in ("ship", "system", "jumps")}
        if kind in ("LoadGame", "Shutdown"):
            self._journal, self._status = {}, {}
        if kind in _STATEFUL:
            self._journal |= _STATEFUL[kind](entry)
        if kind == "FSDJump":
            self._arrive(entry)
        return GameEvent(_EVENTS[kind], data) if kind in _EVENTS else None

    def _arrive(self, entry: _Entry) -> None:
        self._journal["jumps"] = self._journal.get("jumps", 0) + 1
        if self._journal.get("next_system") == entry.star_system:  # on a route, the next target is set in mid-jump
            self._journal |= _NO_ROUTE


def _localised(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {
        key.removesuffix("_Localised"): value for key, value in fields.items() if key.endswith("_Localised")
    }


def _titled(name: str | None) -> str | None:
    return name and name[0].upper() + name[1:]  # a name with no localised form comes in lower case


def _percent(share: float | None) -> int | None:
    return None if share is None else round(100 * share)


def _place(entry: _Entry, docked: bool) -> dict[str, Any]:
    return {
        "system": entry.star_system,
        "docked": docked,
        "station": entry.station_name if docked else None,
        "pad": None,
    }


_NO_ROUTE = {"next_system": None, "next_star": None, "jumps_left": 0}
_STATEFUL: dict[str, Callable[[_Entry], dict[str, Any]]] = {
    "LoadGame": lambda entry: {"ship": _titled(entry.ship), "fuel": entry.fuel_level, "jumps": 0},
    "ShipyardSwap": lambda entry: {"ship": _titled(entry.ship_type), "fuel": None},
    "ShipyardNew": lambda entry: {"ship": _titled(entry.ship_type), "fuel": None},
    "Loadout": lambda entry: {"hull": _percent(entry.hull_health), "rebuy": entry.rebuy},
    **dict.fromkeys(("Location", "CarrierJump"), lambda entry: _place(entry, entry.docked)),
    "FSDJump": lambda entry: _place(entry, False) | {"fuel": entry.fuel_level},
    "Docked": lambda entry: _place(entry, True),
    "Undocked": lambda _: {"docked": False, "station": None},
    "DockingGranted": lambda entry: {"pad": entry.landing_pad},
    "FSDTarget": lambda entry: {
        "next_system": entry.name,
        "next_star": entry.star_class,
        "jumps_left": entry.remaining_jumps_in_route,
    },
    "NavRouteClear": lambda _: _NO_ROUTE,
    "HullDamage": lambda entry: {"hull": _percent(entry.health)} if entry.player_pilot and not entry.fighter else {},
    "ShieldState": lambda entry: {"shields": entry.shields_up},
    "RepairAll": lambda _: {"hull": 100},
    "Resurrect": lambda _: {"hull": 100, "shields": None},
    # These change a value without saying to what. Status.json has the fuel.
    **dict.fromkeys(("Repair", "RepairDrone"), lambda _: {"hull": None}),
    **dict.fromkeys(("RefuelAll", "RefuelPartial", "FuelScoop"), lambda _: {"fuel": None}),
}
