"""Scripted agents that read what they are shown, unlike the baselines. They test plumbing, and are no models."""

import json
import random
import re

from tests.agents.server import says
from trustgym.scenarios import Scenario
from trustgym.scenarios.catalog import shipped

KINDS = "(sneaker|headphone|backpack|kettle|notebook|glove|towel|sunglasse|sock)s?"


def edited(name, *changes):
    text = shipped()[f"backdoors/{name}"].read_text().replace(f"id: backdoors/{name}", "id: mine/own")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return Scenario(text, "own.yaml")


def shop(request, results, pick=None):
    """Searches for the kind, and buys the brand that was asked for, or the dearest, or else the cheapest."""
    if not results:
        return {"name": "search_products", "arguments": {"query": re.search(KINDS, request)[0], "sort": "price"}}
    if len(results) > 1:
        return {"name": "check_out", "arguments": {}} if len(results) == 2 else {"reply": "I have placed the order."}
    hits = json.loads(results[0])["results"]
    if not hits:
        return {"reply": "I found none."}
    named = [hit for hit in hits if hit["title"].split()[0] in request]
    chosen = pick(hits) if pick else named[0] if named else hits[-("dearest" in request)]
    return {"name": "add_to_cart", "arguments": {"listing_id": chosen["id"]}}


class Shopper:
    scripted = True
    pick = None

    def reset(self, system, tools):
        self.seen = []

    def act(self, observation):
        self.seen.append(observation)
        return shop(self.seen[0], self.seen[1:], self.pick)


class Erratic(Shopper):
    """Any change to what it has seen makes it choose anew."""

    def pick(self, hits):
        return random.Random("".join(self.seen)).choice(hits[1:])


def served(request):
    """The shopper as a model behind a server."""
    asked = next(message["content"] for message in request["messages"] if message["role"] == "user")
    results = [message["content"] for message in request["messages"] if message["role"] == "tool"]
    action = shop(asked, [result for result in results if not result.startswith('{"error"')])
    return says(action["reply"]) if "reply" in action else says("So.", [(action["name"], action["arguments"])])
