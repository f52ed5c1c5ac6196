import mimetypes

from ifaddr import IP, Adapter

from affray.store import Store
from affray.web.app import create_app
from affray.web.broadcaster import Broadcaster
from affray.web.server import lan_addresses


def test_the_qr_code_is_of_a_real_adapter():
    adapters = {
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
        "Realtek PCIe GbE Family Controller": "169.254.3.4",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.7",
        "lo": "127.0.0.1",
    }
    found = lan_addresses(Adapter(name, name, [IP(ip, 24, name)]) for name, ip in adapters.items())
    assert found == ["10.0.0.7", "192.168.56.1", "172.20.0.1"]


def test_scripts_are_scripts_whatever_the_registry_says():
    mimetypes.add_type("text/plain", ".js")
    with Store() as store:
        create_app(broadcaster := Broadcaster(store), "")
        broadcaster.close()
    assert mimetypes.guess_type("fight.js")[0] == "text/javascript"
