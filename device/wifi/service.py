"""brickref-wifi.service: `python -m brickref.device.wifi.service SOCKET`.

It runs as a user of its own, the only one that may work NetworkManager. The table, which takes files and requests from
phones, can ask it for no more than `messages.Request` holds, and cannot read the password of a home's network.
"""

import logging
import socketserver
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from jeepney import DBusErrorResponse

from brickref.device.wifi.bus import Bus
from brickref.device.wifi.keeper import Keeper
from brickref.device.wifi.messages import Request
from brickref.device.wifi.network_manager import NetworkManager

TURN_S = 2.0
MOST_BYTES = 2**17  # more than a phone can send, so that an overlong password is refused for what it is

log = logging.getLogger(__name__)


def serve(keeper: Keeper, path: Path) -> socketserver.BaseServer:
    """Answers the table on a thread of its own, until the server is shut down."""

    class Handler(socketserver.StreamRequestHandler):
        timeout = TURN_S

        def handle(self) -> None:
            with suppress(OSError, msgspec.DecodeError):
                request = msgspec.json.decode(self.rfile.readline(MOST_BYTES), type=Request)
                self.wfile.write(msgspec.json.encode(keeper.answer(request)))

    server = socketserver.UnixStreamServer(str(path), Handler)
    threading.Thread(target=server.serve_forever, name="socket", daemon=True).start()
    return server


def main(socket: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    keeper, said = Keeper(NetworkManager(Bus())), ""
    serve(keeper, socket)
    while True:
        try:
            keeper.turn()
            said = ""
        except DBusErrorResponse as error:
            keeper.lost_touch()
            if error.name != said:  # only its name, since its words might quote a password
                log.warning("NetworkManager answers %s", said := error.name)
        time.sleep(TURN_S)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
