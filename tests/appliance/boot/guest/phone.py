"""Asks the table over HTTP, as a phone that has scanned its code."""

import json
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def ask(route, body=None, token="", approval="", host="127.0.0.1"):
    """None while the table does not answer."""
    try:
        code = json.loads(Path("/var/lib/brickref/phones.json").read_text())["code"]
        headers = {"Authorization": f"Bearer {code}", "X-Seat-Token": token, "X-Approval": approval}
        request = Request(f"http://{host}:8080{route}", None if body is None else json.dumps(body).encode(), headers)
        answer = urlopen(request, timeout=60)
        return json.load(answer) if answer.headers.get_content_subtype() == "json" else answer.read().decode()
    except HTTPError as refusal:
        return json.load(refusal)
    except OSError:
        return None
