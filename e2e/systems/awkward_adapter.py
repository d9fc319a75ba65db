import os

from awkward_contract import Contract

FAULT = os.environ.get("FAULT")


class Adapter(Contract):
    word = "a | b\\"
    dial = 0
    is_armed = False
    is_loaded = True

    def setup(self, initial):
        assert initial["-x=@y"] < 0

    def tick(self):
        pass

    def skip(self, word):
        self.word = word.replace("  ", " ") if FAULT == "squeezing" else word

    def arm(self):
        if self.dial != -3:
            raise ValueError("Not permitted.")
        self.is_armed = True

    def fire(self):
        if not self.is_armed and FAULT != "unguarded":
            raise ValueError("Not permitted.")
        self.is_loaded = False

    def set_x_y(self, value):
        self.dial = value

    def read_then_it_is(self):
        return self.word

    def read_a_b(self):
        return self.is_armed

    def read_ab(self):
        return self.is_loaded
