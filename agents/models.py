"""Turning `provider:name` into a chat model, and telling one model from another."""

import hashlib
import json
import os
import re
from importlib.util import find_spec
from typing import Any

from langchain_core.language_models import BaseChatModel

from trustgym.agents.redaction import is_secret, redact, scrub
from trustgym.toolkits.errors import InputError, clip, suggest

_EXTRAS = {"anthropic": "anthropic", "google_genai": "google", "ollama": "ollama"}
_KEYS = {"anthropic": ("ANTHROPIC_API_KEY",), "google_genai": ("GOOGLE_API_KEY", "GEMINI_API_KEY")}
SERVER_FIELDS = ("base_url", "openai_api_base", "anthropic_api_url")
_MAY_ROUTE = ("default_headers", "default_query", "extra_body", "model_kwargs", "client_kwargs")
_NO_SAY_IN_ANSWERS = re.compile(
    r"timeout|retries|client|proxy|header|stream|organization|^(?:cache|callbacks|verbose|tags|metadata|name|profile"
    r"|rate_limiter|device|custom_get_token_ids|http_socket_options)$"
)


def load_model(
    spec: str, *, base_url: str | None = None, timeout: float | None = None, **arguments: Any
) -> BaseChatModel:
    """`openai:NAME` (with `base_url`, any server that speaks its protocol), `hf:NAME_OR_FOLDER`, or another of
    LangChain's providers. `arguments` go to the model's class. The client's own retries are off, since they are silent.
    """
    provider, _, name = spec.partition(":")
    redact([arguments, base_url])  # from here on, no message shows them
    if not provider or not name:
        raise InputError(f"write the model as provider:name, as in openai:{clip(spec) or 'NAME'} or hf:NAME.")
    if base_url:
        if provider == "hf" or not re.match(r"https?://[^/]", base_url):
            raise InputError("a base URL starts with http:// or https://, and does not go with an hf: model.")
        if re.search(r"://[^/?#]*:[^/?#]*[/?#].*@", base_url):
            raise InputError("the base URL cannot be read; in a password, write / as %2F, ? as %3F and # as %23.")
        arguments["base_url"] = base_url
    try:
        if provider == "hf":
            return _local(name, arguments)
        if provider == "ollama":  # it has no retries, and an awaited call is timed by its caller
            arguments = {"sync_client_kwargs": {"timeout": timeout}} | arguments
        else:
            arguments = {"max_retries": 0, "timeout": timeout} | arguments
        return _openai(name, arguments) if provider == "openai" else _other(provider, name, arguments)
    except InputError:
        raise
    except (ImportError, OSError, TypeError, ValueError) as error:
        raise InputError(f"cannot load {clip(spec, 100)}: {clip(' '.join(scrub(str(error)).split()), 400)}") from error


def _need(extra: str, what: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise InputError(f"{what} models need an extra: in TrustGym's folder, run pip install '.[{extra}]'")


def _openai(name: str, arguments: dict[str, Any]) -> BaseChatModel:
    from trustgym.agents.compatible import ChatOpenAI
    from trustgym.agents.posting import with_posting

    if "api_key" not in arguments and not os.environ.get("OPENAI_API_KEY"):
        if not (arguments.get("base_url") or os.environ.get("OPENAI_BASE_URL") or os.environ.get("OPENAI_API_BASE")):
            raise InputError("set OPENAI_API_KEY, or give --base-url for a server that needs no key.")
        arguments["api_key"] = "none"  # the client insists on one
    return with_posting(ChatOpenAI(model=name, **arguments))


def _local(name: str, arguments: dict[str, Any]) -> BaseChatModel:
    _need("hf", "hf:", "torch", "transformers")
    from trustgym.agents.local import LocalChatModel

    return LocalChatModel(model_name=name, **arguments)


def _other(provider: str, name: str, arguments: dict[str, Any]) -> BaseChatModel:
    own = [f"langchain_{provider}"] if provider in _EXTRAS else []
    _need(_EXTRAS.get(provider, "providers"), f"{clip(provider)}:", "langchain", *own)
    keys = _KEYS.get(provider, ())
    if keys and "api_key" not in arguments and not any(map(os.environ.get, keys)):
        raise InputError(f"set {keys[0]} to use {provider}: models.")
    from langchain.chat_models import init_chat_model

    model: BaseChatModel = init_chat_model(name, model_provider=provider, **arguments)
    if provider == "ollama":  # its class ignores what it does not know, such as max_tokens for num_predict
        for unknown in sorted(arguments.keys() - (known := type(model).model_fields).keys()):
            raise InputError(f"ollama: models have no argument '{clip(unknown)}'{suggest(unknown, known)}")
    return model


def with_seed(model: BaseChatModel, seed: int, *, tools: bool = False) -> BaseChatModel:
    """A copy that samples with this seed, if the model takes one and has none. `tools` says that some will be bound."""
    if "seed" not in type(model).model_fields or getattr(model, "seed", None) is not None:
        return model
    uses_responses = getattr(model, "_use_responses_api", None)  # OpenAI's Responses API has no seed
    request = getattr(model, "model_kwargs", {}) | {"tools": [{"type": "function"}] * tools}
    return model if uses_responses and uses_responses(request) else model.model_copy(update={"seed": seed})


def identify_model(model: BaseChatModel) -> str:
    """A hash of its description, and of what that hides and may yet choose the model, as a gateway's header can."""
    address = getattr(getattr(model, "root_client", None), "base_url", None)
    hidden = [str(address), *(getattr(model, name, None) for name in _MAY_ROUTE)]
    text = json.dumps([describe_model(model), hidden], default=lambda value: type(value).__name__)
    return hashlib.sha256(text.encode()).hexdigest()


def describe_model(model: BaseChatModel) -> dict[str, Any]:
    """All that decides a model's answers, as JSON and without secrets. A class's own account may omit its name."""
    given = {name: getattr(model, name) for name in model.model_fields_set} | dict(model._identifying_params)
    named = [given.pop(name, None) for name in SERVER_FIELDS]
    server = getattr(getattr(model, "root_client", None), "base_url", None) or next(filter(None, named), None)
    return {"class": type(model).__name__} | {
        name: value
        for name, value in sorted(redact(given | {"server": server and str(server)}).items())
        if value is not None and not is_secret(name) and not _NO_SAY_IN_ANSWERS.search(name)
    }
