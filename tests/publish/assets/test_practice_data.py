import json
from fractions import Fraction

from bayesnotes.explain.figure import Axis, Curve, Figure, Panel
from bayesnotes.practice.task import NumberField, Part, Task
from bayesnotes.publish.assets import practice_data


def test_lines_are_thinned_and_rounded_but_answers_are_not():
    line = Curve(((0, 0), (0, 1 / 3), (1, 1 / 3), (2, 1 / 3), (3, 0)))
    figure = Figure((Panel(Axis("x", 0, 3), Axis("y", 0, 1), (line,)),))
    field = NumberField(id="a", label="", points=1, answer=Fraction(1, 3))
    part = Part(
        label="a", skill="", level="easy", question="", hint="", fields=(field,), solution=""
    )
    task = Task(title="", intro="", figure=figure, parts=(part,))
    (data,) = json.loads(practice_data.tasks_json([task]))
    points = data["figure"]["panels"][0]["marks"][0]["points"]
    assert points == [[0, 0], [0, 0.3333], [2, 0.3333], [3, 0]]
    assert data["parts"][0]["fields"][0]["answer"] == 1 / 3
