// The flame graph: a box for each function, as wide as its amount.

const FRAME_HEIGHT = 21;
const NARROWEST_PIXELS = 3;

function frameBox(node, left, width, isOuter) {
    const pixels = width * state.width;
    const style = {
        left: `${100 * left}%`,
        width: `${100 * width}%`,
        top: `${node.depth * FRAME_HEIGHT}px`,
        '--colour': node.parent ? colourOf(node) : 'var(--other)',
    };
    const attributes =
        {class: `frame clip${isOuter ? ' outer' : ''}`, role: 'treeitem', tabindex: -1, style};
    const box = element('div', {...attributes, 'aria-level': node.depth + 1});
    if (pixels > 22)
        box.append(briefly(titleOf(node), pixels / 7), element('span', {}, formatAmount(node)));
    else
        box.ariaLabel = `${titleOf(node)} ${formatAmount(node)}`;
    box.style.fontWeight = state.foundFrames?.[node.frame] ? 700 : '';
    return Object.assign(box, {node});
}

/** Fills `graph` with `zoomed` at full width, under its path; returns each node's box. */
function drawFlame(graph, zoomed) {
    const boxes =
        new Map(pathTo(zoomed).map((node) => [node, frameBox(node, 0, 1, node !== zoomed)]));
    let depth = zoomed.depth;
    const pending = [[zoomed, 0]];
    while (pending.length) {
        let [node, left] = pending.pop();
        for (const child of childrenOf(node)) {
            const width = child.weight / zoomed.weight;
            if (width * state.width < NARROWEST_PIXELS) break;
            boxes.set(child, frameBox(child, left, width, false));
            pending.push([child, left]);
            depth = Math.max(depth, child.depth);
            left += width;
        }
    }
    graph.replaceChildren();
    boxes.forEach((box) => graph.append(box));
    graph.style.height = `${(depth + 1) * FRAME_HEIGHT}px`;
    boxes.get(zoomed).tabIndex = 0;
    return boxes;
}

/** The leaves, with each run of nameless frames in one object as a single frame. */
function withoutNamelessRuns(leaves) {
    const {nameless, name} = state.run.frames;
    if (state.wholeNames || !nameless.includes(1)) return leaves;
    const isNew = (frame, i, frames) => !nameless[frame] || name[frame] !== name[frames[i - 1]];
    return leaves.map((leaf) => ({...leaf, frames: leaf.frames.filter(isNew)}));
}

function flameGraph() {
    const callersFirst = state.callersFirst && canStartAtCallers();
    const root = callTree(withoutNamelessRuns(state.leaves), {callersFirst, byFunction: true});
    const graph = element('div', {class: 'flame', role: 'tree', 'aria-label': 'Flame graph'});
    let zoomed = root;
    let boxes = drawFlame(graph, root);
    const zoom = (node) => {
        zoomed = node;
        boxes = drawFlame(graph, node);
        boxes.get(node).focus({preventScroll: true});
    };
    const beside = (node, direction) => {
        const row = [...boxes.values()].filter((box) => box.node.depth === node.depth);
        row.sort((a, b) => a.offsetLeft - b.offsetLeft);
        return row[row.indexOf(boxes.get(node)) + direction];
    };
    const keys = {
        ArrowUp: ({target}) => moveFocus(boxes.get(target.node.parent)),
        ArrowDown: ({target}) =>
            moveFocus(boxes.get(childrenOf(target.node).find((n) => boxes.has(n)))),
        ArrowLeft: ({target}) => moveFocus(beside(target.node, -1)),
        ArrowRight: ({target}) => moveFocus(beside(target.node, 1)),
        Enter: ({target}) => zoom(target.node),
        ' ': ({target}) => zoom(target.node),
    };
    graph.onkeydown = (event) => {
        keyActions(zoomed === root ? keys : {...keys, Escape: () => zoom(root)})(event);
    };
    graph.onclick = ({target}) => {
        const box = target.closest('.frame');
        if (box) zoom(box.node);
    };
    explainNodes(graph, '.frame');
    return graph;
}

/** Gives the items of `container` a tooltip, under the mouse and on keyboard focus. */
function explainNodes(container, selector) {
    container.onmousemove = ({target, clientX, clientY}) => {
        const item = target.closest(selector);
        if (item?.node)
            showTooltip(clientX, clientY, describeNode(item.node));
        else
            hideTooltip();
    };
    container.addEventListener('focusin', ({target}) => {
        if (!target.node || !target.matches(':focus-visible')) return;
        const {left, width, bottom} = target.getBoundingClientRect();
        showTooltip(left + width / 2, bottom - 10, describeNode(target.node));
    });
    container.onmouseleave = hideTooltip;
    container.addEventListener('focusout', hideTooltip);
}
