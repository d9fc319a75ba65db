from os import environ

from depot_contract import Contract

FAULT, FREE, ERROR = environ.get("FAULT"), environ.get("FREE", "L"), int(environ.get("ERROR", 0))


class Adapter(Contract):
    def setup(self, initial):
        self.parcels = []

    def tick(self):
        pass

    def set_lamp(self, side, value):
        assert side in ("L", "R")

    def store(self, kg, fragile, cleared):
        assert cleared["R"]
        name = f"parcel-{0 if FAULT == 'reusing' else len(self.parcels)}"
        self.parcels.append((name, kg))
        return {"echo": name} if FAULT == "nameless" else {"id": name, "echo": name}

    def ask(self):
        return {"hint": {"side": FREE, "room": {"L": 3, "R": 6 if FAULT == "cramped" else 7}}}

    def open(self, side):
        assert side == FREE

    def read_stored(self, name):
        return name in dict(self.parcels)

    def read_load(self):
        return ERROR + sum(kg for _, kg in self.parcels)
