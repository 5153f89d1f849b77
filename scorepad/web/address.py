"""The address at which other phones reach this server."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
from flask import request

from scorepad.web.language import _
from scorepad.web.link import Link
from scorepad.web.settings import current_settings

# Private networks, the likeliest for a home router first. Docker, for one, uses the last.
_HOME_NETWORKS = [ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL_ADAPTER = re.compile(
    r"^(br-|bridge|cni|flannel|ipsec|lx[cd]|podman|ppp|tap|u?tun|veth|virbr|wg|zt)"
    r"|anyconnect|docker|hyper-v|lynx|parallels|tailscale|tunnel|vbox|virtual|vmnet|vpn"
    r"|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
_HOST_NAME = re.compile(r"[a-z0-9-]+")
_LINUX_ADAPTERS = Path("/sys/class/net")


def read_address(text: str) -> IPv4Address | IPv6Address | None:
    """Parse an IP address, or return None. The form `::ffff:…` gives the plain IPv4 address."""
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


def is_this_computer(host: str) -> bool:
    """Whether the host is one like localhost, which on a phone would lead to the phone itself."""
    if address := read_address(host):
        return address.is_loopback or address.is_unspecified
    return host.rstrip(".").rpartition(".")[2] == "localhost"


def is_loopback(host: str) -> bool:
    """Whether this is an IP address that no other device can reach, or come from."""
    address = read_address(host)
    return address is not None and address.is_loopback


def home_addresses() -> list[str]:
    """This computer's connected addresses, the likeliest for the home network first.

    No packet is sent to find them.
    """
    ranked = sorted(
        (_home_network_rank(adapter.nice_name, IPv4Address(ip.ip)), number, ip.ip)
        for number, adapter in enumerate(ifaddr.get_adapters())
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_this_computer(ip.ip)
        if _is_connected(adapter.name, ip.ip)
    )
    return [address for *_rank, address in ranked]


def home_address() -> str | None:
    return next(iter(home_addresses()), None)


def _home_network_rank(adapter: str, address: IPv4Address) -> tuple[bool, bool, list[bool]]:
    is_virtual = bool(_VIRTUAL_ADAPTER.search(adapter))
    return address.is_link_local, is_virtual, [address not in net for net in _HOME_NETWORKS]


def _is_connected(adapter: str, address: str) -> bool:
    """An unplugged adapter may keep its address. Linux says so, and Windows refuses to use it."""
    with suppress(OSError):
        if (_LINUX_ADAPTERS / adapter / "operstate").read_text().strip() not in ("up", "unknown"):
            return False
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as trial:
            trial.bind((address, 0))
    except OSError:
        return False
    return True


def shared_url(link: Link) -> str:
    """The link in full, as it is sent to another phone or put in a QR code."""
    return shared_address(link.path)


def shared_address(path: str, home: str | None = None) -> str:
    """`home` is the one of `addresses_to_choose_from` to use, if not the likeliest."""
    return f"{_shared_origin(home)}{request.script_root}/{path}"


def addresses_to_choose_from() -> list[str]:
    """The addresses that a page opened on this computer can share its links under."""
    return [] if current_settings().public_url or _listens_on_loopback() else home_addresses()


def why_phones_cannot_connect() -> str:
    """A warning to show beside shared links that work on this computer alone, or else nothing."""
    if not is_this_computer(urlsplit(_shared_origin()).hostname or ""):
        return ""
    if _listens_on_loopback():
        return _(
            "Scorepad was started for this computer alone, so no phone can open these links or "
            "codes. To let phones in, start it again without --host."
        )
    return _(
        "The computer that runs Scorepad is not on a network, so no phone can open these links or "
        "codes. Connect it to the Wi-Fi, then reload this page."
    )


def requested_host() -> list[str]:
    """The host's name as the browser sent it, and the port with its colon if there is one."""
    return re.split(r"(?=:\d+$)|$", request.host, maxsplit=1)


def _local_name() -> str | None:
    """The name that most computers answer to on a home network, such as `annas-laptop.local`."""
    name = socket.gethostname().partition(".")[0].lower()
    return f"{name}.local" if _HOST_NAME.fullmatch(name) and name != "localhost" else None


def origin_by_name() -> str | None:
    """This server under its name, if the request came to that or to a number that may change."""
    settings, name, (asked, port) = current_settings(), _local_name(), requested_host()
    if not name or request.is_secure or settings.public_url or settings.trusted_proxies:
        return None
    # Each process would answer the question in views/by_name.py its own way.
    if request.is_multiprocess:
        return None
    number = read_address(asked)
    may_change = number and not number.is_global and asked != "127.0.0.1"
    return f"http://{name}{port}" if may_change or asked.lower() == name else None


def _shared_origin(home: str | None = None) -> str:
    """Not every phone can look up the name, so a link that is shared has the number."""
    if public_url := current_settings().public_url:
        return public_url
    name, port = requested_host()
    if name.lower() == _local_name() and origin_by_name():
        name = _number_for_this_phone() or name
    elif is_this_computer(name.strip("[]").lower()) and not _listens_on_loopback():
        name = home or home_address() or name
    return f"{request.scheme}://{name}{port}"


def _number_for_this_phone() -> str | None:
    """The server's one address, or of this computer's the one that is most like the phone's."""
    listening = read_address(request.environ["SERVER_NAME"])
    if listening and listening.version == 4 and not listening.is_unspecified:
        return str(listening)
    phone = read_address(request.remote_addr or "")
    if not phone or phone.version != 4 or phone.is_loopback:
        return home_address()
    return min(home_addresses(), key=lambda own: int(ip_address(own)) ^ int(phone), default=None)


def _listens_on_loopback() -> bool:
    """A server gives the address that it listens on as its name. A test client is no server."""
    return "SERVER_SOFTWARE" in request.environ and is_loopback(request.environ["SERVER_NAME"])
