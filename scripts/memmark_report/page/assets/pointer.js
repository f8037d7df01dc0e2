// The mouse and the arrow keys on the timeline.

const SNAP_PIXELS = 8;
const DRAG_PIXELS = 5;

/**
 * Of the ascending `points`, the nearest to the cursor; among those as near, the closest in
 * height.
 */
function nearestPoint(lane, points, x, y) {
    const {xOf, yOf} = state.geometry;
    let nearest;
    let least = Infinity;
    for (const point of points) {
        const across = Math.round(Math.abs(xOf(lane.time[point]) - x));
        const distance = across + Math.abs(yOf(lane.total[point]) - y) / 1e4;
        if (distance < least) [nearest, least] = [point, distance];
    }
    return nearest;
}

/** The point that a click on the chart chooses: the peak and markers draw it from nearby. */
function pointToChoose(x, y) {
    const {space, geometry: {xOf}} = state;
    for (const points of [[space.peakSites], space.markerPoints]) {
        const point = nearestPoint(space, points, x, y);
        if (Math.abs(xOf(space.time[point]) - x) <= SNAP_PIXELS) return point;
    }
    return nearestPoint(space, choosable(space), x, y);
}

function bandAt(point, y) {
    let bytes = 0;
    return state.piled.find((band) => state.geometry.yOf(bytes += band.bytes[point]) <= y);
}

function pointTarget(point, y) {
    const {space} = state;
    const band = bandAt(point, y);
    const lines = [
        `${pointName(space, point)} · ${formatBytes(space.live[point])}`,
        pointPlace(space, point),
        band && `${band.name}: ${formatBytes(band.bytes[point])}`,
    ];
    return {time: space.time[point], lines, click: (event) => choose(point, event.shiftKey)};
}

function regionTarget(row, x) {
    const {xOf} = state.geometry;
    const span = row.find((span) => xOf(span.start) - 1 <= x && x <= xOf(span.end) + 1);
    if (!span) return {lines: []};
    const margin = (span.end - span.start) / 20;
    return {
        stretch: [span.start, span.end],
        lines: [span.name, `${formatTime(span.end - span.start)} on ${span.thread}`],
        click: () => margin && zoomTo(span.start - margin, span.end + margin),
    };
}

function laneTarget(lane, x) {
    const point = nearestPoint(lane, lane.time.keys(), x, 0);
    const isSpace = lane !== state.run.resident;
    const lines = [
        `${lane.name} · ${formatBytes(lane.live[point])}`,
        `at ${formatTime(lane.time[point])}`,
        isSpace && 'Click to look into this space',
    ];
    return {time: lane.time[point], lines, click: () => isSpace && update(openingOf(lane))};
}

/** What is under the cursor: its tooltip's `lines`, its `time` or `stretch`, and its `click`. */
function targetAt({offsetX: x, offsetY: y}) {
    const {regionRows, regionsTop, lanes, lanesTop} = state.geometry;
    const lane = lanes[Math.floor((y - lanesTop) / LANE_HEIGHT)];
    if (lane) return laneTarget(lane, x);
    const row = regionRows[Math.floor((y - regionsTop) / ROW_HEIGHT)];
    if (row) return regionTarget(row, x);
    const label = state.labels.find((label) => {
        return label.row === Math.floor(y / ROW_HEIGHT) && label.left <= x && x <= label.right;
    });
    return pointTarget(label ? label.point : pointToChoose(x, y), y);
}

function listenToTimeline(canvas) {
    let pressedAt = null;
    const draggedTo = ({offsetX}) => {
        if (pressedAt === null || Math.abs(offsetX - pressedAt) < DRAG_PIXELS) return null;
        return [pressedAt, offsetX].sort((a, b) => a - b).map(state.geometry.timeAt);
    };
    canvas.onpointerdown = (event) => {
        if (event.button) return;
        pressedAt = event.offsetX;
        canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
        const stretch = draggedTo(event);
        const target = stretch ? {stretch, lines: []} : targetAt(event);
        drawTimeline(target);
        if (target.lines.length)
            showTooltip(event.clientX, event.clientY, target.lines);
        else
            hideTooltip();
    };
    canvas.onpointerup = (event) => {
        const stretch = draggedTo(event);
        if (stretch)
            zoomTo(...stretch);
        else if (pressedAt !== null)
            targetAt(event).click?.(event);
        pressedAt = null;
    };
    canvas.onpointerleave = canvas.onpointercancel = () => {
        pressedAt = null;
        hideTooltip();
        drawTimeline();
    };
    canvas.ondblclick = zoomOut;
    // The plain wheel is left to scroll the page.
    canvas.addEventListener('wheel', (event) => {
        if (event.ctrlKey || event.metaKey)
            zoomBy(2 ** clamp(event.deltaY / 200, -1, 1), state.geometry.timeAt(event.offsetX));
        else if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY))
            panBy((event.deltaX || event.deltaY) / state.width);
        else
            return;
        event.preventDefault();
    }, {passive: false});
}

listenToTimeline(byId('timeline'));
