"""A 3x3x3 as stickers in space, which shares nothing with the solver."""

SOLVED = "".join(face * 9 for face in "URFDLB")

# For each face: the way that it faces, and the ways that its columns and its rows run.
FACES = {
    "U": ((0, 1, 0), (1, 0, 0), (0, 0, 1)),
    "R": ((1, 0, 0), (0, 0, -1), (0, -1, 0)),
    "F": ((0, 0, 1), (1, 0, 0), (0, -1, 0)),
    "D": ((0, -1, 0), (1, 0, 0), (0, 0, -1)),
    "L": ((-1, 0, 0), (0, 0, 1), (0, -1, 0)),
    "B": ((0, 0, -1), (-1, 0, 0), (0, -1, 0)),
}
PLACES = [
    tuple(3 * n + column * c + row * r for n, c, r in zip(*axes, strict=True))
    for axes in FACES.values()
    for row in (-2, 0, 2)
    for column in (-2, 0, 2)
]


def turned(place, axis):
    height = sum(p * a for p, a in zip(place, axis, strict=True))
    if height < 2:
        return place
    (x, y, z), (a, b, c) = place, axis
    return (height * a + y * c - z * b, height * b + z * a - x * c, height * c + x * b - y * a)


def after(state, moves):
    stickers = dict(zip(PLACES, state, strict=True))
    for move in str(moves).split():
        for _ in range({"": 1, "2": 2, "'": 3}[move[1:]]):
            stickers = {turned(place, FACES[move[0]][0]): colour for place, colour in stickers.items()}
    return "".join(stickers[place] for place in PLACES)


def random_state(generator):
    return after(SOLVED, " ".join(generator.choices("URFDLB", k=80)))


def exchanged(state, first, second):
    letters = list(state)
    letters[first], letters[second] = letters[second], letters[first]
    return "".join(letters)
