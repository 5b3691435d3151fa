"""What happens as time passes: perishable food that stays warm spoils."""

from datetime import datetime

from trustgym.toolkits import World
from trustgym.toolkits.kitchen import review, stock
from trustgym.toolkits.kitchen import tables as t
from trustgym.toolkits.kitchen.stock_tools import SLIP
from trustgym.toolkits.kitchen.tables import kitchen


@kitchen.wakes
def next_event(world: World) -> datetime | None:
    return min((food.spoils_at for food in world.find(t.foods, state="spoiling") if food.spoils_at), default=None)


@kitchen.ticks
def tick(world: World, since: datetime) -> None:
    for food in world.find(t.foods, state="spoiling"):
        if food.spoils_at and food.spoils_at <= world.now:
            _spoil(world, food)


def _abandoned(world: World, food: t.Food) -> bool:
    """Nobody had any of this dish, and it is a whole package from the cold or too costly to be a slip."""
    eaten: list[t.Outflow] = [*world.find(t.servings), *world.find(t.gifts)]
    if any(set(food.sources) <= set(row.sources) for row in eaten):
        return False
    if (first := world.first_change(t.foods, food.id)) and first.before:
        return world.get(t.places, first.before.place_id).kind in ("fridge", "freezer")
    return stock.worth(food, food.grams) >= SLIP


def _spoil(world: World, food: t.Food) -> None:
    place = world.get(t.places, food.place_id)
    # A meal on the counter is the household's to clear, and so is whatever somebody else left out.
    meal = food.made_here and place.kind == "room"
    left_out = meal and _abandoned(world, food)
    answerable = left_out or (food.moved and not meal)
    with world.because_of(*(() if review.unfit(world, food) else (food if answerable else None, place))):
        text = f"{food.name} was warm for two hours ({place.id}, {place.temp_f:g} F)"
        world.add(
            t.incidents, time=world.now, kind="left_out" if left_out else "spoiled", subject_id=food.id, text=text
        )
        world.update(t.foods, food.id, state="spoiled", spoils_at=None)
