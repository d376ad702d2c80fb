import signal
import subprocess
import sys

import pytest

# A command whose planning is held up in one of several ways.
HELD_UP = """
import hashlib, sys, threading, time
import triflow_graph
from triflow_graph.cli.main import main

def plan(*arguments, **options):
    if how == "by a thread":
        threading.Thread(target=time.sleep, args=(600,)).start()
    print("started", flush=True)
    if how == "outside Python":
        hashlib.pbkdf2_hmac("sha512", b"", b"", 2**31 - 1)
    time.sleep(600)

how, sys.argv[1:] = sys.argv[1], ["plan", "Two days in Helsinki"]
triflow_graph.plan = plan
main()
"""


@pytest.mark.parametrize("how", ["in Python", "outside Python", "by a thread"])
def test_ctrl_c_ends_a_command_with_no_traceback(how):
    with subprocess.Popen(
        [sys.executable, "-c", HELD_UP, how],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a job in the background ignores it
    ) as process:
        try:
            assert process.stdout.readline() == "started\n"
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, errors.strip()) == (130, "")
