"""Time to answer at 250,000 passages against 2,500, with and without servers.

    python -m benchmarks.scale DATA FOLDER [--only default|server] [--quick]

The first run builds both corpora in FOLDER, and later ones use them again. Each size is a site
in a process of its own, and the two are asked each question in turn, so load hits both alike.
It prints a table, and then each mode's ratio of the median times as a line of JSON.
"""

import argparse
import json
import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, nullcontext
from pathlib import Path
from statistics import mean, median, quantiles
from typing import Any

import psutil

from benchmarks.scale.hosts import Host, Servers, servers

MODES = ("default", "server")
SIZES = {"small": 2_500, "large": 250_000}
QUESTIONS, QUICK_QUESTIONS, WARM_UP = 60, 30, 8
ADDITIONS = 3
# Those that each worker answers while throughput is measured.
QUESTIONS_A_WORKER = 30

Questions = Sequence[Mapping[str, Any]]
Runs = dict[str, list[dict[str, Any]]]


def measure(
    data: Path, folder: Path, modes: Sequence[str] = MODES, quick: bool = False
) -> dict[str, Any]:
    """By mode. Its `answer` has the ratio of the median times as `["wall"]["ratio"]`.

    If `quick`, it only times answers, and fewer.
    """
    # Not at the top: a worker imports this module before it is given its core.
    from benchmarks.evaluation import DOMAINS, questions_of

    rows = [row for domain in DOMAINS for row in questions_of(domain, data)]
    random.Random(0).shuffle(rows)
    results, asked = {}, rows[: QUICK_QUESTIONS if quick else QUESTIONS]
    for mode in modes:
        with servers(folder) if mode == "server" else nullcontext(Servers()) as behind:
            envs = {size: behind.env(f"{mode}_{size}", folder) for size in SIZES}
            result = {
                size: _once(envs[size], "prepare", data, folder, SIZES[size]) for size in envs
            }
            if not quick:
                result["recall"] = _once(envs["large"], "recall", rows[QUESTIONS:])
            result |= _compared(envs, behind, rows[-WARM_UP:], asked, 0 if quick else ADDITIONS)
            if mode == "server" and not quick:
                result["workers"] = _throughput(envs["large"], rows)
        results[mode] = result
    return results


def _once(env: Mapping[str, str], job: str, *arguments: Any) -> Any:
    with Host(env) as host:
        return host.do(job, *arguments)


def _compared(
    envs: Mapping[str, Mapping[str, str]],
    behind: Servers,
    warm_up: Questions,
    rows: Questions,
    additions: int,
) -> dict[str, Any]:
    def in_turn(job: str, *arguments: Any, into: Runs) -> None:
        for size in random.sample(list(hosts), len(hosts)):
            before = behind.cpu_seconds()
            run = hosts[size].begin(job, *arguments).result()
            run["servers"] = behind.cpu_seconds() - before
            into.setdefault(size, []).append(run | {"cpu": run["cpu"] + run["servers"]})

    first, answers, added, after = (Runs() for _ in range(4))
    with ExitStack() as stack:
        hosts = {size: stack.enter_context(Host(env)) for size, env in envs.items()}
        for row in warm_up:
            in_turn("answer", row, into=first)
        for row in rows:
            in_turn("answer", row, into=answers)
        memory = {size: host.do("megabytes") for size, host in hosts.items()}
        for row in warm_up[:additions]:
            in_turn("add_document", into=added)
            in_turn("answer", row, into=after)
            in_turn("remove_document", into={})
    return {
        "answer": _medians(answers) | _spread(answers),
        "first_answer": _medians({size: runs[:1] for size, runs in first.items()}),
        "add_document": _medians(added),
        "answer_after_adding": _medians(after),
        "megabytes": memory,
    }


def _medians(runs: Runs) -> dict[str, Any]:
    """`cpu` takes in the servers'."""
    return {kind: _side_by_side(runs, kind, median) for kind in ("wall", "cpu") if runs}


def _spread(runs: Runs) -> dict[str, Any]:
    outcomes = {size: [run["result"] for run in own] for size, own in runs.items()}
    return {
        "wall_p95": _side_by_side(runs, "wall", lambda times: quantiles(times, n=20)[-1]),
        "mean_cpu": _side_by_side(runs, "cpu", mean),
        "mean_cpu_of_servers": _side_by_side(runs, "servers", mean),
        **{kind: _side_by_side(outcomes, kind, mean) for kind in ("answered", "right")},
    }


def _side_by_side(runs: Runs, kind: str, summary: Any) -> dict[str, float]:
    small, large = (summary([float(run[kind]) for run in runs[size]]) for size in SIZES)
    ratio = {"ratio": round(large / small, 2)} if small else {}
    return {"small": round(small, 3), "large": round(large, 3), **ratio}


def _throughput(env: Mapping[str, str], rows: Questions) -> dict[str, float]:
    """Answers a second from one worker and from two, each on a core of its own."""
    with ExitStack() as stack:
        cores = psutil.Process().cpu_affinity()[:2]
        workers = [stack.enter_context(Host(env, core)) for core in cores]

        def rate(working: Sequence[Host], asked: Questions) -> float:
            begun = [worker.begin("answers_a_second", asked) for worker in working]
            return float(sum(each.result()["result"] for each in begun))

        rate(workers, rows[-WARM_UP:])
        one, two = (rate(working, rows[:QUESTIONS_A_WORKER]) for working in (workers[:1], workers))
    return {"one": round(one, 2), "two": round(two, 2), "ratio": round(two / one, 2)}


def _lines(name: str, value: Any) -> Iterator[str]:
    if value and isinstance(next(iter(value.values())), dict):
        for key, inner in value.items():
            yield from _lines(f"{name} {key}", inner)
    elif value:
        yield f"| {name} | {', '.join(f'{key} {round(v, 3)}' for key, v in value.items())} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of evaluation sets")
    parser.add_argument("folder", type=Path, help="where to keep the corpora and their indexes")
    parser.add_argument("--only", choices=MODES)
    parser.add_argument("--quick", action="store_true", help="only time answers, and fewer")
    options, ratios = parser.parse_args(), {}
    print("| Measure (times in seconds) | Result |\n|---|---|")
    for mode in [options.only] if options.only else MODES:
        result = measure(options.data, options.folder, [mode], options.quick)[mode]
        print(*_lines(mode, result), sep="\n", flush=True)
        ratios[mode] = result["answer"]["wall"]["ratio"]
    print(f"\n{json.dumps(ratios)}")


if __name__ == "__main__":
    main()
