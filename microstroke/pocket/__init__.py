"""The pocket edition: the pages of `web`, as a static site that runs their Python in a phone.

`site` writes it at the desk. `device` and `handing_over` run in the browser, under Pyodide.
"""
