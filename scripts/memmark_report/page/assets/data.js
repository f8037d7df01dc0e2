// The profile inside the page, and what its sites hold at a point. payload.py describes the data.

async function loadBlock(id) {
    const text = atob(byId(id).textContent);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
    return new Response(stream).json();
}

/** The first index of the ascending `values` that holds `value` or more. */
function lowerBound(values, value) {
    let low = 0;
    let high = values.length;
    while (low < high) {
        const middle = (low + high) >> 1;
        if (values[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const greatest = (values) => values.reduce((most, value) => Math.max(most, value), 0);

function accumulate(steps) {
    for (let i = 1; i < steps.length; i++) steps[i] += steps[i - 1];
}

/** A change says what a site now holds. As growth, changes can be summed in any grouping. */
function turnIntoGrowth(changes, siteCount) {
    for (const column of [1, 2]) {
        const held = new Float64Array(siteCount);
        for (let i = 0; i < changes.length; i += 3) {
            changes[i + column] -= held[changes[i]];
            held[changes[i]] += changes[i + column];
        }
    }
}

/** A column's value at a point. A column that the profile does not have is null. */
const at = (column, point) => column ? column[point] : 0;

async function loadRun(process) {
    const run = await loadBlock(`process-${process}`);
    accumulate(run.sites.birth);
    accumulate(run.sites.stack);
    run.sites.phase = run.sites.context.map((context) => run.contexts[context][0]);
    for (const lane of [...run.spaces, run.resident].filter(Boolean)) {
        for (const [name, steps] of Object.entries(lane.stepped)) {
            accumulate(steps ?? []);
            lane[name] = steps;
        }
        lane.time = lane.time.map((time) => time / run.ticksPerUnit);
        lane.total = lane.live.map((live, i) => live + at(lane.extra, i) + at(lane.stacks, i));
        lane.high = lane.total.map((total, i) => total + at(lane.excess, i));
        lane.top = greatest(lane.high);
    }
    for (const space of run.spaces) {
        turnIntoGrowth(space.changes, run.sites.stack.length);
        const points = [...space.time.keys()];
        space.detailed = points.filter((point) => hasSites(space, point));
        space.markerPoints = points.filter((point) => space.kind[point] === 'm');
    }
    run.duration = greatest(run.spaces.map((space) => space.time.at(-1) ?? 0)) || 1;
    return run;
}

/** Whether every site's bytes are known at the point. A sample's tree has a threshold. */
const isExact = (space, point) => space.exact[point] === 'x';
const hasSites = (space, point) => isExact(space, point) || point in space.trees;

/** The marker that was set at the point, or most recently before it; -1 when there is none. */
const latestMarker = (space, point) => space.markers[point] - 1;

/** Calls visit(site, bytes, count) for each triple of a flat list. */
function eachTriple(flat, visit, start = 0, end = flat.length) {
    for (let i = start; i < end; i += 3) visit(flat[i], flat[i + 1], flat[i + 2]);
}

/** Calls visit(site, bytes, blocks) with amounts that add up to what the sites hold at `point`. */
function eachHolding(space, point, visit) {
    if (isExact(space, point))
        eachTriple(space.changes, visit, 0, space.changed[point]);
    else
        eachTriple(space.trees[point] ?? [], visit);
}

/**
 * Goes through points that have sites, in order. `sums` then holds the bytes of each group,
 * and `touched` lists the groups that may have changed: the cost follows the changes alone.
 */
function replay(space, points, groupOfSite, groupCount, visit) {
    const exactSums = new Float64Array(groupCount);
    const treeSums = new Float64Array(groupCount);
    let done = 0;
    for (const point of points) {
        const sums = isExact(space, point) ? exactSums : treeSums;
        const touched = [];
        const add = (site, bytes) => {
            sums[groupOfSite[site]] += bytes;
            touched.push(groupOfSite[site]);
        };
        if (sums === exactSums) {
            eachTriple(space.changes, add, done, space.changed[point]);
            eachTriple(
                space.changes, (site, bytes) => add(site, -bytes), space.changed[point], done);
            done = space.changed[point];
        } else {
            eachTriple(space.trees[point], add);
        }
        visit(point, sums, touched);
        if (sums === treeSums) touched.forEach((group) => treeSums[group] = 0);
    }
}

/** The frames of a site, innermost first. */
const framesOf = (site) => state.run.stacks[state.run.sites.stack[site]];
const nameOf = (frame) => state.run.frames[state.wholeNames ? 'whole' : 'name'][frame];

/** Whether a frame only stands for frames that are not known. */
const isPlaceholder = (frame) => state.run.frames.source[frame] === null;
