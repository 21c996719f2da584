"""Marks the cases of one site, and those of the others to set beside them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import polars as pl

from microstroke.cohorts.case_table import CaseTable
from microstroke.errors import InputError, describe_unknown
from microstroke.file_formats.columns import Column
from microstroke.knowledge.cases import Mask
from microstroke.knowledge.site import simplify_site


def require_sites(table: CaseTable) -> Column:
    """Return the rows' sites. Raises InputError if the table has none."""
    if table.sites is None:
        raise InputError(f"{table.name} names no sites", "sites")
    return table.sites


def rename_sites(table: CaseTable, rename: Callable[[str], str | None]) -> CaseTable:
    """Return the table with another name for each site. Those that then agree become one."""
    if table.sites is None:
        return table
    names = [rename(name) or "" for name in table.sites.texts]
    spellings = {simplify_site(name): name for name in names}
    texts = pl.Series([spellings[simplify_site(name)] for name in names])
    return replace(table, sites=table.sites.renamed(texts))


def find_site(table: CaseTable, name: str | None) -> str | None:
    """Return the table's own spelling of a site. Raises InputError if it has no such site."""
    if name is None:
        return None
    spellings = {simplify_site(site): site for site in require_sites(table).counts() if site}
    if simplify_site(name) not in spellings:
        raise InputError(describe_unknown(name, "site", spellings.values()), "site_name")
    return spellings[simplify_site(name)]


def mark_site(table: CaseTable, site: str | None) -> Mask:
    """Mark the rows of a site, or all rows if none is given."""
    if site is None:
        return np.ones(len(table.labels), np.bool_)
    return require_sites(table).where(site.__eq__)


def mark_other_sites(table: CaseTable, site: str) -> Mask:
    """Mark the rows of the other sites. A row without a site may be this one's, so it is not."""
    return require_sites(table).where(lambda name: name not in (site, ""))
