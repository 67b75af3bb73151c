"""`whel pool` on the files of Cochrane reviews."""

import math

import pytest

WEB = (
    "Analysis group,Analysis number,Analysis name,Subgroup,Applicability,Study,Study year,GIV Mean,GIV SE,"
    "Experimental mean,Experimental SD,Experimental cases,Experimental N,Control mean,Control SD,Control cases,"
    "Control N,O-E,Variance,Weight,Mean,CI start,CI end,Footnotes\n"
)
RM5 = (
    "Comparison Number,Outcome Number,Subgroup Number,Name,Data Type,Effect Measure,Events 1,Mean 1,SD 1,Total 1,"
    "Events 2,Mean 2,SD 2,Total 2,Effect Estimate,SE\n1,0,0,Drug versus placebo,,,,,,,,,,,,\n"
)
PLAIN = "study,events_t,n_t,events_c,n_c\nAsh 2001,12,80,24,78\nBirch 2005,0,40,5,42\n"
ASH = {"events_t": 12, "n_t": 80, "events_c": 24, "n_c": 78}
BIRCH = {"n_t": 40, "events_c": 5, "n_c": 42}


def web_row(analysis, study, subgroup="", applicability="SUBGROUP_AND_OVERALL", **numbers):
    """The cells that do not apply hold 0."""
    order = "estimate se mean_t sd_t events_t n_t mean_c sd_c events_c n_c o_e variance weight shown"
    cells = [str(numbers.get(name, 0)) for name in order.split()]
    return ",".join([analysis, subgroup, applicability, study, "", *cells, "", "", ""]) + "\n"


@pytest.fixture
def sheet(tmp_path):
    def write(text):
        (tmp_path / "export").write_text(text)
        return tmp_path / "export"

    return write


@pytest.fixture
def pooled(whel, sheet):
    def run(text, *options, measure="RR"):
        result = whel.json("pool", sheet(text), "--measure", measure, "--model", "fixed", *options)
        return [study["study"] for study in result["studies"]], pytest.approx(result["estimate"])

    return run


def test_each_export_pools_like_the_plain_table(pooled):
    web = WEB + web_row("1,1,Pain", "Ash 2001", **ASH) + web_row("1,1,Pain", "Birch 2005", **BIRCH)
    ash = "Ash 2001,,,12,0,0,80,24,0,0,78,0.49,0.3\n"
    birch = "Birch 2005,,,0,0,0,40,5,0,0,42,0.1,1.4\n"
    total = "1,1,0,Pain,DIC,RR,12,,,120,29,,,120,0.4,\n"
    subgroups = f"1,1,1,Lean,,,12,,,80,24,,,78,,\n1,1,1,{ash}1,1,2,Obese,,,0,,,40,5,,,42,,\n1,1,2,{birch}"
    rm5 = (
        '<?xml version="1.0"?><COCHRANE_REVIEW><STUDY ID="STD-1" NAME="Ash 2001"/><COMPARISON NO="1">'
        '<DICH_OUTCOME NO="1" TOTALS="YES"><NAME>Pain</NAME>'
        '<DICH_DATA STUDY_ID="STD-1" EVENTS_1="12" TOTAL_1="80" EVENTS_2="24" TOTAL_2="78" VAR="0.1" O_E="0"/>'
        '<DICH_DATA STUDY_ID="STD-Birch-2005" EVENTS_1="0" TOTAL_1="40" EVENTS_2="5" TOTAL_2="42"/>'
        "</DICH_OUTCOME></COMPARISON></COCHRANE_REVIEW>"
    )
    names, estimate = pooled(PLAIN)
    studies = f"1,1,0,{ash}1,1,0,{birch}"
    for export in (web, web.replace(",", ";"), RM5 + total + studies, RM5 + total + subgroups, RM5 + studies, rm5):
        assert pooled(export) == (names, estimate.expected)


def test_analyses_are_never_pooled_together_even_under_one_name(whel, sheet, pooled):
    rows = [("1,1,Pain", "Ash 2001", ASH), ("1,2,Nausea", "Birch 2005", BIRCH), ("2,1,Pain", "Cedar 2010", ASH)]
    text = WEB + "".join(web_row(analysis, study, **numbers) for analysis, study, numbers in rows)
    assert "--outcome" in whel.error("pool", sheet(text), "--measure", "RR")
    assert "2.1 Pain" in whel.error("pool", sheet(text), "--measure", "RR", "--outcome", "Pain")
    assert pooled(text, "--outcome", "nausea")[0] == ["Birch 2005"]
    assert pooled(text, "--outcome", "2.1")[0] == ["Cedar 2010"]


def test_subgroups_count_nobody_twice(whel, sheet, pooled):
    def export(applicability):
        return WEB + "".join(web_row("1,1,Pain", "Ash 2001", when, applicability, **ASH) for when in ("Early", "Late"))

    for applicability in ("SUBGROUP_AND_OVERALL", "SUBGROUP_ONLY"):
        assert "1.1.2 Pain: Late" in whel.error("pool", sheet(export(applicability)), "--measure", "RR")
        assert pooled(export(applicability), "--outcome", "1.1.2")[0] == ["Ash 2001"]
    with_total = export("SUBGROUP_ONLY") + web_row("1,1,Pain", "Ash 2001", "", "OVERALL_ONLY", **ASH)
    assert pooled(with_total)[0] == ["Ash 2001"]


def test_a_mean_of_zero_is_data_and_the_other_zeros_are_not(pooled):
    text = WEB + web_row("1,1,Weight", "Ash 2001", mean_t=-2, sd_t=3, n_t=40, mean_c=0, sd_c=3, n_c=40, shown=-2)
    assert pooled(text, measure="MD")[1] == -2


def test_effects_without_arms_keep_their_scale(whel, sheet, pooled):
    generic = WEB + web_row("1,1,Relapse", "Ash 2001", estimate=-0.5, se=0.2, n_t=80, n_c=78, shown=0.6065)
    assert pooled(generic, measure="HR")[1] == -0.5
    assert pooled(generic, measure="RR")[1] == -0.5
    assert "a ratio" in whel.error("pool", sheet(generic), "--measure", "MD")
    assert pooled(WEB + web_row("1,1,Death", "Ash 2001", o_e=-4, variance=10, **ASH), measure="HR")[1] == -0.4
    rm5 = RM5 + "1,1,0,Relapse,IV,Hazard Ratio,,,,0,,,,0,0.5,\n1,1,0,Ash 2001,,,0,0,0,0,0,0,0,0,0.5,0.2\n"
    assert pooled(rm5, measure="HR")[1] == math.log(0.5)
    assert "Pool it as HR" in whel.error("pool", sheet(rm5), "--measure", "OR")
