import random
import re

import pytest
from plain_cube import SOLVED, after, exchanged, random_state

from cubewright import kociemba

STATE = random_state(random.Random(1))


def test_answers_are_face_turns_with_one_blank_between_them():
    generator = random.Random(2)
    for _ in range(50):
        state = random_state(generator)
        answer = kociemba.solve(state)
        assert re.fullmatch(r"[URFDLB]['2]?( [URFDLB]['2]?){0,20}", answer)
        assert after(state, answer) == SOLVED
    assert kociemba.solve(SOLVED) == ""


def test_the_arguments_have_their_names():
    pattern = random_state(random.Random(3))
    answer = kociemba.solve(cubestring=STATE, patternstring=pattern, max_depth=20)
    assert after(STATE, answer) == pattern
    assert len(answer.split()) <= 20


def test_what_that_package_overlooks_is_overlooked():
    assert kociemba.solve(STATE + "\n") == kociemba.solve(exchanged(STATE, 4, 13)) == kociemba.solve(STATE)


@pytest.mark.parametrize(
    "arguments",
    [
        ("",),
        (STATE[:53],),
        (STATE.lower(),),
        (" " + STATE,),
        (STATE.replace("U", "W"),),
        ("?" + STATE[1:],),
        (exchanged(SOLVED, 7, 19),),
        (STATE, exchanged(SOLVED, 7, 19)),
        (STATE, ""),
        (STATE, None, 5),
        (STATE, None, -1),
    ],
)
def test_every_refusal_is_the_same_value_error(arguments):
    with pytest.raises(ValueError, match=r"^Error\. Probably cubestring is invalid$") as caught:
        kociemba.solve(*arguments)
    assert type(caught.value) is ValueError


def test_the_cause_has_the_faults():
    with pytest.raises(ValueError) as caught:
        kociemba.solve(exchanged(SOLVED, 7, 19))
    assert caught.value.__cause__.faults[0].kind == "flipped-edge"
