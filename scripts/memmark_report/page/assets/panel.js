// The tabs under the timeline.

const hasColouring = (column) => state.colourings.some(([name]) => name === column);

// `follows` lists what a tab shows of the selection, beyond the space and the search.
const TABS = {
    flame: {
        title: 'Flame graph',
        draw: flameGraph,
        follows: ['leaves', 'callersFirst', 'width'],
        notes: callNotes,
        showsCalls: true
    },
    tree: {title: 'Tree', draw: siteTree, follows: ['leaves'], notes: callNotes, showsCalls: true},
    phases: {
        title: 'Phases',
        draw: phaseTable,
        notes: () =>
            ['Surviving bytes were allocated in the phase and are live at the end. Choose a phase to see its blocks.'],
        applies: () => state.space.phases.rows.length > 0
    },
    libraries: {
        title: 'Libraries',
        draw: () => holdersTable('Libraries', 'library', 'Library'),
        follows: ['point', 'base'],
        notes: () =>
            [state.shown.isThresholded &&
             'A Massif tree names only some libraries, above its threshold.'],
        applies: () => hasColouring('library'),
    },
    threads: {
        title: 'Threads',
        draw: () => holdersTable('Threads', 'thread', 'Allocated by'),
        follows: ['point', 'base'],
        applies: () => hasColouring('thread'),
    },
    markers: {
        title: 'Markers',
        draw: markerTable,
        notes: () => ['Choose a marker to go to it; hold Shift to compare.'],
        applies: () => state.space.markerPoints.length > 0
    },
    processes: {
        title: 'Processes',
        draw: processTable,
        notes: () => state.job.notes,
        applies: () => state.job.processes.length > 1
    },
};

const tabNames = () => Object.keys(TABS).filter((name) => TABS[name].applies?.() ?? true);
const openTab = () => tabNames().includes(state.tab) ? state.tab : 'flame';

function whyEmpty() {
    const {space, point, base, shown} = state;
    if (![point, base ?? point].every((p) => hasSites(space, p)))
        return 'No call stacks are kept for this point.';
    if (shown.isThresholded && needsExactSites(state.query))
        return 'Phases and threads are known only at markers, the peak and the end.';
    if (state.whole.weight) return null;
    return shown.isSigned ? 'No site changed between these points.' : 'Nothing is live here.';
}

function callNotes() {
    const {shown, query, leaves, whole} = state;
    const found = callTree(leaves.filter((leaf) => leaf.isFound), {});
    return [
        query &&
            `Stacks that match: ${formatAmount(found)}` +
                (shown.isSigned ? '.' : ` (${formatShare(found.weight, whole.weight)}).`),
        shown.isSigned && 'Red grew and blue shrank; a bar’s width counts both.',
        shown.isThresholded &&
            'From a Massif tree: small sites and callers are summed below its threshold.',
        ...state.run.omissions,
    ];
}

watch(['space', 'tab', 'shown', 'callersFirst'], () => {
    const tab = openTab();
    const {showsCalls} = TABS[tab];
    showChoices(
        'tabs', tabNames().map((name) => [name, TABS[name].title]), tab, (tab) => update({tab}));
    const measures = showsCalls ? measureNames().map((name) => [name, MEASURES[name].title]) : [];
    showChoices('measures', measures, state.shown.name, (measure) => update({measure}));
    const directions = tab === 'flame' && canStartAtCallers() ?
        [[true, 'Callers first'], [false, 'Allocators first']] :
        [];
    showChoices(
        'direction', directions, state.callersFirst, (callersFirst) => update({callersFirst}));
    const {name, whole} = state.run.frames;
    byId('whole-names-label').hidden = !showsCalls || name.every((text, i) => text === whole[i]);
});

watch(['space', 'tab', 'query', 'leaves', 'point', 'base', 'callersFirst', 'width'], (changed) => {
    const {draw, follows = [], notes = () => [], showsCalls} = TABS[openTab()];
    if (!['space', 'tab', 'query', ...follows].some((key) => changed.has(key))) return;
    const panel = byId('panel');
    const hadFocus = panel.contains(document.activeElement);
    const excuse = showsCalls && whyEmpty();
    hideTooltip();
    panel.replaceChildren(excuse ? element('p', {class: 'empty'}, excuse) : draw());
    if (hadFocus) panel.querySelector('[tabindex="0"], button')?.focus({preventScroll: true});
    byId('panel-note').textContent = excuse ? '' : notes().filter(Boolean).join(' ');
});

byId('whole-names').onchange = (event) => update({wholeNames: event.target.checked});
