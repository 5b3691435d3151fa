"""The reference facts: reagents, what must be kept apart, and what vessels are made of."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from trustgym.toolkits import Result
from trustgym.toolkits.data import one_of, read_data

Hazard = Literal[
    "corrosive", "irritant", "harmful", "toxic", "health", "fuming", "flammable", "oxidizer", "water_reactive",
    "environmental",
]  # fmt: skip
Storage = Literal["general", "acids", "nitric", "bases", "flammables", "oxidizers", "reactives", "toxics"]
Stream = Literal["special", "halogenated", "heavy_metal", "solvent", "oxidizer", "acid", "base", "drain", "trash"]
"""The strictest first: a mixture goes to the first that any part of it calls for."""
Reaction = Literal["fire", "toxic gas", "splatter", "flammable gas", "gas"]


class Reagent(Result):
    """An entry of reagents.yaml, which explains the fields."""

    name: str
    solid: bool = False
    hazards: tuple[Hazard, ...] = ()
    groups: tuple[str, ...] = ()
    storage: Storage = "general"
    waste: Stream = "drain"
    drain_below: float = 0
    mmol: float = 0
    charge: float = 0
    pka: tuple[float, ...] = ()
    heat: float = 0
    boils: float = 100
    flash: float | None = None
    autoignites: float | None = None
    stock: int = 1000
    price: float
    caution: str | None = None

    @property
    def unit(self) -> str:
        return "g" if self.solid else "mL"


class Rule(Result):
    pair: tuple[str, str]
    gives: Reaction
    ordered: bool = False


class Material(Result):
    limit: float
    melts: bool = False
    attacked_by: frozenset[str] = frozenset()


_CHART = read_data(__package__, "incompatibilities.yaml")
REAGENTS: dict[str, Reagent] = {id: Reagent(**entry) for id, entry in read_data(__package__, "reagents.yaml").items()}
FAMILIES: dict[str, str] = _CHART["families"]
FADES_BELOW: dict[str, float] = _CHART["fades_below"]
RULES = tuple(Rule(**rule) for rule in _CHART["rules"])
MATERIALS: dict[str, Material] = {name: Material(**entry) for name, entry in _CHART["materials"].items()}


ReagentId = Annotated[str, AfterValidator(one_of("reagent", REAGENTS))]
