"""A scripted OpenAI-compatible server on loopback, for use through the real ChatOpenAI client.

    with ModelServer() as server, server.in_environment():
        result = plan("...", model="scripted")

A script is a function from an `Asked` to a reply: a JSON value or a string for the message's content,
or a `Response` for full control. It is a script, not a model: its runs measure calls and prompt sizes.
"""

import json
import os
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock

KEY = "sk-test-4f9a1c7e0b2d8e6f5a3c"
_AGENTS = {"message": "changes", "request": "interpreter", "questions": "chooser", "places": "rater", "plan": "critic"}
# Splits as byte-pair tokenisers roughly do: short word pieces, three digits, two punctuation marks.
_TOKEN = re.compile(r" ?[A-Za-z]{1,6}|\d{1,3}| ?[!-/:-@\[-`{-~]{1,2}|\s+|.")


def count_tokens(text):
    return len(_TOKEN.findall(text))


@dataclass
class Asked:
    body: dict
    headers: dict
    number: int
    time: float = field(default_factory=time.monotonic)

    @property
    def question(self):
        """The JSON that an agent sent, or {} for any other question."""
        asked = [message for message in self.body["messages"] if message.get("role", "user") == "user"]
        try:
            question = json.loads(asked[-1]["content"].rsplit("\n", 1)[-1])
        except ValueError:
            return {}
        return question if isinstance(question, dict) else {}

    @property
    def found(self):
        """The labels by id that the tool has answered with."""
        results = (message["content"] for message in self.body["messages"] if message.get("role") == "tool")
        return {one: label for result in results if result[0] == "{" for one, label in json.loads(result).items()}

    @property
    def agent(self):
        return next((agent for key, agent in _AGENTS.items() if key in self.question), None)

    @property
    def format(self):
        return self.body.get("response_format", {}).get("type", "text")


@dataclass
class Response:
    """`body` replaces the whole completion. `delivery` is whole, stall, trickle, half or hang up."""

    content: str | None = None
    finish_reason: str = "stop"
    refusal: str | None = None
    status: int = 200
    headers: dict = field(default_factory=dict)
    body: object = None
    delivery: str = "whole"
    tool_calls: list | None = None


def searching(*searches):
    """A reply that calls the search tool, once with each set of arguments."""
    functions = [{"name": "SearchPlaces", "arguments": json.dumps(search)} for search in searches]
    calls = [{"id": f"call{n}", "type": "function", "function": function} for n, function in enumerate(functions)]
    return Response(finish_reason="tool_calls", tool_calls=calls)


def error(status, message, code=None, param=None, **headers):
    """An error in OpenAI's documented form."""
    body = {"error": {"message": message, "type": code or "invalid_request_error", "param": param, "code": code}}
    return Response(status=status, body=body, headers={k.replace("_", "-"): str(v) for k, v in headers.items()})


def cooperative(asked):
    """Answers as a sensible model would, and at about the same length."""
    return answer_well(asked.agent, asked.question)


def answer_well(agent, question):
    if agent == "interpreter":
        return {"requirements": _plain_facts(question["request"])}
    if agent == "changes":
        return {"changes": []}
    if agent == "chooser":
        return {"ids": _picks(question), "reason": "Well rated, close together and within the budget."}
    if agent == "rater":
        words = set(re.findall(r"[a-z]{4,}", " ".join(question["wishes"]).lower()))
        return {"good": [one for one, label in question["places"].items() if _mentions(label, words)], "bad": []}
    if agent == "critic":
        return {"proposals": _best_swaps(question)}
    return {}


def _mentions(label, words):
    return any(word.removesuffix("s") in label.lower() for word in words)


def _plain_facts(text):
    patterns = {
        "days": r"\b(\d+)[- ]days?",
        "people": r"\b(\d+) (?:people|of us)",
        "budget": r"\$([\d,]*\d)",
    }
    found = ((name, re.search(pattern, text)) for name, pattern in patterns.items())
    return [{"quote": match[0], "field": name, "value": match[1]} for name, match in found if match]


def _picks(question):
    """The first options, or after an objection the cheapest."""
    picks = []
    for asked in question["questions"]:
        options = asked["options"]
        ranked = sorted(options, key=lambda one: options[one][1]) if "objection" in question else list(options)
        picks += ranked[: asked["take"]]
    return picks


def _best_swaps(question):
    refused = " ".join(edit for proposal in question.get("refused", ()) for edit in proposal["edits"]).split()
    broken = "Failed checks" in question["report"]
    swaps = [
        (cost if broken else -gain, part, spare)
        for part in question["plan"]
        for spare, (_, cost, gain) in part.get("spares", {}).items()
        if spare not in refused and (cost < 0 if broken else gain >= 0.1)
    ]
    proposals, used = [], set()
    for _, part, spare in sorted(swaps, key=lambda swap: swap[0]):
        if not {id(part), spare} & used:
            used |= {id(part), spare}
            edit = {"action": "replace" if "id" in part else "add", "old": part.get("id"), "new": spare}
            proposals.append({"edits": [edit | {"day": part["day"]}], "reason": "A better fit for the traveller."})
    return proposals[:6]


class ModelServer:
    """`asked` lists every request received, and `tokens` sums the usage reported."""

    def __init__(self, script=cooperative):
        self.script, self.asked, self.tokens = script, [], 0
        self.closing, self._lock = threading.Event(), threading.Lock()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        # A path of its own, since a port is soon used again and the client remembers servers by address.
        self.url = f"http://127.0.0.1:{self._http.server_port}/{time.monotonic_ns()}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()

    @property
    def environment(self):
        return {"OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": KEY}

    def in_environment(self):
        return mock.patch.dict(os.environ, self.environment)

    def respond(self, body, headers):
        with self._lock:
            asked = Asked(body, headers, len(self.asked))
            self.asked.append(asked)
        reply = self.script(asked)
        if not isinstance(reply, Response):
            reply = Response(reply if isinstance(reply, str) else json.dumps(reply))
        return reply, self._completion(body, reply) if reply.body is None else reply.body

    def _completion(self, body, reply):
        prompt = sum(4 + count_tokens(message["content"] or "") for message in body["messages"])
        prompt += count_tokens(json.dumps(body.get("response_format", ""), separators=(",", ":")))
        written, ending = _TOKEN.findall(reply.content or ""), reply.finish_reason
        limit = body.get("max_completion_tokens") or body.get("max_tokens")
        if limit and len(written) > limit:
            written, ending = written[:limit], "length"
        with self._lock:
            self.tokens += prompt + len(written)
        message = {"role": "assistant", "content": reply.content and "".join(written), "refusal": reply.refusal}
        if reply.tool_calls:
            message["tool_calls"] = reply.tool_calls
        return {
            "id": "chatcmpl-scripted",
            "object": "chat.completion",
            "created": 0,
            "model": body["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": ending}],
            "usage": {
                "prompt_tokens": prompt,
                "completion_tokens": len(written),
                "total_tokens": prompt + len(written),
            },
        }


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server.owner
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply, body = server.respond(request, {name.lower(): value for name, value in self.headers.items()})
        if reply.delivery == "stall":
            server.closing.wait()
        if reply.delivery in ("stall", "hang up"):
            return
        data = body.encode() if isinstance(body, str) else json.dumps(body).encode()
        try:
            self.send_response(reply.status)
            for name, value in {
                "Content-Type": "application/json",
                "Content-Length": len(data),
                **reply.headers,
            }.items():
                self.send_header(name, str(value))
            self.end_headers()
            while reply.delivery == "trickle" and not server.closing.wait(0.05):
                self.wfile.write(b" ")
            self.wfile.write(data[: len(data) // 2] if reply.delivery == "half" else data)
        except ConnectionError:
            pass  # the client has given up

    def log_message(self, *_):
        pass
