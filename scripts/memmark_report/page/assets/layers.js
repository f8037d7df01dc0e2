// Sorting the sites into the few coloured layers of the timeline.

const LAYER_COUNT = 9;

// A function that allocates more than this share for several callers is split among them:
// one layer named after a helper such as xmalloc would explain nothing.
const SPLIT_SHARE = 0.3;

/** The points at which the colours are known. */
derive('measured', ['space', 'colourBy', 'query'], () => {
    const {space, query, colourBy} = state;
    if (!needsExactSites(query || `${colourBy}:`)) return space.detailed;
    return space.detailed.filter((point) => isExact(space, point) || !space.live[point]);
});

/** The most that each group ever holds. */
function highestByGroup(groupOfSite, groupCount) {
    const highest = new Float64Array(groupCount);
    replay(state.space, state.measured, groupOfSite, groupCount, (point, sums, touched) => {
        for (const group of touched) highest[group] = Math.max(highest[group], sums[group]);
    });
    return highest;
}

/** The callers among which `node` divides, past any that have it all; none if it never does. */
function nextFork(node) {
    let children = childrenOf(node);
    while (children.length === 1 && children[0].weight === node.weight)
        children = childrenOf(children[0]);
    const named = children.filter((child) => !isPlaceholder(child.frame));
    const namedWeight = named.reduce((sum, child) => sum + child.weight, 0);
    return namedWeight > node.weight / 2 ? named : [];
}

/** The frames from the innermost one that has a name, if any has. */
function fromFirstName(frames) {
    const first = frames.findIndex((frame) => !state.run.frames.nameless[frame]);
    return first > 0 && !isPlaceholder(frames[first]) ? frames.slice(first) : frames;
}

function groupsBySite() {
    const {stacks, sites} = state.run;
    const highest = highestByGroup(sites.stack, stacks.length);
    const leaves =
        stacks
            .map(
                (frames, stack) => ({frames: fromFirstName(frames), stack, weight: highest[stack]}))
            .filter((leaf) => leaf.weight);
    const root = callTree(leaves, {callersFirst: false, byFunction: true});
    const limit = SPLIT_SHARE * root.weight;
    const nodes = [];
    const pending = childrenOf(root).filter((node) => !isPlaceholder(node.frame));
    while (pending.length) {
        const node = pending.pop();
        const callers = node.weight > limit ? nextFork(node) : [];
        callers.forEach((caller) => pending.push(caller));
        if (!callers.length) nodes.push(node);
    }
    const groupOfStack = new Int32Array(stacks.length).fill(nodes.length);
    nodes.forEach((node, group) => node.leaves.forEach((leaf) => groupOfStack[leaf.stack] = group));
    const groups = nodes.map((node) => {
        const name = nameOf(node.frame);
        return {name, query: name, via: node.depth > 1 && nameOf(pathTo(node)[1].frame)};
    });
    return {groups, groupOfSite: sites.stack.map((stack) => groupOfStack[stack])};
}

function groupsByColumn(column) {
    const groups = state.run.names.map((name) => ({name, query: `${column}:${name}`}));
    return {groups, groupOfSite: state.run.sites[column]};
}

function groupsBySearch() {
    const groups = [{name: `Matches “${state.query}”`, query: ''}];
    return {groups, groupOfSite: state.foundSites.map((found) => found ? 0 : 1)};
}

/** `list` names the layers, largest first; the last is everything else. */
derive('layers', ['space', 'colourBy', 'foundSites', 'wholeNames'], () => {
    const {groups, groupOfSite} = state.foundSites ? groupsBySearch() :
        state.colourBy === 'site'                  ? groupsBySite() :
                                                     groupsByColumn(state.colourBy);
    const highest = highestByGroup(groupOfSite, groups.length + 1);
    const shown = [...groups.keys()]
                      .filter((group) => groups[group].name && highest[group])
                      .sort((a, b) => highest[b] - highest[a])
                      .slice(0, LAYER_COUNT);
    const layerOfGroup = new Uint8Array(groups.length + 1).fill(shown.length);
    shown.forEach((group, layer) => layerOfGroup[group] = layer);
    const list = shown.map((group, layer) => ({...groups[group], colour: `--layer${layer}`}));
    list.push({name: shown.length ? 'Everything else' : state.space.name, colour: '--other'});
    return {list, ofSite: Uint8Array.from(groupOfSite, (group) => layerOfGroup[group])};
});

/**
 * Estimates the layers between two measured points. A point gets the lower one's layers, and of the
 * higher one's growth as much as stayed live all the way there. The rest is nobody's.
 */
function estimate(series, before, after) {
    const {live} = state.space;
    const [lower, higher] = live[before] <= live[after] ? [before, after] : [after, before];
    const direction = Math.sign(lower - higher);
    let kept = live[higher];
    for (let point = higher + direction; point !== lower; point += direction) {
        kept = Math.min(kept, live[point]);
        const along = kept > live[lower] ? (kept - live[lower]) / (live[higher] - live[lower]) : 0;
        const shrink = live[point] < live[lower] ? live[point] / live[lower] : 1;
        for (const bytes of series)
            bytes[point] = shrink * (bytes[lower] + along * (bytes[higher] - bytes[lower]));
    }
}

/** The timeline's bands, each with its bytes at every point. */
derive('bands', ['layers'], () => {
    const {space, measured, layers: {list, ofSite}} = state;
    const named = list.slice(0, -1).map(() => new Float64Array(space.time.length));
    replay(
        space, measured, ofSite, list.length,
        (point, sums) => { named.forEach((bytes, layer) => bytes[point] = sums[layer]); });
    for (let i = 1; i < measured.length; i++) estimate(named, measured[i - 1], measured[i]);
    const last = measured.at(-1);
    for (let point = last + 1, kept = 1; point < space.live.length; point++) {
        kept = Math.min(kept, space.live[point] / (space.live[last] || 1));
        for (const bytes of named) bytes[point] = kept * bytes[last];
    }
    const rest = space.live.map((live, point) => {
        return Math.max(0, named.reduce((left, bytes) => left - bytes[point], live));
    });
    const bands = list.map((layer, i) => ({...layer, bytes: named[i] ?? rest}));
    if (space.extra)
        bands.push({name: 'Allocator overhead', colour: '--overhead', bytes: space.extra});
    if (space.stacks) bands.push({name: 'Stacks', colour: '--stacks', bytes: space.stacks});
    return bands.filter((band) => band.bytes.some((bytes) => bytes >= 1));
});

/** The bands from the bottom up. The steadiest lie lowest, so that the others do not bend them. */
derive('piled', ['bands'], () => {
    const steadiness = ({bytes, query}) =>
        query === undefined ? 0 : bytes.reduce((sum, more) => sum + more, 0) / greatest(bytes);
    const ranked = state.bands.map((band) => [steadiness(band), band]);
    return ranked.sort((a, b) => b[0] - a[0]).map(([, band]) => band);
});
