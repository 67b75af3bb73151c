"""Race metafor, then compare answers with it on random data: `python -m benchmarks.pooling`.

Needs Rscript with metafor (Debian's r-cran-metafor). Times are CPU seconds round the fits alone, on both sides.
"""

import json
import math
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import chdtrc

from domain.errors import InputError
from systematic_review.checks import EffectRecord
from systematic_review.pooling import Model, PoolingOptions, pool
from systematic_review.pooling.fitting import fit_inverse_variance
from systematic_review.pooling.inference import normal_test

SEED = 20260101
FITS = 1_000
STUDIES = 20
RANDOM_SETS = 60
REQUIRED_SPEED_UP = 10
TOLERANCE = 1e-6
# What counts as zero. metafor stops with a tau2 near 1e-14 where the answer is 0, and I2 magnifies that.
FIGURES = {"estimate": 1e-9, "se": 1e-9, "tau2": 1e-9, "i2": 1e-6, "q": 1e-9}

_READ = """
suppressMessages(library(metafor))
sets <- split(all <- read.csv(file("stdin")), all$set)
show <- function(...) cat(sprintf("%.17g", c(...)), "\\n")
"""
_RACE = """
show(as.numeric(unlist(packageVersion("metafor"))))
effects <- lapply(sets, as.list)
spent <- system.time(fits <- lapply(effects, function(d) tryCatch(rma(d$y, d$v, method = "REML"), error = identity)))
show(spent[[1]] + spent[[2]], sum(sapply(fits, inherits, "error")))
"""
_COMPARE = """
tight <- list(threshold = 1e-13, tol = 1e-13, maxiter = 100000, stepadj = 0.5, tau2.max = 1e5)
for (d in sets) for (measure in c("RR", "OR", "RD", "MD", "SMD")) {
  binary <- measure %in% c("RR", "OR", "RD")
  e <- if (binary) escalc(measure, ai = d$events_t, n1i = d$n_t, ci = d$events_c, n2i = d$n_c) else
    escalc(measure, m1i = d$mean_t, sd1i = d$sd_t, n1i = d$n_t, m2i = d$mean_c, sd2i = d$sd_c, n2i = d$n_c)
  for (method in c("EE", "DL", "REML", "PM", if (binary) "MH")) {
    f <- suppressWarnings(if (method != "MH") rma(e$yi, e$vi, method = method, control = tight) else
      rma.mh(ai = d$events_t, n1i = d$n_t, ci = d$events_c, n2i = d$n_c, measure = measure, drop00 = c(FALSE, FALSE)))
    cat(d$set[1], measure, sub("EE", "fixed", method), "")
    show(f$beta, f$se, f$tau2, f$I2, f$QE)
  }
}
"""


def run_r(script: str, rows: Sequence[dict[str, Any]]) -> list[list[str]]:
    table = "\n".join([",".join(rows[0]), *(",".join(map(str, row.values())) for row in rows)]) + "\n"
    done = subprocess.run(["Rscript", "-e", _READ + script], input=table, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"R failed: {done.stderr}")
    return [line.split() for line in done.stdout.splitlines()]


def race(random: np.random.Generator) -> dict[str, Any]:
    v = random.uniform(0.01, 0.3, (FITS, STUDIES))
    y = random.normal(-0.3, np.sqrt(v + random.uniform(0, 0.3, (FITS, 1))))
    started = time.process_time()
    for effects, variances in zip(y, v, strict=True):
        fit = fit_inverse_variance(effects, variances, Model.REML)
        normal_test(fit.estimate, fit.se)
        chdtrc(STUDIES - 1, fit.q)
    ours = time.process_time() - started
    rows = [{"set": i, "y": y[i, j], "v": v[i, j]} for i in range(FITS) for j in range(STUDIES)]
    version, (theirs, failures) = run_r(_RACE, rows)
    return {
        "metafor": ".".join(version),
        "whel_seconds": round(ours, 3),
        "metafor_seconds": round(float(theirs), 2),
        "metafor_failures": int(failures),
        "speed_up": round(float(theirs) / ours, 1),
    }


def random_trials(random: np.random.Generator) -> list[dict[str, float]]:
    """One to twelve small trials, with rare, common or nearly universal events."""
    risk = random.choice([0.02, 0.3, 0.97])
    spread = random.choice([0, 1, 4])
    trials = []
    for _ in range(random.integers(1, 13)):
        trial: dict[str, float] = {}
        for arm in "tc":
            n = int(random.integers(4, 200))
            sd = random.lognormal(1, 0.8)
            trial |= {f"n_{arm}": n, f"events_{arm}": int(random.binomial(n, risk * random.uniform(0.8, 1.03)))}
            trial |= {f"sd_{arm}": sd, f"mean_{arm}": random.normal(0, spread + sd / n**0.5)}
        trials.append(trial)
    return trials


def restricted_likelihood(y: np.ndarray, total: np.ndarray) -> float:
    w = 1 / total
    return float(np.log(w).sum() - np.log(w.sum()) - w @ (y - w @ y / w.sum()) ** 2) / 2


def verdict(trials: list[dict[str, float]], measure: str, model: str, expected: list[float]) -> str:
    records = [EffectRecord.model_validate({"study": f"S{i}"} | trial) for i, trial in enumerate(trials)]
    try:
        result = pool(records, PoolingOptions.model_validate({"measure": measure, "model": model}))
    except InputError:
        return "no_estimate_in_either" if not expected[1] > 0 else "disagree"
    pairs = zip(FIGURES.items(), expected, strict=True)
    if all(
        math.isclose(getattr(result, name), value, rel_tol=TOLERANCE, abs_tol=zero) for (name, zero), value in pairs
    ):
        return "agree"
    y, v = np.array([(study.estimate, study.se**2) for study in result.studies]).T
    gain = restricted_likelihood(y, v + result.tau2) - restricted_likelihood(y, v + expected[2])
    return "metafor_on_a_lower_peak" if model == "REML" and gain > TOLERANCE else "disagree"


def compare(random: np.random.Generator) -> dict[str, int]:
    sets = [random_trials(random) for _ in range(RANDOM_SETS)]
    tally = {"agree": 0, "disagree": 0}
    rows = [{"set": i} | trial for i, trials in enumerate(sets) for trial in trials]
    for index, measure, model, *figures in run_r(_COMPARE, rows):
        outcome = verdict(sets[int(index)], measure, model, [float(f.replace("NA", "nan")) for f in figures])
        tally[outcome] = tally.get(outcome, 0) + 1
        if outcome == "disagree":
            print(f"Set {index}, {measure}, {model}: metafor gives {figures}", file=sys.stderr)
    return tally


def main() -> None:
    if shutil.which("Rscript") is None:
        sys.exit("This benchmark needs R and metafor: apt-get install r-cran-metafor")
    random = np.random.default_rng(SEED)
    speed = race(random)
    agreement = compare(random)
    print(json.dumps({"speed": speed, "agreement": agreement}, indent=2))
    if speed["speed_up"] < REQUIRED_SPEED_UP or agreement["disagree"] or not agreement["agree"]:
        sys.exit(f"Pooling must be {REQUIRED_SPEED_UP} times faster than metafor, and agree with it.")


if __name__ == "__main__":
    main()
