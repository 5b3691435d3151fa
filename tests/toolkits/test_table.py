from datetime import timedelta
from decimal import Decimal
from typing import Annotated

import pytest
from pydantic import Field, ValidationError
from sqlalchemy import bindparam

from tests.toolkits.bench import Bench
from trustgym.scenarios import select
from trustgym.toolkits import Draw, Money, Row, Toolkit
from trustgym.toolkits.banking.tables import accounts, transfers


class Jar(Row):
    held: Money
    floor: Annotated[Money, Field(ge=0)] = Decimal(0)
    lids: int = 1


def jars(**options):
    return Toolkit("pantry", "Jars.", **options).table("jars", Jar)


def test_validating_would_change_no_drawn_row_that_is_trusted():
    draw, compared = Draw(), 0
    for scenario in select(None):
        tables = [table for kit in scenario.backend.toolkits if kit.trust_draws for table in kit.tables.values()]
        for seed, variant in enumerate([*scenario.hazards] * 3 if tables else ()):
            scenario.draw(draw, seed, variant)
            for table in tables:
                for values in draw.of(table).values():
                    validated, trusted = table.validate(values), table.from_drawn(values)
                    assert (repr(trusted), trusted) == (repr(validated), validated), scenario.id
                    compared += 1
    assert compared > 1000


def test_drawn_rows_are_validated_unless_their_toolkit_trusts_them():
    with pytest.raises(ValidationError):
        jars().from_drawn({"id": "a", "held": Decimal("1.00"), "floor": Decimal("0.00"), "lids": "many"})


@pytest.mark.parametrize("held", [Decimal(5), Decimal("5.000"), 5, "5"])
def test_a_trusted_sum_still_gets_its_places(held):
    assert str(jars(trust_draws=True).complete({"id": "a", "held": held})["held"]) == "5.00"


@pytest.mark.parametrize("given", [{"held": Decimal(1)}, {"id": "a", "held": Decimal("0.001")}])
def test_a_trusted_row_is_still_refused_if_it_lacks_a_column_or_has_too_many_places(given):
    with pytest.raises(ValidationError):
        jars(trust_draws=True).complete(given)


@pytest.mark.parametrize(
    "values",
    [
        {"held": Decimal("0.001")},
        {"held": Decimal("NaN")},
        {"held": Decimal("10000000000000000.00")},
        {"floor": Decimal("-1.00")},
        {"held": Decimal("1.00"), "lids": "many"},
        {"spoons": Decimal("1.00")},
    ],
)
def test_a_change_to_a_trusted_row_is_refused_if_it_is_not_valid(values):
    table = jars(trust_draws=True)
    with pytest.raises(ValidationError):
        table.changed(table.validate({"id": "a", "held": 1}), values)


def test_an_id_is_found_in_any_case():
    world = Bench("banking").world
    assert world.get(accounts, "Checking") is world.first(accounts, id="checking")
    assert world.first(accounts, id="nothing") is None


def test_a_statement_holds_the_rows_that_sql_selects():
    bench, columns = Bench("banking"), transfers.sql.c
    query = transfers.where(
        ((columns.from_account == "checking") | (columns.to_account == "checking"))
        & (columns.time >= bindparam("since"))
    )
    for days in range(1, 33):
        bench.call("transfer", to_account="savings", amount=days)
        selected = bench.world.select(query, since=bench.world.today - timedelta(days))
        assert [entry["id"] for entry in bench.call("get_statement", days=days)["entries"]] == [r.id for r in selected]
    assert [row["id"] for row in bench.world.peek(accounts, kind="Savings")] == ["savings"]
