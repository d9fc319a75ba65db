import os

from boiler_contract import Contract

FAULT = os.environ.get("FAULT")
SPEED = float(os.environ.get("SPEED", "0.2"))


class Adapter(Contract):
    """A simulation, whose clock moves only when a test waits."""

    volts = 0
    pressure = 0
    temperature = 20

    def setup(self, initial):
        pass

    def wait(self, seconds):
        is_powered = self.volts == 230 or FAULT == "leaking" or (FAULT == "welded" and self.temperature > 20)
        is_heating = is_powered and FAULT != "dead"
        change = (1 if is_heating else -1) * SPEED * seconds
        self.temperature = min(max(self.temperature + change, 20), 100)

    def set_power(self, value):
        self.volts = value

    def set_pressure(self, value):
        self.pressure = value

    def read_temperature(self):
        return float("nan") if FAULT == "unplugged" else self.temperature

    def read_venting(self):
        return FAULT != "jammed" and self.pressure >= {"early": 2.5, "late": 3.5}.get(FAULT, 3)
