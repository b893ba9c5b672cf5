"""How the benchmarks print: Markdown tables, a row as soon as it is measured."""

import platform

import conjury


def print_setup(*more: str) -> None:
    engine = "Compiled" if conjury.COMPILED else "Plain"
    facts = [f"{engine} engine", f"Python {platform.python_version()}", platform.machine(), *more]
    print(f"{', '.join(facts)}.")


def print_head(*titles: str) -> None:
    print()
    print_row(*titles)
    print_row(*["---"] * len(titles))


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def verdict(target: object, is_met: bool) -> str:
    return f"{target}, {'met' if is_met else 'MISSED'}"
