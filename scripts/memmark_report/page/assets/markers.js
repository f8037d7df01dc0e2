// Markers on the timeline: a line for each pixel that has any, and as many labels as fit.

const LABEL_WIDTH = 170;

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

/** Gives labels their places ({point, text, x, left, right, row}), first come, first served. */
function placeLabels(pen, markers) {
    const {left, right, labelRows} = state.geometry;
    const labels = [];
    const isFree = (label) => labels.every((other) => {
        const [above, below] = other.row < label.row ? [other, label] : [label, other];
        if (above.row === below.row)
            return label.right + 6 < other.left || label.left > other.right + 6;
        return above.x < below.left - 2 || above.x > below.right + 2;
    });
    for (const marker of markers) {
        const text = pen.fit(pointName(state.space, marker.point), LABEL_WIDTH);
        const width = pen.widthOf(text) + 8;
        const places = [];
        for (const start of [marker.x, marker.x - width]) {
            for (let row = labelRows - 1; row >= 0; row--)
                places.push({...marker, text, row, left: start, right: start + width});
        }
        const place =
            places.find((p) => p.left >= left - AXIS_WIDTH && p.right <= right + 8 && isFree(p));
        if (place) labels.push(place);
    }
    return labels;
}

function drawMarkers(pen) {
    const {left, right, top, bottom} = state.geometry;
    // From the right, because a label's line must not cross the labels in the rows below it.
    const markers = markersInView().reverse();
    let labels = placeLabels(pen, markers);
    if (labels.length < markers.length)
        labels = placeLabels(pen, markers.sort((a, b) => a.rank - b.rank));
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
