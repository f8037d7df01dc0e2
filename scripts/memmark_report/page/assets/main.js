// Opening a process, and the keys that work anywhere on the page.

/** Whether most of the peak's bytes have whole stacks, so that their outer ends meet. */
function reachesCallers(run, space) {
    let whole = 0;
    eachHolding(space, space.peakSites, (site, bytes) => {
        const outermost = run.stacks[run.sites.stack[site]].at(-1);
        const isWhole = isExact(space, space.peakSites) ? run.frames.source[outermost] !== null :
                                                          run.frames.name[outermost] === 'main';
        if (isWhole) whole += bytes;
    });
    return whole >= space.live[space.peakSites] * 0.7;
}

let wantedProcess;

async function openProcess(process) {
    wantedProcess = process;
    const run = await loadRun(process);
    if (wantedProcess !== process) return;
    const space =
        run.spaces.find(({name}) => name === state.space?.name) ?? run.spaces[run.openingSpace];
    const [point, base = null] = [...run.openingPoints].reverse();
    const named = state.run || point === undefined ? {} : {point, base};
    byId('loading').hidden = true;
    document.querySelector('main').hidden = false;
    update({
        process,
        run,
        ...openingOf(space),
        ...named,
        view: [0, run.duration],
        width: byId('timeline').clientWidth,
        colourBy: 'site',
        callersFirst: reachesCallers(run, space),
    });
}

const onPageKey = keyActions({
    ArrowLeft: (event) => step(choosable(state.space), -1, event.shiftKey),
    ArrowRight: (event) => step(choosable(state.space), 1, event.shiftKey),
    '[': () => step(state.space.markerPoints, -1, false),
    ']': () => step(state.space.markerPoints, 1, false),
    '{': () => step(state.space.markerPoints, -1, true),
    '}': () => step(state.space.markerPoints, 1, true),
    p: () => choose(state.space.peakSites),
    P: () => choose(state.space.peakSites, true),
    e: () => choose(choosable(state.space).at(-1)),
    E: () => choose(choosable(state.space).at(-1), true),
    '+': () => zoomBy(0.5),
    '=': () => zoomBy(0.5),
    '-': () => zoomBy(2),
    '0': zoomOut,
    '/': () => byId('search').focus(),
    t: switchTheme,
    '?': () => byId('help').showModal(),
    Escape: () => state.query ? search('') : stopComparing(),
});

document.documentElement.dataset.theme = prefersDark.matches ? 'dark' : 'light';
try {
    const job = await loadBlock('job');
    Object.assign(state, {measure: job.measure, wholeNames: job.wholeNames});
    byId('whole-names').checked = job.wholeNames;
    update({job});
    await openProcess(state.job.processes[0][0]);
    search(state.job.search);
    setTheme(prefersDark.matches);
    document.onkeydown = (event) => {
        if (!event.target.closest('input:not([type=checkbox]), select, dialog')) onPageKey(event);
    };
} catch (error) {
    byId('loading').hidden = false;
    byId('loading').textContent = `This page cannot be shown: ${error.message}`;
    throw error;
}
