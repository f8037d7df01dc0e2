// The tree, line by line as in Massif: each allocating line, and under it the lines that called it.

// An opened branch first lists only the callers that have this share of it.
const LISTED_SHARE = 0.01;
const BRANCHES_AT_ONCE = 30;

// Branches with this share open by themselves, until the tree has about this many rows.
const OPEN_SHARE = 0.1;
const OPEN_ROWS = 60;

function branchRow(node) {
    const share = formatShare(node.weight, state.whole.weight);
    const {isSigned} = state.shown;
    const tone = !isSigned ? '' : node.bytes > 0 ? 'grew' : 'shrank';
    const attributes = {
        class: `branch${state.foundFrames?.[node.frame] ? ' found' : ''}`,
        role: 'treeitem',
        tabindex: -1,
        'aria-level': node.depth + 1,
        'aria-expanded': node.leaves.some((leaf) => leaf.frames.length > node.depth) ? false :
                                                                                       undefined,
    };
    const bar = {'--share': share, '--colour': colourOf(node)};
    const place = sourceOf(node) || (node.parent && state.run.frames.object[node.frame]);
    const second = formatSecondAmount(node);
    const row = element(
        'div', attributes,
        element('span', {class: `amount bar ${tone}`, style: bar}, formatAmount(node)),
        !isSigned && element('span', {class: 'share muted'}, share),
        second && element('span', {class: 'count muted'}, second),
        element('span', {class: 'name clip', style: indent(node.depth)}, titleOf(node)),
        element('span', {class: 'muted'}, place));
    return Object.assign(row, {node});
}

const indent = (depth) => ({'margin-left': `${Math.min(depth, 40) * 12}px`});

/** The rows of a node's children from `first` on, with a last row that sums those left out. */
function childRows(node, first) {
    const children = childrenOf(node);
    const large = children.filter((child) => child.weight >= LISTED_SHARE * node.weight).length;
    let end = first + Math.min(BRANCHES_AT_ONCE, first === 0 && large ? large : Infinity);
    if (end + 1 === children.length) end++;
    const rows = children.slice(first, end).map(branchRow);
    const rest = children.slice(end);
    if (rest.length) {
        const sum = callTree(rest.flatMap((child) => child.leaves), {});
        const row = branchRow(sum);
        row.querySelector('.name').replaceWith(element(
            'span', {class: 'name muted', style: indent(node.depth + 1)},
            `${formatCount(rest.length)} more`));
        row.ariaLevel = node.depth + 2;
        row.ariaExpanded = false;
        rows.push(Object.assign(row, {node: null, more: () => childRows(node, end)}));
    }
    return rows;
}

function toggleBranch(row) {
    if (row.more) {
        const rows = row.more();
        row.replaceWith(...rows);
        moveFocus(rows[0]);
    } else if (row.ariaExpanded === 'false') {
        row.ariaExpanded = true;
        row.after(...childRows(row.node, 0));
    } else if (row.ariaExpanded === 'true') {
        row.ariaExpanded = false;
        while (+row.nextSibling?.ariaLevel > +row.ariaLevel) row.nextSibling.remove();
    }
}

function parentRow(row) {
    let above = row;
    while (above && +above.ariaLevel >= +row.ariaLevel) above = above.previousSibling;
    return above;
}

function siteTree() {
    const leaves = state.leaves.filter((leaf) => leaf.isFound && leaf.weight);
    const root = callTree(leaves, {callersFirst: false, byFunction: false});
    const tree = element('div', {role: 'tree', 'aria-label': 'Tree'}, branchRow(root));
    if (state.query) tree.querySelector('.name').textContent = 'All that matches';
    tree.firstChild.tabIndex = 0;
    for (let level = 1; level <= 6; level++) {
        for (const row of tree.querySelectorAll(`[aria-level="${level}"]`)) {
            const isLarge = row.node?.weight >= OPEN_SHARE * root.weight;
            if (isLarge && tree.childElementCount < OPEN_ROWS) toggleBranch(row);
        }
    }
    tree.onclick = ({target}) => {
        const row = target.closest('.branch');
        if (!row || !getSelection().isCollapsed) return;
        moveFocus(row);
        toggleBranch(row);
    };
    const isOpen = (row) => row.ariaExpanded === 'true';
    tree.onkeydown = keyActions({
        ArrowUp: ({target}) => moveFocus(target.previousSibling),
        ArrowDown: ({target}) => moveFocus(target.nextSibling),
        ArrowRight: ({target}) =>
            isOpen(target) ? moveFocus(target.nextSibling) : toggleBranch(target),
        ArrowLeft: ({target}) =>
            isOpen(target) ? toggleBranch(target) : moveFocus(parentRow(target)),
        Home: () => moveFocus(tree.firstChild),
        End: () => moveFocus(tree.lastChild),
        Enter: ({target}) => toggleBranch(target),
        ' ': ({target}) => toggleBranch(target),
    });
    explainNodes(tree, '.branch');
    return tree;
}
