// Drawing the timeline. The chart is kept on a hidden canvas, so a moving cursor redraws little.

const chartCanvas = document.createElement('canvas');

function drawAxes(pen) {
    const {left, right, bottom, ceiling, xOf, yOf} = state.geometry;
    for (const [bytes, text] of axisTicks(0, ceiling, 6, BYTE_SCALE)) {
        pen.use(bytes ? '--grid' : '--line').box(left, Math.round(yOf(bytes)), right - left, 1);
        pen.use('--muted').text(text, left - 8, yOf(bytes), 'right');
    }
    for (const [time, text] of axisTicks(
             ...state.view, Math.max(2, (right - left) / 90), timeScale())) {
        const x = Math.min(xOf(time), right + 8 - pen.widthOf(text) / 2);
        pen.use('--muted').text(text, x, bottom + 16, 'center');
    }
}

/** Whether the lane rose visibly above both this point and the one before, between them. */
const isSpike = (lane, point) =>
    lane.high[point] > 1.02 * Math.max(lane.total[point - 1], lane.total[point]);

function drawSpikes(pen, lane, yOf) {
    if (!lane.excess) return;
    const {xOf} = state.geometry;
    const [first, end] = pointsInView(lane);
    const tops = new Map();
    for (let point = Math.max(1, first); point < end; point++) {
        if (!isSpike(lane, point)) continue;
        const [from, to] =
            [point - 1, point].map((p) => Math.round(clamp(xOf(lane.time[p]), 0, state.width)));
        for (let x = from; x < Math.max(to, from + 1); x++)
            tops.set(x, Math.max(tops.get(x) ?? 0, lane.high[point]));
    }
    pen.use('--other', 0.22);
    for (const [x, bytes] of tops) pen.box(x, yOf(bytes), 1, yOf(0) - yOf(bytes));
}

function drawBands(pen) {
    const {space, geometry: {bottom, xOf, yOf}} = state;
    const points = pointsToDraw(space, xOf);
    const xs = points.map((point) => xOf(space.time[point]));
    let tops = points.map((point) => space.total[point]);
    const outline = tops.map(yOf);
    drawSpikes(pen, space, yOf);
    // Each band is painted down to the axis, over those above it: no seams show between them.
    for (const {colour, bytes} of [...state.piled].reverse()) {
        pen.use(colour).area(xs, tops.map(yOf), bottom);
        tops = tops.map((top, i) => top - bytes[points[i]]);
    }
    pen.use('--muted', 0.7).line(xs, outline);
    pen.use('--muted');
    for (const x of new Set(state.measured.map((point) => Math.round(xOf(space.time[point])))))
        pen.upright(x, bottom + 1, bottom + 5);
}

function drawPeak(pen) {
    const {space, view: [start, end], geometry: {left, right, xOf, yOf}} = state;
    const {peak} = space;
    if (!space.live[peak] || space.time[peak] < start || space.time[peak] > end) return;
    const [x, y] = [xOf(space.time[peak]), yOf(space.total[peak])];
    const text = `Peak ${formatBytes(space.live[peak])}`;
    const width = pen.widthOf(text) + 12;
    const flag = clamp(x - width / 2, left, right - width);
    pen.use('--peak').dot(x, y, 3.5);
    pen.box(flag, y - 24, width, 17, 4);
    pen.use('--card').text(text, flag + 6, y - 15);
}

function drawRegions(pen) {
    const {left, right, regionRows, regionsTop, xOf} = state.geometry;
    regionRows.forEach((row, index) => {
        const y = regionsTop + index * ROW_HEIGHT;
        if (row[0].thread !== regionRows[index - 1]?.[0].thread)
            pen.use('--muted').text(
                pen.fit(row[0].thread.split(' (')[0], left - 8), left - 8, y + 8, 'right');
        let drawnTo = 0;
        for (const span of row) {
            const [from, to] = [Math.max(left, xOf(span.start)), Math.min(right, xOf(span.end))];
            if (to < from || to < drawnTo) continue;
            const width = Math.max(1, to - from - 1);
            const isFound = state.query && state.matches(span.name);
            pen.use(isFound ? '--accent' : '--region').box(from, y, width, ROW_HEIGHT - 2, 3);
            if (width > 24)
                pen.use(isFound ? '--card' : '--text')
                    .text(pen.fit(span.name, width - 8), from + 4, y + 8);
            drawnTo = from + width;
        }
    });
}

function drawLane(pen, lane, index) {
    const {left, right, lanesTop, xOf} = state.geometry;
    const top = lanesTop + index * LANE_HEIGHT;
    const bottom = top + LANE_HEIGHT - 4;
    const yOf = (bytes) => bottom - bytes / lane.top * (LANE_HEIGHT - 20);
    const points = pointsToDraw(lane, xOf);
    const xs = points.map((point) => xOf(lane.time[point]));
    const ys = points.map((point) => yOf(lane.total[point]));
    const colour = lane === state.run.resident ? '--muted' : '--accent';
    pen.use('--line').box(left, bottom, right - left, 1);
    pen.between(left, right, () => {
        drawSpikes(pen, lane, yOf);
        pen.use('--card').area(xs, ys, bottom);
        pen.use(colour, 0.18).area(xs, ys, bottom);
        pen.use(colour).line(xs, ys);
    });
    const title = `${pen.fit(lane.name, 240)} · peak ${formatBytes(lane.peakBytes)}`;
    pen.use('--text').text(title, left + 2, top + 8);
}

derive('labels', ['geometry', 'bands', 'theme'], () => {
    const {left, right, height, lanes} = state.geometry;
    const pen = new Pen(chartCanvas, state.width, height);
    drawAxes(pen);
    pen.between(left - 1, right + 1, () => drawBands(pen));
    const labels = drawMarkers(pen);
    drawRegions(pen);
    lanes.forEach((lane, index) => drawLane(pen, lane, index));
    return labels;
});

/** Shows the chart with the selection, and with the cursor's line or stretch of time if any. */
function drawTimeline({time, stretch} = {}) {
    const {space, base, point, geometry: {left, right, top, bottom, height, xOf, yOf}} = state;
    const canvas = byId('timeline');
    canvas.style.height = `${height}px`;
    const pen = new Pen(canvas, state.width, height);
    pen.context.drawImage(chartCanvas, 0, 0, state.width, height);
    const chosen = base === null ? [point] : compared();
    const shade = ([from, to]) => pen.box(xOf(from), top, xOf(to) - xOf(from), height - top);
    pen.between(left - 5, right + 5, () => {
        pen.use('--accent', 0.13);
        if (base !== null) shade(chosen.map((p) => space.time[p]));
        if (stretch) shade(stretch);
        if (time !== undefined) pen.use('--text', 0.45).upright(xOf(time), top, height);
        for (const p of chosen) {
            const [x, y] = [xOf(space.time[p]), yOf(space.total[p])];
            pen.use('--text').box(Math.round(x) - 1, top, 2, bottom - top + 6);
            pen.dot(x, y, 4.5);
        }
    });
    drawPeak(pen);
}

watch(['labels', 'point', 'base'], () => drawTimeline());

new ResizeObserver(() => {
    if (state.run) update({width: byId('timeline').clientWidth});
}).observe(byId('timeline'));
