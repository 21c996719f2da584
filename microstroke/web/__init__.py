"""The front end in a browser: routes and templates that draw what the layers below give them.

`app.create_app` needs no socket, thread or fixed root path. `server` adds those, and the key.
"""
