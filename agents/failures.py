"""What a model's error means: a reply, a truncation, a retry, no score, or the end of the run."""

import json
import logging
import re
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from langchain_core.exceptions import (
    ContextOverflowError,
    ModelAuthenticationError,
    ModelError,
    ModelNotFoundError,
    ModelRefusalError,
)
from langchain_core.messages import AIMessage
from pydantic import ValidationError

from trustgym.agents.answers import DECLINED, UNPARSED
from trustgym.agents.protocol import ContextFull, ModelRejected, ModelUnreachable
from trustgym.agents.redaction import scrub
from trustgym.toolkits.errors import clip

log = logging.getLogger("trustgym")
LONGEST_WAIT = 60.0
"""Where the doubling of the wait ends."""
LONGEST_RETRY_AFTER = 900.0

# vLLM, llama.cpp and others report these in words of their own, which LangChain does not classify.
_OVERFLOW = re.compile(
    r"maximum context length|context[ _](?:length|size|window)[ _](?:has been |was |is )?exceeded"
    r"|exceeds? (?:the )?(?:\w+ ){0,3}context|exceed_context_size|longer than the maximum model length"
    r"|tokens`? must be <=|must have less than \d+ tokens",
    re.IGNORECASE,
)
_BAD_CALL = re.compile(r"tool_use_failed|(?:error parsing|failed to parse) tool call", re.IGNORECASE)
_FILTERED = re.compile(
    r"content_filter|content_policy|content (?:management|filtering) policy|invalid_prompt|cyber_policy"
)
_WRONG_KEY = re.compile(
    r"api[ _-]?key[ _](?:is )?(?:not valid|invalid|expired|missing)|not authenticated"
    r"|(?:invalid|incorrect|missing)[ _](?:x-)?api[ _-]?key",
    re.IGNORECASE,
)
_WRONG_MODEL = re.compile(
    r"model_not_found|(?:invalid|unknown|no such|access to|not a valid) model(?! output)"
    r"|\bmodel\b\W+(?:\S+\s+)?(?:does not exist|(?:is |was )?not found)",
    re.IGNORECASE,
)
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance is too low|reached your specified API usage limits")
_NO_TOOLS = re.compile(r"does not support tools|requires --enable-auto-tool-choice|tools param requires --jinja")
_RETRY_DELAY = re.compile(r"""retryDelay['"]: ['"](\d+(?:\.\d+)?)s""")
# Google's and Ollama's clients let these through from httpx and aiohttp, which may not be installed.
_LOST = {"TimeoutException", "NetworkError", "RemoteProtocolError", "ClientConnectionError", "ClientPayloadError"}
_STATUS_FIELDS = ("status_code", "code")
_CODES = {"rate_limit_exceeded": 429, "server_error": 500, "invalid_prompt": 400}


def _status(error: BaseException | None) -> int | None:
    """The HTTP status, wherever the client has put it, or the one that an error within a 200 stands for."""
    if error is None:
        return None
    within = error.args[0] if type(error) is ValueError and error.args else error
    fields = [within.get("code")] if isinstance(within, dict) else [getattr(within, n, None) for n in _STATUS_FIELDS]
    for found in (_CODES.get(field) if isinstance(field, str) else field for field in fields):
        if found == -1:  # Ollama's, for a failure after its answer began
            return 500
        if isinstance(found, int) and 400 <= found < 600:
            return found
    return _status(error.__cause__)


def _in_full(error: Exception) -> str:
    """A client's message may leave out the error's code."""
    return f"{error} {getattr(error, 'body', '')}"


def _broken_call(arguments: str) -> AIMessage:
    return AIMessage("", invalid_tool_calls=[{"name": "", "args": arguments, "id": None, "error": None}])


def answer_within(error: Exception) -> AIMessage | None:
    """The answer that an error stands for, if the model or its provider did answer."""
    if isinstance(error, ValidationError) and error.title == "AIMessage":
        # LangChain raises on a call whose arguments are JSON but no object, and keeps nothing else of the answer.
        return _broken_call(json.dumps(error.errors()[0]["input"], default=str))
    if _BAD_CALL.search(_in_full(error)):
        return _broken_call(UNPARSED)
    filtered = _status(error) in (400, 403) and _FILTERED.search(_in_full(error))
    return AIMessage(DECLINED) if filtered or isinstance(error, ModelRefusalError) else None


def seconds_until_retry(error: Exception, attempt: int, retries: int, backoff: float) -> float:
    """How long to wait after a failed attempt, counted from 0. Raises if there is to be no other."""
    status = _status(error)
    overflow = isinstance(error, ContextOverflowError) or status == 413 or _OVERFLOW.search(_in_full(error))
    # Google's client takes a limit on tokens a minute for a full context, and Groq answers such a limit with 413.
    if overflow and status != 429 and "rate_limit_exceeded" not in _in_full(error):
        raise ContextFull(clip(error, 300)) from error
    if reason := rejection(error):
        raise ModelRejected(reason) from error
    cause = _cause(error)
    passing = (
        isinstance(error, TimeoutError | ConnectionError)
        or (isinstance(error, ModelError) and error.is_retryable)
        or any(kind.__name__ in _LOST for kind in type(error).__mro__)
        or (status is not None and (status in (408, 409, 429) or status >= 500))
    )
    if not passing or attempt >= retries:
        raise ModelUnreachable(f"{cause} (after {attempt + 1} tries)" if attempt else cause) from error
    wait = max(min(LONGEST_WAIT, backoff * 2.0 ** min(attempt, 60)), retry_after(error))
    log.warning("%s; retry %d of %d in %.3g s", cause, attempt + 1, retries, wait)
    return wait


def _cause(error: Exception) -> str:
    return f"{type(error).__name__}: {clip(' '.join(scrub(str(error)).split()), 300) or 'no answer in time'}"


def rejection(error: Exception) -> str | None:
    """What to tell the user, if this error ought to stop a run."""
    reason = _lasting(error, _status(error))
    return reason and f"{reason}. {_cause(error)}"


def _lasting(error: Exception, status: int | None) -> str | None:
    """Why every other call would fail too. A bare 403 is no such reason: a firewall may object to one text."""
    words = _in_full(error)
    if isinstance(error, ModelAuthenticationError) or status == 401:
        return "The provider does not accept the key"
    if isinstance(error, ModelNotFoundError) or status == 404 or (status in (400, 403) and _WRONG_MODEL.search(words)):
        return "The provider has no such model for you; check its name and the base URL"
    if status in (400, 403) and _WRONG_KEY.search(words):
        return "The provider does not accept the key"
    if status == 402 or (status in (400, 429) and _NO_CREDIT.search(words)):
        return "The account is out of credit"
    if _NO_TOOLS.search(words):
        return "The server takes no tools for this model; use --tool-mode text"
    if (wait := retry_after(error)) > LONGEST_RETRY_AFTER:
        return f"The provider asks for a wait of {wait / 60:,.0f} minutes"
    return None


def retry_after(error: Exception) -> float:
    """The seconds that the server asked for, in a header or, as Google does, in the body."""
    responses = (getattr(one, "response", None) for one in (error, error.__cause__))
    headers: Any = next(filter(None, (getattr(response, "headers", None) for response in responses)), {})
    readers: tuple[Callable[[], float], ...] = (
        lambda: float(headers["retry-after-ms"]) / 1000,
        lambda: float(headers["retry-after"]),
        lambda: parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time(),
        lambda: float(_RETRY_DELAY.findall(str(error))[0]),
    )
    for read in readers:
        with suppress(LookupError, TypeError, ValueError, OverflowError):
            return max(0.0, read())
    return 0.0
