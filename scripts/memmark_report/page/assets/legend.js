// What surrounds the timeline: the choice of space and colouring, the legend and the note.

const COLOURINGS =
    [['site', 'Site'], ['library', 'Library'], ['phase', 'Phase'], ['thread', 'Thread']];

/** Colourings that tell at least two things apart; libraries are offered even when there is one. */
derive('colourings', ['run'], () => COLOURINGS.filter(([column]) => {
    if (column === 'site') return true;
    const known = new Set(state.run.sites[column].filter((name) => state.run.names[name]));
    return known.size > (column === 'library' ? 0 : 1);
}));

// A search has colours of its own.
watch(['colourings', 'colourBy', 'query'], () => {
    showChoices('colour-by', state.colourings, state.query ? null : state.colourBy, (colourBy) => {
        search('');
        update({colourBy});
        byId('colour-by').querySelector('[aria-pressed=true]').focus();
    });
    byId('colour-by').previousElementSibling.hidden = byId('colour-by').hidden;
});

watch(['space'], () => {
    const choices = state.run.spaces.map((space) => [space, space.name]);
    showChoices('spaces', choices, state.space, (space) => update(openingOf(space)));
});

function legendItem({name, via, query, colour, bytes}) {
    const [from, to] = compared();
    const amount = state.base === null ? formatBytes(Math.round(bytes[state.point])) :
                                         signed(bytes[to] - bytes[from], formatBytes);
    const title = via ? `${name}, through ${via}` : name;
    const content =
        [briefly(name, 28), via && element('span', {class: 'muted'}, ` › ${briefly(via, 0)}`)];
    const label = query === undefined ?
        element('span', {class: 'clip', title}, ...content) :
        element('button', {class: 'plain clip', title, onclick: () => search(query)}, ...content);
    const swatch = element('span', {class: 'swatch', style: {'--colour': `var(${colour})`}});
    return element('li', {}, swatch, label, element('span', {class: 'amount'}, amount));
}

watch(['bands', 'point', 'base'], () => {
    const legend = byId('legend');
    const hadFocus = legend.contains(document.activeElement);
    legend.replaceChildren(...state.bands.map(legendItem));
    if (hadFocus) legend.querySelector('button')?.focus();
});

watch(['labels'], () => {
    const {space, labels, regionRows, view: [start, end], colourBy} = state;
    const markers =
        space.markerPoints.filter((p) => start <= space.time[p] && space.time[p] <= end);
    const hiddenRows = regionRows.length - state.geometry.regionRows.length;
    const hasSpikes = space.high.some((_, point) => isSpike(space, point));
    const notes = [
        {B: 'Time is bytes allocated and freed.', i: 'Time is instructions.'}[state.run.unit],
        state.measured.length < space.time.length && state.layers.list.length > 1 &&
            'Colours are measured at the ticks and estimated between.',
        colourBy === 'phase' && !state.query &&
            'A block has the colour of the phase that allocated it.',
        hasSpikes && 'Pale columns are highs between snapshots.',
        markers.length > labels.length &&
            `${labels.length} of ${
                formatCount(markers.length)} markers are named; zoom in for more.`,
        hiddenRows > 0 && `${counted(hiddenRows, 'more row')} of regions: see Phases.`,
        ...state.run.timelineNotes,
    ];
    byId('timeline-note').textContent = notes.filter(Boolean).join(' ');
});
