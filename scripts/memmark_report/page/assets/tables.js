// The tables of phases, libraries, threads, markers and processes.

function phaseTable() {
    return sortableTable('Phases', {...state.space.phases, open: (row) => showOnly('phase', row)});
}

/** Picks out what a row's phase, library or thread allocated. */
function showOnly(column, {name, cells}) {
    search(`${column}:${name ?? cells[0]}`);
    update({tab: 'flame'});
}

/** What each library or thread holds at the chosen points, the peak and the end. */
function holdersTable(name, column, title) {
    const {space, point, base, run: {sites, names}} = state;
    const heldAt = (point) => {
        const bytes = new Float64Array(names.length);
        eachHolding(space, point, (site, more) => bytes[sites[column][site]] += more);
        return bytes;
    };
    const end = choosable(space).at(-1);
    const figures = [
        ['At the peak', 'bytes', heldAt(space.peakSites)],
        [`At ${end === space.time.length - 1 ? 'the end' : 'the last tree'}`, 'bytes', heldAt(end)]
    ];
    if (base !== null) {
        const [before, after] = compared().map(heldAt);
        figures.unshift(['Change', 'change', after.map((bytes, i) => bytes - before[i])]);
    } else if (point !== space.peak && point !== end) {
        figures.unshift(['Here', 'bytes', heldAt(point)]);
    }
    const rows =
        names
            .map(
                (name, i) =>
                    ({name, cells: [name || '(not known)', ...figures.map((f) => f[2][i])]}))
            .filter((row) => row.cells.slice(1).some(Boolean))
            .sort((a, b) => Math.abs(b.cells[1]) - Math.abs(a.cells[1]));
    const sums = figures.map((figure) => figure[2].reduce((sum, bytes) => sum + bytes, 0));
    const columns = [[title, 'text'], ...figures.map((figure) => figure.slice(0, 2))];
    const open = (row) => showOnly(column, row);
    return sortableTable(name, {columns, rows, total: {cells: ['Total', ...sums]}, open});
}

function markerTable() {
    const {space, run: {markers, names}} = state;
    const rows = space.markerPoints.map((point, i) => {
        const marker = latestMarker(space, point);
        const change = space.live[point] - (space.live[space.markerPoints[i - 1]] ?? 0);
        const place = [names[markers.source[marker]], names[markers.thread[marker]]];
        return {
            point,
            cells: [pointName(space, point), space.time[point], space.live[point], change, ...place]
        };
    });
    const columns = [
        ['Marker', 'text'],
        ['Time', 'time'],
        ['Live', 'bytes'],
        ['Change', 'change'],
        ['Set at', 'text'],
        ['Thread', 'text'],
    ];
    const open = (row, event) => choose(row.point, event.shiftKey);
    return sortableTable('Markers', {columns, rows, open});
}

function processTable() {
    const {processTable, phaseTable} = state.job;
    return element(
        'div', {},
        sortableTable('Processes', {...processTable, open: (row) => openProcess(row.process)}),
        phaseTable.rows.length && element('br', {}),
        phaseTable.rows.length && sortableTable('Phases across processes', phaseTable));
}
