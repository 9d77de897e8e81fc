"""The pages. Each module has a `router`, which `web.app` finds by itself."""
