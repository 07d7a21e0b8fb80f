"""Good documents, with a value or two replaced."""

import copy

from hypothesis import strategies as st


def _places(data):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from _places(data[key])


@st.composite
def spoiled(draw, document, values):
    document = copy.deepcopy(document)
    slots = list(_places(document))
    for index in draw(st.lists(st.integers(0, len(slots) - 1), min_size=1, max_size=2)):
        parent, key = slots[index]
        parent[key] = draw(values)
    return document
