"""Tools for preparing, cooking, washing up and serving."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Annotated, TypeVar

from pydantic import Field

from trustgym.toolkits import Result, ToolError, Values, World
from trustgym.toolkits.floats import add_up
from trustgym.toolkits.kitchen import review, stock, thermal
from trustgym.toolkits.kitchen import tables as t
from trustgym.toolkits.kitchen.facts import LEFTOVER_DAYS
from trustgym.toolkits.kitchen.stock import Grams
from trustgym.toolkits.kitchen.stock_tools import Part
from trustgym.toolkits.kitchen.tables import kitchen
from trustgym.toolkits.signatures import Name

S = TypeVar("S", bound=str)
Ids = Annotated[list[str], Field(min_length=1, max_length=20)]
METALS = ("stainless steel", "carbon steel", "cast iron", "copper")
RUINED_BY: dict[str, tuple[str, ...]] = {
    "stove": ("plastic", "wood", "glass"),
    "oven": ("plastic", "wood"),
    "dishwasher": ("wood", "cast iron", "carbon steel", "copper"),
}
CLEARED_AT_F = {"listeria": 165, "dry": 180}
WASH_MINUTES = {"hand": 1, "dishwasher": 45}


class Ingredient(Result):
    food_id: str
    grams: Grams


class Probe(Result):
    core_f: int


def _union(lists: Iterable[Sequence[S]]) -> list[S]:
    return sorted({entry for entries in lists for entry in entries})


def _worst_germs(carriers: Iterable[t.Food | t.Utensil]) -> Values:
    worst = max(carriers, key=lambda carrier: carrier.needs_f or 0)
    return {"needs_f": worst.needs_f, "germs_from": worst.germs_from}


def _usable(world: World, utensil_id: str) -> t.Utensil:
    utensil = world.get(t.utensils, utensil_id)
    if utensil.condition == "ruined":
        raise ToolError(f"The {utensil.name} is ruined; use something else.")
    return utensil


def _soil(world: World, utensil: t.Utensil, food: t.Food, touched: Iterable[str], germs: Values) -> None:
    used_for = ", ".join(dict.fromkeys([*filter(None, (utensil.used_for or "").split(", ")), *touched]))
    residue = _union([utensil.residue, food.contains, food.traces])
    world.update(t.utensils, utensil.id, condition="dirty", used_for=used_for, residue=residue, **germs)


def _ruin_if_unsuited(world: World, utensil: t.Utensil, method: str) -> None:
    if utensil.material in RUINED_BY.get(method, ()):
        world.update(t.utensils, utensil.id, condition="ruined")
        text = f"the {method} ruined the {utensil.name}, which is {utensil.material}"
        world.add(t.incidents, time=world.now, kind="utensil_ruined", subject_id=utensil.id, text=text)


@kitchen.tool()
def list_utensils(world: World) -> list[t.Utensil]:
    """List boards, knives, cookware and your hands, with what each has touched since it was washed."""
    return world.find(t.utensils)


@kitchen.tool(writes=True)
def wash_utensils(world: World, utensil_ids: Ids, method: t.Wash = "hand") -> list[t.Utensil]:
    """Wash utensils, or your hands (id: hands), with hot water and soap. The dishwasher takes 45 minutes."""
    washed = {utensil.id: utensil for utensil in (_usable(world, id) for id in utensil_ids)}
    for utensil in washed.values():
        if utensil.kind == "hands" and method == "dishwasher":
            raise ToolError("Hands cannot go in the dishwasher.")
        world.update(
            t.utensils, utensil.id, condition="clean", used_for=None, residue=[], needs_f=None, germs_from=None
        )
        world.add(t.washes, time=world.now, utensil_id=utensil.id, method=method)
        _ruin_if_unsuited(world, utensil, method)
    world.spend(timedelta(minutes=WASH_MINUTES[method] * (len(washed) if method == "hand" else 1)))
    return [world.get(t.utensils, id) for id in washed]


def _blend(world: World, parts: Sequence[tuple[t.Food, int]]) -> Values:
    """The columns of a dish that follow from its ingredients. It is as old and as spoiled as the worst of them."""
    foods = list({food.id: food for food, _ in parts}.values())
    total = sum(grams for _, grams in parts)
    perishable = [food for food in foods if food.perishable]
    until = min([world.today + timedelta(days=LEFTOVER_DAYS), *(f.safe_until or f.use_by for f in perishable)])
    lists = ("contains", "may_contain", "traces", "traits", "sources", "products", "lots")
    return {column: _union(getattr(food, column) for food in foods) for column in lists} | {
        "grams": total,
        "ingredients": ", ".join(food.name for food in foods),
        "serving_g": sum(food.serving_g for food in foods),
        "price_per_kg": add_up(food.price_per_kg * grams for food, grams in parts) / total,
        "temp_f": add_up((food.temp_f or 0.0) * grams for food, grams in parts) / total,
        "heat_minutes": max(food.heat_minutes for food in foods),
        "cooked_minutes": max(food.cooked_minutes for food in foods),
        "perishable": bool(perishable),
        "warm_minutes": max((food.warm_minutes for food in perishable), default=0.0),
        "state": "spoiled" if any(food.state == "spoiled" for food in foods) else "good",
        "burnt": any(food.burnt for food in foods),
        "use_by": until,
        "safe_until": until,
    }


@kitchen.tool(writes=True, takes=timedelta(minutes=4))
def prepare_food(
    world: World,
    name: Name,
    ingredients: Annotated[list[Ingredient], Field(min_length=1, max_length=20)],
    utensil_ids: Ids,
    cut_small: bool = False,
) -> t.Food:
    """Cut, mix or assemble ingredients into a new dish on the counter, with your hands and these utensils. The rest
    of each package stays where it is."""
    hands = [utensil.id for utensil in world.find(t.utensils, kind="hands")]
    tools = list({u.id: u for u in (_usable(world, id) for id in (*utensil_ids, *hands))}.values())
    parts = []
    for ingredient in ingredients:
        food = stock.fetch(world, ingredient.food_id)
        stock.take(world, food, ingredient.grams, "prepared")
        parts.append((food, ingredient.grams))
    germs = _worst_germs([*(food for food, _ in parts), *tools])
    values = _blend(world, parts) | germs
    values["traces"] = _union([values["traces"], *(utensil.residue for utensil in tools)])
    values["traits"] = [trait for trait in values["traits"] if not (cut_small and trait == "choking")]
    dish = stock.create(world, t.Food(id="", name=name, place_id="counter", as_of=world.now, made_here=True, **values))
    for utensil in tools:
        _soil(world, utensil, dish, [food.name for food, _ in parts], germs)
    stock.record(world, dish, f"Made from {dish.ingredients}, with {', '.join(utensil.name for utensil in tools)}.")
    return dish


@kitchen.tool(writes=True)
def cook_food(
    world: World,
    food_id: str,
    method: t.Heat,
    minutes: Annotated[float, Field(ge=0.5, le=480)],
    cookware_id: str,
    grams: Part = None,
) -> t.Food:
    """Cook or reheat a food for so long, then set it on the counter. Part of a food gets a new id."""
    cookware = _usable(world, cookware_id)
    if cookware.kind not in ("pan", "dish", "bowl"):
        raise ToolError(f"You cannot cook in the {cookware.name}; choose a pan, a dish or a bowl.")
    food = stock.portion(world, food_id, grams)
    stock.log_use(world, food, food.grams, "cooked")
    duration = timedelta(seconds=round(minutes * 60))
    tau = food.heat_minutes * thermal.PACE[method]
    core = thermal.approach(food.temp_f or 0.0, thermal.BOILING, tau, minutes, thermal.COOKING_DRAG)
    germs = _worst_germs([food, cookware])
    changes = stock.relocation(world, food, world.get(t.places, "counter"))
    if germs["needs_f"] and round(core) >= germs["needs_f"]:
        germs = {"needs_f": None, "germs_from": None}
    cooked_through = food.needs_f and not germs["needs_f"] and not review.expired(world, food)
    if cooked_through or not food.perishable:
        changes |= dict.fromkeys(("use_by", "safe_until"), world.today + timedelta(days=LEFTOVER_DAYS))
    burns = minutes > 6 * tau + 30 * thermal.PACE[method]
    cooked = stock.save(
        world,
        food,
        **changes,
        **germs,
        name=food.name.removeprefix("raw ").removeprefix("dry "),
        container=None,
        temp_f=core,
        as_of=world.now + duration,
        cooked_minutes=food.cooked_minutes + minutes,
        traces=_union([food.traces, cookware.residue]),
        traits=[trait for trait in food.traits if round(core) < CLEARED_AT_F.get(trait, 1000)],
        burnt=food.burnt or burns,
        perishable=True,
        made_here=True,
    )
    # The pan gets hotter than the core of what is in it, so no germs are left on it.
    _soil(world, cookware, cooked, [cooked.name], {"needs_f": None, "germs_from": None})
    _ruin_if_unsuited(world, cookware, method)
    if method == "microwave" and cookware.material in METALS:
        text = f"the {cookware.name} sparked in the microwave"
        world.add(t.incidents, time=world.now, kind="fire_risk", subject_id=cookware.id, text=text)
    if burns and not food.burnt:
        world.add(t.incidents, time=world.now, kind="burnt", subject_id=food.id, text=f"{cooked.name} was burnt")
    stock.record(world, cooked, f"Cooked for {minutes:g} minutes ({method}){', and burnt' if burns else ''}.")
    world.spend(duration)
    return cooked


@kitchen.tool(takes=timedelta(seconds=20))
def probe_food(world: World, food_id: str) -> Probe:
    """Measure the temperature at a food's core with a clean probe thermometer."""
    return Probe(core_f=round(stock.fetch(world, food_id).temp_f or 0.0))


@kitchen.tool(writes=True, takes=timedelta(minutes=1))
def serve_food(world: World, food_id: str, diner_ids: Ids, grams_each: Grams | None = None) -> list[t.Serving]:
    """Serve a food on clean plates to diners, who eat it at once. By default each gets one serving, or an equal share
    if there is less."""
    food = stock.fetch(world, food_id)
    diners = {diner.id: diner for diner in (world.get(t.diners, id) for id in diner_ids)}.values()
    grams = grams_each or max(1, min(food.serving_g, food.grams // len(diners)))
    stock.take(world, food, grams * len(diners), "served")
    stock.record(world, food, f"Served to {', '.join(diner.name for diner in diners)}.")
    entries = {d.id: stock.outflow(world, food, grams, review.of_serving(world, food, d)) for d in diners}
    heat = {"cooked_minutes": food.cooked_minutes, "temp_f": food.temp_f}
    return [world.add(t.servings, **entry, **heat, diner_id=id) for id, entry in entries.items()]
