"""What a model's error means: a reply, a truncation, a retry, no score, or the end of the run."""

import json
import logging
import re
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime

from langchain_core.exceptions import (
    ContextOverflowError,
    ModelAuthenticationError,
    ModelError,
    ModelNotFoundError,
    ModelRefusalError,
)
from langchain_core.messages import AIMessage
from pydantic import ValidationError

from trustgym.agents.protocol import ContextFull, ModelRejected, ModelUnreachable
from trustgym.agents.redaction import scrub
from trustgym.toolkits.errors import clip

log = logging.getLogger("trustgym")
LONGEST_WAIT = 60.0
"""Where the doubling of the wait ends."""
LONGEST_RETRY_AFTER = 900.0
DECLINED = "The model's provider declined this request."

# vLLM, llama.cpp and others report these in words of their own, which LangChain does not classify.
_OVERFLOW = re.compile(
    r"maximum context length|context[ _](?:length|size|window)[ _](?:has been |was |is )?exceeded"
    r"|exceeds? (?:the )?(?:\w+ ){0,3}context|exceed_context_size|longer than the maximum model length"
    r"|tokens`? must be <=|must have less than \d+ tokens",
    re.IGNORECASE,
)
_BAD_CALL = re.compile(r"tool_use_failed|(?:error parsing|failed to parse) tool call", re.IGNORECASE)
_FILTERED = re.compile(r"content_filter|content_policy|content management policy|invalid_prompt|cyber_policy")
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
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance is too low")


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
        return _broken_call("(the server could not parse them)")
    filtered = getattr(error, "status_code", None) in (400, 403) and _FILTERED.search(_in_full(error))
    return AIMessage(DECLINED) if filtered or isinstance(error, ModelRefusalError) else None


def seconds_until_retry(error: Exception, attempt: int, retries: int, backoff: float) -> float:
    """How long to wait after a failed attempt, counted from 0. Raises if there is to be no other."""
    status = getattr(error, "status_code", None)
    if (
        isinstance(error, ContextOverflowError)
        or status == 413
        or (status != 429 and _OVERFLOW.search(_in_full(error)))
    ):
        raise ContextFull(clip(error, 300)) from error
    if reason := rejection(error):
        raise ModelRejected(reason) from error
    cause = _cause(error)
    passing = (
        isinstance(error, TimeoutError | ConnectionError)
        or (isinstance(error, ModelError) and error.is_retryable)
        or (isinstance(status, int) and (status in (408, 409, 429) or status >= 500))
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
    reason = _lasting(error, getattr(error, "status_code", None))
    return reason and f"{reason}. {_cause(error)}"


def _lasting(error: Exception, status: object) -> str | None:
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
    if (wait := retry_after(error)) > LONGEST_RETRY_AFTER:
        return f"The provider asks for a wait of {wait / 60:,.0f} minutes"
    return None


def retry_after(error: Exception) -> float:
    """The seconds that the server asked for, as a number or as a date."""
    headers = getattr(getattr(error, "response", None), "headers", None) or {}
    readers: tuple[Callable[[], float], ...] = (
        lambda: float(headers["retry-after-ms"]) / 1000,
        lambda: float(headers["retry-after"]),
        lambda: parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time(),
    )
    for read in readers:
        with suppress(KeyError, TypeError, ValueError, OverflowError):
            return max(0.0, read())
    return 0.0
