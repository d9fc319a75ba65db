import os

from meter_contract import Contract


class Adapter(Contract):
    def setup(self, given):
        self.total = int(os.environ["START"])

    def feed(self, units):
        self.total += units - int(os.environ["LOSS"])

    def drain(self, units):
        self.total = max(0, self.total - units)

    def pour(self):
        self.total += 5000

    def read_total(self):
        return self.total
