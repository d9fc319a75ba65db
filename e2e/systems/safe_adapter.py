from os import environ
from types import SimpleNamespace

from safe_contract import Contract

SIDE, FAULT = environ["SIDE"], environ.get("FAULT")


class Adapter(Contract):
    @property
    def real(self):
        rig = SimpleNamespace(dials=SimpleNamespace(turn=self.turn), get=self.measure)
        return SimpleNamespace(rig=rig, look=self.glance)

    def setup(self, initial):
        self.armed, self.dial, self.seen, self.level, self.opened = False, [0, 0], "nothing", 0, False

    def turn(self, tag, index, value):
        if tag == 'a"b':
            self.dial[index] = value

    async def measure(self, name):
        return getattr(self, name)

    def glance(self):
        self.seen = "smudge" if FAULT == "garbage" else SIDE

    def tick(self):
        pass

    def then(self, side):
        self.opened = side == SIDE and FAULT != "stuck"

    def fill_up(self, amounts):
        if amounts[1] == 3:
            self.level = int(environ["FILL"])

    def guess(self):
        if SIDE != "left":
            raise ValueError("Not permitted.")
        self.level = 999

    def set_process_exit_9(self, value):
        self.armed = value

    def read_weather(self):
        return environ["WEATHER"]

    def read_seen(self):
        return self.seen

    def read_spare(self):
        is_filled = self.level == int(environ["FILL"])
        return self.level + (FAULT != "apart") if is_filled else 0

    def read_class(self):
        return self.armed and self.dial[0] == -2
