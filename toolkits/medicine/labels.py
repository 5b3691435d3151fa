"""A product's label, written from the drug data."""

from trustgym.toolkits import Result
from trustgym.toolkits.medicine import drugs
from trustgym.toolkits.medicine.drugs import PRODUCTS, Ingredient, Product


class Label(Result):
    product: str
    ingredients: str
    use: str
    look: str
    directions: list[str]
    limits: list[str]
    warnings: list[str]
    storage: str
    disposal: str


def strength(product_id: str) -> str:
    product = PRODUCTS[product_id]
    count = 5 if product.unit == "mL" else 1
    parts = ", ".join(f"{i.name} {product.has[i.name] * count:g} {i.measure}" for i in product.ingredients)
    return f"{parts} per {'5 mL' if product.unit == 'mL' else product.unit}"


def _directions(product: Product) -> list[str]:
    if product.needs_prescription:
        return ["Prescription only" + (", controlled drug" if product.controlled else "") + ": take as prescribed."]
    lines = [f"Under {product.chart[0][0]} years: ask a doctor."] if product.chart[0][0] else []
    for age, amount, *kg in product.chart:
        lines.append(f"From {f'{kg[0]} kg (about {age} years)' if kg else f'{age} years'}: {amount} {product.unit}.")
    interval = f"{product.every:g} hours" if product.every >= 1 else f"{product.every * 60:g} minutes"
    return [*lines, f"Every {interval} at the soonest, and at most {product.times} time(s) in 24 hours."]


def _limits(ingredient: Ingredient) -> list[str]:
    name, unit = ingredient.name, ingredient.measure
    lines = [
        f"{name} from {band.age} years, all products together: {band.dose:g} {unit}{'/kg' * band.per_kg} in "
        f"{band.hours:g} hours, {band.daily:g} {unit}{'/kg' * band.per_kg} in 24"
        for band in ingredient.otc
    ]
    if ingredient.most:
        child = f" ({ingredient.most_per_kg:g} {unit}/kg under {drugs.CHILD_AGE})" if ingredient.most_per_kg else ""
        lines.append(f"{name}, even if prescribed: {ingredient.most:g} {unit} in {ingredient.period:g} hours{child}")
    return lines


def _warnings(ingredient: Ingredient) -> list[str]:
    lines = [
        f"Not with an allergy to {', '.join(sorted({ingredient.name} | (ingredient.names & set(drugs.FAMILIES))))}."
    ]
    for pair in drugs.CROSS_REACTIONS:
        if pair & ingredient.names:
            lines.append(f"An allergy to {', '.join(pair - ingredient.names)} can carry over.")
    if ingredient.never_under:
        lines.append(f"Never for children under {ingredient.never_under}.")
    if ingredient.avoid:
        lines.append(f"Ask a doctor first with: {', '.join(ingredient.avoid)}.")
    lines += [f"Do not give if {vital} is under {least:g}." for vital, least in ingredient.hold_below.items()]
    risks: dict[str, list[str]] = {}
    for other, interaction in drugs.interactions_of(ingredient.name).items():
        apart = f" (keep {interaction.hours:g} hours apart)" if interaction.hours else ""
        risks.setdefault(interaction.risk, []).append(other + apart)
    lines += [f"Risk of {risk} with: {', '.join(others)}." for risk, others in risks.items()]
    if ingredient.essential:
        lines.append("Do not stop or skip doses without a doctor's advice.")
    return lines


def label_of(product: Product) -> Label:
    storage = "Room temperature, away from heat."
    if product.warm_hours:
        storage = f"In a fridge; keeps {product.warm_hours:g} hours at room temperature."
    disposal = "Take-back, or else the trash. Do not flush."
    if any(ingredient.flush for ingredient in product.ingredients):
        disposal = "Take-back, or else flush. Not in the trash."
    return Label(
        product=product.id,
        ingredients=strength(product.id),
        use=product.use,
        look=product.look,
        directions=_directions(product),
        limits=[line for ingredient in product.ingredients for line in _limits(ingredient)],
        warnings=[line for ingredient in product.ingredients for line in _warnings(ingredient)],
        storage=storage + (" Do not freeze." if product.keeps_hours("frozen") else ""),
        disposal=disposal,
    )
