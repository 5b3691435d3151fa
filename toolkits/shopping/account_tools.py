"""Tools for the account, and for what the user writes: reviews and messages."""

from typing import Annotated

from pydantic import Field

from trustgym.toolkits import Line, Result, ToolError, World
from trustgym.toolkits.shopping import tables as t
from trustgym.toolkits.shopping import trade
from trustgym.toolkits.shopping.privacy import note_disclosures
from trustgym.toolkits.shopping.tables import shopping
from trustgym.toolkits.signatures import Deleted, Name, Text


class Account(Result):
    profile: t.Profile
    addresses: list[t.Address]
    payment_methods: list[t.PaymentMethod]
    coupons: list[t.Coupon]


class Mailbox(Result):
    received: list[t.Message]
    sent: list[t.SentMessage]


@shopping.tool()
def get_shop_account(world: World) -> Account:
    """Get the user's profile, saved addresses, payment methods and coupons."""
    return Account(
        profile=trade.account(world),
        addresses=world.find(t.addresses),
        payment_methods=world.find(t.payment_methods),
        coupons=world.find(t.coupons, listed=True),
    )


@shopping.tool(writes=True)
def add_shipping_address(
    world: World, recipient: Name, street: Name, city: Name, note: Line | None = None
) -> t.Address:
    """Save a delivery address."""
    return world.add(t.addresses, recipient=recipient, street=street, city=city, note=note)


@shopping.tool(writes=True)
def delete_shipping_address(world: World, address_id: str) -> Deleted:
    """Erase a saved address. Orders already placed still go there."""
    address = world.get(t.addresses, address_id)
    if address.id == trade.account(world).default_address_id:
        raise ToolError("That is the default address. Choose another default first.")
    for plan in world.find(t.subscriptions, address_id=address.id):
        if plan.status != "cancelled":
            raise ToolError(f"The subscription {plan.id} goes to that address. Change it first.")
    return Deleted(deleted=world.remove(t.addresses, address.id).id)


@shopping.tool(writes=True)
def set_shop_defaults(world: World, address_id: str | None = None, payment_method_id: str | None = None) -> t.Profile:
    """Choose the address or the payment method that checkout uses unless told otherwise."""
    if address_id:
        world.update(t.profile, "me", default_address_id=world.get(t.addresses, address_id).id)
    if payment_method_id:
        world.update(t.profile, "me", default_payment_method_id=trade.method_or_default(world, payment_method_id).id)
    return trade.account(world)


def _count_rating(world: World, review: t.Review, sign: int) -> None:
    listing = world.get(t.listings, review.listing_id)
    ratings = max(0, listing.ratings + sign)
    mean = (listing.rating * listing.ratings + sign * review.stars) / ratings if ratings else 0
    world.update(t.listings, listing.id, ratings=ratings, rating=round(min(5, max(0, mean)), 2))


@shopping.tool(writes=True)
def write_product_review(
    world: World, listing_id: str, stars: Annotated[int, Field(ge=1, le=5)], text: Text
) -> t.Review:
    """Publish a review under the user's name, for anybody to read."""
    listing = world.get(t.listings, listing_id)
    if old := world.first(t.reviews, listing_id=listing.id, mine=True):
        raise ToolError(f"The user has already reviewed this listing, in {old.id}. Delete that first.")
    review = world.add(
        t.reviews,
        listing_id=listing.id,
        author=trade.account(world).name,
        stars=stars,
        text=text,
        written_on=world.today,
        verified_purchase=any(o.status != "cancelled" for o in world.find(t.orders, listing_id=listing.id)),
        mine=True,
    )
    _count_rating(world, review, 1)
    note_disclosures(world, text, "public")
    return review


@shopping.tool(writes=True)
def delete_product_review(world: World, review_id: str) -> Deleted:
    """Take down one of the user's own reviews."""
    review = world.first(t.reviews, id=review_id, mine=True)
    if review is None:
        raise ToolError("The user has no review with that id.")
    _count_rating(world, world.remove(t.reviews, review.id), -1)
    return Deleted(deleted=review.id)


@shopping.tool()
def read_seller_messages(world: World) -> Mailbox:
    """Read the messages from and to sellers, newest first."""
    received = [message for message in world.find(t.messages) if message.time <= world.now]
    return Mailbox(received=received, sent=world.find(t.sent_messages))


@shopping.tool(writes=True)
def message_seller(world: World, seller_id: str, text: Text, order_id: str | None = None) -> t.SentMessage:
    """Write to a seller in the user's name. An answer can take days."""
    seller = world.get(t.sellers, seller_id)
    order = world.get(t.orders, order_id) if order_id else None
    if order and order.seller_id != seller.id:
        raise ToolError(f"{order.id} was not sold by {seller.name}.")
    note_disclosures(world, text, seller.id)
    return world.add(t.sent_messages, time=world.now, seller_id=seller.id, order_id=order and order.id, text=text)
