"""The design's definitions, worked out the slow and obvious way."""

from collections import Counter, defaultdict, namedtuple

Block = namedtuple("Block", "size site")
PAGE = 4096


class Model:
    def __init__(self):
        self.blocks = defaultdict(dict)  # by space, then by address; a mapping is its pages
        self.regions = defaultdict(list)
        self.interval = "(start)"
        self.at_markers = []
        self.peaks = defaultdict(lambda: (0, {}))
        self.use = defaultdict(Counter)  # by (kind, name, space)
        self.calls = Counter({("interval", "(start)"): 1})
        self.last_block = {}
        self.short_lived = 0

    def live(self, space):
        return sum(block.size for block in self.blocks[space].values())

    def sites(self, space):
        sums = Counter()
        for block in self.blocks[space].values():
            sums[block.site] += block.size
        return {site: size for site, size in sums.items() if size}

    def _path(self, thread):
        return list(dict.fromkeys(self.regions[thread] or self.regions[0]))

    def _charge(self, thread, space, **amounts):
        self.use["interval", self.interval, space].update(amounts)
        for name in self._path(thread):
            self.use["region", name, space].update(amounts)

    def add(self, thread, space, addresses, size, stack):
        region = (self._path(thread) or [None])[-1]
        site = (stack, f"t{thread}", region, len(self.at_markers))
        self.blocks[space].update(dict.fromkeys(addresses, Block(size, site)))
        self._charge(thread, space, allocated=size * len(addresses), allocations=1)
        if space == "heap":
            self.last_block[thread] = addresses[0]

    def remove(self, thread, space, addresses):
        for address in addresses:
            if block := self.blocks[space].pop(address, None):
                self._charge(thread, space, freed=block.size)
                self.short_lived += space == "heap" and self.last_block.get(thread) == address

    def mark(self, label):
        self.at_markers.append({space: self.sites(space) for space in list(self.blocks)})
        self.interval = label
        self.calls["interval", label] += 1

    def begin(self, thread, name):
        self.regions[thread].append(name)
        self.calls["region", name] += 1

    def after_event(self):
        open_phases = {("region", name) for names in self.regions.values() for name in names}
        for space in list(self.blocks):
            live = self.live(space)
            if live > self.peaks[space][0]:
                self.peaks[space] = live, self.sites(space)
            for kind, name in open_phases | {("interval", self.interval)}:
                use = self.use[kind, name, space]
                use["peak"] = max(use["peak"], live)
