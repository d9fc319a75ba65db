"""The keypad as a program that speaks JSON lines."""

import json
import os
import sys

FAULT = os.environ.get("FAULT")


class Keypad:
    def setup(self, initial):
        self.state, self.attempts = "locked", 0

    def enter(self, code):
        print('{"id": 1, "result": "a log line"}')
        print("an unfinished line {", end="")
        if self.state == "locked" and code == 4711:
            self.state, self.attempts = "open", 0
        elif self.state == "locked":
            self.attempts += 1
            if self.attempts == 3 and FAULT != "lenient":
                self.state = "blocked"

    def close(self):
        self.state = "locked"

    def masterKey(self):
        if FAULT == "exits":
            sys.exit(7)
        if FAULT == "raises":
            raise ValueError("no key")
        while FAULT == "hangs":
            sys.stdin.readline()
        self.setup({})

    def readUnlocked(self):
        return self.state == "open"

    def readAlarm(self):
        return self.state == "blocked"


adapter = Keypad()
for line in sys.stdin:
    request = json.loads(line)
    try:
        if request["method"] == "list-methods":
            reply = {"result": dir(adapter)}
        else:
            reply = {"result": getattr(adapter, request["method"])(*request["args"])}
    except Exception as error:
        reply = {"error": str(error), "type": type(error).__name__}
    print(json.dumps({"id": request["id"], **reply}), flush=True)
