"""Draws the registry's status."""

from microstroke.blocks import Block, Grid, Text
from microstroke.registry.status import Status
from microstroke.terminal.pages.imports import describe_duplicates, list_fates
from microstroke.terminal.pages.registry import format_time

MOST_IMPORTS, MOST_MONTHS, SITES_PER_GRID = 20, 24, 5


def build_status(status: Status) -> list[Block]:
    if not (status.sites or status.imports):
        return [Text("No cases. `registry import FILE --site NAME` adds a hospital's.")]
    sites = Grid(("Site", "Cases", "Pending", "Bedside", "Last admitted", "Last file"))
    page: list[Block] = [sites]
    for site in status.sites:
        sites.add_row(
            site.site or "none",
            f"{site.cases:,}",
            f"{site.pending:,} ({site.pending_share:.0%})",
            f"{site.bedside:,}",
            site.last_admitted or "",
            f"{site.last_file} ({site.last_imported_at[:10]})" if site.last_imported_at else "",
        )
        if site.former_names:
            page.append(Text(f"{site.site} was called {', '.join(site.former_names)}."))
    if status.duplicates:
        page.append(Text(describe_duplicates(status.duplicates)))
    if status.unsought:
        page.append(Text(status.unsought))
    page.append(Text("Cases by month of admission", "heading"))
    months = _list_months(status)
    for start in range(0, len(status.sites), SITES_PER_GRID):
        some = status.sites[start : start + SITES_PER_GRID]
        page.append(grid := Grid(("Month", *(site.site or "none" for site in some))))
        for label, own in months.items():
            grid.add_row(label, *(f"{sum(s.months.get(m, 0) for m in own):,}" for s in some))
    if status.imports:
        page.append(Text("Imports, the latest first, which `registry undo` takes back", "heading"))
        page.append(imports := Grid(("When", "What", "Result")))
        for step in status.imports[:MOST_IMPORTS]:
            what = step["file"] if step["kind"] == "import" else f"{step['kind']}: {step['file']}"
            imports.add_row(format_time(step["at"]), what, ", ".join(list_fates(step)))
    if earlier := status.imports[MOST_IMPORTS:]:
        page.append(Text(f"--json lists the {len(earlier):,} earlier ones too."))
    return page


def _list_months(status: Status) -> dict[str, list[str]]:
    """Return the months that each row counts. One without any case has a row, to show the gap."""
    months = sorted({month for site in status.sites for month in site.months})
    numbers = [int(month[:4]) * 12 + int(month[5:]) - 1 for month in months if month]
    last = max(numbers, default=-1)
    first = min((n for n in numbers if n > last - MOST_MONTHS), default=0)
    shown = [f"{n // 12}-{n % 12 + 1:02}" for n in range(first, last + 1)]
    rows = {"earlier": [month for month in months if month and month not in shown]}
    rows |= {month: [month] for month in shown} | {"no date": [m for m in months if not m]}
    return {label: own for label, own in rows.items() if own}
