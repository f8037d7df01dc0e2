// A call tree whose levels are worked out only when they are shown.

/** A node has `leaves` ({frames, bytes, count, ...}), all of which agree in `depth` frames. */
function callNode(parent, frame) {
    const depth = parent ? parent.depth + 1 : 0;
    return {parent, frame, depth, leaves: [], bytes: 0, count: 0, weight: 0};
}

function addLeaf(node, leaf) {
    node.leaves.push(leaf);
    node.bytes += leaf.bytes;
    node.count += leaf.count;
    node.weight += leaf.weight;
}

/** `byFunction` merges frames that are shown under one name. */
function callTree(leaves, {callersFirst, byFunction}) {
    const root = callNode(null, null);
    leaves.forEach((leaf) => addLeaf(root, leaf));
    root.shape = {callersFirst, byFunction};
    return root;
}

/** The node's children, heaviest first. */
function childrenOf(node) {
    if (node.children) return node.children;
    const {callersFirst, byFunction} = node.shape;
    const {line, name, whole} = state.run.frames;
    const keys = !byFunction ? line : state.wholeNames ? whole : name;
    const children = new Map();
    for (const leaf of node.leaves) {
        if (leaf.frames.length <= node.depth) continue;
        const frame = leaf.frames[callersFirst ? leaf.frames.length - 1 - node.depth : node.depth];
        const key = keys[frame];
        let child = children.get(key);
        if (!child) children.set(key, child = {...callNode(node, frame), shape: node.shape});
        child.hasManyLines ||= line[child.frame] !== line[frame];
        child.hasManyNames ||= whole[child.frame] !== whole[frame];
        addLeaf(child, leaf);
    }
    node.children = [...children.values()].sort((a, b) => b.weight - a.weight);
    return node.children;
}

/** The nodes from the root to this one. */
function pathTo(node) {
    const path = [];
    for (; node; node = node.parent) path.push(node);
    return path.reverse();
}

function titleOf(node) {
    if (!node.parent) return `All of ${state.space.name}`;
    const {nameless, whole} = state.run.frames;
    return nameless[node.frame] && !node.shape.byFunction ? whole[node.frame] : nameOf(node.frame);
}

/** Drops a name's outer namespaces until it has about `room` letters, since its end says most. */
function briefly(name, room) {
    let rest = name;
    while (rest.length > room && /^\w+(<\.\.\.>)?::/.test(rest))
        rest = rest.slice(rest.indexOf('::') + 2);
    return rest === name ? name : `…${rest}`;
}

/** The source line, or only the file when the node has several lines. */
function sourceOf(node) {
    const source = node.parent ? state.run.frames.source[node.frame] ?? '' : '';
    return node.hasManyLines ? source.replace(/:\d+$/, '') : source;
}

function describeNode(node) {
    const {frames} = state.run;
    if (!node.parent) return [titleOf(node), describeAmount(node)];
    const place = [sourceOf(node), frames.object[node.frame]].filter(Boolean).join(' · ');
    const name = node.hasManyNames ? titleOf(node) : frames.whole[node.frame];
    return [name.slice(0, 1500), place, describeAmount(node)];
}
