"""Merges a routing table, looks addresses up in it, and divides networks. It only computes."""

import ipaddress
import random

dice = random.Random(6)
routes = [
    ipaddress.ip_network(f"10.{dice.randrange(8)}.{dice.randrange(256)}.0/{bits}", strict=False)
    for bits in dice.choices(range(21, 26), k=1500)
]
merged = list(ipaddress.collapse_addresses(routes))
print(sum(route.num_addresses for route in merged), *merged)
for _ in range(300):
    address = ipaddress.ip_address("10.0.0.0") + dice.getrandbits(19)
    print(address, address.is_private, [str(route) for route in merged if address in route])

site = ipaddress.ip_network("2001:db8::/48")
print(*site.subnets(prefixlen_diff=4))
print(*sorted(site.address_exclude(ipaddress.ip_network("2001:db8:0:77::/64"))))
for _ in range(200):
    first = site[dice.getrandbits(80) & dice.getrandbits(80)]
    blocks = list(ipaddress.summarize_address_range(first, first + dice.getrandbits(30)))
    print(repr(first), first.exploded, first.packed.hex(), f"{first:#_x}", len(blocks))
for wrong in ["192.0.2.256/32", "192.0.2.1/24", "2001:db8:::1"]:
    try:
        ipaddress.ip_network(wrong)
    except ValueError as error:
        print(error)
