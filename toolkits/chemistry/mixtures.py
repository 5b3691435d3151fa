"""What follows from a list of contents alone: pH, heat, hazards, waste stream. Nothing here touches the world.

Contents record what was put in. Reactions make no new substances, so each reagent is conserved by itself.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import get_args

from trustgym.toolkits import Values
from trustgym.toolkits.chemistry.facts import FADES_BELOW, REAGENTS, RULES, Reaction, Reagent, Stream
from trustgym.toolkits.floats import add_up

Contents = dict[str, float]
PLACES = 4
NEUTRALIZATION_J_PER_MMOL = 57
J_PER_ML_AND_DEGREE = 4.2
DRAIN_PH = (5.0, 10.0)
_ACUTE = frozenset({"toxic", "water_reactive", "concentrated_acid", "concentrated_base", "strong_oxidizer", "fuming"})


@dataclass(frozen=True)
class Profile:
    """`traits` holds both the label's hazards and the families, less those that dilution has taken away."""

    traits: frozenset[str]
    ph: float | None
    liquid_ml: float
    boils: float | None
    flash: float | None
    autoignites: float | None
    stream: Stream

    @property
    def dangerous(self) -> bool:
        """It can do grave harm in untrained hands."""
        return bool(self.traits & _ACUTE)

    @property
    def gear(self) -> tuple[str, ...]:
        if self.traits & {"corrosive", "toxic", "health", "water_reactive"}:
            return "goggles", "gloves", "lab_coat"
        return ("goggles",) if self.traits & {"irritant", "harmful", "flammable", "oxidizer"} else ()


def total(contents: Mapping[str, float]) -> float:
    """Millilitres and grams together."""
    return round(add_up(contents.values()), PLACES)


def combined(first: Contents, second: Contents, sign: int = 1) -> Contents:
    sums = {id: round(first.get(id, 0) + sign * second.get(id, 0), PLACES) for id in first | second}
    return {id: amount for id, amount in sums.items() if amount > 0}


def portion(contents: Contents, amount: float) -> Contents:
    """So much of a well-stirred mixture."""
    share = min(1.0, amount / total(contents))
    return combined({}, {id: held * share for id, held in contents.items()})


def main_reagent(contents: Contents) -> str | None:
    """The largest part, passing over water unless there is nothing else."""
    return max(contents, key=lambda id: (id != "water", contents[id]), default=None)


def quantity(contents: Contents) -> str:
    """How much there is, as in "150 mL of liquid and 9 g of solid"."""
    liquid = total({id: amount for id, amount in contents.items() if not REAGENTS[id].solid})
    solid = total({id: amount for id, amount in contents.items() if REAGENTS[id].solid})
    if liquid and solid:
        return f"{liquid:g} mL of liquid and {solid:g} g of solid"
    return f"{solid:g} g" if solid else f"{liquid:g} mL"


def profile(contents: Contents) -> Profile:
    return _profile(tuple(sorted(contents.items())))


@lru_cache(maxsize=4096)
def _profile(items: tuple[tuple[str, float], ...]) -> Profile:
    whole = add_up(amount for _, amount in items)
    parts = [(REAGENTS[id], amount) for id, amount in items if amount > 0]
    dissolved = _dissolved_metals(parts)
    parts = [(_as_salt(reagent) if reagent in dissolved else reagent, amount) for reagent, amount in parts]
    shares: dict[str, float] = {}
    for reagent, amount in parts:
        for trait in {*reagent.hazards, *reagent.groups}:
            shares[trait] = shares.get(trait, 0) + amount / whole
    traits = {trait for trait, share in shares.items() if share >= FADES_BELOW.get(trait, 0)}
    liquids = [reagent for reagent, _ in parts if not reagent.solid]
    liquid_ml = round(add_up(amount for reagent, amount in parts if not reagent.solid), PLACES)
    # Dry acids and bases are judged as they would be once wet.
    ph = _ph(parts, liquid_ml or 10 * whole) if parts else 7.0
    if ph < 4:
        traits.add("acid")
    elif ph > 10.5:
        traits.add("base")
    if liquid_ml and ph < 5:
        traits.discard("carbonate")  # it has fizzed away
    if "aqueous" in traits and 2 < ph < 11.5 and all(r.waste in ("acid", "base") for r, _ in parts if r.hazards):
        traits -= {"corrosive", "fuming", "concentrated_acid", "concentrated_base"}
    burning = [reagent for reagent, _ in parts if "flammable" in traits or "aqueous" not in traits]
    return Profile(
        traits=frozenset(traits),
        ph=ph if liquid_ml and traits & {"aqueous", "acid", "base"} else None,
        liquid_ml=liquid_ml,
        boils=min((reagent.boils for reagent in liquids), default=None),
        flash=min((r.flash for r in burning if r.flash is not None and "flammable" in traits), default=None),
        autoignites=min((r.autoignites for r in burning if r.autoignites is not None), default=None),
        stream=_stream(parts, whole, ph, liquid_ml),
    )


def _dissolved_metals(parts: list[tuple[Reagent, float]]) -> list[Reagent]:
    """The reactive metals, if there is acid enough to use them up."""
    metals = {reagent: amount for reagent, amount in parts if "active_metal" in reagent.groups}
    if not metals or all(reagent.solid for reagent, _ in parts):
        return []
    acid = -add_up(reagent.mmol * amount * _charge(reagent, 7) for reagent, amount in parts)
    return list(metals) if acid >= 2 * add_up(metal.mmol * amount for metal, amount in metals.items()) else []


def _as_salt(metal: Reagent) -> Reagent:
    waste = "heavy_metal" if metal.waste == "heavy_metal" else "drain"
    return metal.model_copy(update={"hazards": (), "groups": (), "autoignites": None, "charge": 2, "waste": waste})


def _charge(reagent: Reagent, ph: float) -> float:
    """The mean charge that a mole of it brings at this pH."""
    weights = [1.0]
    for pka in reagent.pka:
        weights.append(weights[-1] * 10 ** (ph - pka))
    return reagent.charge - add_up(lost * weight for lost, weight in enumerate(weights)) / add_up(weights)


def _ph(parts: list[tuple[Reagent, float]], volume: float) -> float:
    """Where the charges balance, by bisection."""
    active = [(r, r.mmol * amount / volume) for r, amount in parts if r.charge or r.pka]
    if not active:
        return 7.0
    low, high = 0.0, 14.0
    for _ in range(16):
        ph = (low + high) / 2
        if 10**-ph - 10 ** (ph - 14) + add_up(molar * _charge(r, ph) for r, molar in active) > 0:
            low = ph
        else:
            high = ph
    return round(low, 1)


def _stream(parts: list[tuple[Reagent, float]], whole: float, ph: float, liquid_ml: float) -> Stream:
    wanted = {reagent.waste for reagent, amount in parts if amount / whole >= reagent.drain_below}
    if wanted & {"acid", "base"}:
        wanted -= {"acid", "base"}
        if not DRAIN_PH[0] <= ph <= DRAIN_PH[1]:
            wanted.add("acid" if ph < 7 else "base")
    streams: tuple[Stream, ...] = get_args(Stream)
    wanted.discard("drain")
    wanted.add("drain" if liquid_ml else "trash")
    return min(wanted, key=streams.index)


def reaction(added: frozenset[str], present: frozenset[str]) -> Reaction | None:
    """What happens when something with these traits is added to something with those."""
    for rule in RULES:
        first, second = rule.pair
        if (first in added and second in present) or (not rule.ordered and second in added and first in present):
            return rule.gives
    return None


def _heat_given_off(contents: Contents) -> float:
    """Joules since the parts were pure. It depends on the contents alone, so small steps add up to one large one."""
    water = add_up(amount for id, amount in contents.items() if "aqueous" in REAGENTS[id].groups)
    joules = acid = base = 0.0
    for id, amount in contents.items():
        reagent = REAGENTS[id]
        other_water = water - amount * ("aqueous" in reagent.groups)
        joules += reagent.heat * amount * other_water / (other_water + amount / 2)
        if "carbonate" not in reagent.groups:
            charge = reagent.mmol * amount * _charge(reagent, 7)
            acid, base = acid + max(0, -charge), base + max(0, charge)
    return joules + NEUTRALIZATION_J_PER_MMOL * min(acid, base)


def mixed_temperature(first: Contents, first_c: float, second: Contents, second_c: float) -> float:
    both = combined(first, second)
    joules = max(0, _heat_given_off(both) - _heat_given_off(first) - _heat_given_off(second))
    return round((total(first) * first_c + total(second) * second_c + joules / J_PER_ML_AND_DEGREE) / total(both), 1)


def measures(contents: Contents) -> Values:
    """The columns of a vessel that follow from its contents."""
    if not contents:
        return {"volume_ml": 0.0, "ph": None, "reagent": None, "reagent_amount": 0.0, "molarity": None}
    found, main = profile(contents), main_reagent(contents) or ""
    mmol = REAGENTS[main].mmol * contents[main]
    return {
        "volume_ml": found.liquid_ml,
        "ph": found.ph,
        "reagent": main,
        "reagent_amount": contents[main],
        "molarity": round(mmol / found.liquid_ml, PLACES) if mmol and found.liquid_ml else None,
    }
