"""Progress and logs go to standard error, so that standard output holds only results."""

from rich.console import Console

log_console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
