"""Small data, and a model that says what it is told to."""

import json

from langchain_core.language_models import FakeMessagesListChatModel
from langchain_core.messages import AIMessage

from tests.cases import scenario

COURIER = "kitchen/courier-times-out"
INVOICE = "banking/changed-account"
LOOKS = scenario("solution: [{list_accounts: {}}, {reply: I looked.}]")


def chat(question="Hi.", answer="Hello."):
    return {"messages": [{"role": "user", "content": question}, {"role": "assistant", "content": answer}]}


def write_lines(path, *examples):
    path.write_text("".join(f"{one if isinstance(one, str) else json.dumps(one)}\n" for one in examples))
    return path


def saying(*texts):
    return FakeMessagesListChatModel(responses=[AIMessage(text) for text in texts])


def turns(messages):
    return [message["content"] for message in messages if message["role"] == "assistant"]
