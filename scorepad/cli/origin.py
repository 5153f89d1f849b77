"""The address that the commands give for a server, and whether phones can open it."""

from urllib.parse import urlsplit

from scorepad.web.core.address import home_address, is_this_computer, read_address


def address_of(host: str, port: int) -> str:
    """The URL of a server on this host and port. For 0.0.0.0 it uses the home network address."""
    address = read_address(host)
    if address and address.is_unspecified:
        host = home_address() or "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def this_computer_only(origin: str, host: str) -> str:
    """Why no phone can open the origin of a server that listens on `host`, or else nothing."""
    if not is_this_computer(urlsplit(origin).hostname or ""):
        return ""
    address = read_address(host)
    if address and address.is_unspecified:
        return "Only this computer can open it. To let phones in, connect it to the Wi-Fi."
    return "Only this computer can open it. To let phones in, start Scorepad without --host."
