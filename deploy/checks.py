"""What install.sh asks Python. Each answer is printed, and a no is exit status 1."""

import http.client
import re
import socket
import sys
from contextlib import closing, suppress

LABEL = r"(?!-)[a-z0-9-]{1,63}(?<!-)"


def domain(typed: str) -> str | None:
    """As DNS spells it, from a name or an address as a browser shows it, in any alphabet."""
    name = re.sub(r"^https?://|\.?/?$", "", typed.strip().lower())
    if re.search(r"[a-z][^.]*[\u0400-\u04ff]|[\u0400-\u04ff][^.]*[a-z]", name):
        return None  # A Cyrillic look-alike in a Latin word would name another domain.
    try:
        name = name.encode("idna").decode()
    except UnicodeError:
        return None
    return name if len(name) <= 253 and re.fullmatch(rf"({LABEL}\.)+(?=[a-z]){LABEL}", name) else None


def free_port(first: str) -> int | None:
    for port in range(int(first), min(int(first) + 100, 65536)):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    return None


def healthy(port: str) -> bool:
    connection = http.client.HTTPConnection("127.0.0.1", int(port), timeout=5)
    with suppress(OSError, http.client.HTTPException), closing(connection):
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    return False


if __name__ == "__main__":
    _, question, about = sys.argv
    if not (answer := {"domain": domain, "free-port": free_port, "healthy": healthy}[question](about)):
        sys.exit(1)
    print(answer)
