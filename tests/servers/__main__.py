"""Starts throwaway Postgres, Redis and search servers, and runs a command with their settings.

Without a command it prints the settings, and keeps the servers until Ctrl-C.
"""

import argparse
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress

from tests.servers import programs


def main():
    parser = argparse.ArgumentParser("scripts/servers", description=__doc__)
    parser.add_argument("--install", action="store_true", help="only install the programs")
    parser.add_argument("--s3", action="store_true", help="also start a store for uploads")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    try:
        programs.install()
    except (FileNotFoundError, subprocess.CalledProcessError) as error:
        sys.exit(f"The servers come from conda-forge through micromamba, which failed: {error}")
    if options.install:
        return 0
    if options.command and not shutil.which(options.command[0]):
        sys.exit(f"There is no program {options.command[0]}.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    kinds = [programs.Search, programs.Postgres, programs.Redis, *[programs.Bucket] * options.s3]
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        servers = [stack.enter_context(kind()) for kind in kinds]
        env = {name: value for server in servers for name, value in server.wait().env.items()}
        if options.command:
            return run(options.command, env)
        print("\n".join(f"export {name}={value}" for name, value in env.items()), flush=True)
        signal.pause()
    return 130


def run(command, env):
    with subprocess.Popen(command, env=os.environ | env) as process:
        try:
            return process.wait()
        finally:
            process.terminate()
            process.wait()


sys.exit(main())
