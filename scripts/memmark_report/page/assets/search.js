// Which frames and sites the search matches.

/** A search such as `phase:solve` asks for exactly that phase, library or thread. */
function scopeOf(query) {
    const [, column, name] = query.match(/^(phase|library|thread):(.*)$/) ?? [];
    return column && {column, name};
}

/** A Massif tree and the whole run's counts do not tell phases or threads. */
const needsExactSites = (query) => /^(phase|thread):/.test(query);

derive('matches', ['query'], () => {
    const scope = scopeOf(state.query);
    const lower = state.query.toLowerCase();
    return (text) => scope ? text === scope.name : text.toLowerCase().includes(lower);
});

derive('foundFrames', ['run', 'query'], () => {
    if (!state.query || scopeOf(state.query)) return null;
    const {name, whole, source, object} = state.run.frames;
    return name.map((_, i) => [name[i], whole[i], source[i] ?? '', object[i]].some(state.matches));
});

derive('foundSites', ['foundFrames'], () => {
    const {query, foundFrames, run: {stacks, sites, names, contexts}} = state;
    if (!query) return null;
    const scope = scopeOf(query);
    if (!scope) {
        const found = stacks.map((frames) => frames.some((frame) => foundFrames[frame]));
        return sites.stack.map((stack) => found[stack]);
    }
    const name = names.indexOf(scope.name);
    if (scope.column !== 'phase') return sites[scope.column].map((value) => value === name);
    return sites.context.map((context) => contexts[context].includes(name));
});

function search(text) {
    byId('search').value = text;
    update({query: scopeOf(text) ? text : text.trim()});
}

byId('search').addEventListener('input', (event) => search(event.target.value));
byId('search').addEventListener(
    'keydown', keyActions({
        Escape: () => state.query ? search('') : byId('timeline').focus(),
        Enter: () => byId('panel').querySelector('[tabindex="0"], button')?.focus(),
    }));
