// Comparing with a Massif tree, whose small branches are summed and so match no whole stack.

const ALIGN_SHARE = 0.01;
const BELOW_THRESHOLD_FRAME = 0;

/** The leaves of a change, with both points cut at the same branches so that the rest nets out. */
function alignedLeaves() {
    const {space, foundSites} = state;
    const leaves = [];
    compared().forEach((point, side) => {
        const held = new Map();
        eachHolding(space, point, (site, bytes) => held.set(site, (held.get(site) ?? 0) + bytes));
        for (const [site, bytes] of held) {
            if (!bytes) continue;
            const weight = bytes / space.live[point];
            leaves.push({frames: framesOf(site), bytes: side ? bytes : -bytes, weight});
        }
    });
    const aligned = [];
    const pending = [callTree(leaves, {callersFirst: false, byFunction: false})];
    while (pending.length) {
        const node = pending.pop();
        const children = childrenOf(node);
        const kept = children.filter((c) => c.weight >= ALIGN_SHARE && !isPlaceholder(c.frame));
        pending.push(...kept);
        const bytes = kept.reduce((left, child) => left - child.bytes, node.bytes);
        if (!bytes) continue;
        const frames = pathTo(node).slice(1).map(({frame}) => frame);
        if (children.length > kept.length || !frames.length) frames.push(BELOW_THRESHOLD_FRAME);
        const isFound = !foundSites || frames.some((frame) => state.foundFrames?.[frame]);
        aligned.push({frames, layer: 0, isFound, bytes, count: 0, weight: Math.abs(bytes)});
    }
    return aligned;
}
