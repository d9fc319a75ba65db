from os import environ

from battery_contract import Contract

FAULT, LAG = environ.get("FAULT"), float(environ.get("LAG", 0.02))

PRECHARGE_MS = 1950 if FAULT == "impatient" else 2000
DEBOUNCE_MS = 30 if FAULT == "jumpy" else 50
DOZE_MS = 3_660_000 if FAULT == "sleepless" else 3_600_000


class Adapter(Contract):
    """A pack on a simulated clock, whose contactor takes time to move."""

    def setup(self, initial):
        self.now, self.inputs, self.code = 0, dict(initial), "none"
        self.history, self.high_since = [(0, "sleep")], None

    @property
    def state(self):
        return self.history[-1][1]

    def enter(self, state):
        self.history.append((self.now, state))
        self.react()

    def react(self):
        is_high = self.state == "closed" and self.inputs["cell_mv"] > 4250
        if not is_high:
            self.high_since = None
        elif self.high_since is None:
            self.high_since = self.now
        if self.inputs["ignition"] and self.state in ("sleep", "standby"):
            self.enter("precharge")
        elif self.inputs["link_ok"] and self.state == "precharge":
            self.enter("closed")
        elif not self.inputs["ignition"] and self.state == "closed":
            self.enter("standby")

    def next_timeout(self):
        entered = self.history[-1][0]
        if self.state == "precharge":
            return entered + PRECHARGE_MS, "tripped", "precharge_timeout"
        if self.state == "standby":
            return entered + DOZE_MS, "sleep", self.code
        if self.high_since is not None:
            return self.high_since + DEBOUNCE_MS, "tripped", "overvoltage"
        return None

    def wait(self, seconds):
        end = self.now + round(1000 * seconds)
        while (timeout := self.next_timeout()) and timeout[0] <= end:
            self.now, state, self.code = timeout
            self.enter(state)
        self.now = end

    def change(self, **inputs):
        self.inputs.update(inputs)
        self.react()

    def set_ignition(self, value):
        self.change(ignition=value)

    def set_link_ok(self, value):
        self.change(link_ok=value)

    def set_cell_mv(self, value):
        self.change(cell_mv=value)

    def read_contactor(self):
        followed = [state for since, state in self.history if since + 1000 * LAG <= self.now]
        return followed[-1:] == ["closed"]

    def read_asleep(self):
        return self.state == "sleep"

    def read_code(self):
        return self.code
