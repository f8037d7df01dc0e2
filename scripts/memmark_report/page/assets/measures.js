// What the flame graph and the tree show: an amount for each site, by the chosen measure.

/** The two compared points, in time order. */
const compared = () => [state.base, state.point].sort((a, b) => a - b);

function visitChange(visit) {
    const [from, to] = compared();
    eachHolding(state.space, to, visit);
    eachHolding(state.space, from, (site, bytes, blocks) => visit(site, -bytes, -blocks));
}

function visitSurviving(visit) {
    const [from, to] = compared();
    const {space, run: {sites}} = state;
    eachHolding(space, to, (site, bytes, blocks) => {
        if (!space.live[from] || sites.birth[site] >= space.markers[from])
            visit(site, bytes, blocks);
    });
}

/**
 * A block's birth is known only to its interval, so the earlier point must open one or be empty.
 */
function knowsSurvivors() {
    const [from, to] = compared();
    const {space} = state;
    return (space.kind[from] === 'm' || !space.live[from]) && isExact(space, to);
}

const hasHotSites = () => state.space.hot.length > 0 && !needsExactSites(state.query);
const visitHot = (visit) => eachTriple(state.space.hot, visit);

const MEASURES = {
    live: {
        title: 'Live here',
        applies: () => state.base === null,
        each: (visit) => eachHolding(state.space, state.point, visit),
    },
    change: {
        title: 'Grew and shrank',
        applies: () => state.base !== null,
        each: visitChange,
        isSigned: true,
    },
    surviving: {
        title: 'Allocated between, still live',
        applies: () => state.base !== null && knowsSurvivors(),
        each: visitSurviving,
    },
    allocated: {
        title: 'Bytes allocated',
        applies: () => state.base === null && hasHotSites(),
        each: visitHot,
        isWholeRun: true,
    },
    allocations: {
        title: 'Allocations',
        applies: () => state.base === null && hasHotSites(),
        each: visitHot,
        isWholeRun: true,
        isCount: true,
    },
};

const measureNames = () => Object.keys(MEASURES).filter((name) => MEASURES[name].applies());

derive('shown', ['space', 'point', 'base', 'measure', 'query'], () => {
    const {space, point, base, measure, run} = state;
    const name = MEASURES[measure].applies() ? measure : measureNames()[0];
    const bytes = new Float64Array(run.sites.stack.length);
    const counts = new Float64Array(bytes.length);
    MEASURES[name].each((site, moreBytes, moreCount) => {
        bytes[site] += moreBytes;
        counts[site] += moreCount;
    });
    const points = MEASURES[name].isSigned ? [base, point] : [point];
    const isThresholded =
        !MEASURES[name].isWholeRun && points.some((p) => !isExact(space, p) && space.live[p]);
    return {...MEASURES[name], name, bytes, counts, isThresholded};
});

/** One leaf for each stack and layer. A change nets out within a stack, whatever the layer. */
derive('leaves', ['shown', 'layers'], () => {
    const {shown, layers, foundSites, run: {sites}} = state;
    if (shown.isSigned && shown.isThresholded) return alignedLeaves();
    const leaves = new Map();
    shown.bytes.forEach((bytes, site) => {
        if (!bytes && !shown.counts[site]) return;
        const layer = shown.isSigned && !foundSites ? 0 : layers.ofSite[site];
        const key = sites.stack[site] * layers.list.length + layer;
        let leaf = leaves.get(key);
        if (!leaf) {
            const isFound = foundSites?.[site] ?? true;
            leaves.set(key, leaf = {frames: framesOf(site), layer, isFound, bytes: 0, count: 0});
        }
        leaf.bytes += bytes;
        leaf.count += shown.counts[site];
        leaf.weight = Math.abs(shown.isCount ? leaf.count : leaf.bytes);
    });
    return [...leaves.values()];
});

derive('whole', ['leaves'], () => callTree(state.leaves, {}));

/** Two trees with thresholds are cut at different callers, so only their inner ends compare. */
const canStartAtCallers = () => !(state.shown.isSigned && state.shown.isThresholded);

function formatAmount(node) {
    if (state.shown.isCount) return formatCount(node.count);
    return state.shown.isSigned ? signed(node.bytes, formatBytes) : formatBytes(node.bytes);
}

/** The figure that the measure does not go by; empty where it is not known. */
function formatSecondAmount(node) {
    const {isCount, isSigned, isThresholded, isWholeRun} = state.shown;
    if (isThresholded) return '';
    if (isCount) return formatBytes(node.bytes);
    const format = (count) => counted(count, isWholeRun ? 'allocation' : 'block');
    return isSigned ? signed(node.count, format) : format(node.count);
}

function describeAmount(node) {
    const {isCount, isSigned} = state.shown;
    const parts = [formatSecondAmount(node)];
    if (isSigned) {
        const [grew, shrank] = [node.weight + node.bytes, node.weight - node.bytes];
        parts.unshift(`${signed(node.bytes, formatCount)} B`);
        parts.push(`grew ${formatBytes(grew / 2)}, shrank ${formatBytes(shrank / 2)}`);
    } else {
        parts.unshift(isCount ? counted(node.count, 'allocation') : `${formatCount(node.bytes)} B`);
        parts.push(formatShare(node.weight, state.whole.weight));
    }
    return parts.filter(Boolean).join(' · ');
}

const blend = (colour, percent) => `color-mix(in srgb, var(${colour}) ${percent}%, var(--other))`;

/** The colour of the layer that has most of the node, or of its growth. */
function colourOf(node) {
    if (state.shown.isSigned) {
        if (!node.leaves.some((leaf) => leaf.isFound)) return 'var(--overhead)';
        const strength = Math.round(25 + 75 * Math.abs(node.bytes) / (node.weight || 1));
        const colour = node.bytes > 0 ? '--grew' : node.bytes < 0 ? '--shrank' : '--other';
        return blend(colour, strength);
    }
    const {list} = state.layers;
    const weights = list.map(() => 0);
    for (const leaf of node.leaves) weights[leaf.layer] += leaf.weight;
    if (state.foundSites) weights[list.length - 1] *= weights[0] ? 0 : 1;
    const most = Math.max(...weights);
    const strength = Math.round(30 + 70 * most / (node.weight || 1));
    return blend(list[weights.indexOf(most)].colour, strength);
}
