"""The JSON API. Each module has a `router`, which `web.app` finds by itself."""
