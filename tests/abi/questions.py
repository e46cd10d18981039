"""Seeded questions that use every field of the ABI, and the comparison of their answers.

A question is a line of words, and so is its answer. Three programs answer them: vectors.rs in
crates/hexgis-plugin/examples, and vectors.c and vectors.mjs here. Tags are numbered as in hexgis.h.
"""

import math
import random
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
GAMES = {"dnd5e": 5, "dnd5e-2014": 5, "dnd35": 5, "pf1e": 5, "pf2e": 5, "dnd4e": 1, "gurps": 1, "lancer": 1}
COVERAGES = ["usual"] * 6 + ["centre", "any", "half", "0.25", "counted", "tokens", "1-2-1", "manhattan"]
FIREBALL = "area 0 20 0 0 0 0 0 0 0 0 1 1 0 0 0 0 0 usual"


class Scene:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.game = list(GAMES)[seed % len(GAMES)]
        self.kind = seed % 5
        self.pixels = self.pick([1, 50, 70, 75, 100])
        self.origin = [self.random.uniform(-500, 500) for _ in range(2)]

    def length(self, most):
        return self.random.randint(1, most) * GAMES[self.game]

    def sometimes(self, value):
        return self.pick([0, 0, value])

    def point(self):
        return [start + self.random.uniform(-4, 4) * self.pixels for start in self.origin]

    def angle(self):
        return self.random.uniform(1, 359)

    def footprint(self):
        return [*self.pick([(1, 1), (1, 1), (2, 2), (0.5, 0.5), (2, 1), (3, 3)]), self.pick([0, 1])]

    def several(self, count, item):
        return [count, *(word for _ in range(count) for word in item())]

    def board(self):
        size = self.pick([[self.pixels, 0, 0]] * 2 + [[0, self.pixels * 1.1, self.pixels * 0.9]])
        return [self.game, self.kind, self.pick([0, 1, 2]), self.sometimes(1), *size, *self.origin, self.sometimes(30)]

    def wall(self):
        return [*self.point(), *self.point(), self.pick([1, 2]), self.pick([0, 1, 2, 3])]

    def ground(self):
        return [self.pick(range(-5, 6)), self.pick(range(-5, 6)), self.pick([2, 3]), self.pick([0, 0, 1, 2, 3])]

    def token(self):
        heights = [self.sometimes(1), self.sometimes(3)]
        return [*self.point(), *self.footprint(), *heights, self.sometimes(self.length(2)), *self.flags()]

    def flags(self):
        return [self.pick([0, 1]), self.sometimes(1)]

    def waypoint(self):
        pace = [self.pick([1, 1, 2]), self.sometimes(self.length(6))]
        return [*self.point(), self.sometimes(1), *pace, self.sometimes(self.pick([1, 2, 3]))]

    def path(self, waypoints):
        mover = [self.pick([0, 1, 2]), self.sometimes(2), self.sometimes(self.angle()), *self.footprint()]
        return [*mover, *self.several(waypoints, self.waypoint)]

    def template(self, caster, most):
        place = [self.pick(range(7)), self.length(most), *self.point(), self.angle(), self.sometimes(1)]
        sizes = [self.sometimes(value) for value in (self.length(2), self.length(2), 70, 0.5)]
        return [*place, *sizes, *self.footprint(), caster, *self.flags(), self.pick(range(4)), self.pick(COVERAGES)]

    def snap(self):
        to = [self.pick(range(1, 16)), self.pick(range(7)), self.pick([0, 1, 2])]
        return [*self.point(), *self.footprint(), *to, self.pick([1, 1, 3]), self.angle(), self.sometimes(0.2)]

    def questions(self):
        yield ["board", *self.board()]
        yield ["set", *self.pick([("diagonals", "2-1-2"), ("turn-cost", 1), ("walls", "spread"), ("title", "Épée")])]
        yield ["walls", *self.several(self.pick([0, 2]), self.wall)]
        yield ["ground", *self.several(self.pick([0, 8]), self.ground)]
        yield ["tokens", *self.several(5, self.token)]
        for _ in range(4):
            yield ["cell", *self.point(), *self.footprint()]
            yield ["snap", *self.snap()]
            yield ["measure", *self.path(self.pick([1, 2, 4]))]
            yield ["area", *self.template(self.sometimes(1), 6)]
            yield ["pair", *self.random.sample(range(1, 6), 2)]
        yield ["range", *self.path(1), self.length(4)]
        yield ["best", *self.path(2)]
        yield ["aim", *self.template(1, 2), self.sometimes(self.length(1)), self.pick([1, 2.5]), self.pick([1, 3])]


def questions():
    lines = ["board pf2e 0 0 0 1 0 0 0 0 0", FIREBALL, "board dnd5e 0 0 0 1 0 0 0 0 0", FIREBALL]
    lines += [FIREBALL.replace("20", "-20")]
    return lines + [" ".join(map(str, words)) for seed in range(80) for words in Scene(seed).questions()]


def answers(command):
    asked = "".join(f"{line}\n" for line in questions())
    return subprocess.run(command, input=asked, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()


def assert_agrees_with_rust(command):
    """Cells, counts and tags are whole numbers, so to be within 1e-9 is for them to be identical."""
    rust = answers([ROOT / "target/debug/examples/vectors"])
    assert [rust[1].split()[0], rust[3].split()[0], rust[4]] == ["44", "52", "refused"]
    assert rust.count("refused") < len(rust) / 50
    for question, expected, got in zip(questions(), rust, answers(command), strict=True):
        assert len(expected.split()) == len(got.split()), (question, expected, got)
        for a, b in zip(expected.split(), got.split(), strict=True):
            assert a == b or math.isclose(float(a), float(b), rel_tol=0, abs_tol=1e-9), (question, expected, got)
