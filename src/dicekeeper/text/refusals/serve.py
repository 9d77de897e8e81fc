"""Why the server did not start."""

from dicekeeper.text.language import phrase
from dicekeeper.text.refusals import Wording

WORDING: Wording = {
    "serve_out_of_range": phrase("{name} takes a number from {least} to {most}."),
    "serve_bad_host": phrase(
        "“{host}” is not an address of this computer. To let the home network in, use --host 0.0.0.0."
    ),
    "serve_port_busy": phrase(
        "Port {port} is in use. dicekeeper may be running already; if not, try --port {other}."
    ),
    "serve_port_forbidden": phrase("The system does not let you use port {port}. Try --port 8080."),
    "serve_cannot_listen": phrase("Cannot listen on port {port}: {reason}."),
    "serve_worker_failed": phrase("A worker could not start, so the server has stopped."),
}
