"""`whel pool` and `POST /v1/meta-analysis` as people use them."""

import csv
import io
import math
import sys
from xml.etree import ElementTree

import pytest

from adapters.tables import write_xlsx

HEADER = "study,events_t,n_t,events_c,n_c\n"
TRIALS = HEADER + "Ash 2001,12,80,24,78\nBirch 2005,30,151,31,149\nCedar 2010,5,40,15,42\n"


@pytest.fixture
def sheet(tmp_path):
    def write(content):
        path = tmp_path / "studies"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def studies(text):
    rows = csv.DictReader(io.StringIO(text))
    return [{name: cell if name == "study" else float(cell) for name, cell in row.items()} for row in rows]


def svg_texts(data):
    return [element.text for element in ElementTree.fromstring(data).iter("{http://www.w3.org/2000/svg}text")]


def test_the_route_and_the_command_give_one_answer(whel, sheet):
    with whel.client() as client:
        answer = client.post("/v1/meta-analysis", json={"measure": "RR", "studies": studies(TRIALS)}).json()
    assert answer == whel.json("pool", sheet(TRIALS), "--measure", "rr", "--model", "REML")
    assert (answer["measure"], answer["model"], answer["k"], answer["participants"]) == ("rr", "reml", 3, 540)
    assert answer["ratio"]["ci_low"] == pytest.approx(math.exp(answer["ci_low"]))


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffPain trials\r\n\r\nStudy ID;Experimental events;Experimental total;Control events;Control total\r\n"
        "Ash 2001;12;80;24;78\r\n;;;;\r\nBirch 2005;30;151;31;149\r\nCedar 2010;5;40;15;42\r\nTotal;47;271;70;269\r\n",
        "studlab\tevent.e\tn.e\tevent.c\tn.c\nA\t12\t80\t24\t78\nB\t30\t151\t31\t149\nC\t5\t40\t15\t42\nD\tNR\t9\tNR\t9\n",
        'study,percent_t,n_t,percent_c,n_c\nA,15%,80,30.8,78\nB,"19,9 %",151,20.8%,149\nC,12.5,40,35.7,42\n',
        write_xlsx(HEADER.strip().split(","), [list(row.values()) for row in studies(TRIALS)]),
    ],
    ids=["european", "r-names", "percentages", "xlsx"],
)
def test_spreadsheets_as_people_save_them(whel, sheet, content):
    expected = whel.json("pool", sheet(TRIALS), "--measure", "OR")
    result = whel.json("pool", sheet(content), "--measure", "OR")
    assert (result["k"], result["estimate"]) == (3, expected["estimate"])


def test_a_count_may_have_a_thousands_mark(whel, sheet):
    assert whel.json("pool", sheet(HEADER + 'A,12,"1,500",24,"2,100"\n'), "--measure", "RR")["participants"] == 3600
    assert "Write 15,0000 or 15000" in whel.error("pool", sheet(HEADER + 'A,1,"15,000",2,9\n'), "--measure", "RR")


def test_invalid_records_are_listed_and_pooled_only_on_request(whel, sheet):
    path = sheet(TRIALS + "Elm 2012,50,40,3,40\nFir 2014,4.5,40,9,40\n")
    result = whel.json("pool", path, "--measure", "RR")
    assert [(each["study"], each["reason"]) for each in result["excluded"]] == [
        ("Elm 2012", "invalid"),
        ("Fir 2014", "invalid"),
    ]
    assert "Elm 2012: events_t (50) is more than n_t (40)" in whel.run("pool", path, "--measure", "RR").stdout
    forced = whel.json("pool", path, "--measure", "RR", "--include-invalid")
    assert (forced["k"], [each["study"] for each in forced["excluded"]]) == (4, ["Elm 2012"])
    assert any("exploratory" in note for note in forced["notes"])


def test_the_report_shows_the_workings(whel, sheet):
    path = sheet("study,mean_t,se_t,n_t,mean_c,sd_c,n_c\nA,5,0.5,16,7,2,16\nB,5,0.4,25,6,2,25\n")
    brief, full = (whel.run("pool", path, "--measure", "MD", *flags).stdout for flags in ([], ["--details"]))
    assert "A: sd_t = se_t * sqrt(n_t) = 2, with se_t = 0.5, n_t = 16" in brief
    assert "Mean difference: -1.41 [-2.37, -0.45]" in brief
    assert all(words in full and words not in brief for words in ("Leave one out", "yi = mean_t - mean_c"))


def test_outcomes_are_never_pooled_together(whel, sheet):
    path = sheet("study,outcome,HR,lower,upper\nA,Death,0.7,0.5,0.98\nB,death,0.9,0.6,1.35\nA,Relapse,0.5,0.3,0.83\n")
    assert "2 outcomes: 'Death', 'Relapse'" in whel.error("pool", path, "--measure", "HR")
    assert "No record has the outcome 'Pain'" in whel.error("pool", path, "--measure", "HR", "--outcome", "Pain")
    result = whel.json("pool", path, "--measure", "HR", "--outcome", "DEATH")
    assert (result["outcome"], result["k"], result["excluded"][0]["reason"]) == ("Death", 2, "other_outcome")


@pytest.mark.parametrize("model", ["fixed", "mh", "dl", "reml", "pm"])
def test_one_study_is_its_own_result(whel, sheet, model):
    result = whel.json("pool", sheet(HEADER + "A,10,100,20,100\n"), "--measure", "RR", "--model", model)
    assert [result["estimate"], result["se"]] == pytest.approx([math.log(0.5), math.sqrt(0.13)])
    assert [result[key] for key in ("tau2", "i2", "q", "q_p", "h2")] == [0, 0, 0, 1, 1]
    assert {result[key] for key in ("heterogeneity", "knapp_hartung", "prediction_interval", "egger")} == {None}


def test_knapp_hartung_can_be_the_main_interval(whel, sheet):
    result = whel.json("pool", sheet(TRIALS), "--measure", "RR", "--knapp-hartung")
    assert (result["test"], result["z"]) == ("knapp_hartung", None)
    assert all(result[key] == result["knapp_hartung"][key] for key in ("se", "ci_low", "ci_high", "p"))
    same = whel.json("pool", sheet("study,yi,vi\nA,1,0.1\nB,1,0.2\nC,1,0.3\n"), "--measure", "MD", "--knapp-hartung")
    assert (same["test"], same["tau2"], same["egger"]) == ("normal", 0, None)
    assert any("identical" in note for note in same["notes"])


def test_mantel_haenszel_lists_a_study_without_counts(whel, sheet):
    path = sheet("study,events_t,n_t,events_c,n_c,estimate,se\nA,1,50,4,50,,\nB,0,50,3,50,,\nC,,,,,-0.3,0.2\n")
    result = whel.json("pool", path, "--measure", "RR", "--model", "mh")
    assert (result["ratio"]["estimate"], result["excluded"][0]["reason"]) == (pytest.approx(1 / 7), "no_counts")
    assert [study["leave_one_out"] is None for study in result["studies"]] == [True, False]


@pytest.mark.parametrize(
    ("content", "arguments", "words"),
    [
        (TRIALS, ["--measure", "NNT"], "--measure: Input should be 'rr'"),
        (TRIALS, ["--measure", "MD"], "MD needs mean_t, sd_t, mean_c, sd_c"),
        (TRIALS, ["--measure", "MD", "--model", "mh"], "Mantel-Haenszel pools RR, OR or RD"),
        (TRIALS, ["--measure", "RR", "--model", "fixed", "--knapp-hartung"], "needs a random-effects model"),
        (TRIALS, ["--measure", "RR", "--mh-correction"], "needs the model mh"),
        (TRIALS, ["--measure", "RR", "--forest", "plot.docx"], ".svg, .png or .pdf"),
        (TRIALS, ["--measure", "RR", "--forest", "a.svg", "--funnel", "a.svg"], "same file name"),
        (HEADER, ["--measure", "RR"], "no studies to pool"),
        ("study,year\nA,2001\n", ["--measure", "RR"], "no column of results"),
        (HEADER + "A,twelve,80,24,78\n", ["--measure", "RR"], "line 2, column 'events_t': 'twelve' is not a number"),
        (HEADER + "A,0,80,4,78\n", ["--measure", "OR", "--model", "mh"], "Mantel-Haenszel has no estimate"),
        (HEADER + "A,0,80,0,78\n", ["--measure", "OR", "--drop-double-zeros"], "No participant had the event"),
        (HEADER + "A,1,8,2,8\n", ["--measure", "OR", "--baujat", "b.svg"], "needs 2 to 500 studies"),
        ("study,percent_t,n_t,percent_c,n_c\nA,0.3,1000,0.5,1000\n", ["--measure", "RR"], "may be fractions"),
        pytest.param(HEADER + "A,1,8,2,8\n" * 10_001, ["--measure", "RR"], "the limit is 10,000", id="too-many"),
    ],
)
def test_a_refusal_names_the_cause(whel, sheet, monkeypatch, tmp_path, content, arguments, words):
    monkeypatch.chdir(tmp_path)
    assert words in whel.error("pool", sheet(content), *arguments)


@pytest.mark.parametrize("study", [{"study": "A", "event_t": 3}, {"study": "A", "n_t": True}, {"study": " "}])
def test_the_route_refuses_a_malformed_study(whel, study):
    with whel.client() as client:
        answer = client.post("/v1/meta-analysis", json={"measure": "rr", "studies": [study]})
    assert answer.status_code == 422
    assert "studies.0" in answer.json()["detail"]


def test_the_documented_examples_run(whel):
    with whel.client() as client:
        body = client.get("/openapi.json").json()["paths"]["/v1/meta-analysis"]["post"]["requestBody"]
        examples = body["content"]["application/json"]["examples"].values()
        assert [client.post("/v1/meta-analysis", json=each["value"]).json()["k"] for each in examples] == [3, 2]


def test_plots_are_saved_in_the_format_of_their_names(whel, sheet, tmp_path):
    forest, funnel, baujat = tmp_path / "new" / "f.svg", tmp_path / "f.PNG", tmp_path / "b.pdf"
    plots = ["--forest", forest, "--funnel", funnel, "--baujat", baujat]
    ratio = whel.json("pool", sheet(TRIALS), "--measure", "RR", *plots)["ratio"]
    pooled = "{estimate:.2f} [{ci_low:.2f}, {ci_high:.2f}]".format(**ratio)
    assert {"Ash 2001", "12/80", "0.49 [0.26, 0.91]", "47/271", pooled} <= set(svg_texts(forest.read_bytes()))
    assert funnel.read_bytes().startswith(b"\x89PNG")
    assert baujat.read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("plot", ["forest", "baujat"])
def test_labels_stay_text_and_equal_requests_give_equal_bytes(whel, plot):
    labels = ["<b>A & B</b>", r"$\nosuch^{$ 5%", "王\x07 2020"]
    rows = [row | {"study": label} for row, label in zip(studies(TRIALS), labels, strict=True)]
    with whel.client() as client:
        first, second = (
            client.post(f"/v1/meta-analysis/plots/{plot}", json={"measure": "or", "studies": rows}) for _ in range(2)
        )
    assert (first.headers["content-type"], first.content) == ("image/svg+xml", second.content)
    assert {*labels[:2], "王 2020"} <= set(svg_texts(first.content))


def test_a_label_that_no_font_can_print_does_not_stop_a_plot(whel, sheet, tmp_path):
    path = sheet(TRIALS.replace("Ash", "\U00018b00\U00016fe4\u0627"))
    whel.run("pool", path, "--measure", "RR", "--forest", tmp_path / "f.png")
    assert (tmp_path / "f.png").read_bytes().startswith(b"\x89PNG")


def test_without_matplotlib_only_plots_are_refused(whel, sheet, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert whel.json("pool", sheet(TRIALS), "--measure", "RR")["k"] == 3
    assert "pip install '.[plots]" in whel.error(
        "pool", sheet(TRIALS), "--measure", "RR", "--forest", tmp_path / "f.svg"
    )
