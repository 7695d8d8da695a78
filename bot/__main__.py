from bot.runtime.python_version import refuse_other_pythons


def main() -> None:
    # First, since another Python may fail on anything that is imported after it.
    refuse_other_pythons()
    from bot.cli import app

    app(prog_name="halfturn")


if __name__ == "__main__":
    main()
