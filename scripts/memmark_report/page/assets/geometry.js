// Where the parts of the timeline lie, in CSS pixels.

const AXIS_WIDTH = 62;
const ROW_HEIGHT = 17;
const LABEL_ROWS = 3;
const PLOT_HEIGHT = 210;
const AXIS_HEIGHT = 26;
const LANE_HEIGHT = 46;
const REGION_ROWS = 10;

/** Each thread's regions in rows, outer ones above those nested in them. */
derive('regionRows', ['run'], () => {
    const {spans, names, ticksPerUnit} = state.run;
    const threads = new Map();
    for (const [name, thread, firstTick, lastTick] of spans) {
        const [start, end] = [firstTick / ticksPerUnit, lastTick / ticksPerUnit];
        if (!threads.has(thread)) threads.set(thread, []);
        const rows = threads.get(thread);
        let row = rows.find((row) => row.at(-1).end <= start);
        if (!row) rows.push(row = []);
        row.push({name: names[name], thread: names[thread], start, end});
    }
    return [...threads.values()].flat();
});

/** The points from just before the view to just after it, as [first, end). */
function pointsInView(lane) {
    const [start, end] = state.view;
    let last = lowerBound(lane.time, end);
    while (lane.time[last] === end) last++;
    return [Math.max(0, lowerBound(lane.time, start) - 1), Math.min(lane.time.length, last + 1)];
}

/** The points worth drawing: in each pixel column the first, lowest, highest and last. */
function pointsToDraw(lane, xOf) {
    const [first, end] = pointsInView(lane);
    const points = [];
    for (let point = first; point < end;) {
        const column = Math.floor(xOf(lane.time[point]));
        const opening = point;
        let [lowest, highest] = [point, point];
        for (; point < end && Math.floor(xOf(lane.time[point])) === column; point++) {
            if (lane.total[point] < lane.total[lowest]) lowest = point;
            if (lane.total[point] > lane.total[highest]) highest = point;
        }
        points.push(...new Set([opening, lowest, highest, point - 1].sort((a, b) => a - b)));
    }
    return points;
}

derive('geometry', ['space', 'view', 'width'], () => {
    const {run, space, view: [start, end], width} = state;
    const [left, right] = [AXIS_WIDTH, Math.max(width - 8, AXIS_WIDTH + 1)];
    const labelRows = Math.min(LABEL_ROWS, Math.ceil(space.markerPoints.length / 2));
    const top = labelRows * ROW_HEIGHT + 6;
    const bottom = top + PLOT_HEIGHT;
    const regionRows = state.regionRows.slice(0, REGION_ROWS);
    const regionsTop = bottom + AXIS_HEIGHT;
    const lanesTop = regionsTop + regionRows.length * ROW_HEIGHT + (regionRows.length ? 4 : 0);
    const lanes = [...run.spaces, run.resident].filter((lane) => lane?.top && lane !== space);
    const [first, last] = pointsInView(space);
    const ceiling = Math.max(greatest(space.high.slice(first, last)), 8) * 1.14;
    return {
        left,
        right,
        top,
        bottom,
        labelRows,
        regionRows,
        regionsTop,
        lanes,
        lanesTop,
        ceiling,
        height: lanesTop + lanes.length * LANE_HEIGHT,
        xOf: (time) => left + (time - start) / (end - start) * (right - left),
        timeAt: (x) => start + (clamp(x, left, right) - left) / (right - left) * (end - start),
        yOf: (bytes) => bottom - bytes / ceiling * PLOT_HEIGHT,
    };
});
