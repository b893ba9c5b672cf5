"""What happens before any command runs."""

import subprocess
import sys

INTERRUPT_THE_IMPORT = """
import runpy, signal, sys

sys.addaudithook(
    lambda event, facts: (event, facts[:1]) == ("import", ("typer",))
    and signal.raise_signal(signal.SIGINT)
)
runpy.run_module("conjury", run_name="__main__")
"""


def python(script, typed=""):
    command = [sys.executable, "-c", script]
    return subprocess.run(command, input=typed, capture_output=True, text=True)


def test_ctrl_c_while_the_commands_load_ends_quietly():
    ended = python(INTERRUPT_THE_IMPORT)

    assert (ended.returncode, ended.stderr) == (130, "")


def test_a_program_that_has_read_its_input_can_still_run_a_command():
    ended = python("input(); from conjury.cli import main; main(['--version'])", "one\ntwo\n")

    assert (ended.returncode, ended.stdout.split()[0]) == (0, "Conjury")
