"""What `whel score` writes reads back with its quotes in place."""

from hypothesis import given
from hypothesis import strategies as st

from adapters.whel.substrate import read_substrate
from adapters.whel.substrate_writer import ScoredPair, storable, storable_start, write_substrate_tables
from domain.rejections import Rejections
from domain.signals import Arm, Aspect, Band, Claim, Dimensions, Document, Pipeline, Reading

WORDS = st.lists(st.sampled_from(["pain", "-5%", "=A1", "@ann", "'-", '"so"', "a,b;c", "é😀", "#", "NA"]), min_size=1)
SPACES = st.sampled_from([" ", "\n", "\r\n", "\t", "\u00a0", "\n\n"])


@given(words=WORDS, space=SPACES, data=st.data())
def test_any_text_and_quote_survive_and_no_cell_is_a_formula(tmp_path_factory, words, space, data):
    document = storable(Document("d", Pipeline.REDDIT, text=space.join(words), meta={"author": "=é"}))
    text = document.text
    start = storable_start(text, len(text) - len(space.join(words[data.draw(st.integers(0, len(words) - 1)) :])))
    claim = Claim("c", "d", "=statement", text[start:], start, len(text), verified=True)
    reading = Reading(Arm.COMMUNITY, Aspect.EFFICACY, Dimensions(0, 1, 2, 1, 0), Band.F1, claim_ids=("c",), caps=("x",))
    folder = tmp_path_factory.mktemp("written") / "substrate"
    pair = ScoredPair("danazol", "pcos", readings=(reading,), claims=(claim,), contradictions=(), subgraph=None)
    write_substrate_tables(folder, documents=[document], pairs=[pair], held=[], about={})

    read = read_substrate(folder, Rejections())
    assert (read.documents, read.claims, read.signals[0].readings) == ((document,), (claim,), (reading,))
    assert not text.startswith(("=", "-", "@")) and not claim.quote.startswith(("=", "-", "@"))
