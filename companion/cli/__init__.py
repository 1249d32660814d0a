"""The `companion` command. Each command imports its parts when it runs, so that the others start quickly."""


def main() -> None:
    # Every worker process imports this module again, and needs none of the command line.
    from companion.cli.app import run

    run()
