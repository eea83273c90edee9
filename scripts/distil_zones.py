#!/usr/bin/env python3
"""Print engine/layers/cel/data/zones.tsv from the system's time-zone database.

Each line holds a POSIX rule, the year from which that rule alone gives the right offset, and the zones that share both.
"""
import collections
import datetime
import io
import pathlib
import struct
import zoneinfo

FIRST_YEAR = 1970
LAST_YEAR = 2037


def rule_of(name: str) -> str:
    """A zone file ends with the rule that holds after its last listed change."""
    path = next(path for root in zoneinfo.TZPATH if (path := pathlib.Path(root, name)).is_file())
    return path.read_bytes().split(b"\n")[-2].decode()


def zone_of(rule: str) -> zoneinfo.ZoneInfo:
    """A zone file that lists no changes, so that only the rule counts."""
    block = b"TZif2" + bytes(15) + struct.pack(">6l", 0, 0, 0, 0, 1, 1) + bytes(7)
    return zoneinfo.ZoneInfo.from_file(io.BytesIO(block + block + f"\n{rule}\n".encode()))


def agrees_in(year: int, real: zoneinfo.ZoneInfo, ruled: zoneinfo.ZoneInfo) -> bool:
    """Compares day by day, and by half hours on the days when the offset changes."""
    def offsets(seconds: int) -> list[datetime.timedelta | None]:
        return [datetime.datetime.fromtimestamp(seconds, zone).utcoffset() for zone in (real, ruled)]

    start = int(datetime.datetime(year, 1, 1, tzinfo=datetime.timezone.utc).timestamp())
    days = range(start, start + 367 * 86400, 86400)
    daily = [offsets(day) for day in days]
    changing = [day for day, today, tomorrow in zip(days, daily, daily[1:]) if today != tomorrow]
    finely = [offsets(seconds) for day in changing for seconds in range(day, day + 86400, 1800)]
    return all(one == other for one, other in daily + finely)


def main() -> None:
    groups: dict[tuple[str, int], list[str]] = collections.defaultdict(list)
    for name in sorted(zoneinfo.available_timezones() - {"localtime", "Factory"}):
        rule = rule_of(name)
        real, ruled = zoneinfo.ZoneInfo(name), zone_of(rule)
        wrong = (year for year in range(LAST_YEAR, FIRST_YEAR - 1, -1) if not agrees_in(year, real, ruled))
        groups[rule, next(wrong, FIRST_YEAR - 1) + 1].append(name)
    for (rule, since), names in sorted(groups.items()):
        print(rule, since, *names, sep="\t")


if __name__ == "__main__":
    main()
