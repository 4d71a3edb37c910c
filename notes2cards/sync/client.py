"""Requests to AnkiConnect."""

from collections.abc import Sequence
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from notes2cards.model.errors import UserError

Action = tuple[str, dict[str, Any]]

_VERSION = 6
_TIMEOUT = 300
_SETUP = """\
Anki does not answer at {address} ({cause}). To set it up:
  1. In Anki, choose Tools > Add-ons > Get Add-ons, and enter 2055492159 (AnkiConnect).
  2. Restart Anki, and leave it open.
For another address, set `address` under [sync] in notes2cards.toml. Without the add-on, use
`notes2cards build` and import the deck"""
_ADVICE_BY_CAUSE = {
    "api key": "Set NOTES2CARDS_API_KEY, or `api-key` under [sync] in notes2cards.toml",
    "collection is not available": "Open your profile in Anki, and sync again",
    "editor": "Close Anki's Browse, Add and Edit windows, and sync again",
    "unsupported action": "Update AnkiConnect under Tools > Add-ons, and sync again",
}


class RefusedError(UserError):
    """Anki answered `action` with the error `reason`."""

    def __init__(self, action: str, reason: str) -> None:
        advice = next(
            (advice for cause, advice in _ADVICE_BY_CAUSE.items() if cause in reason),
            "It is safe to sync again",
        )
        super().__init__(f"Anki refused `{action}`: {reason.rstrip('.')}. {advice}")
        self.reason = reason


class _Reply(Struct):
    result: Any
    error: str | None


class Client:
    """It goes straight to the address: a proxy or a redirect would see the notes and the key."""

    def __init__(self, address: str, key: str) -> None:
        self._address = address
        self._envelope = {"version": _VERSION} | ({"key": key} if key else {})
        self._has_answered = False

    def ask(self, action: str, **parameters: Any) -> Any:
        return self._result(action, self._post(self._request((action, parameters))))

    def ask_each(self, actions: Sequence[Action]) -> list[Any]:
        """Several actions in one request, which Anki sees through even if we are interrupted."""
        replies = self.ask("multi", actions=[self._request(action) for action in actions])
        return [
            self._result(name, reply) for (name, _), reply in zip(actions, replies, strict=True)
        ]

    def _request(self, action: Action) -> dict[str, Any]:
        return {"action": action[0], "params": action[1], **self._envelope}

    def _post(self, request: dict[str, Any]) -> Any:
        try:
            url = urlsplit(self._address if "://" in self._address else f"http://{self._address}")
            connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
            with closing(connect(url.netloc, timeout=_TIMEOUT)) as connection:
                connection.request("POST", url.path or "/", msgspec.json.encode(request))
                reply = msgspec.json.decode(connection.getresponse().read())
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            if self._has_answered:
                raise UserError(
                    f"Anki stopped answering ({cause}). It is safe to sync again"
                ) from None
            raise UserError(_SETUP.format(address=self._address, cause=cause)) from None
        self._has_answered = True
        return reply

    def _result(self, action: str, answer: Any) -> Any:
        try:
            reply = msgspec.convert(answer, _Reply)
        except msgspec.ValidationError:
            raise UserError(f"what answers at {self._address} is not AnkiConnect") from None
        if reply.error is None:
            return reply.result
        raise RefusedError(action, reply.error)
