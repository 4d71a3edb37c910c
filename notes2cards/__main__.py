"""`python -m notes2cards`."""

from notes2cards.cli import main

if __name__ == "__main__":
    main()
