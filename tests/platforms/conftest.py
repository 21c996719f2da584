# These need the programs and settings of `tests/platforms/run`, which names them.
collect_ignore_glob = ["test_*.py"]
