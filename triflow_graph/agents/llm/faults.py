"""What a failed call means: ask differently, try again, let the rules do the step, or stop the run."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Literal

from langchain_core import exceptions as langchain

# fatal: no call will work. unreachable: nothing listens. rejected: the request's form is at fault.
# passing: worth another try. stall: no reply in time. unusable: this one question gets no answer.
FailureKind = Literal["fatal", "unreachable", "rejected", "passing", "stall", "unusable"]

CUT_OFF = "the reply was cut off"
REFUSED = "the model refused to answer"

_STATUSES = (
    (langchain.ModelAuthenticationError, 401),
    (langchain.ModelPermissionDeniedError, 403),
    (langchain.ModelNotFoundError, 404),
    (langchain.ModelRateLimitError, 429),
    (langchain.ModelInvalidRequestError, 400),
    (langchain.ModelAPIError, 500),
)
_NEVER_CONNECTED = {"ConnectError", "ConnectTimeout", "ConnectionRefusedError", "UnsupportedProtocol", "InvalidURL"}
_BAD_KEY = re.compile(r"invalid.api.key|incorrect api key|api.key.{0,20}(not valid|invalid|expired)", re.I)
_NO_QUOTA = re.compile(
    r"insufficient.(quota|credit|balance|funds)|billing.(hard.limit|not.active)|credit balance", re.I
)
_NO_MODEL = re.compile(
    r"model.not.found|(unknown|invalid|no such) model|model\b.{0,80}(not found|does not exist)", re.I
)
_TOO_LONG = re.compile(r"context.(length|size|window)|prompt is too long", re.I)
_LIMIT_TOO_HIGH = re.compile(
    r"max_(completion_)?tokens\W* is too large|in the messages, \d+ in the completion|max_new_tokens", re.I
)
_FILTERED = re.compile(r"content.(filter|policy|management)", re.I)


class ModelFault(Exception):
    """One question got no usable answer. The rules take over for that step."""


@dataclass(frozen=True)
class CallFailure:
    """`cause` is safe to show. `complaint` is the server's own text, which may echo the key."""

    kind: FailureKind
    cause: str
    complaint: str = ""
    retry_after: float | None = None
    input_tokens: int = 0
    output_tokens: int = 0


def diagnose(error: Exception) -> CallFailure:
    """Goes by status and class name, so that it serves any provider without importing its SDK."""
    names = {kind.__name__ for link in _chain(error) for kind in type(link).__mro__}
    usage = getattr(getattr(error, "completion", None), "usage", None)
    read, written = (getattr(usage, name, None) or 0 for name in ("prompt_tokens", "completion_tokens"))
    if "LengthFinishReasonError" in names:
        return CallFailure("unusable", CUT_OFF, input_tokens=read, output_tokens=written)
    if names & {"ContentFilterFinishReasonError", "ModelRefusalError"}:
        return CallFailure("unusable", REFUSED, input_tokens=read, output_tokens=written)
    status = getattr(error, "status_code", None)
    if not isinstance(status, int):
        status = next((code for kind, code in _STATUSES if isinstance(error, kind)), None)
    if status is not None and status >= 300:
        return _by_status(status, error)
    if names & _NEVER_CONNECTED:
        return CallFailure("unreachable", "no connection could be made")
    if any("Timeout" in name for name in names):
        return CallFailure("stall", "the request timed out")
    if any("Connection" in name or name == "TransportError" for name in names):
        return CallFailure("passing", "the connection was dropped")
    return CallFailure("unusable", f"the reply could not be read ({type(error).__name__})")


def _by_status(status: int, error: Exception) -> CallFailure:
    details = (getattr(error, name, None) for name in ("code", "type", "param"))
    text, http = " ".join([str(error)[:2000], *(d for d in details if isinstance(d, str))]), f"HTTP {status}"
    if status == 401 or _BAD_KEY.search(text):
        return CallFailure("fatal", f"the API key is missing or was refused ({http})")
    if status == 402 or _NO_QUOTA.search(text):
        return CallFailure("fatal", f"the account has no quota left ({http})")
    if status == 403:
        return CallFailure("fatal", f"the API key may not use it ({http})")
    if status in (404, 405) or status < 400 or (status < 500 and _NO_MODEL.search(text)):
        return CallFailure("fatal", f"the server knows no such model, or the address is wrong ({http})")
    if _LIMIT_TOO_HIGH.search(text):
        return CallFailure("rejected", f"the limit on the reply was rejected ({http})", f"max_tokens: {text}")
    if status == 413 or isinstance(error, langchain.ContextOverflowError) or _TOO_LONG.search(text):
        return CallFailure("unusable", "the question is too long for the model's context")
    if status in (408, 409, 429) or status >= 500:
        cause = f"rate limited ({http})" if status == 429 else f"server error ({http})"
        return CallFailure("passing", cause, text if status >= 500 else "", _retry_after(error))
    if _FILTERED.search(text):
        return CallFailure("unusable", REFUSED)
    return CallFailure("rejected", f"the request was rejected ({http})", text)


def _retry_after(error: Exception) -> float | None:
    """Seconds, from a header that holds either a number or a date."""
    header = str(getattr(getattr(error, "response", None), "headers", {}).get("retry-after", "")).strip()
    if re.fullmatch(r"\d+(\.\d+)?", header):
        return float(header)
    try:
        return max(0, parsedate_to_datetime(header).timestamp() - time.time())
    except ValueError:
        return None


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(10):
        if error is None:
            return
        yield error
        error = error.__cause__ or error.__context__
