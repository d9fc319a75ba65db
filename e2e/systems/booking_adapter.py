import json
from contextlib import closing
from http.client import HTTPConnection
from subprocess import PIPE, Popen
from types import SimpleNamespace
from urllib.parse import urlsplit

from booking_contract import Contract


class Adapter(Contract):
    """Each test gets a server of its own."""

    @property
    def real(self):
        return SimpleNamespace(api=SimpleNamespace(book=self.post, cancel=self.delete))

    def setup(self, initial):
        self.server = Popen(["node", "booking-server.mjs"], stdin=PIPE, stdout=PIPE, text=True)
        self.host = urlsplit(self.server.stdout.readline().strip()).netloc

    def teardown(self):
        self.server.communicate()

    def post(self, user, room):
        return self.send(user, "POST", "/bookings", json.dumps({"room": room}))

    def delete(self, user, booking):
        return self.send(user, "DELETE", f"/bookings/{booking}")

    def send(self, user, method, path, body=None):
        with closing(HTTPConnection(self.host)) as connection:
            connection.request(method, path, body, {"x-user": user})
            response = connection.getresponse()
            return {"status": response.status, **json.loads(response.read() or "{}")}
