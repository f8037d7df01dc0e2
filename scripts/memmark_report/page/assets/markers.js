// Markers on the timeline: a line for each pixel that has any, and as many labels as fit.

const LABEL_WIDTH = 170;
const MANY_MARKERS = 24;

/** How many markers open each phase, so that a loop's labels cannot crowd out the rare ones. */
derive('markersOfPhase', ['run'], () => {
    const counts = new Int32Array(state.run.names.length);
    for (const phase of state.run.markers.phase) counts[phase]++;
    return counts;
});

derive(
    'foundMarkers', ['run', 'query'],
    () => state.query ? state.run.markers.label.map(state.matches) : []);

/** For each pixel column in view, its most notable marker; a lower rank is more notable. */
function markersInView() {
    const {space, view: [start, end], geometry: {xOf}, run: {markers}} = state;
    const columns = new Map();
    for (const point of space.markerPoints) {
        if (space.time[point] < start || space.time[point] > end) continue;
        const marker = latestMarker(space, point);
        const x = Math.round(xOf(space.time[point]));
        const isFound = state.foundMarkers[marker];
        const rank = isFound ? 0 : state.markersOfPhase[markers.phase[marker]];
        if (!(columns.get(x)?.rank <= rank)) columns.set(x, {point, x, rank, isFound});
    }
    return [...columns.values()];
}

/** The places that a label would like, best first. One of many gets only a roomy one, low down. */
function placesFor(pen, marker) {
    const {right, labelRows} = state.geometry;
    const text = pen.fit(pointName(state.space, marker.point), LABEL_WIDTH);
    const width = pen.widthOf(text) + 8;
    const place = (left, row, gap) => ({...marker, text, row, left, right: left + width + gap});
    const rows = [...Array(labelRows).keys()].reverse();
    const places = marker.isOneOfMany ?
        [place(marker.x, labelRows - 1, 30)] :
        [marker.x, marker.x - width].flatMap((left) => rows.map((row) => place(left, row, 0)));
    return places.filter((place) => place.left >= 0 && place.right <= right + 8);
}

function areApart(label, other) {
    const [above, below] = other.row < label.row ? [other, label] : [label, other];
    if (above.row === below.row)
        return label.right + 6 < other.left || label.left > other.right + 6;
    return above.x < below.left - 2 || above.x > below.right + 2;
}

/** Gives labels their places ({point, text, x, left, right, row}), first come, first served. */
function placeLabels(pen, markers) {
    const labels = [];
    for (const marker of markers) {
        const place =
            placesFor(pen, marker).find((p) => labels.every((other) => areApart(p, other)));
        if (place) labels.push(place);
    }
    return labels;
}

/** Every label if they all fit; otherwise the notable ones, and a sample of the rest. */
function chooseLabels(pen, markers) {
    if (markers.length <= MANY_MARKERS) {
        // From the right, because a label's line must not cross the labels in the rows below it.
        const labels = placeLabels(pen, [...markers].reverse());
        if (labels.length === markers.length) return labels;
    }
    const counts = new Map();
    for (const {rank} of markers) counts.set(rank, (counts.get(rank) ?? 0) + 1);
    const ranked = markers.map((m) => ({...m, isOneOfMany: counts.get(m.rank) > MANY_MARKERS}));
    return placeLabels(
        pen, ranked.sort((a, b) => a.rank - b.rank || (a.isOneOfMany ? 0 : b.x - a.x)));
}

function drawMarkers(pen) {
    const {left, right, top, bottom} = state.geometry;
    const markers = markersInView();
    const labels = chooseLabels(pen, markers);
    const isCrowded = markers.length > (right - left) / 12;
    pen.use('--text', isCrowded ? 0.35 : 0.22);
    for (const {x} of markers) pen.upright(x, top - 4, isCrowded ? top : bottom);
    for (const {text, x, left: start, row, isFound} of labels) {
        pen.use(isFound ? '--accent' : '--text', 0.4)
            .upright(x, row * ROW_HEIGHT + 2, isCrowded ? top + 6 : top);
        if (isFound) pen.upright(x, top, bottom);
        pen.use(isFound ? '--accent' : '--text')
            .text(text, start + 4, (row + 0.5) * ROW_HEIGHT + 1);
    }
    return labels;
}
