// Choosing a point, or two, and saying which they are.

function pointName(space, point) {
    const kind = space.kind[point];
    if (kind === 'm') return state.run.markers.label[latestMarker(space, point)] || '(no label)';
    if (point === space.peak) return 'Peak';
    return kind === 'e' ? 'End' : `Snapshot ${space.snapshot[point]}`;
}

/** When the point was, and after which marker or at which line. */
function pointPlace(space, point) {
    const {markers, names} = state.run;
    const marker = latestMarker(space, point);
    const time = `at ${formatTime(space.time[point])}`;
    if (marker < 0) return time;
    if (space.kind[point] !== 'm') return `${time}, after “${markers.label[marker]}”`;
    return [time, names[markers.source[marker]]].filter(Boolean).join(', ');
}

/** Chooses a point. When comparing, the point that was chosen first stays. */
function choose(point, compare = false) {
    if (point === undefined || point === null) return;
    const base = compare || state.picking ? state.base ?? state.point : null;
    const measure = state.shown.isWholeRun ? 'live' : state.measure;
    const view = viewShowing(state.space.time[point]);
    update({point, base: base === point ? null : base, picking: false, measure, view});
}

/** Chooses the next of the ascending `points` in a direction, 1 or -1. */
function step(points, direction, compare) {
    const next = lowerBound(points, state.point + (direction > 0 ? 1 : 0));
    choose(points[direction > 0 ? next : next - 1], compare);
}

const stopComparing = () => update({base: null, picking: false});

/** The points that can be chosen: those with sites, unless the profile has none. */
const choosable = (space) => space.detailed.length ? space.detailed : [...space.time.keys()];

const openingOf = (space) => ({space, point: space.peakSites, base: null, picking: false});

function showSelection() {
    const {space, point, base, shown} = state;
    const strong = (text, attributes = {}) => element('b', attributes, text);
    const muted = (text) => element('span', {class: 'muted'}, text);
    let parts;
    if (shown.isWholeRun) {
        parts =
            [strong('Whole run'), ` · ${describeAmount(state.whole).replace(/ · [^·]*%$/, '')}`];
    } else if (base === null) {
        parts = [
            strong(pointName(space, point)),
            ' · ',
            strong(formatBytes(space.live[point])),
            muted(` (${formatCount(space.live[point])} B) ${pointPlace(space, point)}`),
        ];
    } else {
        const [from, to] = compared();
        const change = space.live[to] - space.live[from];
        parts = [
            strong(pointName(space, from)),
            ' → ',
            strong(pointName(space, to)),
            ' · ',
            strong(signed(change, formatBytes), {class: change > 0 ? 'grew' : 'shrank'}),
            muted(` (${signed(change, formatCount)} B) from ${formatBytes(space.live[from])}`),
            muted(` to ${formatBytes(space.live[to])}`),
        ];
    }
    byId('selection').replaceChildren(...parts);
}

watch(['whole'], showSelection);
watch(['run', 'base', 'picking'], () => {
    const {base, picking} = state;
    const button = byId('compare');
    button.textContent = picking ? 'Choose the other point…' :
        base === null            ? 'Compare with…' :
                                   'Stop comparing';
    button.setAttribute('aria-pressed', picking || base !== null);
});

byId('compare').onclick = () =>
    state.picking || state.base !== null ? stopComparing() : update({picking: true});
byId('go-previous').onclick = (event) => step(choosable(state.space), -1, event.shiftKey);
byId('go-next').onclick = (event) => step(choosable(state.space), 1, event.shiftKey);
byId('go-peak').onclick = (event) => choose(state.space.peakSites, event.shiftKey);
byId('go-end').onclick = (event) => choose(choosable(state.space).at(-1), event.shiftKey);
