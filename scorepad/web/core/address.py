"""The address at which other phones reach this server."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from flask import request

from scorepad.web.core.link import Link
from scorepad.web.settings import current_settings

# Private networks, the likeliest for a home router first. Docker, for one, uses the last.
_HOME_NETWORKS = [ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL_ADAPTER = re.compile(
    r"^(br-|bridge|cni|flannel|ipsec|lx[cd]|podman|ppp|tap|u?tun|veth|virbr|wg|zt)"
    r"|anyconnect|docker|hyper-v|lynx|parallels|tailscale|tunnel|vbox|virtual|vmnet|vpn"
    r"|wintun|wireguard|zerotier",
    re.IGNORECASE,
)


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


def _home_network_rank(adapter: str, address: IPv4Address) -> tuple[bool, bool, list[bool]]:
    is_virtual = bool(_VIRTUAL_ADAPTER.search(adapter))
    return address.is_link_local, is_virtual, [address not in net for net in _HOME_NETWORKS]


def home_address() -> str | None:
    """This computer's likeliest address on the home network. No packet is sent to find it."""
    import ifaddr

    found = [
        (adapter.nice_name, IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_this_computer(ip.ip)
    ]
    return str(min(found, key=lambda pair: _home_network_rank(*pair))[1]) if found else None


def shared_url(link: Link) -> str:
    """The link in full, as it is sent to another phone or put in a QR code."""
    return shared_address(link.path)


def shared_address(path: str) -> str:
    return f"{current_settings().public_url or _origin()}{request.script_root}/{path}"


def _origin() -> str:
    name, port = re.split(r"(?=:\d+$)|$", request.host, maxsplit=1)
    if is_this_computer(name.strip("[]").lower()):
        name = home_address() or name
    return f"{request.scheme}://{name}{port}"
