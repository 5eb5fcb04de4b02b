#!/usr/bin/python3
"""An order desk that misbehaves on request, and keeps its own record of what it received.

Usage: desk.py qt|gtk|tk [SCALE]. It obeys JSON lines on stdin, and answers each with one line that holds its state and
the record since the last answer. The three views draw the same form, and leave every decision to `Desk`.
"""
import importlib
import json
import os
import re
import subprocess
import sys
import time

sys.dont_write_bytecode = True

COUNTRIES = """Argentina Australia Austria Belgium Brazil Canada Chile China Denmark Egypt Finland France Germany Greece
Hungary Iceland India Indonesia Ireland Italy Japan Kenya Mexico Norway Peru Poland Portugal Spain Sweden Vietnam""".split()
CITIES = """Osaka Denver Lyon Bergen Porto Turin Austin Cairo Quito Geneva Hanoi Krakow Madrid Nantes Perth Riga Seattle
Tampere Utrecht Vienna""".split()
NOTES = ["brass", "", "zinc", "paid", "", "open", "steel"]
TOTALS = ["40", "15", "12.50", "40", "1250", "-7.5", "007", "8", "310"]

MANGLES = {
    "punctuation": lambda text: re.sub(r"[-.,]", "", text),
    "capitals": str.upper,
    "look-alikes": lambda text: text.translate(str.maketrans("lO1", "I0I")),
    "zeros": lambda text: re.sub(r"^0+(?=\d)", "", text),
    "length": lambda text: text[:4],
}


class Desk:
    title = "Order desk"
    fields = ["Customer", "Code", "Amount"]
    lists = {"Insured": ["Unknown", "No", "Yes"], "Country": COUNTRIES}
    checks = ["Urgent", "Fragile goods"]
    radios = ["Yes", "Later"]
    columns = ["City", "Note", "Total"]
    question = ("Clean up", "Delete all older orders?")

    def __init__(self):
        self.rows = [[city, NOTES[at % len(NOTES)], TOTALS[at % len(TOTALS)]] for at, city in enumerate(CITIES)]
        self.record, self.trick, self.saved, self.unread = [], {}, 0, b""
        self.view = None

    def note(self, *entry):
        self.record.append(entry)

    def meets(self, moment):
        """The view tells of each "hover", "press" and "key". True means that the event is to be dropped."""
        trick = self.trick
        if trick.get("when") != moment:
            return False
        trick["skip"] = trick.get("skip", 0) - 1
        if trick["skip"] >= 0:
            return False
        self.trick = {}
        self.note("trick", trick["name"])
        return self.play(trick)

    def play(self, trick):
        name = trick["name"]
        if name == "dialog":
            self.view.ask()
        elif name == "slow":
            time.sleep(trick["ms"] / 1000)
        elif name == "move":
            self.view.move(trick["x"], trick["y"])
        elif name == "sort":
            self.rows = [self.rows[at] for at in trick["order"]]
            self.view.show_rows()
        elif name == "focus":
            subprocess.run(["wmctrl", "-i", "-a", str(trick["window"])], check=True)
        return name in ("drop", "dialog")

    def pressed(self, *what):
        if self.meets("press"):
            return True
        self.note("press", *what)
        if len(what) == 2:
            self.view.show_title(f"{self.title} - {what[0]}")
        return False

    def mangled(self, text):
        kept = MANGLES[self.trick["how"]](text) if self.trick.get("name") == "mangle" else text
        if kept != text:
            self.note("trick", "mangle")
        return kept

    def edited(self, row, column, text):
        self.rows[row][column] = self.mangled(text)
        self.note("edit", self.rows[row][0], self.columns[column])
        return self.rows[row][column]

    def submit(self):
        name = self.trick.get("name")
        if name == "reject":
            return self.note("trick", name)
        self.note("saved", self.view.values())
        if name == "same-message" and self.saved:
            self.view.show_status("")
        else:
            self.saved += 1
        late = self.trick["ms"] if name in ("same-message", "late-message") else 0
        self.view.later(late, lambda: self.view.show_status(f"Saved record {self.saved}"))

    def hear(self, *_):
        data = os.read(0, 65536)
        if not data:
            os._exit(0)
        *lines, self.unread = (self.unread + data).split(b"\n")
        for order in map(json.loads, lines):
            self.obey(order)
        return True

    def obey(self, order):
        state = {"values": self.view.values(), "rows": self.rows, "record": self.record}
        answer = json.dumps(state)
        if order.get("calm"):
            self.view.calm()
            self.view.show_title(self.title)
        self.record, self.trick = [], order.get("trick", {})
        self.meets("now")
        print(answer, flush=True)


desk = Desk()
importlib.import_module(f"{sys.argv[1]}_view").run(desk, float(sys.argv[2]) if len(sys.argv) > 2 else 1)
