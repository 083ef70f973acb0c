"""A relay on loopback between a phone and the table. While it is cut it holds back what is sent, as Wi-Fi does."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class WiFi(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, table):
        super().__init__(("127.0.0.1", 0), None)
        self._port = table.phones.port
        self.url = f"http://127.0.0.1:{self.server_address[1]}/#{table.phones.join_code}"
        self._working = threading.Event()
        self.restore()

    def cut(self):
        self._working.clear()

    def restore(self):
        self._working.set()

    def finish_request(self, phone, _):
        with socket.create_connection(("127.0.0.1", self._port)) as table:
            answers = threading.Thread(target=_relay, args=(table, phone, self._working), daemon=True)
            answers.start()
            _relay(phone, table, self._working)
            answers.join()


def _relay(source, sink, working):
    with suppress(OSError):
        while data := source.recv(65536):
            working.wait()
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


@contextmanager
def wifi_to(table):
    with WiFi(table) as wifi:
        threading.Thread(target=wifi.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield wifi
        finally:
            wifi.restore()
            wifi.shutdown()
