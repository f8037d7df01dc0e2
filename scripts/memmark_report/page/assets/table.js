// A table that sorts by any column and follows the search.

const ROWS_AT_ONCE = 200;

const CELL_FORMATS = {
    text: (text) => text,
    count: formatCount,
    bytes: formatBytes,
    change: (bytes) => signed(bytes, formatBytes),
    duration: (nanoseconds) => nanoseconds ? formatScaled(nanoseconds, DURATION_SCALE) : '0',
    time: formatTime,
};

const textOrder = new Intl.Collator('en', {numeric: true});

// By table name, so that a table keeps its order when it is drawn again.
const sortings = new Map();

function numberCell(value, kind, most) {
    if (value === null) return element('td', {});
    if (kind !== 'bytes' && kind !== 'change') return element('td', {}, CELL_FORMATS[kind](value));
    const colour = kind === 'bytes' ? '--layer0' : value > 0 ? '--grew' : '--shrank';
    const style = {'--share': formatShare(Math.abs(value), most), '--colour': `var(${colour})`};
    return element(
        'td', {class: 'bar', style, title: `${formatCount(value)} B`}, CELL_FORMATS[kind](value));
}

function sortedRows(rows, columns, sorting) {
    if (!sorting) return rows;
    const column = columns.findIndex(([title]) => title === sorting.title);
    const compare =
        columns[column][1] === 'text' ? textOrder.compare : (a, b) => (a ?? -1) - (b ?? -1);
    return [...rows].sort((a, b) => sorting.direction * compare(a.cells[column], b.cells[column]));
}

/**
 * `columns` are [title, kind]. A row has `cells`, and may have a `depth`, shown while unsorted.
 * `open(row, event)` makes first cells buttons, but for a process that the page leaves out.
 */
function sortableTable(name, {columns, rows, total, open}) {
    const holder = element('div', {});
    const isMatch = (row) =>
        row.cells.some((cell) => typeof cell === 'string' && state.matches(cell));
    const isSearching = state.query && !scopeOf(state.query);
    const found = isSearching ? rows.filter(isMatch) : rows;
    const most = columns.map((_, i) => greatest(rows.map((row) => Math.abs(row.cells[i]) || 0)));
    if (!columns.some(([title]) => title === sortings.get(name)?.title)) sortings.delete(name);
    let limit = ROWS_AT_ONCE;

    const drawRow = (row, isTotal) => element('tr', {}, ...row.cells.map((value, i) => {
        if (columns[i][1] !== 'text')
            return numberCell(value, columns[i][1], isTotal ? 0 : most[i]);
        if (i > 0 || isTotal) return element('td', {class: 'text', title: value}, value);
        const isNested = !sortings.has(name) && !isSearching;
        const style = {'padding-left': `${10 + 16 * (isNested ? row.depth ?? 0 : 0)}px`};
        const button = open && row.process !== null &&
            element('button', {class: 'plain clip', onclick: (event) => open(row, event)}, value);
        return element('td', {class: 'text', title: value, style}, button || value);
    }));

    // A click sorts largest or alphabetically first, a second reverses, a third restores.
    const drawHeading = ([title, kind], i) => {
        const sorting = sortings.get(name);
        const direction = sorting?.title === title ? sorting.direction : 0;
        const first = kind === 'text' ? 1 : -1;
        const onclick = () => {
            if (direction === -first)
                sortings.delete(name);
            else
                sortings.set(name, {title, direction: -direction || first});
            draw();
            holder.querySelectorAll('th button')[i].focus();
        };
        const attributes = {
            class: kind,
            'aria-sort': ['descending', undefined, 'ascending'][direction + 1]
        };
        return element('th', attributes, element('button', {class: 'plain', onclick}, title));
    };

    function showMore() {
        limit += 5 * ROWS_AT_ONCE;
        draw();
        holder.querySelector('.more')?.focus({preventScroll: true});
    }

    function draw() {
        const shown = sortedRows(found, columns, sortings.get(name)).slice(0, limit);
        holder.replaceChildren(element(
            'table', {'aria-label': name},
            element('thead', {}, element('tr', {}, ...columns.map(drawHeading))),
            element('tbody', {}, ...shown.map((row) => drawRow(row, false))),
            total && element('tfoot', {}, drawRow(total, true))));
        if (!found.length) holder.append(element('p', {class: 'empty'}, 'No row matches.'));
        const text = `Show more (${formatCount(found.length - limit)} rows left)`;
        if (found.length > limit)
            holder.append(element('button', {class: 'more', onclick: showMore}, text));
    }

    draw();
    return holder;
}
